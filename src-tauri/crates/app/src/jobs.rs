//! Work that is going on in a recording: a search for a card, a turn with all its polls, a download.

use std::sync::Arc;
use std::time::Duration;

use lens_client::Exchange;
use lens_protocol::encode::WireRequest;
use lens_protocol::frame::RequestContext;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::Connection;
use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tokio_util::task::task_tracker::TaskTrackerToken;

use crate::session::Session;

/// What the session can see of a job.
#[derive(Default)]
pub struct Progress {
    pub stop: CancellationToken,
    /// The W3C trace id that its calls carry.
    pub trace: u128,
    /// The number of its latest exchange.
    pub exchange: Mutex<u32>,
    /// The task that it follows between exchanges, and how.
    pub follows: Mutex<Option<(u32, Connection)>>,
}

/// The recording is live for as long as one of these exists.
pub struct Job {
    pub(crate) session: Arc<Session>,
    pub(crate) progress: Arc<Progress>,
    pub(crate) deadline: Option<Instant>,
    /// Nobody is waiting for it to exit, so it gives late events time to come, and keeps a stream open at
    /// auth-required, where the agent may go on once the user has signed in elsewhere.
    pub(crate) is_patient: bool,
    /// Set while it checks an agent.
    pub(crate) probe: Option<lens_protocol::probe::Probe>,
    _running: TaskTrackerToken,
}

impl Job {
    pub fn start(session: &Arc<Session>, time_limit: Option<Duration>) -> Self {
        let (stop, trace) = (session.store.halt.child_token(), uuid::Uuid::new_v4().as_u128());
        let progress = Arc::new(Progress { stop, trace, ..Progress::default() });
        session.jobs.lock().push(progress.clone());
        let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Self {
            session: session.clone(),
            progress,
            deadline,
            is_patient: false,
            probe: None,
            _running: session.tracker.token(),
        }
    }

    pub(crate) fn follow(&self, task: u32, how: Connection) {
        *self.progress.follows.lock() = Some((task, how));
        self.session.store.changed.notify_one();
    }

    /// Waits, unless the user stops the job or its time runs out first.
    pub(crate) async fn finish<T>(&self, event: impl Future<Output = T>) -> Result<T, Problem> {
        let timed_out = || {
            Problem::new(ProblemKind::Timeout, "Gave up waiting for the task")
                .cause("The time limit ran out while it was still working.")
                .remedy("It goes on at the agent. Get it later, or allow more time.")
        };
        let limit = self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        let waited = self.progress.stop.run_until_cancelled(tokio::time::timeout(limit, event)).await;
        waited.ok_or_else(crate::problems::stopped)?.map_err(|_| timed_out())
    }

    /// An exchange that the job's stop and its time limit apply to.
    pub(crate) fn exchange(&self, request: WireRequest, context: RequestContext) -> Exchange {
        self.numbered(self.session.next_exchange(self), request, context)
    }

    pub(crate) fn numbered(&self, number: u32, request: WireRequest, context: RequestContext) -> Exchange {
        Exchange {
            stop: self.progress.stop.clone(),
            deadline: self.deadline,
            ..Exchange::new(number, request, context)
        }
    }

    pub fn session(&self) -> &Arc<Session> {
        &self.session
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.session.jobs.lock().retain(|other| !Arc::ptr_eq(other, &self.progress));
        self.session.store.changed.notify_one();
    }
}
