//! The conversation as one flat list, so that it can be virtualised however long a task or a text is.
//!
//! A group is a `Heading` row and the rows after it. A message or an artifact (a *unit*) is one or
//! more consecutive `Content` rows.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Markup, Millis, Size};
use crate::model::{Role, TaskState};
use crate::problem::Problem;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// Stays the same while the row grows or moves.
    pub key: String,
    /// Shared by the rows of one message or artifact, which are selected together.
    pub unit_key: String,
    /// The frame that the row came from.
    pub position: u32,
    /// Since the start of its group.
    pub time: Millis,
    pub task: Option<u32>,
    pub ends_group: bool,
    pub body: RowBody,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum RowBody {
    Heading(Heading),
    Content(Box<ContentRow>),
    /// The task ended or began to wait, and the agent said nothing with it.
    State {
        state: TaskState,
    },
    /// `address` is the agent's, for applying the problem's fixes.
    Problem {
        problem: Problem,
        address: String,
        /// The message never reached the agent, so `resend` with this row's position is safe.
        can_resend: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Heading {
    pub title: String,
    pub agent: String,
    /// Who asked, if it was not the user.
    pub caller: Option<String>,
    /// Null until the agent names a task, and for good if it answers with a bare message.
    pub task_id: Option<String>,
    pub state: Option<TaskState>,
    pub connection: Connection,
    pub duration: Millis,
    pub event_count: u32,
    pub can_cancel: bool,
}

/// What the line to the agent is doing, which is not what the task is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Connection {
    /// Sent; no response yet.
    Calling,
    Streaming,
    Polling,
    AwaitingPush,
    /// Closed after a final state or a bare message.
    Finished,
    /// Closed while the task waits for input or sign-in.
    WaitingForYou,
    /// Closed in good order while the task goes on, as after a send that does not wait.
    Detached,
    /// A stream that ended while the task was still working.
    Cut,
    StoppedByYou,
    Failed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ContentRow {
    pub unit: Unit,
    pub starts_unit: bool,
    pub ends_unit: bool,
    pub block: Block,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Unit {
    Message(MessageUnit),
    Artifact(ArtifactUnit),
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct MessageUnit {
    pub role: Role,
    /// "You", or the name of an agent or a program.
    pub author: String,
    pub source: MessageSource,
    /// The state that a status message came with.
    pub state: Option<TaskState>,
    /// JSON.
    pub metadata: Option<Content>,
    /// Set where this stands for several progress messages in a row.
    pub run: Option<RunUnit>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct RunUnit {
    pub run: u32,
    pub count: u32,
    /// They are the tokens of one text, which is shown. Otherwise the latest is.
    pub is_joined: bool,
}

/// A call of a tool and its result, as far as each is known.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ToolUse {
    pub name: Option<String>,
    pub call: Option<PartView>,
    pub result: Option<PartView>,
    pub took: Option<Millis>,
}

/// Where a message was first seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum MessageSource {
    Request,
    Status,
    History,
    Bare,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ArtifactUnit {
    /// Names the artifact's parts, as they stand, for saving them all.
    pub body: BodyAt,
    /// Names it for asking how it came about.
    pub artifact: u32,
    /// How often it has been begun or replaced.
    pub revision_count: u32,
    pub id: String,
    pub name: Option<String>,
    pub description: Option<String>,
    /// With adjacent text joined.
    pub part_count: u32,
    pub chunk_count: u32,
    /// More may be on its way.
    pub growing: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct BodyAt {
    pub body: u32,
    pub position: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Block {
    Text(TextBlock),
    /// Up to three neighbouring parts that are not text.
    Tiles {
        parts: Vec<PartView>,
    },
    /// The agent's reasoning, which is shown on request.
    Thought {
        start: String,
        part: PartView,
    },
    Tool(Box<ToolUse>),
    /// A message or artifact with no parts.
    Empty,
}

/// A few kilobytes of a text, cut between paragraphs where there are any.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct TextBlock {
    pub text: String,
    /// The text as Markdown; null if it is to be shown as it is.
    pub markup: Option<Vec<Markup>>,
    pub starts_part: bool,
    /// The whole text.
    pub part: PartView,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct PartView {
    pub kind: PartKind,
    /// For a URL part, its bytes once they have been fetched; null before.
    pub content: Option<Content>,
    pub filename: Option<String>,
    /// A safe file name to save it under.
    pub save_as: String,
    /// What the bytes are, where they tell; otherwise what was declared. Lower case, without parameters.
    pub media_type: Option<String>,
    pub viewer: Viewer,
    /// Why it does not get the viewer that its type has.
    pub refusal: Option<String>,
    pub size: Option<Size>,
    pub url: Option<String>,
}

/// How a part is best shown, going by its bytes where they tell.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Viewer {
    /// SVG too.
    Image,
    Pdf,
    Audio,
    Video,
    /// `has_table` says that `table_rows` can read it as well.
    #[serde(rename_all = "camelCase")]
    Json {
        has_table: bool,
    },
    Table,
    Html,
    /// `language` is a name or an extension, such as "python" or "rs".
    Code {
        language: String,
    },
    Text,
    Hex,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum PartKind {
    Text,
    Data,
    File,
    Url,
    /// Not a part that A2A knows; its content is the part's JSON.
    Unknown,
}

/// Names some bytes in a recording. Equal names mean equal bytes, so it can be a cache key. Opaque to the window.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(transparent)]
pub struct Content(pub String);
