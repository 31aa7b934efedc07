//! The taps and programs that the window has started.

use std::collections::VecDeque;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use lens_protocol::problem::{Problem, ProblemKind};
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Child;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::Lens;
use crate::capture::{Capture, TapRequest};
use crate::types::{CaptureSource, CaptureView, ProgramOutput, RecordingId};

const KEPT_OUTPUT_BYTES: usize = 32 << 10;
/// How long a program has to end by itself once it is asked to.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Output {
    tail: VecDeque<u8>,
    ending: Option<String>,
}

pub struct Running {
    view: CaptureView,
    output: Arc<Mutex<Output>>,
    stop: CancellationToken,
    work: JoinHandle<()>,
}

async fn keep_tail(mut pipe: impl AsyncRead + Unpin, output: Arc<Mutex<Output>>) {
    let mut buffer = vec![0; KEPT_OUTPUT_BYTES];
    while let Ok(length @ 1..) = pipe.read(&mut buffer).await {
        let tail = &mut output.lock().tail;
        tail.extend(&buffer[..length]);
        tail.drain(..tail.len().saturating_sub(KEPT_OUTPUT_BYTES));
    }
}

/// Also ends what the program has started in turn, as `npm start` and `uv run` do.
async fn end_program(child: &mut Child) {
    #[cfg(unix)]
    if let Some(group) = child.id().and_then(|pid| rustix::process::Pid::from_raw(pid as i32)) {
        use rustix::process::{Signal, kill_process_group};
        // Each of these fails only if there is nothing left to end.
        let _ = kill_process_group(group, Signal::TERM);
        let _ = tokio::time::timeout(GRACE, child.wait()).await;
        let _ = kill_process_group(group, Signal::KILL);
    }
    let _ = tokio::time::timeout(GRACE, child.kill()).await;
}

impl Lens {
    /// Starts the source, which decides whether a new recording is worth making.
    async fn start_capture<F: Future<Output = ()> + Send + 'static>(
        &self,
        recording: Option<RecordingId>,
        start: impl AsyncFnOnce(&Capture, CancellationToken, Arc<Mutex<Output>>) -> Result<(CaptureSource, F), Problem>,
    ) -> Result<CaptureView, Problem> {
        let is_new = recording.is_none();
        let recording = recording.map_or_else(|| self.new_recording(), Ok)?;
        let capture = Capture::into_recording(self.session(&recording)?);
        let (stop, output) = (CancellationToken::new(), Arc::<Mutex<Output>>::default());
        let (source, until_stopped) = match start(&capture, stop.clone(), output.clone()).await {
            Err(problem) if is_new => return self.discard(&recording).await.and(Err(problem)),
            started => started?,
        };
        let work = tokio::spawn(async move {
            until_stopped.await;
            capture.finish().await;
        });
        if is_new {
            let title = match &source {
                CaptureSource::Tap { upstream, .. } => format!("Tap on {upstream}"),
                CaptureSource::Program { command } => crate::program::name(command),
            };
            // A title that cannot be stored is no reason to leave the capture running unlisted.
            let _ = self.rename(&recording, &title);
        }
        let view = CaptureView { id: uuid::Uuid::new_v4().to_string(), recording, source };
        self.captures.lock().push(Running { view: view.clone(), output, stop, work });
        self.library_changed();
        Ok(view)
    }

    pub async fn start_tap(
        &self,
        recording: Option<RecordingId>,
        upstream: String,
        port: Option<u16>,
    ) -> Result<CaptureView, Problem> {
        let address = ([127, 0, 0, 1], port.unwrap_or_default()).into();
        let request = TapRequest { upstream: upstream.clone(), address, public_url: None, origins: Vec::new() };
        self.start_capture(recording, async |capture, stop, _| {
            let server = capture.tap(request).await?;
            let source = CaptureSource::Tap { upstream, address: server.address() };
            Ok((source, async move {
                stop.cancelled().await;
                drop(server);
            }))
        })
        .await
    }

    /// `line` is split into words as a shell would, and nothing in it is expanded.
    pub async fn start_run(
        &self,
        recording: Option<RecordingId>,
        line: String,
        folder: Option<&Path>,
    ) -> Result<CaptureView, Problem> {
        let mut command = crate::program::command(&line)?;
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        command.env("NO_COLOR", "1").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        command.process_group(0);
        self.start_capture(recording, async |capture, stop, output| {
            let (mut child, proxy) = capture.run(&mut command).await?;
            child.stdout.take().map(|pipe| tokio::spawn(keep_tail(pipe, output.clone())));
            child.stderr.take().map(|pipe| tokio::spawn(keep_tail(pipe, output.clone())));
            Ok((CaptureSource::Program { command: line }, async move {
                match stop.run_until_cancelled(child.wait()).await {
                    Some(status) => {
                        output.lock().ending =
                            Some(status.map_or_else(|error| error.to_string(), |status| status.to_string()))
                    }
                    None => end_program(&mut child).await,
                }
                drop(proxy);
            }))
        })
        .await
    }

    pub fn captures(&self) -> Vec<CaptureView> {
        self.captures.lock().iter().map(|running| running.view.clone()).collect()
    }

    pub fn program_output(&self, id: &str) -> Result<ProgramOutput, Problem> {
        let output =
            self.captures.lock().iter().find(|running| running.view.id == id).map(|running| running.output.clone());
        let output = output.ok_or_else(|| Problem::new(ProblemKind::Input, "That program has been stopped"))?;
        let Output { tail, ending } = &mut *output.lock();
        Ok(ProgramOutput { text: String::from_utf8_lossy(tail.make_contiguous()).into_owned(), ending: ending.clone() })
    }

    pub async fn stop_captures(&self, is_meant: impl Fn(&CaptureView) -> bool) {
        let stopped: Vec<_> = self.captures.lock().extract_if(.., |running| is_meant(&running.view)).collect();
        stopped.iter().for_each(|running| running.stop.cancel());
        for running in stopped {
            running.work.await.unwrap_or_default();
        }
        self.library_changed();
    }
}
