//! Listing, playing and comparing recordings.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Millis, Page};
use crate::model::TaskState;

/// A recording in one line. It is cached in the file, and can always be worked out again.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Digest {
    pub title: Option<String>,
    pub agents: Vec<String>,
    /// Of the latest task.
    pub state: Option<TaskState>,
    /// Why the last call failed, if it did.
    pub failure: Option<String>,
    /// From the first message to the last frame.
    pub duration: Millis,
    /// Distinct findings.
    pub errors: u32,
    pub warnings: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Playhead {
    /// On the timeline's axis; give it back as `from` next time.
    pub axis: Millis,
    pub position: u32,
    pub at_end: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Stride {
    /// A frame in which something was said.
    Event,
    /// A frame in which a task changed state.
    State,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub difference_count: u32,
    pub rows: Page<ComparedRow>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ComparedRow {
    /// Counts the tasks from 0. A task's first row is labelled "Task", and holds its title.
    pub group: u32,
    /// Such as "States", "Message 2" or "Artifact report, part 2, at growth".
    pub label: String,
    /// Null where that recording has no such thing.
    pub left: Option<Excerpt>,
    pub right: Option<Excerpt>,
    /// False also where the sides differ in a way that does not count, as in timing.
    pub differs: bool,
}

/// A text, shortened around where it departs from the other side's.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    pub before: String,
    /// Empty if the sides agree.
    pub changed: String,
    pub after: String,
    /// The frame that it came from.
    pub position: u32,
}
