//! The exchanges and their frames, the verdicts of a check, and how an artifact or a task came about.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::{ComparedRow, Millis, Size};
use crate::rules::Severity;

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct WireFilter {
    /// To be found in the URL, the operation, a header, or a frame's bytes.
    pub text: String,
    /// Only exchanges that failed or have an error or a warning.
    pub only_faults: bool,
    /// An agent's address.
    pub agent: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ExchangeRow {
    pub exchange: u32,
    /// Of its request.
    pub position: u32,
    pub operation: String,
    pub agent: Option<String>,
    /// Such as "A2A 1.0 · gRPC".
    pub interface: Option<String>,
    pub method: String,
    pub url: String,
    pub status: Option<u16>,
    /// How it ended; null while it is open.
    pub ending: Option<String>,
    /// Why it failed.
    pub failure: Option<String>,
    /// The gravest of its findings.
    pub severity: Option<Severity>,
    /// On the timeline's axis.
    pub start: Millis,
    pub duration: Millis,
    pub first_byte: Option<Millis>,
    /// Between two frames of its response, heartbeats included.
    pub longest_silence: Millis,
    pub sent: Size,
    pub received: Size,
    pub event_count: u32,
    pub heartbeat_count: u32,
    /// A second sight of a call that was recorded at its other end too.
    pub is_echo: bool,
    /// Whether it went over HTTP from a client, and so can be copied and sent again.
    pub can_resend: bool,
}

/// One frame of an exchange, or one message of a run.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FrameRow {
    pub position: u32,
    pub label: String,
    /// Since the first of its list.
    pub after: Millis,
    pub size: Size,
    pub severity: Option<Severity>,
    /// The start of what it says.
    pub preview: String,
}

/// A request as the user edits it. Over gRPC the body is JSON, which is encoded as it is sent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct RequestDraft {
    pub method: String,
    pub url: String,
    /// One to a line, as `Name: value`. Those that held secrets are left out.
    pub headers: String,
    pub body: String,
    /// Add the credentials that the agent has now.
    pub with_credentials: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub interface: String,
    pub title: String,
    pub result: VerdictResult,
    pub detail: String,
    /// The evidence.
    pub position: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum VerdictResult {
    Running,
    Passed,
    /// With an error or a warning.
    Failed,
    /// The answer says nothing either way, as when the agent wants credentials.
    Inconclusive,
}

/// One thing that happened to an artifact.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ArtifactChange {
    pub position: u32,
    pub kind: ChangeKind,
    pub after: Millis,
    pub size: Size,
    /// The start of what it brought.
    pub added: String,
    /// The start of the text that a replacement removed, and the whole of what was there before.
    pub removed: Option<(String, super::PartView)>,
    pub is_last: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum ChangeKind {
    Begins,
    Appends,
    Replaces,
}

/// What two ways of delivery said of one task.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct AccountComparison {
    /// "Stream", "Stored task" or "Webhook".
    pub left: String,
    pub right: String,
    pub rows: Vec<ComparedRow>,
}
