//! One open recording: what it holds, and the work that is adding to it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Once};

use bytes::Bytes;
use lens_client::{Exchange, FrameSink};

use lens_protocol::fold::Fold;
use lens_protocol::frame::{EndReason, Ending, Frame, FrameKind, RequestContext, RequestHead};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::query::{Moment, Outcome, Present};
use lens_recording::{Masker, Recording};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::jobs::{Job, Progress};
use crate::link::Link;
use crate::problems::unreadable;
use crate::recorder::{BehindTheWindow, Listener, Recorder, Store};

pub struct Session {
    pub(crate) store: Arc<Store>,
    pub(crate) jobs: Mutex<Vec<Arc<Progress>>>,
    pub(crate) tracker: TaskTracker,
    /// By address.
    pub(crate) links: Mutex<HashMap<String, Arc<Link>>>,
    pub(crate) recorder: Recorder,
    pub(crate) wire_search: Mutex<crate::wire::WireSearch>,
    exchange_count: AtomicU32,
}

/// An exchange that is over, stored and folded.
pub(crate) struct Finished {
    pub number: u32,
    pub outcome: Outcome,
    /// As it was before masking.
    pub body: Option<Bytes>,
}

impl Session {
    /// Opens a recording that exists. The file is not changed until something is added to it.
    pub fn open(path: &Path, fingerprint_key: &[u8], changed: Arc<Notify>) -> Result<Arc<Self>, Problem> {
        let file = Recording::open(path).map_err(|error| unreadable(path, error))?;
        Self::start(file, Some(path), fingerprint_key, changed, Box::new(BehindTheWindow))
    }

    /// Creates the recording or appends to it. Without a path, it is kept in memory only.
    pub fn record(
        path: Option<&Path>,
        fingerprint_key: &[u8],
        changed: Arc<Notify>,
        listener: Box<dyn Listener>,
    ) -> Result<Arc<Self>, Problem> {
        let file = path.map_or_else(Recording::in_memory, Recording::open_or_create);
        let file = file.map_err(|error| unreadable(path.unwrap_or(Path::new("memory")), error))?;
        Self::start(file, path, fingerprint_key, changed, listener)
    }

    /// A recording in memory, for requests that belong in no other.
    pub fn scratch() -> Result<Arc<Self>, Problem> {
        Self::record(None, &crate::Folders::random_key(), Arc::default(), Box::new(()))
    }

    fn start(
        file: Recording,
        path: Option<&Path>,
        fingerprint_key: &[u8],
        changed: Arc<Notify>,
        listener: Box<dyn Listener>,
    ) -> Result<Arc<Self>, Problem> {
        let store = Arc::new(Store {
            path: path.map(Into::into),
            file: Mutex::new(file),
            fold: Default::default(),
            masker: Mutex::new(Masker::new(fingerprint_key)),
            source: Default::default(),
            other_writers: Default::default(),
            failure: Default::default(),
            halt: CancellationToken::new(),
            changed,
            folded: Notify::new(),
            finished: Once::new(),
        });
        store.look_for_others().map_err(|error| unreadable(path.unwrap_or(Path::new("memory")), error))?;
        Ok(Arc::new(Self {
            recorder: Recorder::start(store.clone(), listener),
            store,
            jobs: Default::default(),
            tracker: TaskTracker::new(),
            links: Default::default(),
            wire_search: Default::default(),
            exchange_count: AtomicU32::new(0),
        }))
    }

    /// Reads the recording at a position, or live.
    pub fn view<T>(&self, at: Option<u32>, read: impl FnOnce(Moment<'_>) -> T) -> T {
        let fold = self.store.fold.read();
        read(at.map_or_else(|| fold.live(self.present(&fold)), |position| fold.at(position)))
    }

    fn present(&self, fold: &Fold) -> Present {
        let (jobs, mut sources) = (self.jobs.lock(), self.store.other_writers.lock().clone());
        let is_writing = |source: &u32| Some(source) == self.store.source.get() && self.store.failure.get().is_none();
        sources.extend(fold.open_sources().filter(is_writing));
        Present {
            now: (!jobs.is_empty() || !sources.is_empty()).then(lens_client::now),
            followed: jobs.iter().filter_map(|job| *job.follows.lock()).collect(),
            sources,
        }
    }

    pub fn is_live(&self) -> bool {
        self.present(&self.store.fold.read()).now.is_some()
    }

    /// The work on one task, or all of it.
    pub(crate) fn jobs_on(&self, task: Option<u32>) -> Vec<Arc<Progress>> {
        let mut jobs = self.jobs.lock().clone();
        jobs.retain(|job| task.is_none() || self.task_of(job) == task);
        jobs
    }

    pub(crate) fn task_of(&self, job: &Progress) -> Option<u32> {
        let (source, exchange) = (*self.store.source.get()?, *job.exchange.lock());
        let followed = job.follows.lock().map(|(task, _)| task);
        followed.or_else(|| self.view(Some(u32::MAX), |moment| moment.task_of_exchange(source, exchange)))
    }

    /// Stops listening to one task, or to everything. The agent is not told.
    pub fn stop(&self, task: Option<u32>) {
        self.jobs_on(task).iter().for_each(|job| job.stop.cancel());
    }

    /// Ends all work, records how it ended, and leaves the file whole.
    pub async fn close(&self) {
        self.store.halt.cancel();
        self.tracker.close();
        self.tracker.wait().await;
        self.recorder.settle().await;
        self.store.finish();
    }

    pub(crate) fn next_number(&self) -> u32 {
        self.exchange_count.fetch_add(1, Ordering::Relaxed) + 1
    }

    pub(crate) fn next_exchange(&self, job: &Job) -> u32 {
        let number = self.next_number();
        *job.progress.exchange.lock() = number;
        number
    }

    pub(crate) async fn exchange(&self, exchange: Exchange) -> Result<Finished, Problem> {
        self.check_writable()?;
        let number = exchange.number;
        let body = exchange.run(&self.recorder).await;
        self.finished(number, body).await
    }

    /// Records a file that was read in place of a response.
    pub(crate) async fn note_file(
        &self,
        job: &Job,
        path: &Path,
        context: RequestContext,
        bytes: Bytes,
    ) -> Result<Finished, Problem> {
        let url = url::Url::from_file_path(path).map_or_else(|()| path.display().to_string(), String::from);
        let head = RequestHead { method: "READ".into(), url, headers: Vec::new(), context };
        let frames = vec![
            (FrameKind::Request(head.into()), Bytes::new()),
            (FrameKind::Body, bytes),
            (FrameKind::End(Ending::new(EndReason::Closed, "").into()), Bytes::new()),
        ];
        self.note_exchange(self.next_exchange(job), frames).await
    }

    /// Records an exchange that did not cross the network by way of the client.
    pub(crate) async fn note_exchange(
        &self,
        number: u32,
        frames: Vec<(FrameKind, Bytes)>,
    ) -> Result<Finished, Problem> {
        let time = lens_client::now();
        self.recorder
            .deliver(frames.into_iter().map(|(kind, bytes)| Frame::new(number, time, kind, bytes)).collect())
            .await;
        self.finished(number, None).await
    }

    /// Resolves once frames can no longer be stored.
    pub async fn failure(&self) -> Problem {
        self.store.halt.cancelled().await;
        match self.check_writable() {
            Err(problem) => problem,
            Ok(()) => std::future::pending().await,
        }
    }

    pub fn check_writable(&self) -> Result<(), Problem> {
        self.store.failure.get().cloned().map_or(Ok(()), Err)
    }

    async fn finished(&self, number: u32, body: Option<Bytes>) -> Result<Finished, Problem> {
        self.recorder.settle().await;
        self.check_writable()?;
        let source = self.store.source.get().copied().unwrap_or_default();
        let outcome = self.view(Some(u32::MAX), |moment| moment.outcome(source, number)).ok_or_else(|| {
            Problem::new(ProblemKind::Storage, "The recorder stopped")
                .cause("This is a fault in A2A Lens.")
                .remedy("Restart it.")
        })?;
        Ok(Finished { number, outcome, body })
    }
}
