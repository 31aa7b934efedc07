//! What the fold keeps. Records refer to each other by index, and say from which position each fact holds.

use std::collections::HashMap;

use bytes::Bytes;

use crate::decode::{Recognised, Reply};
use crate::frame::{Ending, RequestHead, ResponseHead};
use crate::model::{Message, Part, RawJson, Role, TaskState};
use crate::problem::Problem;
use crate::trace::TraceParent;
use crate::view::{Card, CredentialUse, LinkEvidence, MessageSource};

/// Values that each hold from a position on, in the order of those positions.
#[derive(Debug, Clone)]
pub struct History<T>(pub Vec<(u32, T)>);

impl<T> Default for History<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> History<T> {
    pub fn starting(position: u32, value: T) -> Self {
        Self(vec![(position, value)])
    }

    pub fn push(&mut self, position: u32, value: T) {
        self.0.push((position, value));
    }

    pub fn until(&self, position: u32) -> &[(u32, T)] {
        &self.0[..self.0.partition_point(|(since, _)| *since <= position)]
    }

    pub fn at(&self, position: u32) -> Option<&T> {
        self.until(position).last().map(|(_, value)| value)
    }

    /// Where the value that holds at the position began to.
    pub fn since_at(&self, position: u32) -> Option<u32> {
        self.until(position).last().map(|(since, _)| *since)
    }

    pub fn latest(&self) -> Option<&T> {
        self.0.last().map(|(_, value)| value)
    }

    /// Pushes the value unless it is the latest already.
    pub fn set(&mut self, position: u32, value: T)
    where
        T: PartialEq,
    {
        if self.latest() != Some(&value) {
            self.push(position, value);
        }
    }
}

/// The value of something that happens once, if it had happened by the position.
pub fn by<T>(event: &Option<(u32, T)>, position: u32) -> Option<&T> {
    event.as_ref().filter(|(since, _)| *since <= position).map(|(_, value)| value)
}

#[derive(Debug)]
pub struct Tick {
    pub time: i64,
    /// Microseconds along the timeline.
    pub axis: i64,
    pub exchange: Option<u32>,
    /// The task that its exchange was about.
    pub task: Option<u32>,
    pub label: &'static str,
    pub size: u32,
}

#[derive(Debug)]
pub struct Exchange {
    pub since: u32,
    pub source: u32,
    pub request: RequestHead,
    pub credentials: Vec<CredentialUse>,
    /// Without its message, which has a record of its own.
    pub call: Recognised,
    pub agent: Option<usize>,
    pub thread: Option<usize>,
    /// The message that it sent.
    pub message: Option<usize>,
    /// The exchange that it tries again.
    pub retries: Option<usize>,
    pub response: Option<(u32, ResponseHead)>,
    pub ending: Option<(u32, Ending)>,
    /// Known when it ends.
    pub problem: Option<usize>,
    /// What was wrong with the answer, held back until the ending shows whether the answer was all there.
    pub fault: Option<Problem>,
    pub answered: bool,
    pub streamed: bool,
    pub had_snapshot: bool,
    /// The task that the answer was about.
    pub task: Option<usize>,
    /// An answer that is no part of a conversation, such as a list of tasks.
    pub reply: Option<Box<Reply>>,
    pub download: Option<Box<Part>>,
    /// The positions of its frames.
    pub frames: Vec<u32>,
    pub conduct: Conduct,
    /// Where the call was first seen, from either end.
    pub set_out: u32,
    /// From when it has been only a second sight of another exchange, whose frames are read in its place.
    pub echoes: Option<(u32, usize)>,
    /// The hop that it began, if it sent a message.
    pub hop: Option<usize>,
}

/// What the rules need to remember of an exchange.
#[derive(Debug, Default)]
pub struct Conduct {
    /// The task that the request named, with its state at the time.
    pub named: Option<(usize, TaskState)>,
    /// Its message has the id of an earlier one, which an agent may answer as it did then.
    pub is_resend: bool,
    pub replies: u32,
    pub began_with_message: bool,
    pub latest_stamp: Option<jiff::Timestamp>,
    /// Whether its latest event ended the turn without `final: true`.
    pub ends_unmarked: bool,
    pub latest_state: Option<TaskState>,
    pub refusal: Option<crate::decode::AgentError>,
}

/// What one way of delivery has said of a task.
#[derive(Debug, Default)]
pub struct Account {
    pub heard: History<Option<TaskState>>,
    /// Where it last gave the whole task, which leaves out what it had said before.
    pub snapshots: History<()>,
    /// An artifact, and its body.
    pub artifacts: History<(usize, usize)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Channel {
    Stream,
    Store,
    Push,
}

/// Messages in a row that only say how the work is going.
#[derive(Debug)]
pub struct Run {
    pub messages: History<usize>,
    /// The body in which their texts are joined.
    pub joined: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct PieceAt {
    pub position: u32,
    pub body: usize,
    pub piece: usize,
}

/// A message to an agent, and the agent's turn in answer to it.
#[derive(Debug)]
pub struct Hop {
    pub since: u32,
    /// By its source's clock, in which order holds even where several processes have raced to store their frames.
    pub start: i64,
    pub agent: usize,
    /// Another one takes over when it is tried again.
    pub exchange: History<usize>,
    /// Every exchange in which it was seen.
    pub sights: Vec<usize>,
    pub trace: Option<TraceParent>,
    pub task: Option<(u32, usize)>,
    pub link: History<Link>,
    pub end: History<Option<HopEnd>>,
    /// When its agent was last heard from, by the source's clock.
    pub heard: History<i64>,
    /// The agents that it has been taken to call.
    pub callees: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HopEnd {
    pub time: i64,
    /// None after a bare message, or a failure of the call itself.
    pub state: Option<TaskState>,
}

/// Who made a hop, and how that is known.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub from: Party,
    /// The hop that the caller was answering.
    pub parent: Option<usize>,
    pub evidence: Option<LinkEvidence>,
    pub is_guess: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Party {
    You,
    /// By name.
    Program(String),
    Agent(usize),
}

/// An address, as the user gave it.
#[derive(Debug, Default)]
pub struct Place {
    pub agent: History<usize>,
    /// The exchanges that looked for its card.
    pub attempts: History<usize>,
}

#[derive(Debug)]
pub struct Agent {
    pub since: u32,
    pub address: String,
    /// The endpoint that it was first known by, until a tap shows that this was the tap's.
    pub url: History<String>,
    /// The machine whose tap it is behind.
    pub machine: Option<String>,
    pub cards: History<usize>,
    /// By id.
    pub tasks: HashMap<String, usize>,
}

#[derive(Debug)]
pub struct CardRecord {
    pub card: Card,
    pub json: Bytes,
    pub exchange: usize,
    pub verified: History<crate::signature::Verification>,
}

/// One group of the conversation: a task, or a message that has no task yet or never gets one.
#[derive(Debug)]
pub struct Thread {
    pub since: u32,
    pub agent: usize,
    pub task: Option<(u32, usize)>,
    pub title: History<String>,
    pub context: History<String>,
    pub entries: Vec<Entry>,
    pub exchanges: History<usize>,
    /// The frames that said something about it.
    pub events: History<()>,
}

#[derive(Debug, Clone, Copy)]
pub struct Entry {
    /// The frame that it came from.
    pub position: u32,
    pub since: u32,
    pub until: u32,
    pub kind: EntryKind,
}

impl Entry {
    pub fn holds_at(&self, position: u32) -> bool {
        (self.since..self.until).contains(&position)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EntryKind {
    /// With its count of rows, so that counting a long conversation touches nothing else.
    Message {
        message: usize,
        rows: u32,
        run: Option<u32>,
    },
    Artifact(usize),
    State(TaskState),
    Problem(usize),
}

/// Who reported something about a task. Reports from different observers can overtake each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Observer {
    Exchange(usize),
    /// All of a task's webhook deliveries, which are one sequence.
    Push,
}

/// Who last reported a fact, and at which position.
#[derive(Debug, Clone, Copy)]
pub struct Report {
    pub by: Observer,
    pub position: u32,
}

#[derive(Debug)]
pub struct TaskRecord {
    pub since: u32,
    pub id: String,
    pub thread: usize,
    pub states: History<TaskState>,
    pub state_report: Option<Report>,
    /// The message that came with the latest status.
    pub status_message: History<Option<usize>>,
    /// Where the latest message to it was sent.
    pub turn_began: u32,
    /// By id.
    pub artifacts: HashMap<String, usize>,
    pub first_artifact: Option<u32>,
    pub latest_hop: Option<usize>,
    /// By [`Channel`].
    pub accounts: [Account; 3],
}

#[derive(Debug)]
pub struct MessageRecord {
    pub since: u32,
    pub role: Role,
    pub source: MessageSource,
    pub state: Option<TaskState>,
    pub body: usize,
    pub metadata: Option<RawJson>,
    /// For a user's message, its ids and references, so that it can be sent again.
    pub addressed: Option<Box<Message>>,
    /// The hop that sent it.
    pub hop: Option<usize>,
}

#[derive(Debug)]
pub struct ArtifactRecord {
    pub id: String,
    pub name: History<String>,
    pub description: History<String>,
    /// The body that is shown.
    pub shown: History<usize>,
    pub shown_report: Report,
    /// The body that each observer's appends go to.
    pub drafts: Vec<(Observer, usize)>,
    pub has_last_chunk: History<bool>,
}
