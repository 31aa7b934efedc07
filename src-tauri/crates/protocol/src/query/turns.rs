//! A recording as a script: each thing that the user said, and what the agent did about it.
//!
//! It is read from the fold and not from the frames, so it is the same however the answers were delivered.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Moment;
use crate::decode::AgentError;
use crate::dialect::Operation;
use crate::fold::body::{Body, Piece};
use crate::fold::records::{ArtifactRecord, EntryKind, Exchange, MessageRecord, Thread};
use crate::model::{
    Artifact, ArtifactUpdate, Message, Part, PartContent, Role, Status, StatusUpdate, TaskIds, TaskState, Update,
};
use crate::problem::{Problem, ProblemKind};
use crate::view::MessageSource;

#[derive(Debug, Clone)]
pub struct Turn {
    pub position: u32,
    /// Turns of one task share it.
    pub thread: usize,
    /// The task and context that the agent put it in; none if it answered without a task.
    pub task: Option<String>,
    pub context: Option<String>,
    /// With the ids that the user gave it.
    pub message: Message,
    pub streamed: bool,
    /// Each with its time since the message. They carry no ids.
    pub replies: Vec<(Duration, Update)>,
    pub refusal: Option<AgentError>,
    /// When the user canceled the task, if they did in this turn.
    pub canceled_after: Option<Duration>,
}

enum Step {
    Said(usize),
    Reply(Box<Update>),
}

/// Within one frame, as a snapshot lists them: the history, the artifacts, the status.
type Order = (u32, u8);

fn status(state: TaskState, message: Option<Message>) -> Step {
    let status = Status { state, message, timestamp: None };
    Step::Reply(Update::Status(StatusUpdate { ids: TaskIds::default(), status, metadata: None }).into())
}

/// The part, or of a text just the bytes in the range.
fn stretch(piece: &Piece, bytes: std::ops::Range<usize>) -> Part {
    let Part { filename, media_type, metadata, content } = &piece.part;
    let content = piece.part.as_text().map_or_else(|| content.clone(), |text| PartContent::Text(text[bytes].into()));
    Part { content, filename: filename.clone(), media_type: media_type.clone(), metadata: metadata.clone() }
}

pub(super) fn parts_at(body: &Body, position: u32) -> Vec<Part> {
    body.pieces_at(position).iter().map(|piece| stretch(piece, 0..piece.length_at(position))).collect()
}

impl Moment<'_> {
    /// The turns with the agent at this address, in order. A message that never reached it is no turn.
    pub fn turns(&self, address: &str) -> Vec<Turn> {
        let agent = self.agent_index(address);
        let threads = self.threads().iter().enumerate().filter(|(_, thread)| Some(thread.agent) == agent);
        let mut turns: Vec<_> = threads.flat_map(|(index, thread)| self.turns_of(index, thread)).collect();
        turns.retain(|turn| !turn.replies.is_empty() || turn.refusal.is_some());
        turns.sort_by_key(|turn| turn.position);
        turns
    }

    fn message_of(&self, record: &MessageRecord) -> Message {
        let parts = parts_at(&self.fold.bodies[record.body], record.since);
        let addressed = record.addressed.as_deref().cloned().unwrap_or_default();
        Message { role: record.role, parts, metadata: record.metadata.clone(), ..addressed }
    }

    fn steps(&self, thread: &Thread) -> Vec<(Order, Step)> {
        let mut steps = Vec::new();
        let mut announced = std::collections::HashSet::new();
        for entry in self.entries(thread) {
            match entry.kind {
                EntryKind::Message { message, .. } => {
                    let record = &self.fold.messages[message];
                    let said = || self.message_of(record);
                    steps.push(match (record.role, record.source, record.state) {
                        (Role::User, ..) => ((entry.position, 0), Step::Said(message)),
                        (_, MessageSource::Bare, _) => {
                            ((entry.position, 2), Step::Reply(Update::Message(said()).into()))
                        }
                        (.., Some(state)) => {
                            announced.insert(entry.position);
                            ((entry.position, 2), status(state, Some(said())))
                        }
                        (.., None) => ((entry.position, 0), status(TaskState::Working, Some(said()))),
                    });
                }
                EntryKind::Artifact(artifact) => {
                    let chunks = self.chunks_of(&self.fold.artifacts[artifact]).into_iter();
                    steps.extend(
                        chunks.map(|(position, update)| ((position, 1), Step::Reply(Update::Artifact(update).into()))),
                    );
                }
                EntryKind::State(_) | EntryKind::Problem(_) => {}
            }
        }
        let states = self.task_of(thread).map(|task| self.fold.tasks[task].states.until(self.position));
        let silent = states.unwrap_or_default().iter().filter(|(position, _)| !announced.contains(position));
        steps.extend(silent.map(|&(position, state)| ((position, 2), status(state, None))));
        steps.sort_by_key(|(order, _)| *order);
        steps
    }

    /// The updates that would build the artifact as it was shown, each with its position.
    pub(super) fn chunks_of(&self, record: &ArtifactRecord) -> Vec<(u32, ArtifactUpdate)> {
        let mut updates = Vec::new();
        let shown = record.shown.until(self.position);
        for (index, &(since, body)) in shown.iter().enumerate() {
            let (body, until) =
                (&self.fold.bodies[body], shown.get(index + 1).map_or(self.position, |(next, _)| next - 1));
            let mut chunks = BTreeMap::from([(since, parts_at(body, since))]);
            for piece in body.pieces_at(until) {
                let mut start = piece.length_at(since);
                for &(position, end) in &piece.lengths.until(until)[piece.lengths.until(since).len()..] {
                    chunks.entry(position).or_default().push(stretch(piece, std::mem::replace(&mut start, end)..end));
                }
            }
            updates.extend(chunks.into_iter().map(|(position, parts)| {
                let (name, description) = (record.name.at(position).cloned(), record.description.at(position).cloned());
                let update = ArtifactUpdate {
                    artifact: Artifact { id: record.id.clone(), name, description, parts, metadata: None },
                    append: position > since,
                    last_chunk: record.has_last_chunk.at(position) == Some(&true),
                    ..Default::default()
                };
                (position, update)
            }));
        }
        updates
    }

    fn turns_of(&self, index: usize, thread: &Thread) -> Vec<Turn> {
        let after =
            |turn: &Turn, position| Duration::from_secs_f64(self.between(turn.position, position).0.max(0.0) / 1000.0);
        let mut turns: Vec<Turn> = Vec::new();
        for ((position, _), step) in self.steps(thread) {
            match (step, turns.last_mut()) {
                (Step::Said(message), before) => {
                    // A history shows the question, but not that the task waited for the answer.
                    let last = before
                        .filter(|_| self.fold.messages[message].source == MessageSource::History)
                        .and_then(|turn| turn.replies.last_mut());
                    if let Some((_, Update::Status(update))) = last
                        .filter(|(_, last)| matches!(last, Update::Status(update) if !update.status.state.ends_turn()))
                    {
                        update.status.state = TaskState::InputRequired;
                    }
                    turns.push(self.turn(index, thread, position, message));
                }
                (Step::Reply(update), Some(turn)) => turn.replies.push((after(turn, position), *update)),
                (Step::Reply(_), None) => {}
            }
        }
        let cancel = self
            .exchanges_of(thread)
            .find(|exchange| exchange.call.operation == Operation::Cancel && exchange.answered);
        if let Some((turn, cancel)) = turns.last_mut().zip(cancel) {
            turn.canceled_after = Some(after(turn, cancel.since));
        }
        turns
    }

    fn turn(&self, index: usize, thread: &Thread, position: u32, message: usize) -> Turn {
        let exchange = self.exchanges_of(thread).rfind(|exchange| exchange.message == Some(message));
        let refused =
            |problem: &&Problem| problem.kind == ProblemKind::Refused && !exchange.is_some_and(|sent| sent.answered);
        let refusal = exchange.and_then(|exchange| self.problem_of(exchange)).filter(refused);
        Turn {
            position,
            thread: index,
            task: self.task_of(thread).map(|task| self.fold.tasks[task].id.clone()),
            context: thread.context.at(self.position).cloned(),
            message: self.message_of(&self.fold.messages[message]),
            streamed: exchange.is_none_or(|exchange| exchange.call.operation.streams()),
            replies: Vec::new(),
            // The cause is the error's name, a colon, then the agent's own words.
            refusal: refusal.map(|problem| AgentError {
                has_info: false,
                code: problem.error_code(),
                message: problem
                    .cause
                    .split_once(": ")
                    .filter(|_| problem.error_code().is_some())
                    .map_or(&problem.cause[..], |(_, own)| own)
                    .into(),
            }),
            canceled_after: None,
        }
    }

    /// The exchange that ended at this position, if it carried a message and never got through.
    pub(super) fn unsent_at(&self, position: u32) -> Option<&Exchange> {
        let exchange = self.exchange_of_frame(position)?;
        let is_unsent = self.problem_of(exchange).is_some_and(|problem| {
            matches!(problem.kind, ProblemKind::Unreachable | ProblemKind::SignIn | ProblemKind::SignInRefused)
                && !exchange.answered
        });
        (is_unsent && exchange.message.is_some()).then_some(exchange)
    }

    /// That message, with its agent's address and whether it was to be streamed.
    pub fn unsent_message(&self, position: u32) -> Option<(String, Message, bool)> {
        let exchange = self.unsent_at(position)?;
        let message = self.message_of(&self.fold.messages[exchange.message?]);
        Some((exchange.request.context.address.clone()?, message, exchange.call.operation.streams()))
    }

    /// The task and the context that the latest message ended up in.
    pub fn latest_turn_ids(&self) -> (Option<String>, Option<String>) {
        let sent = self
            .existing(&self.fold.exchanges, |exchange| exchange.since)
            .iter()
            .rfind(|exchange| exchange.message.is_some());
        let Some(thread) = sent.and_then(|exchange| exchange.thread).map(|thread| &self.fold.threads[thread]) else {
            return (None, None);
        };
        (self.task_of(thread).map(|task| self.fold.tasks[task].id.clone()), thread.context.at(self.position).cloned())
    }
}
