//! The commands that listen until they are stopped: taps, programs behind a proxy, stand-ins and the demo.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use lens_app::{Capture, Server, Session, TapRequest};
use lens_protocol::problem::Problem;

use crate::args::{Listen, Script, Tap};
use crate::text::{Page, print};
use crate::{failure, recordings, signals};

async fn until_interrupted(start: impl Future<Output = Result<Server, Problem>>) -> Result<(), Problem> {
    let interrupted = signals::interruption();
    let server = start.await?;
    print(format!("Listening: {}\n", server.address()).as_bytes());
    interrupted.await;
    Ok(())
}

/// Runs the work, and finishes the recording however that ends. If the disk fails, the work goes on.
async fn capturing<T>(
    file: Option<&Path>,
    work: impl AsyncFnOnce(&Capture) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let Some(file) = file else { return work(&Capture::sorting(|_| None)).await };
    let session = Session::record(Some(file), &recordings::fingerprint_key(), Arc::default(), Box::new(()))?;
    let (capture, watched) = (Capture::into_recording(session.clone()), session.clone());
    tokio::spawn(async move {
        let mut page = Page::default();
        failure::describe(&mut page, "Warning", &watched.failure().await);
        let last = watched.view(None, |moment| moment.position());
        page.field("Gap", format!("Calls are still passed on, but nothing after frame {last} is recorded."));
        page.eprint();
    });
    let outcome = work(&capture).await;
    capture.finish().await;
    session.close().await;
    session.check_writable().and(outcome)
}

pub async fn tap(Tap { upstream, listen, public_url, allow_origin, record }: Tap) -> Result<(), Problem> {
    let request = TapRequest { upstream, address: listen.address(), public_url, origins: allow_origin };
    capturing(Some(&record), async |capture| until_interrupted(capture.tap(request)).await).await
}

pub async fn demo(listen: &Listen, record: Option<&Path>) -> Result<(), Problem> {
    capturing(record, async |capture| until_interrupted(capture.demo(listen.address(), record.is_some())).await).await
}

pub async fn serve(script: &Script, listen: &Listen, instant: bool) -> Result<(), Problem> {
    let script = recordings::open(&script.file)?.script(script.from.as_deref())?;
    until_interrupted(script.serve(listen.address(), instant)).await
}

pub async fn run(record: &Path, words: &[OsString]) -> Result<ExitCode, Problem> {
    let mut command = tokio::process::Command::new(&words[0]);
    capturing(Some(record), async |capture| {
        let signals = signals::Relay::start();
        let (mut child, _proxy) = capture.run(command.args(&words[1..])).await?;
        Ok(signals.until_exit(&mut child).await)
    })
    .await
}
