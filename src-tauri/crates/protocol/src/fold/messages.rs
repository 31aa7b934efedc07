//! Messages, each kept once however many times streams, snapshots and webhooks repeat it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Fold;
use super::body::Body;
use super::records::{EntryKind, MessageRecord, Observer};
use crate::model::{Message, PartContent, RawJson, Role, Status, TaskState};
use crate::view::MessageSource;

#[derive(Debug)]
pub struct Seen {
    latest: usize,
    /// Without ids, as in 0.1, the same words can be several messages.
    count: u32,
    /// Who sent it as an event, if anyone did.
    announced_by: Option<Observer>,
}

/// A stream and a store may order the same members differently, and write 1 as 1.0.
fn canonical(json: &RawJson) -> Option<Vec<u8>> {
    serde_json_canonicalizer::to_vec(&serde_json::from_str::<serde_json::Value>(json.get()).ok()?).ok()
}

impl Fold {
    /// Some agents give every message the same id, so what an agent says counts too. A user's message does not: agents
    /// echo it with numbers and files rewritten.
    fn identity(&self, thread: usize, message: &Message) -> u64 {
        let mut hasher = DefaultHasher::new();
        let record = &self.threads[thread];
        (record.agent, message.role, &message.id).hash(&mut hasher);
        if message.role != Role::User || message.id.is_none() {
            // A history can hold the whole context, with messages of other tasks.
            let owner = message.task_id.as_ref().and_then(|id| self.agents[record.agent].tasks.get(id));
            owner.map_or(thread, |&task| self.tasks[task].thread).hash(&mut hasher);
            for part in &message.parts {
                match &part.content {
                    PartContent::Text(text) => text.hash(&mut hasher),
                    _ if message.role == Role::User => hasher.write_u8(0),
                    PartContent::Data(json) => canonical(json).hash(&mut hasher),
                    _ => part.bytes().hash(&mut hasher),
                }
            }
        }
        hasher.finish()
    }

    pub(super) fn message_sent(&mut self, exchange: usize, task: Option<usize>, message: Message) {
        let position = self.position();
        let thread = self.exchanges[exchange].thread.unwrap_or_else(|| self.new_thread(exchange));
        if let Some(task) = task {
            self.tasks[task].turn_began = position;
        }
        if let Some(context) = message.context_id.clone().filter(|_| task.is_none()) {
            self.threads[thread].context.set(position, context);
        }
        let identity = self.identity(thread, &message);
        self.exchanges[exchange].message =
            Some(self.add_message(thread, identity, message, MessageSource::Request, None, None));
    }

    pub(super) fn history(&mut self, task: usize, observer: Observer, history: Vec<Message>, status: &Status) {
        let thread = self.tasks[task].thread;
        let current = status.message.as_ref().map(|message| self.identity(thread, message));
        let mut occurrences: HashMap<u64, u32> = HashMap::new();
        let count = history.len();
        for (index, message) in history.into_iter().enumerate() {
            let identity = self.identity(thread, &message);
            // It is shown as the status message, with its state, after the artifacts.
            if Some(identity) == current && index + 1 == count {
                continue;
            }
            let occurrence = occurrences.entry(identity).or_default();
            *occurrence = if message.id.is_some() { 1 } else { *occurrence + 1 };
            self.message_heard(thread, observer, message, MessageSource::History, None, Some(*occurrence));
        }
    }

    pub(super) fn status_message(
        &mut self,
        task: usize,
        observer: Observer,
        message: Message,
        state: TaskState,
        in_snapshot: bool,
    ) -> (usize, bool) {
        let thread = self.tasks[task].thread;
        self.message_heard(thread, observer, message, MessageSource::Status, Some(state), in_snapshot.then_some(1))
    }

    /// `occurrence` counts equal messages within a snapshot, and is none for an event. Returns the message's index
    /// and whether it is new.
    pub(super) fn message_heard(
        &mut self,
        thread: usize,
        observer: Observer,
        message: Message,
        source: MessageSource,
        state: Option<TaskState>,
        occurrence: Option<u32>,
    ) -> (usize, bool) {
        let identity = self.identity(thread, &message);
        if let Some(seen) = self.seen_messages.get(&identity) {
            let is_copy = match occurrence {
                Some(occurrence) => occurrence <= seen.count,
                // The same token can come twice in one stream, and the same question in a later turn.
                None => seen.announced_by != Some(observer) && !self.asked_again(thread, observer, seen),
            };
            if is_copy {
                return (seen.latest, false);
            }
        }
        let announced_by = occurrence.is_none().then_some(observer);
        (self.add_message(thread, identity, message, source, state, announced_by), true)
    }

    /// Whether a stream that began after the message was last shown is now sending it as news.
    fn asked_again(&self, thread: usize, observer: Observer, seen: &Seen) -> bool {
        let (Observer::Exchange(exchange), Some((_, task))) = (observer, self.threads[thread].task) else {
            return false;
        };
        self.exchanges[exchange].message.is_some() && self.messages[seen.latest].since < self.tasks[task].turn_began
    }

    fn add_message(
        &mut self,
        thread: usize,
        identity: u64,
        mut message: Message,
        source: MessageSource,
        state: Option<TaskState>,
        announced_by: Option<Observer>,
    ) -> usize {
        let (index, position) = (self.messages.len(), self.position());
        let count = self.seen_messages.get(&identity).map_or(1, |seen| seen.count + 1);
        self.seen_messages.insert(identity, Seen { latest: index, count, announced_by });
        let (role, metadata) = (message.role, message.metadata.take());
        // Some frameworks mark the message as a tool call, where others mark the part.
        if let Some(metadata) = metadata.as_ref().filter(|metadata| metadata.get().contains("\"tool-call")) {
            message
                .parts
                .iter_mut()
                .filter(|part| part.metadata.is_none())
                .for_each(|part| part.metadata = Some(metadata.clone()));
        }
        let body = Body::of_message(position, std::mem::take(&mut message.parts));
        let title = &mut self.threads[thread].title;
        if role == Role::User && title.latest().is_none() {
            title.push(position, body.summary().unwrap_or_else(|| "Message".into()));
        }
        let (body_index, rows) = (self.bodies.len(), body.row_count_at(position));
        let record = MessageRecord {
            since: position,
            role,
            source,
            state,
            body: body_index,
            metadata,
            addressed: (role == Role::User).then(|| message.into()),
            hop: None,
        };
        self.messages.push(record);
        self.bodies.push(body);
        let rows = if self.index_tools(thread, body_index, 0) { 0 } else { rows };
        let is_progress =
            role != Role::User && source != MessageSource::Bare && !state.is_some_and(TaskState::ends_turn);
        let run = if is_progress { self.extend_run(thread, index) } else { None };
        self.add_entry(thread, position, EntryKind::Message { message: index, rows, run });
        index
    }
}
