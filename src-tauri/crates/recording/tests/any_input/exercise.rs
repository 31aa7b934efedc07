//! Puts any bytes through all that reads what others wrote: the importers, the stream framing, the decoder, the
//! fold, its queries and the viewers. None of it may panic.

use bytes::Bytes;
use lens_protocol::fold::Fold;
use lens_protocol::frame::{EndReason, Ending, Frame, FrameKind, Purpose, RequestContext, RequestHead, ResponseHead};
use lens_protocol::framing::Splitter;
use lens_protocol::view::Window;
use lens_protocol::{curl, json_tree, registry, signature, table};
use lens_recording::Masker;
use lens_recording::interchange::{self, HarWriter};

/// The method, the URL, the content type, and the purpose.
const CALLS: [(&str, &str, &str, Option<Purpose>); 8] = [
    ("POST", "http://agent.example/", "application/json", None),
    ("POST", "http://agent.example/message:stream", "application/json", None),
    ("POST", "http://agent.example/v1/message:send", "application/json", None),
    ("GET", "http://agent.example/tasks", "application/json", None),
    ("POST", "http://agent.example/lf.a2a.v1.A2AService/SendStreamingMessage", "application/grpc", None),
    ("POST", "http://agent.example/a2a.v1.A2AService/SendMessage", "application/grpc", None),
    ("GET", "http://agent.example/.well-known/agent-card.json", "application/json", Some(Purpose::Card)),
    ("POST", "http://agent.example/push", "application/json", Some(Purpose::Webhook)),
];

fn cut(body: &[u8], is_stream: bool, content_type: &str, read_size: usize) -> Vec<(FrameKind, Bytes)> {
    let (mut splitter, mut pieces) = (Splitter::new(is_stream, content_type), Vec::new());
    for read in body.chunks(read_size) {
        splitter.push(read);
        pieces.extend(std::iter::from_fn(|| splitter.next_event()).map(|event| (FrameKind::Event, event)));
    }
    pieces.into_iter().chain(splitter.finish()).collect()
}

/// An exchange is one byte that picks the call, the request's body, the byte FE, and the response's body.
fn frames_of(number: u32, exchange: &[u8]) -> Vec<Frame> {
    let Some((&choice, bodies)) = exchange.split_first() else { return Vec::new() };
    let (method, url, content_type, purpose) = CALLS[usize::from(choice) % CALLS.len()];
    let mut bodies = bodies.splitn(2, |byte| *byte == 0xFE);
    let (sent, received) = (bodies.next().unwrap_or_default(), bodies.next().unwrap_or_default());
    let headers = vec![("content-type".to_owned(), content_type.to_owned())];
    let context = RequestContext { purpose, address: Some("http://agent.example".into()), ..Default::default() };
    let request = RequestHead { method: method.into(), url: url.into(), headers: headers.clone(), context };
    let pieces = cut(received, choice & 8 != 0, content_type, usize::MAX);
    assert_eq!(pieces, cut(received, choice & 8 != 0, content_type, 3), "how the bytes arrive changes the frames");
    let head = [
        (FrameKind::Request(request.into()), Bytes::copy_from_slice(sent)),
        (
            FrameKind::Response(ResponseHead { status: if choice & 16 != 0 { 404 } else { 200 }, headers }.into()),
            Bytes::new(),
        ),
    ];
    let end = (FrameKind::End(Ending::new(EndReason::Closed, "").into()), Bytes::new());
    head.into_iter().chain(pieces).chain([end]).map(|(kind, bytes)| Frame::new(number, 0, kind, bytes)).collect()
}

fn show(mut frames: Vec<Frame>) {
    let (mut fold, mut masker, mut har) = (Fold::default(), Masker::new(b"key"), HarWriter::default());
    for (position, frame) in (1..).zip(&mut frames) {
        frame.position = position;
        masker.mask(frame);
        fold.push(frame, &mut |_| {});
    }
    for moment in [fold.at(fold.position() / 2), fold.at(u32::MAX)] {
        let _ = (
            moment.summary(),
            moment.overview(),
            moment.conversation(Window::ALL),
            moment.timeline(Window::ALL),
            moment.search_text(),
        );
        let _ = (
            moment.flow_graph(),
            moment.flow_waterfall(Window::ALL),
            moment.presentation(&Default::default(), true, Window::ALL),
        );
        let _ = (
            moment.exchanges(&Default::default(), None, Window::ALL),
            moment.account_comparisons(0),
            moment.artifact_changes(0, Window::ALL),
        );
        let _ = (
            moment.agent("http://agent.example"),
            moment.turns("http://agent.example"),
            interchange::otlp(&moment.spans()),
        );
    }
    for frame in frames {
        let _ = (fold.at(u32::MAX).frame(&frame), fold.at(u32::MAX).gist(&frame));
        if let FrameKind::Request(head) = &frame.kind {
            curl::command(&frame, head);
        }
        har.push(frame);
    }
    har.finish();
}

/// The first byte says what the rest is: a file to import, a part or a card, or exchanges with the byte FF between.
pub fn exercise(input: &[u8]) {
    match input {
        [b'F', file @ ..] => interchange::import(file, "file", 0, Masker::new(b"key"))
            .into_iter()
            .for_each(|imported| show(imported.frames)),
        [b'P', part @ ..] => {
            let _ = (
                table::rows(part, Window::ALL),
                json_tree::rows(part, &[], Window::ALL),
                json_tree::every_row(part, 100),
            );
            let _ = (registry::read(part, None), signature::verify(part, "keys", Ok(part)));
        }
        _ => show(
            (1..)
                .zip(input.split(|byte| *byte == 0xFF))
                .flat_map(|(number, exchange)| frames_of(number, exchange))
                .collect(),
        ),
    }
}
