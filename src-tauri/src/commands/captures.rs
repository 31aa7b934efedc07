//! Commands that record other programs' calls.

use std::path::PathBuf;

use lens_app::types::{CaptureView, ProgramOutput, RecordingId};

use super::{Lens, Outcome};

/// Puts a tap on loopback in front of an agent. A null recording is a new one, and a null port any free one.
#[tauri::command]
#[specta::specta]
pub async fn start_tap(
    lens: Lens<'_>,
    recording: Option<RecordingId>,
    upstream: String,
    port: Option<u16>,
) -> Outcome<CaptureView> {
    lens.start_tap(recording, upstream, port).await
}

/// Runs a command line, with no shell, and records the A2A calls that it makes.
#[tauri::command]
#[specta::specta]
pub async fn start_run(
    lens: Lens<'_>,
    recording: Option<RecordingId>,
    command: String,
    folder: Option<PathBuf>,
) -> Outcome<CaptureView> {
    lens.start_run(recording, command, folder.as_deref()).await
}

/// They change with the library. A program that has ended stays until it is stopped.
#[tauri::command]
#[specta::specta]
pub async fn captures(lens: Lens<'_>) -> Outcome<Vec<CaptureView>> {
    Ok(lens.captures())
}

/// No change is announced: ask every so often while it is shown.
#[tauri::command]
#[specta::specta]
pub async fn program_output(lens: Lens<'_>, capture: String) -> Outcome<ProgramOutput> {
    lens.program_output(&capture)
}

#[tauri::command]
#[specta::specta]
pub async fn stop_capture(lens: Lens<'_>, capture: String) -> Outcome<()> {
    lens.stop_captures(|running| running.id == capture).await;
    Ok(())
}
