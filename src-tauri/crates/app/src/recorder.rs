//! The one way into a recording: mask, store, and only then fold and tell whoever is watching.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Once, OnceLock};
use std::time::Instant;

use lens_client::FrameSink;
use lens_protocol::fold::{Fold, Heard};
use lens_protocol::frame::{Frame, FrameKind};
use lens_protocol::problem::Problem;
use lens_recording::{Error, Masker, Recording};
use parking_lot::{Mutex, RwLock};
use tokio::sync::{Notify, mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::problems::file_problem;
use crate::search::cache_search_text;

/// Each is one read from the network, so this bounds what waits in memory.
const QUEUED_READS: usize = 16;
/// Keeps the window's wait for the fold short.
const FRAMES_PER_TRANSACTION: usize = 4096;

/// Hears each reply once it is stored, on the recorder's thread.
pub trait Listener: Send {
    /// The thread has started.
    fn begin(&mut self) {}
    fn hear(&mut self, heard: Heard<'_>);
    /// Nothing more is waiting for now.
    fn pause(&mut self) {}
}

impl Listener for () {
    fn hear(&mut self, _: Heard<'_>) {}
}

/// The window reads the fold, and needs of the recorder only that it gives way.
pub struct BehindTheWindow;

impl Listener for BehindTheWindow {
    /// Under a flood the recorder is never idle, and on two cores it would keep the webview from drawing. Only on Linux
    /// does a thread have a priority of its own.
    fn begin(&mut self) {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(5);
    }

    fn hear(&mut self, _: Heard<'_>) {}
}

/// What the recorder's thread shares with the rest of the app.
pub struct Store {
    pub path: Option<PathBuf>,
    pub file: Mutex<Recording>,
    pub fold: RwLock<Fold>,
    pub masker: Mutex<Masker>,
    pub source: OnceLock<u32>,
    /// The sources of other processes that have an exchange open.
    pub other_writers: Mutex<Vec<u32>>,
    pub failure: OnceLock<Problem>,
    /// Ends all work: the recording is closing or cannot be written.
    pub halt: CancellationToken,
    /// Wakes the window.
    pub changed: Arc<Notify>,
    /// Wakes the jobs that wait for something to be said.
    pub folded: Notify,
    pub finished: Once,
}

enum Request {
    Store(Vec<Frame>),
    Report(oneshot::Sender<()>),
}

#[derive(Clone)]
pub struct Recorder(mpsc::Sender<Request>);

impl Store {
    pub fn problem(&self, action: &str, error: Error) -> Problem {
        file_problem(action, self.path.as_deref().unwrap_or(Path::new("memory")), error)
    }

    /// Folds the stored frames up to `last`: those that were there at first, or that another process has added.
    pub fn catch_up(&self, last: u32) -> Result<(), Error> {
        let mut fold = self.fold.write();
        self.file.lock().read(fold.position() + 1, last, |frame| fold.push(&frame, &mut |_| {}))
    }

    fn record(&self, frames: &mut [Frame], listener: &mut dyn Listener) -> Result<(), Error> {
        let mut masker = self.masker.lock();
        frames.iter_mut().for_each(|frame| masker.mask(frame));
        drop(masker);
        self.file.lock().append(frames)?;
        self.source.get_or_init(|| frames[0].source);
        self.catch_up(frames[0].position - 1)?;
        let mut fold = self.fold.write();
        // Looking for other processes' frames may have picked these up already.
        let folded = fold.position();
        frames
            .iter()
            .filter(|frame| frame.position > folded)
            .for_each(|frame| fold.push(frame, &mut |heard| listener.hear(heard)));
        Ok(())
    }

    fn cache_digest(&self) -> Result<(), Error> {
        let digest = self.fold.read().at(u32::MAX).digest();
        self.file.lock().set_digest(&digest)
    }

    /// Leaves the file whole, once nothing more will be added to it.
    pub fn finish(&self) {
        self.finished.call_once(|| {
            if self.path.is_some() && self.source.get().is_some() && self.failure.get().is_none() {
                let fold = self.fold.read();
                // Without it, a search only takes longer.
                let _ = cache_search_text(&self.file.lock(), &fold);
            }
            self.file.lock().finish();
        });
    }

    /// Folds what other processes have added, and sees which of them are still at it.
    pub fn look_for_others(&self) -> Result<(), Error> {
        let stored = self.file.lock().last_frame()?.map_or(0, |(position, _)| position);
        if stored > self.fold.read().position() {
            self.catch_up(stored)?;
        }
        let mut others: Vec<_> = self.fold.read().open_sources().collect();
        others.retain(|source| Some(source) != self.source.get() && self.file.lock().is_running(*source));
        *self.other_writers.lock() = others;
        Ok(())
    }

    fn serve(&self, mut requests: mpsc::Receiver<Request>, listener: &mut dyn Listener) {
        listener.begin();
        let mut digest = DigestUpkeep { is_stale: false, due: Instant::now() };
        while let Some(first) = requests.blocking_recv() {
            let (mut frames, mut waiting) = (Vec::new(), Vec::new());
            let mut next = Some(first);
            while let Some(request) = next {
                match request {
                    Request::Store(mut more) => frames.append(&mut more),
                    Request::Report(reply) => waiting.push(reply),
                }
                next = if frames.len() < FRAMES_PER_TRANSACTION { requests.try_recv().ok() } else { None };
            }
            if self.failure.get().is_none() {
                digest.is_stale |= frames.iter().any(|frame| frame.kind != FrameKind::Event);
                let stored = if frames.is_empty() { Ok(()) } else { self.record(&mut frames, listener) };
                if let Err(error) = stored.and_then(|()| digest.refresh(self, !waiting.is_empty())) {
                    self.failure.get_or_init(|| self.problem("write the recording", error));
                    self.halt.cancel();
                }
                listener.pause();
                self.changed.notify_one();
                self.folded.notify_waiters();
            }
            waiting.into_iter().for_each(|reply| reply.send(()).unwrap_or_default());
        }
        self.finish();
    }
}

/// A digest takes longer as the recording grows, so under a flood of calls it gets a small share of the time.
struct DigestUpkeep {
    is_stale: bool,
    due: Instant,
}

impl DigestUpkeep {
    fn refresh(&mut self, store: &Store, is_awaited: bool) -> Result<(), Error> {
        let began = Instant::now();
        if self.is_stale && (is_awaited || began >= self.due) {
            store.cache_digest()?;
            (self.is_stale, self.due) = (false, began + 20 * began.elapsed());
        }
        Ok(())
    }
}

impl Recorder {
    pub fn start(store: Arc<Store>, mut listener: Box<dyn Listener>) -> Self {
        let (sender, requests) = mpsc::channel(QUEUED_READS);
        std::thread::spawn(move || store.serve(requests, &mut *listener));
        Self(sender)
    }

    /// Waits until all that was delivered is stored and folded, or has failed to be.
    pub async fn settle(&self) {
        let (reply, done) = oneshot::channel();
        if self.0.send(Request::Report(reply)).await.is_ok() {
            done.await.unwrap_or_default();
        }
    }
}

impl FrameSink for Recorder {
    async fn deliver(&self, frames: Vec<Frame>) {
        // The thread outlives every sender unless it panicked, which the missing outcome then reports.
        let _ = self.0.send(Request::Store(frames)).await;
    }
}
