//! An agent's answers saved as text: server-sent events as `curl -N` prints them, JSON Lines, or JSON.

use bytes::Bytes;
use lens_protocol::decode::{Reader, read_reply, recognise};

use lens_protocol::frame::{EndReason, Ending, Frame, FrameKind, Purpose, RequestContext, RequestHead};
use lens_protocol::framing::event_payload;
use lens_protocol::json::without_bom;
use serde_json::value::RawValue;

use super::{Imported, cut};

/// What follows the response's head, which `curl -i` prints first.
fn after_head(mut text: &[u8]) -> &[u8] {
    while text.starts_with(b"HTTP/") {
        let ends =
            [&b"\r\n\r\n"[..], b"\n\n"].map(|blank| memchr::memmem::find(text, blank).map(|at| at + blank.len()));
        text = &text[ends.into_iter().flatten().min().unwrap_or(text.len())..];
    }
    text
}

/// JSON documents one after another, however they are indented, or the items of an array.
fn documents(text: &[u8]) -> Option<Vec<&RawValue>> {
    let in_turn = || serde_json::Deserializer::from_slice(text).into_iter().collect();
    serde_json::from_slice(text).or_else(|_| in_turn()).ok()
}

pub fn read(bytes: &[u8], name: &str, time: i64) -> Result<Imported, String> {
    if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        return Err("It is UTF-16, as PowerShell's > writes. Save it as UTF-8.".into());
    }
    let text = after_head(without_bom(bytes).trim_ascii_start());
    // Saving and pasting lose the blank lines between events, but each event of A2A is one JSON object.
    let lines =
        || text.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    let is_whole_event =
        |line: &[u8]| event_payload(line).is_none_or(|payload| payload.starts_with(b"{") && payload.ends_with(b"}"));
    let event = |bytes: &[u8]| (FrameKind::Event, Bytes::copy_from_slice(bytes));
    let pieces: Vec<_> = match documents(text) {
        Some(documents) => documents.iter().map(|document| event(document.get().as_bytes())).collect(),
        None if lines().all(is_whole_event) => {
            lines().filter(|line| event_payload(line).is_some()).map(event).collect()
        }
        None => cut(text, true, "text/event-stream"),
    };
    let context =
        RequestContext { address: Some(name.into()), purpose: Some(Purpose::SavedStream), ..Default::default() };
    let request = RequestHead { method: "READ".into(), url: name.into(), headers: Vec::new(), context };
    let call = recognise(&request, b"");
    let is_a2a = |(_, piece): &(FrameKind, Bytes)| {
        event_payload(piece).is_some_and(|payload| read_reply(&mut Reader::default(), &payload, &call, 200).is_ok())
    };
    if !pieces.iter().any(is_a2a) {
        return Err("It is not a recording or a HAR file, and holds no A2A task, message or update.".into());
    }
    let frames = [(FrameKind::Request(request.into()), Bytes::new())].into_iter().chain(pieces);
    let frames = frames.chain([(FrameKind::End(Ending::new(EndReason::Closed, "").into()), Bytes::new())]);
    Ok(Imported {
        frames: frames.map(|(kind, bytes)| Frame::new(1, time, kind, bytes)).collect(),

        ..Imported::default()
    })
}
