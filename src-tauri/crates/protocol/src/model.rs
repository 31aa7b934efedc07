//! What A2A agents and clients say to each other, the same for every dialect.

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use specta::Type;

/// JSON kept as it was written, so that big numbers and the order of members survive.
pub type RawJson = Box<RawValue>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    User,
    Agent,
    #[default]
    Unknown,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Agent => "agent",
            Self::Unknown => "unknown",
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum TaskState {
    Submitted,
    Working,
    InputRequired,
    AuthRequired,
    Completed,
    Failed,
    Canceled,
    Rejected,
    #[default]
    Unknown,
}

impl TaskState {
    /// In the order of the protobuf enum, so that an index is the state's number there.
    pub const ALL: [Self; 9] = [
        Self::Unknown,
        Self::Submitted,
        Self::Working,
        Self::Completed,
        Self::Failed,
        Self::Canceled,
        Self::InputRequired,
        Self::Rejected,
        Self::AuthRequired,
    ];

    /// Reads any version's spelling.
    pub fn parse(spelling: &str) -> Option<Self> {
        let name = spelling.strip_prefix("TASK_STATE_").unwrap_or(spelling).to_ascii_lowercase().replace('_', "-");
        match name.as_str() {
            "cancelled" => Some(Self::Canceled),
            "unspecified" => Some(Self::Unknown),
            _ => Self::ALL.into_iter().find(|state| state.name() == name),
        }
    }

    /// As A2A 0.3 spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Submitted => "submitted",
            Self::Working => "working",
            Self::InputRequired => "input-required",
            Self::AuthRequired => "auth-required",
            Self::Completed => "completed",
            Self::Failed => "failed",
            Self::Canceled => "canceled",
            Self::Rejected => "rejected",
            Self::Unknown => "unknown",
        }
    }

    pub fn is_final(self) -> bool {
        matches!(self, Self::Completed | Self::Failed | Self::Canceled | Self::Rejected)
    }

    pub fn is_waiting(self) -> bool {
        matches!(self, Self::InputRequired | Self::AuthRequired)
    }

    /// Whether the agent has no more to do until it hears from the client.
    pub fn ends_turn(self) -> bool {
        self.is_final() || self.is_waiting()
    }
}

#[derive(Debug, Clone)]
pub enum PartContent {
    Text(String),
    Data(RawJson),
    File(Bytes),
    Url(String),
    /// The whole part, when it holds none of the above.
    Unknown(RawJson),
}

#[derive(Debug, Clone)]
pub struct Part {
    pub content: PartContent,
    pub filename: Option<String>,
    pub media_type: Option<String>,
    pub metadata: Option<RawJson>,
}

impl Part {
    pub fn new(content: PartContent) -> Self {
        Self { content, filename: None, media_type: None, metadata: None }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::new(PartContent::Text(text.into()))
    }

    pub fn file(filename: impl Into<String>, media_type: impl Into<String>, bytes: impl Into<Bytes>) -> Self {
        let content = PartContent::File(bytes.into());
        Self { content, filename: Some(filename.into()), media_type: Some(media_type.into()), metadata: None }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            PartContent::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Whether this is the next chunk of the text that `first` began.
    pub fn continues(&self, first: &Self) -> bool {
        let agrees = |own: &Option<String>, theirs: &Option<String>| own.is_none() || own == theirs;
        self.as_text().is_some()
            && first.as_text().is_some()
            && agrees(&self.media_type, &first.media_type)
            && agrees(&self.filename, &first.filename)
    }

    /// What saving the part would write; for a URL part, the URL.
    pub fn bytes(&self) -> &[u8] {
        match &self.content {
            PartContent::Text(text) | PartContent::Url(text) => text.as_bytes(),
            PartContent::Data(json) | PartContent::Unknown(json) => json.get().as_bytes(),
            PartContent::File(bytes) => bytes,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Message {
    /// A2A 0.1 has none.
    pub id: Option<String>,
    pub role: Role,
    pub task_id: Option<String>,
    pub context_id: Option<String>,
    pub reference_task_ids: Vec<String>,
    pub extensions: Vec<String>,
    pub parts: Vec<Part>,
    pub metadata: Option<RawJson>,
}

#[derive(Debug, Clone, Default)]
pub struct Status {
    pub state: TaskState,
    pub message: Option<Message>,
    pub timestamp: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Artifact {
    /// In A2A 0.1, its index.
    pub id: String,
    pub name: Option<String>,
    pub description: Option<String>,
    pub parts: Vec<Part>,
    pub metadata: Option<RawJson>,
}

/// What a task and its updates have in common.
#[derive(Debug, Clone, Default)]
pub struct TaskIds {
    /// Empty if the agent left it out.
    pub task: String,
    pub context: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Task {
    pub ids: TaskIds,
    pub status: Status,
    pub artifacts: Vec<Artifact>,
    pub history: Vec<Message>,
    pub metadata: Option<RawJson>,
}

#[derive(Debug, Clone, Default)]
pub struct StatusUpdate {
    pub ids: TaskIds,
    pub status: Status,
    pub metadata: Option<RawJson>,
}

#[derive(Debug, Clone, Default)]
pub struct ArtifactUpdate {
    pub ids: TaskIds,
    pub artifact: Artifact,
    pub append: bool,
    pub last_chunk: bool,
    pub metadata: Option<RawJson>,
}

/// One thing that an agent says about a task, or in place of one.
#[derive(Debug, Clone)]
pub enum Update {
    Task(Task),
    Message(Message),
    Status(StatusUpdate),
    Artifact(ArtifactUpdate),
}

#[derive(Debug, Clone, Default)]
pub struct TaskList {
    pub tasks: Vec<Task>,
    pub next_page_token: Option<String>,
    pub total: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct PushConfig {
    pub id: Option<String>,
    pub url: String,
    pub token: Option<String>,
    pub auth_scheme: Option<String>,
    pub auth_credentials: Option<String>,
}
