//! Recordings: how they are listed, imported, captured into and served.

use lens_protocol::view::{Digest, Millis};
use serde::Serialize;
use specta::Type;

use super::RecordingId;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct RecordingEntry {
    pub id: RecordingId,
    pub title: String,
    /// Since 1970.
    pub modified: Millis,
    pub live: bool,
    /// Opened from outside the library; deleting it only takes it off the list.
    pub elsewhere: bool,
    pub digest: Digest,
    /// Where a search found it.
    pub hit: Option<SearchHit>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct SearchHit {
    pub before: String,
    pub found: String,
    pub after: String,
    /// Where the text first stood whole; null for a title or an agent's name.
    pub position: Option<u32>,
}

/// A bookmark, which has no text, or a note.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub position: u32,
    pub text: String,
    /// On the timeline's axis.
    pub at: Millis,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    pub recording: RecordingId,
    /// Set if the file was no recording, and has been imported as one.
    pub imported: Option<ImportReport>,
}

#[derive(Debug, Clone, Default, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ImportReport {
    pub exchanges: u32,
    /// Requests that are not A2A.
    pub skipped: u32,
    /// Exchanges whose response the file does not hold.
    pub without_body: u32,
    pub clock_shifts: Vec<ClockShift>,
}

/// A file whose times were moved, because by its own clock an effect came before its cause.
#[derive(Debug, Clone, Serialize, Type)]
pub struct ClockShift {
    pub file: String,
    pub by: Millis,
}

/// A tap or a program whose calls are being recorded.
#[derive(Debug, Clone, Serialize, Type)]
pub struct CaptureView {
    pub id: String,
    pub recording: RecordingId,
    pub source: CaptureSource,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum CaptureSource {
    /// Callers are to use `address` in place of `upstream`.
    Tap {
        upstream: String,
        address: String,
    },
    Program {
        command: String,
    },
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct ProgramOutput {
    /// The end of what it has printed.
    pub text: String,
    /// Such as "exit status: 1", once it has ended.
    pub ending: Option<String>,
}

/// A recording that is being served as an agent.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct StandIn {
    pub address: String,
    pub title: String,
    pub turn_count: u32,
    pub instant: bool,
}
