//! What a caller needs in order to decide on its next call, read from the same fold that is shown.

use super::Moment;
use crate::decode::Reply;
use crate::fold::records::{Channel, Exchange};
use crate::frame::{EndReason, header};
use crate::model::TaskState;
use crate::problem::Problem;

/// How an exchange went.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub reason: EndReason,
    pub problem: Option<Problem>,
    /// Whether the agent said anything but an error.
    pub answered: bool,
    /// It knows who the caller is, so another token would fare no better.
    pub is_forbidden: bool,
    pub task: Option<u32>,
    /// Whether the whole task was among what it said.
    pub had_snapshot: bool,
    pub reply: Option<Box<Reply>>,
    /// The status and the target of a redirect.
    pub redirect: Option<(u16, String)>,
}

#[derive(Debug, Clone)]
pub struct TaskRef {
    pub id: String,
    /// The agent's.
    pub address: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TaskProgress {
    pub state: TaskState,
    /// Whether the state or the status message has changed since the latest message to the task.
    pub moved: bool,
    pub event_count: usize,
}

impl Moment<'_> {
    fn numbered(&self, source: u32, number: u32) -> Option<&Exchange> {
        Some(&self.fold.exchanges[*self.fold.exchange_index.get(&(source, number))?])
    }

    /// None until the exchange has ended.
    pub fn outcome(&self, source: u32, number: u32) -> Option<Outcome> {
        let exchange = self.numbered(source, number)?;
        let redirect = exchange.response.as_ref().filter(|(_, head)| (300..400).contains(&head.status));
        Some(Outcome {
            reason: exchange.ending.as_ref()?.1.reason,
            problem: self.problem_of(exchange).cloned(),
            answered: exchange.answered,
            is_forbidden: exchange.status() == Some(403)
                || exchange.grpc_error().is_some_and(|(status, _)| status == crate::grpc::PERMISSION_DENIED),
            had_snapshot: exchange.had_snapshot,
            task: exchange.task.map(|task| task as u32),
            reply: exchange.reply.clone(),
            redirect: redirect.and_then(|(_, head)| Some((head.status, header(&head.headers, "location")?.to_owned()))),
        })
    }

    /// The task that an exchange is about, as far as is known.
    pub fn task_of_exchange(&self, source: u32, number: u32) -> Option<u32> {
        let exchange = self.numbered(source, number)?;
        self.task_of(&self.fold.threads[exchange.thread?]).map(|task| task as u32)
    }

    /// The exchange's task, if that has ended or has begun to wait.
    pub fn turn_at_rest(&self, source: u32, number: u32) -> Option<TaskProgress> {
        let exchange = self.numbered(source, number)?;
        let progress = self.task_progress(exchange.task? as u32)?;
        let waits = progress.state.is_waiting() && (progress.moved || exchange.message.is_none());
        (progress.state.is_final() || waits).then_some(progress)
    }

    /// Whether a webhook has reported the end of the task's turn.
    pub fn was_pushed_to_rest(&self, task: u32) -> bool {
        let pushed = self
            .fold
            .tasks
            .get(task as usize)
            .and_then(|task| task.accounts[Channel::Push as usize].latest(self.position)?.1);
        pushed.is_some_and(TaskState::ends_turn)
    }

    pub fn task_ref(&self, task: u32) -> Option<TaskRef> {
        let task = self.fold.tasks.get(task as usize)?;
        Some(TaskRef { id: task.id.clone(), address: self.address_of(&self.fold.threads[task.thread]) })
    }

    pub fn task_progress(&self, task: u32) -> Option<TaskProgress> {
        let task = self.fold.tasks.get(task as usize)?;
        let (changed, state) = task.states.0.last().copied().unwrap_or_default();
        let said = task.status_message.0.last().filter(|(_, message)| message.is_some());
        Some(TaskProgress {
            state,
            moved: changed.max(said.map_or(0, |(position, _)| *position)) > task.turn_began,
            event_count: self.fold.threads[task.thread].events.0.len(),
        })
    }
}
