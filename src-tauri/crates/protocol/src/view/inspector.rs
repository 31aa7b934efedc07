//! The detail behind a selection: its task and its frame.

use serde::Serialize;
use specta::Type;

use super::{Connection, Content, Millis, Size};
use crate::model::TaskState;
use crate::rules::Severity;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct TaskView {
    pub task: u32,
    pub id: String,
    pub title: String,
    pub context_id: Option<String>,
    pub agent: String,
    pub state: TaskState,
    /// Every state that it entered, in order.
    pub path: Vec<StateStep>,
    /// The total time in each state that it has been in, apart from final states, gaps, and a wait that goes on.
    pub time_in_state: Vec<StateTime>,
    /// From the first request to the first piece of an artifact.
    pub first_chunk_after: Option<Millis>,
    pub connection: Connection,
    /// The connection in a sentence, such as "Stream closed by the agent after the final state".
    pub connection_detail: String,
    pub can_cancel: bool,
    pub can_subscribe: bool,
    /// Whether its agent takes push configs.
    pub has_push: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct StateStep {
    pub state: TaskState,
    pub position: u32,
    pub duration: Millis,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct StateTime {
    pub state: TaskState,
    pub duration: Millis,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FrameView {
    pub position: u32,
    pub is_request: bool,

    /// Such as "artifact update", "stream request" or "end".
    pub label: String,
    /// For a frame without bytes, what it says, such as "HTTP 200" or "Closed by the agent".
    pub summary: Option<String>,
    /// Since 1970.
    pub time: Millis,
    pub size: Size,
    /// The bytes as they crossed the wire; null if there are none.
    pub raw: Option<Content>,
    /// The JSON in them; null if there is none.
    pub decoded: Option<Content>,
    pub exchange: ExchangeView,
    pub findings: Vec<Finding>,
}

/// The request and response that a frame belongs to.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ExchangeView {
    /// Names it for the queries of the wire.
    pub exchange: u32,
    pub method: String,
    pub url: String,
    pub request_headers: Vec<(String, String)>,
    pub credentials: Vec<super::CredentialUse>,
    pub status: Option<u16>,
    pub response_headers: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub position: u32,
    pub title: String,
    pub message: String,
    pub remedy: String,
    /// Such as "all" or "0.2 to 1.0".
    pub versions: String,
    /// Of specification 1.0.1, and in brackets of 0.3.0.
    pub section: Option<String>,
    /// The header that it is about.
    pub header: Option<String>,
    /// The field that it is about, in the frame's decoded JSON. Only a frame's own findings have it.
    pub place: Option<JsonPlace>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct JsonPlace {
    pub path: String,
    pub node: u32,
    /// What to toggle for it to be visible, and its line then.
    pub toggled: Vec<u32>,
    pub row: u32,
}

/// The findings of one rule.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct FindingGroup {
    pub first: Finding,
    pub count: u32,
    /// The first hundred, each with its frame's position, its message, and its agent if there are several.
    pub occurrences: Vec<(u32, String, Option<String>)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub columns: Vec<String>,
    /// A cell that is too long ends in an ellipsis.
    pub rows: super::Page<Vec<String>>,
    pub has_more_columns: bool,
}

/// Sixteen bytes.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct HexRow {
    pub offset: String,
    pub hex: String,
    pub text: String,
}

/// One visible line of a JSON tree.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct JsonRow {
    /// Names the value within its document, for opening and closing it.
    pub node: u32,
    pub depth: u32,
    /// The member's name or the element's index; null at the root.
    pub key: Option<String>,
    pub in_array: bool,
    pub kind: JsonKind,
    /// A scalar as it was written; for a container, a short preview.
    pub text: String,
    /// `text` is only the start of a long string, whose whole length this is.
    pub clipped_from: Option<Size>,
    /// Null for a scalar or an empty container.
    pub open: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum JsonKind {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
}

/// A stretch of some bytes, as text.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct TextPage {
    pub text: String,
    pub page: u32,
    pub page_count: u32,
}
