//! What the fold tells a screen: display-ready values, exported to TypeScript as they are.

mod card;
mod conversation;
mod flow;
mod inspector;
mod markup;
mod replay;
mod sign_in;
mod wire;

use serde::{Deserialize, Serialize};
use specta::Type;

pub use card::*;
pub use conversation::*;
pub use flow::*;
pub use inspector::*;
pub use markup::*;
pub use replay::*;
pub use sign_in::*;
pub use wire::*;

use crate::model::TaskState;

/// A length of time, or a time since 1970 where the field says so.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize, Type)]
#[serde(transparent)]
pub struct Millis(#[specta(type = u32)] pub f64);

impl Millis {
    pub fn from_micros(micros: i64) -> Self {
        Self(micros as f64 / 1000.0)
    }
}

/// A count of bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Type)]
#[serde(transparent)]
pub struct Size(#[specta(type = u32)] pub usize);

/// A window onto a list that may be too long to send whole.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Page<T> {
    pub total: u32,
    /// The index of `items[0]` in the whole list.
    pub first: u32,
    pub items: Vec<T>,
}

impl<T> Page<T> {
    /// Makes only the items that are in the window.
    pub fn of<S>(all: &[S], window: Window, item: impl FnMut(&S) -> T) -> Self {
        let range = window.within(all.len() as u32);
        Self {
            total: all.len() as u32,
            first: range.start,
            items: all[range.start as usize..range.end as usize].iter().map(item).collect(),
        }
    }
}

/// Which items of a list are wanted.
#[derive(Debug, Clone, Copy, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Window {
    /// Null asks for the last `count` items, so that following a live list takes one call.
    pub first: Option<u32>,
    pub count: u32,
}

impl Window {
    pub const ALL: Self = Self { first: Some(0), count: u32::MAX };

    pub fn within(self, total: u32) -> std::ops::Range<u32> {
        let first = self.first.unwrap_or(total.saturating_sub(self.count)).min(total);
        first..first.saturating_add(self.count).min(total)
    }
}

/// A recording at a position, in brief.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// The position asked for. Frames count from 1; 0 is before the first.
    pub position: u32,
    pub last_position: u32,
    /// The latest frame up to the position that has any bytes; 0 if none has.
    pub latest_with_bytes: u32,
    /// From the first frame to this position.
    pub elapsed: Millis,
    pub agents: Vec<AgentSummary>,
    /// The address of the agent that was called last.
    pub latest_address: Option<String>,
    /// The task that the user last wrote to or opened.
    pub latest_task: Option<u32>,
    /// The task that the frame at the position is about.
    pub frame_task: Option<u32>,
    pub task_count: u32,
    pub message_count: u32,

    /// Distinct rules that were broken, by severity: errors, warnings and notes.
    pub finding_counts: (u32, u32, u32),
    /// Whether it holds a check of an agent.
    pub has_check: bool,
    /// Whether an exchange is open or a task is being polled.
    pub live: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct AgentSummary {
    pub name: String,
    pub address: String,
}

/// Where a message can go.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    pub kind: TargetKind,
    /// The task that is answered or followed up.
    pub task_id: Option<String>,
    pub context_id: Option<String>,
    /// The question that is answered, or the title of the task that is followed up.
    pub about: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum TargetKind {
    Answer,
    FollowUp,
    Fresh,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Timeline {
    /// The length of the axis. It runs on clock time, except that long pauses with nothing open are shortened.
    pub length: Millis,
    /// Where the position asked for lies on the axis.
    pub cursor: Millis,
    pub lanes: Page<Lane>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Lane {
    pub task: u32,
    pub id: String,
    pub title: String,
    pub spans: Vec<LaneSpan>,
    /// Stretches in which the task was working and nobody was listening.
    pub gaps: Vec<LaneGap>,
    /// The latest push deliveries.
    pub deliveries: Vec<LaneMark>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct LaneGap {
    /// The frame at which listening ended.
    pub position: u32,
    pub start: Millis,
    pub end: Millis,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct LaneMark {
    pub position: u32,
    pub at: Millis,
}

/// A stay in one state. A final state has no length: `start == end`.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct LaneSpan {
    pub state: TaskState,
    pub position: u32,
    pub start: Millis,
    pub end: Millis,
    /// In clock time.
    pub duration: Millis,
}
