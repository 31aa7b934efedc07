//! Who called whom: as a graph, a sequence, a waterfall, and the steps of a presentation.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Block, Millis, Page};
use crate::model::TaskState;

/// What ties a call to its caller, strongest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum LinkEvidence {
    Trace,
    Program,
    Reference,
    Context,
    Time,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct LinkView {
    pub evidence: LinkEvidence,
    pub is_guess: bool,
    /// The evidence in a sentence.
    pub because: String,
}

/// The nodes and their places are those of the whole recording, so that nothing jumps while it plays.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FlowGraph {
    /// Everything else names a node by its index here. Callers come before those that they first called.
    pub nodes: Vec<FlowNode>,
    pub edges: Vec<FlowEdge>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FlowNode {
    pub kind: NodeKind,
    pub name: String,
    pub description: Option<String>,
    /// An agent's.
    pub address: Option<String>,
    /// How it was last called, such as "A2A 0.3 · JSON-RPC".
    pub interface: Option<String>,
    pub column: u32,
    /// Nodes in one column are at least 2 apart.
    pub row: u32,
    /// Whether it has called or been called by this position.
    pub reached: bool,
    pub call_count: u32,
    pub active_count: u32,
    /// The latest call to it that is going on, or else the latest of all.
    pub latest: Option<CallStatus>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum NodeKind {
    You,
    /// A caller that is not known to be an agent.
    Program,
    Agent,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct CallStatus {
    /// Counts the calls from 0.
    pub call: u32,
    pub task: Option<u32>,
    /// The frame of its request.
    pub position: u32,
    /// Its task's. A call without one is submitted, then completed by a bare message or failed.
    pub state: TaskState,
    pub is_active: bool,
    pub duration: Millis,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FlowEdge {
    pub from: u32,
    pub to: u32,
    /// The best among its calls; null where the caller is outside the system.
    pub link: Option<LinkView>,
    pub call_count: u32,
    pub guess_count: u32,
    pub latest: CallStatus,
    /// What last went along it, in either direction.
    pub last_message: FlowMessage,
}

/// One arrow of the sequence diagram.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FlowMessage {
    /// Stays the same as the recording grows.
    pub key: String,
    pub kind: FlowMessageKind,
    /// The sender, who for all but a request is the agent that was called.
    pub from: u32,
    pub to: u32,
    pub label: String,
    /// The state that ended the turn, for an outcome.
    pub state: Option<TaskState>,
    pub is_guess: bool,
    pub call: u32,
    pub task: Option<u32>,
    pub position: u32,
    /// On the timeline's axis.
    pub at: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum FlowMessageKind {
    Request,
    Artifact,
    Outcome,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Waterfall {
    /// The stretch of the timeline's axis that the calls of the whole recording take.
    pub start: Millis,
    pub end: Millis,
    /// Each call comes after the one that it was made for.
    pub rows: Page<FlowCall>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FlowCall {
    pub status: CallStatus,
    pub depth: u32,
    pub from: u32,
    pub to: u32,
    pub title: String,
    pub link: Option<LinkView>,
    /// On the timeline's axis.
    pub start: Millis,
    pub end: Millis,
    /// The stretches of the axis in which it was waiting for calls of its own.
    pub waits: Vec<(Millis, Millis)>,
    /// Its duration without those.
    pub own_time: Millis,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// Its key names the step, and its position is where to show the flow.
    pub message: FlowMessage,
    pub caption: Vec<Words>,
    pub edit: StepEdit,
    pub exhibit: Option<Exhibit>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Words {
    pub text: String,
    pub is_name: bool,
}

/// What the presenter has changed. It is stored in the recording: see `docs/recording-format.md`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct StepEdit {
    /// A step's `caption` holds this already.
    pub caption: Option<String>,
    /// A line under the caption.
    pub note: Option<String>,
    pub hidden: bool,
}

/// What was said or delivered in a step, with no JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Exhibit {
    /// Such as "Delivered by Chart Maker".
    pub heading: String,
    /// Text, files and links.
    pub blocks: Vec<Block>,
    /// The first values of its data parts, each with its name.
    pub facts: Vec<(String, String)>,
    /// Whether there is more than is shown.
    pub is_partial: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Diagram {
    Graph,
    Sequence,
}
