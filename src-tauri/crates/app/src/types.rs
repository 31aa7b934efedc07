//! What the window and the actions pass to each other, beyond the fold's views.

use lens_protocol::dialect::{Binding, Version};
use lens_protocol::problem::Problem;
use lens_protocol::view::{Interface, Millis, Size, TargetKind};
use serde::{Deserialize, Serialize};
use specta::Type;

/// Names an open or saved recording.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(transparent)]
pub struct RecordingId(pub String);

/// What the window shows when it opens.
#[derive(Debug, Clone, Default, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Startup {
    pub recording: Option<RecordingId>,
    /// An address to connect to at once.
    pub connect_to: Option<String>,
    pub problem: Option<Problem>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct AgentEntry {
    pub address: String,
    pub name: String,
    /// The A2A version in use, such as "1.0".
    pub version: Option<String>,
    pub demo: bool,
    pub reach: Reach,
}

/// How the latest attempt to connect went, since the app started.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Reach {
    Untried,
    Reached,
    Failed,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct RecordingEntry {
    pub id: RecordingId,
    pub title: String,
    /// Since 1970.
    pub modified: Millis,
    pub live: bool,
}

/// The user's choices for one agent. By default, its card decides.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct AgentOptions {
    /// In order of preference. If there are any, no other is used.
    pub bindings: Vec<Binding>,
    /// If given, no other is used.
    pub version: Option<Version>,
    /// Replaces the URL that the card gives.
    pub endpoint: Option<String>,
    /// The address is itself the endpoint, and no card is read.
    pub without_card: bool,
    pub tenant: Option<String>,
    /// The URIs of the extensions to activate.
    pub extensions: Vec<String>,
    /// Encode files twice, as version 0.3 of the Python SDK expects over HTTP+JSON and gRPC.
    pub double_base64: bool,
}

/// The end of an attempt to connect. The agent's view in the recording says what was found.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Connected {
    pub recording: RecordingId,
    /// The address in its usual form, which names the agent from here on.
    pub address: String,
    /// The interface that calls will use.
    pub interface: Option<Interface>,
    /// Why the agent cannot be called.
    pub problem: Option<Problem>,
}

/// A message as the composer holds it.
#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub parts: Vec<DraftPart>,
    /// A JSON object, as typed.
    pub metadata: Option<String>,
    pub target: DraftTarget,
    pub delivery: Delivery,
}

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum DraftPart {
    Text {
        text: String,
    },
    /// JSON, as typed.
    Data {
        json: String,
    },
    Url {
        url: String,
    },
    File {
        attachment: u32,
    },
}

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct DraftTarget {
    pub kind: TargetKind,
    pub task_id: Option<String>,
    pub context_id: Option<String>,
}

/// How the agent's answer is to arrive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Delivery {
    /// An agent that does not stream is polled instead.
    Stream,
    /// One call that waits for the outcome.
    Blocking,
    /// One call that returns at once, then a get every so often.
    Polling,
}

/// A file that waits to be sent.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Attachment {
    pub id: u32,
    pub filename: String,
    pub media_type: String,
    pub size: Size,
}

/// Something that the window shows is out of date.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Change {
    /// New frames, or time has passed while something is live. `problem` says that they can no longer be stored.
    Recording { recording: RecordingId, position: u32, problem: Option<Problem> },
    /// The list of agents or of recordings.
    Library,
}
