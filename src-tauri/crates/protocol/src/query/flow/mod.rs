//! The hops of a recording at a position, on which every view of the flow is built.

mod graph;
mod mermaid;
mod sequence;
mod spans;
mod steps;
mod waterfall;

pub use spans::Span;
pub use steps::StepEdits;

use super::Moment;
use crate::fold::records::{Exchange, HopEnd, Link, Party, Thread};
use crate::model::TaskState;
use crate::view::{CallStatus, LinkEvidence, LinkView};

impl Link {
    fn view(&self) -> Option<LinkView> {
        let evidence = self.evidence?;
        let because = match evidence {
            LinkEvidence::Trace => "It has the trace id of a call that the caller was answering.",
            LinkEvidence::Program => "It came from the caller's process.",
            LinkEvidence::Reference => "Its message refers to the caller's task.",
            LinkEvidence::Context => "It shares its context with the caller's task.",
            LinkEvidence::Time => "It was made while the caller was at work, and nothing else ties them.",
        };
        let doubt = if self.is_guess && evidence != LinkEvidence::Time { " Other calls fit as well." } else { "" };
        Some(LinkView { evidence, is_guess: self.is_guess, because: format!("{because}{doubt}") })
    }
}

impl<'a> Moment<'a> {
    pub(super) fn hop_count(&self) -> usize {
        self.existing(&self.fold.hops, |hop| hop.since).len()
    }

    pub(super) fn link(&self, hop: usize) -> &'a Link {
        self.fold.hops[hop].link.at(self.position).expect("a hop is linked as it begins")
    }

    pub(super) fn first_link(&self, thread: &Thread) -> Option<&'a Link> {
        self.exchanges_of(thread).next()?.hop.map(|hop| self.link(hop))
    }

    /// Whether an agent began it, on another's behalf.
    pub(super) fn is_delegated(&self, thread: &Thread) -> bool {
        self.first_link(thread).is_some_and(|link| link.parent.is_some())
    }

    pub(super) fn party_name(&self, party: &Party) -> String {
        match party {
            Party::You => "You".into(),
            Party::Program(name) => name.clone(),
            Party::Agent(agent) => self.agent_name(*agent),
        }
    }

    pub(super) fn party_label(&self, party: &Party) -> String {
        if let Party::Agent(agent) = party { self.agent_label(*agent) } else { self.party_name(party) }
    }

    fn sender(&self, hop: usize) -> &'a Exchange {
        &self.fold.exchanges[*self.fold.hops[hop].exchange.at(self.position).expect("a hop begins with an exchange")]
    }

    pub(super) fn task_of_hop(&self, hop: usize) -> Option<usize> {
        self.fold.hops[hop].task.filter(|(since, _)| *since <= self.position).map(|(_, task)| task)
    }

    fn hop_end(&self, hop: usize) -> Option<(u32, HopEnd)> {
        let &(position, end) = self.fold.hops[hop].end.until(self.position).last()?;
        Some((position, end?))
    }

    /// The last position at which it is known to have been going on; none while it is being followed.
    fn last_of_hop(&self, hop: usize) -> Option<u32> {
        self.hop_end(hop).map(|(position, _)| position).or_else(|| {
            let is_followed = self
                .task_of_hop(hop)
                .is_some_and(|task| self.connection(&self.fold.threads[self.fold.tasks[task].thread]).0.is_active());
            let heard = self.fold.hops[hop].heard.since_at(self.position);
            let was_cut_off = || {
                self.task_of_hop(hop)
                    .and_then(|task| self.fold.threads[self.fold.tasks[task].thread].events.since_at(self.position))
                    .unwrap_or(self.fold.hops[hop].since)
            };
            (!is_followed && !self.is_open(self.sender(hop))).then(|| heard.unwrap_or_else(was_cut_off))
        })
    }

    fn call_status(&self, hop: usize) -> CallStatus {
        let (since, task, last) = (self.fold.hops[hop].since, self.task_of_hop(hop), self.last_of_hop(hop));
        let state = match self.hop_end(hop) {
            Some((_, HopEnd { state: Some(state), .. })) => state,
            Some(_) if self.problem_of(self.sender(hop)).is_some() => TaskState::Failed,
            Some(_) if self.sender(hop).answered => TaskState::Completed,
            Some(_) => TaskState::Unknown,
            // A task that has been answered is no longer waiting, though it may not have said so yet.
            None => task
                .and_then(|task| self.fold.tasks[task].states.at(self.position))
                .copied()
                .filter(|state| !state.is_waiting())
                .unwrap_or(TaskState::Submitted),
        };
        CallStatus {
            call: hop as u32,
            task: task.map(|task| task as u32),
            position: since,
            state,
            is_active: last.is_none(),
            duration: last.map_or_else(|| self.since(since), |last| self.between(since, last)),
        }
    }

    fn request_body(&self, hop: usize) -> Option<usize> {
        self.sender(hop).message.map(|message| self.fold.messages[message].body)
    }

    fn hop_title(&self, hop: usize) -> String {
        self.request_body(hop).and_then(|body| self.fold.bodies[body].summary()).unwrap_or_else(|| "Message".into())
    }
}
