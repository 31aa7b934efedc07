//! Follows a task until the agent has no more to do: by its stream, by a new one if that is cut, or by polling.

use std::time::Duration;

use lens_protocol::encode::Call;
use lens_protocol::frame::EndReason;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::query::{Outcome, TaskProgress};
use lens_protocol::view::Connection;
use tokio::time::Instant;

use crate::calls::succeeded;
use crate::jobs::Job;
use crate::link::Link;

const FIRST_POLL_WAIT: Duration = Duration::from_millis(100);
/// How often to ask whether an answer was taken up, while the task still shows the question.
const POLLS_FOR_UPTAKE: u32 = 8;
/// With the waits between them, these outlast an outage of about five seconds.
const FAILED_POLLS_IN_A_ROW: u32 = 7;

/// How to wait for the end of a turn.
#[derive(Debug, Clone, Copy)]
pub struct Follow {
    /// Polls start sooner and back off to this.
    pub poll_interval: Duration,
    pub history_length: Option<u32>,
}

impl Default for Follow {
    fn default() -> Self {
        Self { poll_interval: Duration::from_secs(2), history_length: None }
    }
}

fn is_cut(outcome: &Outcome) -> bool {
    outcome.problem.as_ref().is_some_and(|problem| problem.kind == ProblemKind::Cut)
}

fn progress(job: &Job, task: u32) -> TaskProgress {
    job.session.view(None, |moment| moment.task_progress(task)).expect("the fold named this task")
}

fn id_of(job: &Job, task: u32) -> String {
    job.session.view(None, |moment| moment.task_ref(task)).expect("the fold named this task").id
}

async fn await_push(job: &Job, task: u32) -> Result<(), Problem> {
    job.follow(task, Connection::AwaitingPush);
    loop {
        let news = job.session.store.folded.notified();
        let TaskProgress { state, moved, .. } = progress(job, task);
        if state.is_final() || state.is_waiting() && moved {
            return Ok(());
        }
        job.finish(news).await?;
    }
}

impl Link {
    /// Makes the call and follows its task, if it has one, to a final or waiting state. A message is sent only once.
    pub async fn turn(&self, job: &Job, call: &Call, follow: Follow) -> Result<Option<u32>, Problem> {
        let outcome = self.attempt(job, call).await?.outcome;
        let Some(task) = outcome.task else { return succeeded(outcome).map(|_| None) };
        let (was_cut, began_with_task) = (is_cut(&outcome), outcome.had_snapshot);
        if was_cut {
            self.resubscribe(job, task).await?;
        } else {
            succeeded(outcome)?;
        }
        let options = if let Call::Send { options, .. } = call { Some(options) } else { None };
        let answers = options.is_some_and(|options| !options.blocking && !options.stream);
        let is_pushed = answers && options.is_some_and(|options| options.push.is_some());
        if is_pushed {
            await_push(job, task).await?;
        }
        // What was said in a gap, or before a subscription began, or left out of a push, is only in the stored task.
        let must_ask = was_cut || is_pushed || matches!(call, Call::Subscribe { .. }) && !began_with_task;
        self.poll(job, task, follow, must_ask, answers).await.map(|()| Some(task))
    }

    /// Subscribes again for as long as each new stream brings news.
    async fn resubscribe(&self, job: &Job, task: u32) -> Result<(), Problem> {
        let call = Call::Subscribe { task: id_of(job, task) };
        loop {
            let (before, began) = (progress(job, task).event_count, Instant::now());
            let outcome = self.attempt(job, &call).await?.outcome;
            let brought_news = progress(job, task).event_count > before + 1 && began.elapsed() > Duration::from_secs(1);
            match outcome.reason {
                EndReason::TimedOut => return succeeded(outcome).map(drop),
                _ if is_cut(&outcome) && brought_news => {}
                _ => return Ok(()),
            }
        }
    }

    async fn poll(
        &self,
        job: &Job,
        task: u32,
        follow: Follow,
        mut must_ask: bool,
        answers: bool,
    ) -> Result<(), Problem> {
        let call = Call::Get { task: id_of(job, task), history_length: follow.history_length };
        let mut wait = if must_ask { Duration::ZERO } else { FIRST_POLL_WAIT.min(follow.poll_interval) };
        let (mut polls, mut failures) = (0, 0);
        loop {
            let TaskProgress { state, moved, .. } = progress(job, task);
            let awaits_uptake = answers && state.is_waiting() && !moved && polls < POLLS_FOR_UPTAKE;
            if state.ends_turn() && !awaits_uptake && !must_ask {
                return Ok(());
            }
            job.follow(task, Connection::Polling);
            job.finish(tokio::time::sleep(wait)).await?;
            wait = (wait * 2).max(FIRST_POLL_WAIT).min(follow.poll_interval);
            match self.call(job, &call).await {
                Ok(_) => (polls, failures, must_ask) = (polls + 1, 0, false),
                // The agent has named this task, so it may only be away for a moment.
                Err(problem) if failures + 1 < FAILED_POLLS_IN_A_ROW && may_pass(&problem) => failures += 1,
                Err(problem) => return Err(problem),
            }
        }
    }
}

fn may_pass(problem: &Problem) -> bool {
    matches!(problem.kind, ProblemKind::Unreachable | ProblemKind::BadResponse)
}
