//! Commands that list, play, share and reuse recordings.

use std::path::PathBuf;

use lens_app::types::{Connected, Note, Opened, RecordingEntry, RecordingId, StandIn};
use lens_protocol::view::{Comparison, Millis, Page, Playhead, Stride, Window};
use tauri::AppHandle;

use super::{Lens, Outcome};
use crate::dialogs;

/// Newest first. With a query, only those that have the phrase in their title, agents, text or notes.
#[tauri::command]
#[specta::specta]
pub async fn recordings(lens: Lens<'_>, query: String, window: Window) -> Outcome<Page<RecordingEntry>> {
    tokio::task::block_in_place(|| lens.recordings(&query, window))
}

/// Makes every search, import and export that is under way fail, and leave no file.
#[tauri::command]
#[specta::specta]
pub async fn cancel_long_work(lens: Lens<'_>) -> Outcome<()> {
    lens.long_work().cancel();
    Ok(())
}

/// A blank title gives the recording its own again.
#[tauri::command]
#[specta::specta]
pub async fn rename_recording(lens: Lens<'_>, recording: RecordingId, title: String) -> Outcome<()> {
    lens.rename(&recording, &title)
}

/// Stop showing the recording first: a query about it would open it again.
#[tauri::command]
#[specta::specta]
pub async fn delete_recording(lens: Lens<'_>, recording: RecordingId) -> Outcome<()> {
    lens.delete(&recording).await
}

/// Undoes `delete_recording`.
#[tauri::command]
#[specta::specta]
pub async fn restore_recording(lens: Lens<'_>, recording: RecordingId) -> Outcome<()> {
    lens.restore(&recording)
}

/// Opens a recording where it is, or imports a HAR file, a saved stream or JSON Lines into the library.
#[tauri::command]
#[specta::specta]
pub async fn open_file(lens: Lens<'_>, path: PathBuf) -> Outcome<Opened> {
    tokio::task::block_in_place(|| lens.open_file(&path))
}

/// Asks where to save. Returns the path, or null if the user backed out.
#[tauri::command]
#[specta::specta]
pub async fn save_recording(app: AppHandle, lens: Lens<'_>, recording: RecordingId) -> Outcome<Option<PathBuf>> {
    let Some(path) = dialogs::choose_file(&app, &lens.file_name(&recording, "a2alens")).await else { return Ok(None) };
    tokio::task::block_in_place(|| lens.save_copy(&recording, &path)).map(|()| Some(path))
}

/// Asks where to save. Returns the path, or null if the user backed out.
#[tauri::command]
#[specta::specta]
pub async fn export_har(app: AppHandle, lens: Lens<'_>, recording: RecordingId) -> Outcome<Option<PathBuf>> {
    dialogs::export(&app, &lens, &recording, "har", lens_app::Session::har).await
}

/// By position. They change with the library.
#[tauri::command]
#[specta::specta]
pub async fn notes(lens: Lens<'_>, recording: RecordingId) -> Outcome<Vec<Note>> {
    lens.session(&recording)?.notes()
}

/// An empty text makes a bookmark, and null removes it.
#[tauri::command]
#[specta::specta]
pub async fn set_note(lens: Lens<'_>, recording: RecordingId, position: u32, text: Option<String>) -> Outcome<()> {
    lens.set_note(&recording, position, text.as_deref())
}

/// The nearest event or change of state after or before `at`, or else that end of the recording.
#[tauri::command]
#[specta::specta]
pub async fn step(
    lens: Lens<'_>,
    recording: RecordingId,
    at: Option<u32>,
    stride: Stride,
    forward: bool,
) -> Outcome<u32> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.step(stride, forward)))
}

/// Where playback is once `by` has passed since `from`, which starts as the timeline's cursor.
#[tauri::command]
#[specta::specta]
pub async fn advance(
    lens: Lens<'_>,
    recording: RecordingId,
    from: Millis,
    by: Millis,
    skip_silences: bool,
) -> Outcome<Playhead> {
    Ok(lens.session(&recording)?.view(None, |moment| moment.advance(from, by, skip_silences)))
}

/// Sends the turns with the agent at `from` (null if there is only one) to the agent at `to`, into a new recording.
/// Returns once it has connected; the rest arrives as changes.
#[tauri::command]
#[specta::specta]
pub async fn rerun(lens: Lens<'_>, recording: RecordingId, from: Option<String>, to: String) -> Outcome<Connected> {
    lens.rerun(&recording, from.as_deref(), &to).await
}

#[tauri::command]
#[specta::specta]
pub async fn compare(
    lens: Lens<'_>,
    left: RecordingId,
    right: RecordingId,
    only_differences: bool,
    window: Window,
) -> Outcome<Comparison> {
    lens.compare(&left, &right, only_differences, window)
}

/// Serves the turns with the agent at `from` (null if there is only one) on loopback; a null port is any free one.
#[tauri::command]
#[specta::specta]
pub async fn serve(
    lens: Lens<'_>,
    recording: RecordingId,
    from: Option<String>,
    port: Option<u16>,
    instant: bool,
) -> Outcome<StandIn> {
    lens.serve(&recording, from.as_deref(), port, instant).await
}

#[tauri::command]
#[specta::specta]
pub async fn stand_ins(lens: Lens<'_>) -> Outcome<Vec<StandIn>> {
    Ok(lens.stand_ins())
}

#[tauri::command]
#[specta::specta]
pub async fn stop_serving(lens: Lens<'_>, address: String) -> Outcome<()> {
    lens.stop_serving(&address);
    Ok(())
}
