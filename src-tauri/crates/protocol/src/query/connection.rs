//! What the line to the agent is doing for a thread.

use super::Moment;
use crate::dialect::Operation;
use crate::fold::records::{Exchange, Thread, by};
use crate::frame::EndReason;
use crate::problem::ProblemKind;
use crate::view::Connection;

impl Connection {
    pub fn is_active(self) -> bool {
        matches!(self, Self::Calling | Self::Streaming | Self::Polling | Self::AwaitingPush)
    }
}

impl Moment<'_> {
    pub(super) fn is_open(&self, exchange: &Exchange) -> bool {
        by(&exchange.ending, self.position).is_none()
            && self.present.as_ref().is_none_or(|present| present.sources.contains(&exchange.source))
    }

    /// The state, and a sentence about it.
    pub(super) fn connection(&self, thread: &Thread) -> (Connection, String) {
        let exchanges = self.exchanges_of(thread);
        let task = self.task_of(thread);
        let is_streaming =
            |exchange: &Exchange| exchange.call.operation.streams() && by(&exchange.response, self.position).is_some();
        let mut open = exchanges.clone().filter(|exchange| self.is_open(exchange));
        let followed =
            self.present.iter().flat_map(|present| &present.followed).find(|(own, _)| Some(*own as usize) == task);
        let followed = followed.map(|(_, how)| *how);
        if open.clone().any(is_streaming) {
            let last_event = thread.events.since_at(self.position).unwrap_or(thread.since);
            let quiet = (self.since(last_event).0 / 1000.0) as u64;
            let silence = if quiet >= 3 { format!("; no event for {quiet} s") } else { String::new() };
            return (Connection::Streaming, format!("Stream open{silence}"));
        } else if followed == Some(Connection::AwaitingPush) {
            return (Connection::AwaitingPush, "Waiting for the agent to call the push receiver".into());
        } else if followed.is_some() {
            return (Connection::Polling, "Asking the agent for the task every so often".into());
        } else if open.next().is_some() {
            return (Connection::Calling, "Waiting for the agent's response".into());
        }

        let ended_at = |exchange: &&Exchange| {
            exchange
                .ending
                .as_ref()
                .map(|(position, _)| *position)
                .filter(|&end| end <= self.position)
                .unwrap_or(exchange.since)
        };
        let Some(last) = exchanges.clone().max_by_key(ended_at) else {
            return (Connection::Detached, "Nothing is open".into());
        };
        let state = task.and_then(|task| self.fold.tasks[task].states.at(self.position)).copied();
        let what = match last.call.operation {
            operation if operation.streams() => "Stream closed by the agent",
            Operation::Webhook => "Notified",
            _ => "Answered",
        };
        // Calls that failed to pick the task up again do not change what happened to its stream.
        let mut failures =
            exchanges.rev().map_while(|exchange| Some((self.problem_of(exchange)?, exchange.message.is_some())));
        let is_cut = failures
            .find(|(problem, sent)| problem.kind == ProblemKind::Cut || *sent)
            .is_some_and(|(problem, _)| problem.kind == ProblemKind::Cut);
        let reason = by(&last.ending, self.position).map(|ending| ending.reason);
        let (connection, detail) = match (self.problem_of(last), state, reason) {
            (Some(problem), ..) if is_cut || problem.kind == ProblemKind::Cut => {
                (Connection::Cut, "The stream ended before the task did".into())
            }
            (Some(problem), ..) => (Connection::Failed, problem.title.clone()),
            (_, Some(state), Some(EndReason::Closed)) if state.is_final() => {
                let when = if last.call.operation.streams() { "after" } else { "with" };
                (Connection::Finished, format!("{what} {when} the final state"))
            }
            (_, Some(state), _) if state.is_final() => (Connection::Finished, "Closed after the final state".into()),
            (_, Some(state), Some(_)) if state.is_waiting() => {
                (Connection::WaitingForYou, "Nothing is open until you answer".into())
            }
            (.., None) => (Connection::Cut, "The recording stopped while this was open".into()),
            (.., Some(EndReason::CallerLeft)) if task.is_some() => (Connection::Detached, "The caller hung up".into()),
            (.., Some(EndReason::Stopped)) => (Connection::StoppedByYou, "The agent was not told".into()),
            _ if task.is_none() => (Connection::Finished, format!("{what}, with a message and no task")),
            _ => (Connection::Detached, "Nothing is open; the task may have moved on".into()),
        };
        (connection, detail)
    }
}
