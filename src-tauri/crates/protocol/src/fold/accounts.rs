//! Keeps apart what the stream, the agent's store and its webhook each said of a task, since their disagreement is
//! often the bug.

use std::collections::BTreeMap;

use super::Fold;
use super::records::{Account, Channel, Exchange, Observer};
use crate::frame::{EndReason, Ending};
use crate::model::TaskState;
use crate::rules::{self, Note};

impl Account {
    /// Where it was last heard up to the position, and the state that it last gave.
    pub(crate) fn latest(&self, position: u32) -> Option<(u32, Option<TaskState>)> {
        let heard = self.heard.until(position);
        Some((heard.last()?.0, heard.iter().rev().find_map(|(_, state)| *state)))
    }

    /// The body of each artifact, in the order of the artifacts.
    pub(crate) fn bodies(&self, position: u32) -> BTreeMap<usize, usize> {
        let since = self.snapshots.since_at(position).unwrap_or(0);
        self.artifacts.until(position).iter().filter(|(at, _)| *at >= since).map(|(_, entry)| *entry).collect()
    }
}

impl Exchange {
    fn ended_well(&self) -> bool {
        self.problem.is_none() && self.ending.as_ref().is_some_and(|(_, ending)| ending.reason == EndReason::Closed)
    }
}

impl Fold {
    fn channel(&self, observer: Observer) -> Channel {
        match observer {
            Observer::Push => Channel::Push,
            Observer::Exchange(exchange) if self.exchanges[exchange].call.operation.streams() => Channel::Stream,
            Observer::Exchange(_) => Channel::Store,
        }
    }

    pub(super) fn account(&mut self, task: usize, observer: Observer) -> &mut Account {
        let channel = self.channel(observer);
        &mut self.tasks[task].accounts[channel as usize]
    }

    /// Called once a snapshot's artifacts are in the store's account.
    pub(super) fn compare_store_with_stream(&mut self, task: usize, observer: Observer, state: TaskState) {
        let (position, record) = (self.position(), &self.tasks[task]);
        let [stream, store, _] = &record.accounts;
        let Observer::Exchange(reader) = observer else { return };
        let exchanges = self.threads[record.thread].exchanges.0.iter().map(|(_, index)| &self.exchanges[*index]);
        // Only a task that was streamed from start to finish, before this was asked for, is known whole.
        let is_whole = || {
            let mut sends =
                exchanges.clone().filter(|exchange| exchange.message.is_some() && exchange.answered).peekable();
            sends.peek().is_some() && sends.all(|sent| sent.streamed && sent.ended_well())
        };
        let Some((last, Some(streamed))) =
            stream.latest(position).filter(|(last, _)| *last < self.exchanges[reader].set_out)
        else {
            return;
        };
        if self.channel(observer) != Channel::Store || !streamed.is_final() || streamed != state || !is_whole() {
            return;
        }
        let stored = store.bodies(position);
        let differs = |(artifact, body): &(usize, usize)| {
            !stored.get(artifact).is_some_and(|&own| self.bodies[own].holds_the_same_as(&self.bodies[*body]))
        };
        if let Some((artifact, _)) = stream.bodies(last).into_iter().find(differs) {
            let how = if stored.contains_key(&artifact) {
                "differs from what was streamed"
            } else {
                "was streamed, and is not there"
            };
            let name = self.artifacts[artifact]
                .name
                .latest()
                .map_or("An artifact".into(), |name| format!("The artifact “{name}”"));
            self.find(rules::STORE_DISAGREES.broken(format!("{name} {how}.")).on("artifacts"));
        }
    }

    /// Whether a stream that closed well lacks the final state that another, open at the same time, was given.
    pub(super) fn missed_events(&self, index: usize, ending: &Ending) -> Option<Note> {
        let exchange =
            Some(&self.exchanges[index]).filter(|exchange| exchange.streamed && ending.reason == EndReason::Closed)?;
        let task = &self.tasks[exchange.task?];
        let &(ended, state) = task.states.0.last().filter(|(_, state)| state.is_final())?;
        let witness = &self.exchanges[self.ticks[ended as usize - 1].exchange? as usize];
        let was_open = exchange.frames.get(2).is_some_and(|&first_event| first_event < ended);
        let missed = was_open && witness.streamed && exchange.conduct.latest_state != Some(state);
        missed.then(|| {
            rules::STREAMS_DIFFER
                .broken(format!("This stream closed without the state {}, which another was sent.", state.name()))
        })
    }
}
