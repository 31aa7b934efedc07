//! When each message's turn began and ended, whichever exchanges it took to hear the answer.

use super::Fold;
use super::records::{History, Hop, HopEnd};
use crate::problem::ProblemKind;
use crate::trace::TraceParent;

impl Fold {
    pub(super) fn begin_hop(&mut self, exchange: usize, agent: usize, start: i64) {
        let (hop, since) = (self.hops.len(), self.position());
        self.hops.push(Hop {
            since,
            start,
            agent,
            exchange: History::starting(since, exchange),
            sights: vec![exchange],
            trace: TraceParent::of(&self.exchanges[exchange].request.headers),
            task: None,
            link: History::default(),
            end: History::default(),
            heard: History::default(),
            callees: Vec::new(),
        });
        self.open_hops.insert(hop);
        self.exchanges[exchange].hop = Some(hop);
        if let Some(message) = self.exchanges[exchange].message {
            self.messages[message].hop = Some(hop);
        }
        self.link_from(hop);
    }

    /// A second try in another dialect is the same hop.
    pub(super) fn hand_over_hop(&mut self, earlier: usize, exchange: usize) {
        let (position, Some(hop)) = (self.position(), self.exchanges[earlier].hop) else { return };
        self.exchanges[exchange].hop = Some(hop);
        self.hops[hop].exchange.push(position, exchange);
        self.hops[hop].end.push(position, None);
        self.open_hops.insert(hop);
    }

    /// Called after each of the exchange's frames.
    pub(super) fn advance_hops(&mut self, exchange: usize, time: i64) {
        let (position, own, task) = (self.position(), self.exchanges[exchange].hop, self.exchanges[exchange].task);
        if let Some(task) = task {
            self.tasks[task].latest_hop = self.tasks[task].latest_hop.max(own);
            if let Some(hop) = own.filter(|&hop| self.hops[hop].task.is_none()) {
                self.hops[hop].task = Some((position, task));
                self.revise_guesses_after(hop);
            }
        }
        let Some(hop) = own.or_else(|| self.tasks[task?].latest_hop).filter(|hop| self.hops[*hop].ended().is_none())
        else {
            return;
        };
        // While its exchange is open it is plainly going on, and a mark for each event would only cost memory.
        if self.exchanges[self.hops[hop].latest_exchange()].ending.is_some() {
            self.hops[hop].heard.push(position, time);
        }
        if let Some(end) = self.end_of(hop, time) {
            self.hops[hop].end.push(position, Some(end));
            self.open_hops.remove(&hop);
            if self.hops[hop].link.latest().is_some_and(|link| link.is_guess) {
                self.link_from(hop);
            }
        }
    }

    fn end_of(&self, hop: usize, time: i64) -> Option<HopEnd> {
        let (hop, sender) = (&self.hops[hop], &self.exchanges[self.hops[hop].latest_exchange()]);
        let failed = sender.problem.is_some_and(|problem| self.problems[problem].kind != ProblemKind::Cut);
        let Some(task) = sender.task.filter(|_| !failed).map(|task| &self.tasks[task]) else {
            return sender.ending.as_ref().map(|_| HopEnd { time, state: None });
        };
        let &(changed, state) = task.states.0.last()?;
        let asked =
            task.status_message.0.last().filter(|(_, message)| message.is_some()).map_or(0, |(since, _)| *since);
        let waits =
            state.is_waiting() && (changed.max(asked) > hop.since || sender.streamed && sender.ending.is_some());
        (state.is_final() || waits).then_some(HopEnd { time, state: Some(state) })
    }
}

impl Hop {
    pub(super) fn ended(&self) -> Option<HopEnd> {
        self.end.latest().copied().flatten()
    }

    pub(super) fn latest_exchange(&self) -> usize {
        *self.exchange.latest().expect("a hop begins with an exchange")
    }
}
