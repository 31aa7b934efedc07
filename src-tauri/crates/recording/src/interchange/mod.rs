//! Other tools' files: HAR in and out, saved streams in, and OTLP out.

mod har;
mod har_export;
mod har_import;
mod otlp;
mod saved_stream;

use bytes::Bytes;
pub use har_export::HarWriter;
use lens_protocol::frame::{Frame, FrameKind};
use lens_protocol::framing::Splitter;
use lens_protocol::json::{raw_member, why_invalid, without_bom};
pub use otlp::otlp;

use crate::Masker;

/// One file's A2A traffic, masked and in order of time.
#[derive(Debug, Default)]
pub struct Imported {
    pub frames: Vec<Frame>,

    /// Requests that are not A2A.
    pub skipped: u32,
    /// Exchanges whose response the file does not hold.
    pub without_body: u32,
}

/// Reads a HAR file, saved server-sent events or JSON Lines. `name` and `time` stand for what a saved stream does not
/// say. The error is a sentence.
pub fn import(bytes: &[u8], name: &str, time: i64, mut masker: Masker) -> Result<Imported, String> {
    let start = without_bom(bytes).trim_ascii_start();
    let looks_like_har = start.starts_with(b"{") && start[1..].trim_ascii_start().starts_with(b"\"log\"");
    let is_har = looks_like_har
        || name.ends_with(".har")
        || str::from_utf8(start).is_ok_and(|text| raw_member(text, "log").is_some());
    let mut imported = if is_har {
        let har = serde_json::from_slice(start).map_err(|error| match error.is_data() {
            true => format!("It is not a HAR file: {error}."),
            false => why_invalid(start, &error),
        })?;
        har_import::read(har, &mut masker)?
    } else {
        saved_stream::read(bytes, name, time)?
    };
    imported.frames.sort_by_key(|frame| frame.time);
    // A secret can be handed out in a response before any request shows that it is one.
    let requests = imported.frames.iter().filter(|frame| matches!(frame.kind, FrameKind::Request(_)));
    requests.for_each(|request| masker.mask(&mut request.clone()));
    imported.frames.iter_mut().for_each(|frame| masker.mask(frame));
    Ok(imported)
}

/// A whole response, cut as it would have been on arrival.
fn cut(body: &[u8], is_stream: bool, content_type: &str) -> Vec<(FrameKind, Bytes)> {
    let mut splitter = Splitter::new(is_stream, content_type);
    splitter.push(body);
    let mut frames: Vec<_> =
        std::iter::from_fn(|| splitter.next_event()).map(|event| (FrameKind::Event, event)).collect();
    frames.extend(splitter.finish());
    frames
}
