//! Cuts a response into frames as its bytes arrive, and finds the payload in a frame.
//!
//! No byte is dropped or changed, and where the cuts fall does not depend on how the bytes were split into reads.

use std::borrow::Cow;
use std::convert::Infallible;

use bytes::{Bytes, BytesMut};
use eventsource_stream::Eventsource;
use futures_util::{FutureExt, StreamExt, stream};

use crate::frame::FrameKind;
use crate::grpc;
use crate::json::without_bom;

const SSE_STARTS: [&[u8]; 5] = [b"data:", b"event:", b"id:", b"retry:", b":"];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Framing {
    /// Agents mislabel streams, so the first bytes decide.
    Undecided {
        labelled_sse: bool,
    },
    Sse,
    /// JSON of which the first line has not yet ended.
    Json,
    JsonLines,
    Grpc,
    Whole,
}

#[derive(Debug)]
pub struct Splitter {
    framing: Framing,
    pending: BytesMut,
    /// How much of `pending` is known to hold no cut, which keeps a huge event linear.
    scanned: usize,
    /// How much of it is known to be white space, which keeps a long run of blank lines linear.
    blank: usize,
}

impl Splitter {
    pub fn new(stream_expected: bool, content_type: &str) -> Self {
        let labelled_sse = content_type.contains("text/event-stream");
        let framing = match stream_expected {
            true if content_type.starts_with(grpc::CONTENT_TYPE) => Framing::Grpc,
            true => Framing::Undecided { labelled_sse },
            false => Framing::Whole,
        };
        Self { framing, pending: BytesMut::new(), scanned: 0, blank: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.pending.extend_from_slice(bytes);
    }

    pub fn pending_len(&self) -> usize {
        self.pending.len()
    }

    /// The next whole event, if one has arrived.
    pub fn next_event(&mut self) -> Option<Bytes> {
        if let Framing::Undecided { labelled_sse } = self.framing {
            self.framing = self.decide(labelled_sse)?;
        }
        let end = match self.framing {
            Framing::Sse => self.end_of_sse_event(),
            Framing::Grpc => grpc::framed_length(&self.pending).filter(|&length| length <= self.pending.len()),
            Framing::Json | Framing::JsonLines => self.end_of_json_line(),
            Framing::Undecided { .. } | Framing::Whole => None,
        }?;
        (self.scanned, self.blank) = (0, 0);
        Some(self.pending.split_to(end).freeze())
    }

    /// What is left when the response ends: a whole body, or a last event that was not terminated.
    pub fn finish(self) -> Option<(FrameKind, Bytes)> {
        let kind = match self.framing {
            Framing::Sse | Framing::Grpc | Framing::JsonLines | Framing::Undecided { labelled_sse: true } => {
                FrameKind::Event
            }
            _ => FrameKind::Body,
        };
        (!self.pending.is_empty()).then(|| (kind, self.pending.freeze()))
    }

    /// Where what is pending begins, after any byte-order mark and white space.
    fn start(&mut self) -> usize {
        let from = self.blank.max(self.pending.len() - without_bom(&self.pending).len());
        self.blank = self.pending.len() - self.pending[from..].trim_ascii_start().len();
        self.blank
    }

    fn decide(&mut self, labelled_sse: bool) -> Option<Framing> {
        if b"\xEF\xBB\xBF".starts_with(&self.pending) {
            return None;
        }
        let start = self.start();
        let start = &self.pending[start..];
        match start.first()? {
            b'{' => Some(Framing::Json),
            b'<' => Some(Framing::Whole),
            _ if labelled_sse || SSE_STARTS.iter().any(|field| start.starts_with(field)) => Some(Framing::Sse),
            _ if SSE_STARTS.iter().any(|field| field.starts_with(start)) => None,
            _ => Some(Framing::Whole),
        }
    }

    fn end_of_sse_event(&mut self) -> Option<usize> {
        let bytes = &self.pending[..];
        while let Some(offset) = memchr::memchr2(b'\n', b'\r', &bytes[self.scanned..]) {
            let at = self.scanned + offset;
            match &bytes[at..] {
                [b'\r', b'\n', b'\r', b'\n', ..] => return Some(at + 4),
                [b'\r'] | [b'\n'] | [b'\r', b'\n'] | [b'\r', b'\n', b'\r'] => {
                    self.scanned = at;
                    return None;
                }
                [b'\r', b'\n', b'\n' | b'\r', ..] => return Some(at + 3),
                [b'\n', b'\n' | b'\r', ..] | [b'\r', b'\r', ..] => return Some(at + 2),
                _ => self.scanned = at + 1,
            }
        }
        self.scanned = bytes.len();
        None
    }

    fn end_of_json_line(&mut self) -> Option<usize> {
        let from = self.scanned.max(self.start());
        self.scanned = self.pending.len();
        let end = from + memchr::memchr(b'\n', &self.pending[from..])? + 1;
        let is_lines = self.framing == Framing::JsonLines || self.pending[..end].trim_ascii_end().ends_with(b"}");
        self.framing = if is_lines { Framing::JsonLines } else { Framing::Whole };
        is_lines.then_some(end)
    }
}

pub fn is_json_line(event: &[u8]) -> bool {
    without_bom(event).trim_ascii_start().starts_with(b"{")
}

/// The data of an event; none for a heartbeat, or for the `[DONE]` with which some servers end a stream.
pub fn event_payload(event: &[u8]) -> Option<Cow<'_, [u8]>> {
    let event = without_bom(event).trim_ascii();
    let payload = match event.strip_prefix(b"data:") {
        // Nearly every event is one line, which can be borrowed rather than copied three times.
        Some(line) if memchr::memchr2(b'\n', b'\r', line).is_none() => line.trim_ascii_start().into(),
        _ if is_json_line(event) => event.into(),
        _ => Cow::Owned(sse_data(event)?.into_bytes()),
    };
    (!matches!(&*payload, b"" | b"[DONE]")).then_some(payload)
}

/// The library needs a whole, terminated event, and panics on a leading byte-order mark.
fn sse_data(event: &[u8]) -> Option<String> {
    let whole = format!("{}\n\n", String::from_utf8_lossy(event).trim_start_matches('\u{feff}'));
    let mut events = stream::iter([Ok::<_, Infallible>(whole)]).eventsource();
    Some(events.next().now_or_never()??.ok()?.data)
}
