//! Reads the fold as it stood at one position. Start at [`Fold::at`].

mod agents;
mod asides;
mod connection;
mod content;
mod conversation;
mod findings;
mod flow;
mod frames;
mod library;
mod outcome;
pub(crate) mod outline;
mod playback;
mod provenance;
mod sections;
mod summary;
mod tasks;
mod turns;
mod wire;

pub use content::{ContentSource, SavedPart};
pub use flow::{Span, StepEdits};
pub use library::{PASSAGE_END, SearchText};
pub use outcome::{Outcome, TaskProgress, TaskRef};
pub use summary::*;
pub use turns::Turn;

use crate::fold::Fold;
use crate::fold::records::{Exchange, Thread, by};
use crate::view::{AgentSummary, Connection, Millis, Overview};

/// What only the process that is recording knows. It matters at the last position alone.
#[derive(Debug, Clone, Default)]
pub struct Present {
    /// The sources whose open exchanges really are open. Any other's were cut off when it stopped.
    pub sources: Vec<u32>,
    /// Microseconds since 1970, while anything is going on.
    pub now: Option<i64>,
    /// Tasks that are being followed between exchanges: by polling, or by waiting for a push.
    pub followed: Vec<(u32, Connection)>,
}

pub struct Moment<'a> {
    fold: &'a Fold,
    position: u32,
    present: Option<Present>,
}

impl Fold {
    /// The recording as it was known at the position, or at its end if that is sooner.
    pub fn at(&self, position: u32) -> Moment<'_> {
        Moment { fold: self, position: position.min(self.position()), present: None }
    }

    pub fn live(&self, present: Present) -> Moment<'_> {
        Moment { fold: self, position: self.position(), present: Some(present) }
    }
}

impl Moment<'_> {
    pub fn position(&self) -> u32 {
        self.position
    }

    /// The time that anything still going on has lasted until.
    fn now(&self) -> i64 {
        let last = self.fold.time_of(self.position);
        self.present.as_ref().and_then(|present| present.now).map_or(last, |now| now.max(last))
    }

    fn between(&self, from: u32, to: u32) -> Millis {
        Millis::from_micros(self.fold.time_of(to).saturating_sub(self.fold.time_of(from)))
    }

    fn since(&self, from: u32) -> Millis {
        Millis::from_micros(self.now().saturating_sub(self.fold.time_of(from)))
    }

    /// Records are made in the order of their positions, so those that exist are a prefix.
    fn existing<'r, T>(&self, records: &'r [T], since: impl Fn(&T) -> u32) -> &'r [T] {
        &records[..records.partition_point(|record| since(record) <= self.position)]
    }

    fn threads(&self) -> &[Thread] {
        self.existing(&self.fold.threads, |thread| thread.since)
    }

    fn exchange_of_frame(&self, position: u32) -> Option<&Exchange> {
        Some(&self.fold.exchanges[self.fold.ticks.get(position.checked_sub(1)? as usize)?.exchange? as usize])
    }

    fn exchanges_of<'t>(&'t self, thread: &'t Thread) -> impl DoubleEndedIterator<Item = &'t Exchange> + Clone {
        thread.exchanges.until(self.position).iter().map(|(_, index)| &self.fold.exchanges[*index])
    }

    fn task_of(&self, thread: &Thread) -> Option<usize> {
        by(&thread.task, self.position).copied()
    }

    fn title_of(&self, thread: &Thread) -> String {
        thread.title.at(self.position).cloned().unwrap_or_else(|| "Task".into())
    }

    /// What the recording is about: its first message, or else the first agent that it looked for.
    pub fn title(&self) -> Option<String> {
        let said = self.threads().iter().find_map(|thread| thread.title.at(self.position).cloned());
        let agent = || self.existing(&self.fold.agents, |agent| agent.since).first().map(|_| self.agent_name(0));
        let address = || self.fold.exchanges.first()?.request.context.address.clone();
        said.or_else(agent).or_else(address)
    }

    pub fn overview(&self) -> Overview {
        let fold = self.fold;
        let agents = self.existing(&fold.agents, |agent| agent.since).iter().enumerate();
        let exchanges = self.existing(&fold.exchanges, |exchange| exchange.since);
        let mut with_agent = exchanges.iter().rev().filter_map(|exchange| exchange.request.context.address.as_ref());
        let latest_address = with_agent
            .clone()
            .find(|address| self.has_agent(address))
            .or(with_agent.next())
            .or(self.existing(&fold.agents, |agent| agent.since).first().map(|agent| &agent.address));
        let last_touched = |thread: &&Thread| {
            self.exchanges_of(thread)
                .rfind(|exchange| exchange.message.is_some())
                .map_or(thread.since, |sent| sent.since)
        };
        let with_tasks =
            self.threads().iter().filter(|thread| self.task_of(thread).is_some() && !self.is_delegated(thread));
        let message_count = fold.messages.partition_point(|message| message.since <= self.position);
        Overview {
            position: self.position,
            last_position: fold.position(),
            latest_with_bytes: fold.ticks[..self.position as usize]
                .iter()
                .rposition(|tick| tick.size > 0)
                .map_or(0, |index| index as u32 + 1),
            elapsed: self.between(1, self.position),
            agents: agents
                .map(|(index, agent)| {
                    // An agent behind a tap has two addresses, and a list of them must hold the latest.
                    let latest = latest_address.filter(|address| self.agent_index(address) == Some(index));
                    AgentSummary { name: self.agent_label(index), address: latest.unwrap_or(&agent.address).clone() }
                })
                .collect(),
            latest_address: latest_address.cloned(),
            latest_task: with_tasks
                .max_by_key(last_touched)
                .and_then(|thread| self.task_of(thread))
                .map(|task| task as u32),
            frame_task: fold.ticks[..self.position as usize].last().and_then(|tick| tick.task),
            task_count: self.existing(&fold.tasks, |task| task.since).len() as u32,
            message_count: message_count as u32,
            finding_counts: self.finding_counts(),
            has_check: exchanges.iter().any(|exchange| exchange.request.context.probe.is_some()),
            live: self.present.as_ref().is_some_and(|present| present.now.is_some()),
        }
    }
}
