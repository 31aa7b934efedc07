//! Calls: a message as it is composed, an agent's tasks, and the push receiver.

use lens_protocol::model::TaskState;
use lens_protocol::view::{Size, TargetKind};
use serde::{Deserialize, Serialize};
use specta::Type;

/// A message as the composer holds it.
#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub parts: Vec<DraftPart>,
    /// A JSON object, as typed.
    pub metadata: Option<String>,
    pub target: DraftTarget,
    pub delivery: Delivery,
    #[serde(default)]
    pub options: DraftOptions,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct DraftOptions {
    /// Empty accepts anything.
    pub accepted_output_modes: Vec<String>,
    pub history_length: Option<u32>,
    pub reference_task_ids: Vec<String>,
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
    /// One call that returns at once, then the agent's calls to the app's receiver.
    Push,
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

/// One page of the tasks that an agent holds.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct TaskListing {
    pub tasks: Vec<ListedTask>,
    /// Null on the last page.
    pub next_page_token: Option<String>,
    pub total: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ListedTask {
    pub id: String,
    pub context_id: Option<String>,
    pub state: TaskState,
    pub title: Option<String>,
    /// The time of its status, as the agent wrote it.
    pub changed: Option<String>,
}

/// Where the push receiver listens, and how agents reach it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ReceiverSettings {
    /// An IP address; 127.0.0.1 by default.
    pub host: Option<String>,
    /// Any free one by default.
    pub port: Option<u16>,
    /// The base URL that agents are given, if it is not the receiver's own.
    pub public_url: Option<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ReceiverView {
    pub settings: ReceiverSettings,
    /// Its address, while it runs.
    pub listening: Option<String>,
}
