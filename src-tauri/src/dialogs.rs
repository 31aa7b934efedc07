//! The system's own dialogs. Only a path that the user picked in one is ever written to.

use std::path::PathBuf;

use lens_app::types::RecordingId;
use lens_app::{Lens, Permit, Session};
use lens_protocol::problem::Problem;
use tauri::AppHandle;
use tauri_plugin_dialog::DialogExt;
use tokio::sync::oneshot;

pub async fn choose_file(app: &AppHandle, filename: &str) -> Option<PathBuf> {
    let (reply, chosen) = oneshot::channel();
    app.dialog().file().set_title("Save").set_file_name(filename).save_file(|path| drop(reply.send(path)));
    chosen.await.ok()??.into_path().ok()
}

pub async fn choose_folder(app: &AppHandle) -> Option<PathBuf> {
    let (reply, chosen) = oneshot::channel();
    app.dialog().file().set_title("Save all parts in").pick_folder(|path| drop(reply.send(path)));
    chosen.await.ok()??.into_path().ok()
}

pub async fn choose_to_open(app: &AppHandle, folder: bool) -> Option<PathBuf> {
    let (reply, chosen) = oneshot::channel();
    let (dialog, done) = (app.dialog().file().set_title("Open"), |path| drop(reply.send(path)));
    if folder {
        dialog.pick_folder(done)
    } else {
        dialog.pick_file(done)
    }
    chosen.await.ok()??.into_path().ok()
}

/// Asks where to save, then writes what `make` makes of the recording. None if the user backed out.
pub async fn export(
    app: &AppHandle,
    lens: &Lens,
    recording: &RecordingId,
    extension: &str,
    make: impl FnOnce(&Session, &Permit) -> Result<Vec<u8>, Problem>,
) -> Result<Option<PathBuf>, Problem> {
    let Some(path) = choose_file(app, &lens.file_name(recording, extension)).await else { return Ok(None) };
    tokio::task::block_in_place(|| lens.export(recording, &path, make)).map(|()| Some(path))
}
