//! Follows a task until the agent has no more to do: by its stream, by a new one if that is cut, or by polling.

use std::time::Duration;

use lens_protocol::encode::Call;
use lens_protocol::frame::EndReason;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::query::{Outcome, TaskProgress};
use tokio::time::Instant;

use crate::calls::{stopped, succeeded};
use crate::jobs::Job;
use crate::link::Link;

const FIRST_POLL_WAIT: Duration = Duration::from_millis(100);
/// How often to ask whether an answer was taken up, while the task still shows the question.
const POLLS_FOR_UPTAKE: u32 = 8;
const FAILED_POLLS_IN_A_ROW: u32 = 3;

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

impl Link {
    /// Makes the call and follows its task, if it has one, to a final or waiting state. A message is sent only once.
    pub async fn turn(&self, job: &Job, call: &Call, follow: Follow) -> Result<Option<u32>, Problem> {
        let outcome = self.attempt(job, call, None).await?.outcome;
        let Some(task) = outcome.task else { return succeeded(outcome).map(|_| None) };
        let was_cut = is_cut(&outcome);
        if was_cut {
            self.resubscribe(job, task).await?;
        } else {
            succeeded(outcome)?;
        }
        // Whatever was said in the gap is in the stored task alone.
        let answers = matches!(call, Call::Send { options, .. } if !options.blocking && !options.stream);
        self.poll(job, task, follow, was_cut, answers).await.map(|()| Some(task))
    }

    /// Subscribes again for as long as each new stream brings news.
    async fn resubscribe(&self, job: &Job, task: u32) -> Result<(), Problem> {
        let call = Call::Subscribe { task: id_of(job, task) };
        loop {
            let (before, began) = (progress(job, task).event_count, Instant::now());
            let outcome = self.attempt(job, &call, None).await?.outcome;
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
            *job.progress.polled_task.lock() = Some(task);
            job.session.store.changed.notify_one();
            let wake = job.deadline.map_or(Instant::now() + wait, |deadline| deadline.min(Instant::now() + wait));
            job.progress.stop.run_until_cancelled(tokio::time::sleep_until(wake)).await.ok_or_else(stopped)?;
            wait = (wait * 2).max(FIRST_POLL_WAIT).min(follow.poll_interval);
            match self.call(job, &call).await {
                Ok(_) => (polls, failures, must_ask) = (polls + 1, 0, false),
                // An agent that has been answering may be away for a moment.
                Err(problem) if polls > 0 && failures + 1 < FAILED_POLLS_IN_A_ROW && may_pass(&problem) => {
                    failures += 1
                }
                Err(problem) => return Err(problem),
            }
        }
    }
}

fn may_pass(problem: &Problem) -> bool {
    matches!(problem.kind, ProblemKind::Unreachable | ProblemKind::BadResponse)
}
