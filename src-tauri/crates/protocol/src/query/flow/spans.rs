//! Each hop as a span in clock time, for tracing backends and for lining up the clocks of two recordings.

use super::Moment;
use crate::dialect::{Binding, Operation, Version};
use crate::fold::records::Party;
use crate::model::TaskState;
use crate::trace::TraceParent;
use crate::view::LinkEvidence;

#[derive(Debug, Clone)]
pub struct Span {
    /// The index of the span that it was made for.
    pub parent: Option<usize>,
    pub evidence: Option<LinkEvidence>,
    pub is_guess: bool,
    /// Whether A2A Lens made the call.
    pub is_own: bool,
    /// Whether it is known to have come from a program that is no agent.
    pub is_from_client: bool,
    pub trace: Option<TraceParent>,
    pub agent: String,
    pub url: String,
    pub operation: Operation,
    pub binding: Option<Binding>,
    pub version: Option<Version>,
    pub message_id: Option<String>,
    pub task_id: Option<String>,
    /// Microseconds since 1970.
    pub start: i64,
    pub end: i64,
    pub state: TaskState,
    /// Each state that the task entered meanwhile, with its time.
    pub states: Vec<(i64, TaskState)>,
}

impl Moment<'_> {
    pub fn spans(&self) -> Vec<Span> {
        (0..self.hop_count()).map(|hop| self.span(hop)).collect()
    }

    fn span(&self, index: usize) -> Span {
        let (hop, link, sender) = (&self.fold.hops[index], self.link(index), self.sender(index));
        let (task, last) = (
            self.task_of_hop(index).map(|task| &self.fold.tasks[task]),
            self.last_of_hop(index).unwrap_or(self.position),
        );
        let end = self.hop_end(index).map_or(self.fold.time_of(last), |(_, end)| end.time).max(hop.start);
        let states = task.iter().flat_map(|task| task.states.until(last)).filter(|(position, _)| *position > hop.since);
        let caller = sender.request.context.capture.as_ref().and_then(|capture| capture.caller.as_ref());
        Span {
            parent: link.parent,
            evidence: link.evidence,
            is_guess: link.is_guess,
            is_own: link.from == Party::You,
            is_from_client: link.from == Party::You
                || caller.is_some_and(|caller| caller.ports.as_ref().is_some_and(Vec::is_empty)),
            trace: hop.trace,
            agent: self.agent_name(hop.agent),
            url: crate::endpoint::address_in(self.agent_url(hop.agent)),
            operation: sender.call.operation,
            binding: sender.call.binding,
            version: sender.call.version,
            message_id: sender.message.and_then(|message| self.fold.messages[message].addressed.as_ref()?.id.clone()),
            task_id: task.map(|task| task.id.clone()),
            start: hop.start,
            end,
            state: self.call_status(index).state,
            states: states
                .map(|&(position, state)| (self.fold.time_of(position).clamp(hop.start, end), state))
                .collect(),
        }
    }
}
