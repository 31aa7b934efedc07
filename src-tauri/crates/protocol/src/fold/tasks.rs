//! Tasks, their states, and the threads that show them.

use super::Fold;
use super::records::{Entry, EntryKind, History, Observer, Report, TaskRecord, Thread};
use crate::model::{Status, Task, TaskIds, TaskState, Update};
use crate::rules;
use crate::view::MessageSource;

/// How far along a turn a state is.
fn progress(state: TaskState) -> u8 {
    match state {
        TaskState::Unknown | TaskState::Submitted => 0,
        TaskState::Working => 1,
        _ if state.is_waiting() => 2,
        _ => 3,
    }
}

impl Fold {
    pub(super) fn apply(&mut self, exchange: usize, observer: Observer, update: Update) {
        match update {
            Update::Task(task) => self.snapshot(exchange, observer, task),
            Update::Message(message) => self.bare_message(exchange, observer, message),
            Update::Status(update) => {
                let task = self.task_heard_of(exchange, update.ids);
                self.status(task, observer, update.status, false);
            }
            Update::Artifact(mut update) => {
                let task = self.task_heard_of(exchange, std::mem::take(&mut update.ids));
                self.check_still_open(task, observer, "An artifact update");
                self.artifact_update(task, observer, update);
            }
        }
    }

    fn snapshot(&mut self, exchange: usize, observer: Observer, snapshot: Task) {
        let task = self.task_heard_of(exchange, snapshot.ids);
        self.exchanges[exchange].had_snapshot = true;
        self.history(task, observer, snapshot.history, &snapshot.status);
        let (position, state) = (self.position(), snapshot.status.state);
        // A stream that begins with its task goes on from what earlier streams had brought.
        if observer == Observer::Push || !self.exchanges[exchange].streamed {
            self.account(task, observer).snapshots.push(position, ());
        }
        if self.is_behind(task, observer, state) {
            self.account(task, observer).heard.push(position, Some(state));
            return snapshot
                .artifacts
                .into_iter()
                .for_each(|artifact| self.artifact_set_aside(task, observer, artifact));
        }
        for artifact in snapshot.artifacts {
            self.artifact_in_snapshot(task, observer, artifact, state.ends_turn());
        }
        self.compare_store_with_stream(task, observer, state);
        self.status(task, observer, snapshot.status, true);
    }

    /// Whether a snapshot has the task unfinished although it had ended, which is noted and not believed.
    fn is_behind(&mut self, task: usize, observer: Observer, state: TaskState) -> bool {
        let record = &self.tasks[task];
        let (Some(&(since, known)), Some(report)) = (record.states.0.last(), record.state_report) else { return false };
        let is_behind = known.is_final() && !state.is_final() && since >= record.turn_began && report.by != observer;
        if is_behind && !self.may_lag(task, observer, report) {
            let message = format!("This says {}, after the task was reported {}.", state.name(), known.name());
            self.find(rules::STORE_DISAGREES.broken(message).on("state"));
        }
        is_behind
    }

    /// Whether the observer may be reporting something older than what another has reported since it set out.
    pub(super) fn may_lag(&self, task: usize, observer: Observer, report: Report) -> bool {
        let set_out = match observer {
            Observer::Exchange(exchange) => self.exchanges[exchange].set_out,
            Observer::Push => self.tasks[task].turn_began,
        };
        report.by != observer && report.position > set_out
    }

    fn check_still_open(&mut self, task: usize, observer: Observer, what: &str) {
        let record = &self.tasks[task];
        if let (Some(state), Some(report)) = (record.states.latest(), record.state_report)
            && state.is_final()
            && report.position >= record.turn_began
            && !self.may_lag(task, observer, report)
        {
            self.find(rules::AFTER_FINAL_STATE.broken(format!("{what} came after the task was {}.", state.name())));
        }
    }

    fn status(&mut self, task: usize, observer: Observer, status: Status, in_snapshot: bool) {
        let (position, state) = (self.position(), status.state);
        self.account(task, observer).heard.push(position, Some(state));
        let record = &self.tasks[task];
        let (thread, known) = (record.thread, record.states.latest().copied());
        let is_stale = known.is_some_and(|known| progress(state) < progress(known))
            && record.state_report.is_some_and(|report| self.may_lag(task, observer, report));
        let changes = !is_stale && known != Some(state);
        if changes {
            self.check_still_open(task, observer, &format!("The state {}", state.name()));
            self.tasks[task].states.push(position, state);
            self.unfinished_tasks += usize::from(!state.is_final());
            self.unfinished_tasks -= usize::from(known.is_some_and(|known| !known.is_final()));
        }
        let heard = status.message.map(|message| self.status_message(task, observer, message, state, in_snapshot));
        if changes && state == TaskState::Completed {
            self.judge_result(task, observer, heard.map(|(message, _)| message), in_snapshot);
        }
        if changes && state.ends_turn() && !heard.is_some_and(|(_, is_new)| is_new) {
            self.add_entry(thread, position, EntryKind::State(state));
        }
        if !is_stale {
            self.tasks[task].state_report = Some(Report { by: observer, position });
            self.tasks[task].status_message.set(position, heard.map(|(message, _)| message));
        }
    }

    /// The task with these ids, which the exchange and its thread are about from now on.
    pub(super) fn task_heard_of(&mut self, exchange: usize, ids: TaskIds) -> usize {
        let (agent, earlier) = (self.exchanges[exchange].agent.unwrap_or_default(), self.exchanges[exchange].task);
        let known = earlier
            .filter(|&task| ids.task.is_empty() || self.tasks[task].id == ids.task)
            .or_else(|| self.agents[agent].tasks.get(&ids.task).copied().filter(|_| !ids.task.is_empty()));
        let unbound = self.exchanges[exchange].thread.filter(|&thread| self.threads[thread].task.is_none());
        let task = known.unwrap_or_else(|| {
            let thread = unbound.unwrap_or_else(|| self.new_thread(exchange));
            // The first sight of a task that a message answers may be of how it stood before.
            let sent = &self.exchanges[exchange];
            let is_answered = sent.message.is_some() && sent.call.task_id.as_ref() == Some(&ids.task);
            let turn_began = if is_answered { self.position() } else { self.threads[thread].since };
            self.new_task(agent, thread, ids.task, turn_began)
        });
        let thread = self.tasks[task].thread;
        if earlier != Some(task) {
            if let Some(unbound) = unbound.filter(|&unbound| unbound != thread) {
                self.merge(unbound, thread);
            }
            self.join_thread(exchange, thread);
            self.exchanges[exchange].task = Some(task);
        }
        self.heard_in(thread, ids.context);
        task
    }

    pub(super) fn heard_in(&mut self, thread: usize, context: Option<String>) {
        let position = self.position();
        self.threads[thread].events.push(position, ());
        if let Some(context) = context {
            self.threads[thread].context.set(position, context);
        }
    }

    fn new_task(&mut self, agent: usize, thread: usize, id: String, turn_began: u32) -> usize {
        let (task, since) = (self.tasks.len(), self.position());
        self.agents[agent].tasks.insert(id.clone(), task);
        self.threads[thread].task = Some((since, task));
        self.tasks.push(TaskRecord {
            since,
            id,
            thread,
            states: History::default(),
            state_report: None,
            status_message: History::default(),
            turn_began,
            artifacts: Default::default(),
            first_artifact: None,
            latest_hop: None,
            accounts: Default::default(),
        });
        task
    }

    pub(super) fn new_thread(&mut self, exchange: usize) -> usize {
        self.threads.push(Thread {
            since: self.position(),
            agent: self.exchanges[exchange].agent.unwrap_or_default(),
            task: None,
            title: History::default(),
            context: History::default(),
            entries: Vec::new(),
            exchanges: History::default(),
            events: History::default(),
        });
        self.join_thread(exchange, self.threads.len() - 1);
        self.threads.len() - 1
    }

    pub(super) fn join_thread(&mut self, exchange: usize, thread: usize) {
        let position = self.position();
        if self.exchanges[exchange].thread.replace(thread) != Some(thread) {
            self.threads[thread].exchanges.push(position, exchange);
        }
    }

    pub(super) fn add_entry(&mut self, thread: usize, position: u32, kind: EntryKind) {
        let since = self.position();
        self.threads[thread].entries.push(Entry { position, since, until: u32::MAX, kind });
    }

    pub(super) fn retire(&mut self, thread: usize, kind: EntryKind) {
        let position = self.position();
        if let Some(entry) = self.threads[thread].entries.iter_mut().rev().find(|entry| entry.kind == kind) {
            entry.until = entry.until.min(position);
        }
    }

    /// A message that was waiting for its task turns out to belong to one that is known already.
    fn merge(&mut self, from: usize, into: usize) {
        let now = self.position();
        let mut moved = Vec::new();
        for entry in self.threads[from].entries.iter_mut().filter(|entry| entry.holds_at(now)) {
            moved.push(Entry { since: now, ..*entry });
            entry.until = now;
        }
        let title = self.threads[from].title.latest().cloned();
        let thread = &mut self.threads[into];
        for entry in moved {
            let place = thread.entries.iter().rposition(|other| other.position <= entry.position);
            thread.entries.insert(place.map_or(0, |before| before + 1), entry);
        }
        if let Some(title) = title.filter(|_| thread.title.latest().is_none()) {
            thread.title.push(now, title);
        }
    }

    fn bare_message(&mut self, exchange: usize, observer: Observer, mut message: crate::model::Message) {
        let agent = self.exchanges[exchange].agent.unwrap_or_default();
        let context = message.context_id.take();
        // SDKs stamp a bare message with the id of a task that they never create, so only a known one counts.
        let known = message.task_id.clone().filter(|id| self.agents[agent].tasks.contains_key(id));
        let thread = match known {
            Some(task) => {
                let task = self.task_heard_of(exchange, TaskIds { task, context });
                self.tasks[task].thread
            }
            None => {
                let thread = self.exchanges[exchange].thread.unwrap_or_else(|| self.new_thread(exchange));
                self.heard_in(thread, context);
                thread
            }
        };
        self.message_heard(thread, observer, message, MessageSource::Bare, None, None);
    }
}
