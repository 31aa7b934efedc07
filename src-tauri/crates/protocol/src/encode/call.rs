//! What can be asked of an agent, the same for every dialect.

use serde::Deserialize;
use specta::Type;

use crate::dialect::Operation;
use crate::model::{Message, PushConfig, TaskState};

#[derive(Debug, Clone)]
pub enum Call {
    Send { message: Box<Message>, options: SendOptions },
    Get { task: String, history_length: Option<u32> },
    List(ListFilter),
    Cancel { task: String },
    Subscribe { task: String },
    PushSet { task: String, config: PushConfig },
    PushGet { task: String, config: String },
    PushList { task: String },
    PushDelete { task: String, config: String },
    ExtendedCard,
}

#[derive(Debug, Clone, Default)]
pub struct SendOptions {
    pub stream: bool,
    pub blocking: bool,
    pub accepted_output_modes: Vec<String>,
    pub history_length: Option<u32>,
    pub push: Option<PushConfig>,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ListFilter {
    pub context_id: Option<String>,
    pub state: Option<TaskState>,
    /// RFC 3339.
    pub changed_after: Option<String>,
    pub page_size: Option<u32>,
    pub page_token: Option<String>,
    pub history_length: Option<u32>,
    pub include_artifacts: bool,
}

impl Call {
    pub fn operation(&self) -> Operation {
        match self {
            Self::Send { options, .. } if options.stream => Operation::Stream,
            Self::Send { .. } => Operation::Send,
            Self::Get { .. } => Operation::Get,
            Self::List(_) => Operation::List,
            Self::Cancel { .. } => Operation::Cancel,
            Self::Subscribe { .. } => Operation::Subscribe,
            Self::PushSet { .. } => Operation::PushSet,
            Self::PushGet { .. } => Operation::PushGet,
            Self::PushList { .. } => Operation::PushList,
            Self::PushDelete { .. } => Operation::PushDelete,
            Self::ExtendedCard => Operation::ExtendedCard,
        }
    }

    /// The task and the push config that a path names.
    pub(super) fn resources(&self) -> (&str, &str) {
        match self {
            Self::Get { task, .. } | Self::Cancel { task } | Self::Subscribe { task } => (task, ""),
            Self::PushSet { task, .. } | Self::PushList { task } => (task, ""),
            Self::PushGet { task, config } | Self::PushDelete { task, config } => (task, config),
            Self::Send { .. } | Self::List(_) | Self::ExtendedCard => ("", ""),
        }
    }
}
