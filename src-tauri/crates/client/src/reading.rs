//! Turns a response into frames as it arrives, whether we asked for it or only saw it pass.

use bytes::Bytes;
use lens_protocol::frame::{EndReason, Ending, Frame, FrameKind, Purpose, ResponseHead, header};
use lens_protocol::framing::Splitter;
use lens_protocol::limits::{MAX_CARD_BYTES, MAX_FRAME_BYTES};

pub struct Reading {
    exchange: u32,
    splitter: Splitter,
    limit: usize,
    /// The length that a body which is not a stream was announced to have.
    announced: usize,
}

impl Reading {
    pub fn new(exchange: u32, purpose: Option<Purpose>) -> Self {
        let limit =
            if matches!(purpose, Some(Purpose::Card | Purpose::Keys)) { MAX_CARD_BYTES } else { MAX_FRAME_BYTES };
        Self { exchange, splitter: Splitter::new(false, ""), limit, announced: 0 }
    }

    /// `expects_stream` is none for what is not a call, such as a card or a file, which is never cut into events.
    pub fn head(&mut self, head: ResponseHead, expects_stream: Option<bool>, time: i64) -> Frame {
        let content_type = header(&head.headers, "content-type").unwrap_or_default();
        let is_stream = expects_stream.is_some_and(|expected| expected || content_type.contains("event-stream"));
        self.announced = header(&head.headers, "content-length")
            .and_then(|length| length.parse().ok())
            .filter(|_| !is_stream)
            .unwrap_or_default();
        self.splitter = Splitter::new(is_stream && (200..300).contains(&head.status), content_type);
        Frame::new(self.exchange, time, FrameKind::Response(head.into()), Bytes::new())
    }

    /// The events that these bytes complete.
    pub fn bytes(&mut self, bytes: &[u8], time: i64) -> Vec<Frame> {
        self.splitter.push(bytes);
        std::iter::from_fn(|| self.splitter.next_event())
            .map(|event| Frame::new(self.exchange, time, FrameKind::Event, event))
            .collect()
    }

    pub fn is_too_large(&self) -> bool {
        self.splitter.pending_len().max(self.announced) > self.limit
    }

    /// What is left of the body, and the ending.
    pub fn end(self, ending: Ending, time: i64) -> Vec<Frame> {
        let rest = self.splitter.finish().filter(|_| ending.reason != EndReason::TooLarge);
        let last = rest.into_iter().chain([(FrameKind::End(ending.into()), Bytes::new())]);
        last.map(|(kind, bytes)| Frame::new(self.exchange, time, kind, bytes)).collect()
    }
}
