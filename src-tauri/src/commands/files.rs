//! Commands that bring files in and take content out.

use std::path::PathBuf;

use lens_app::types::{Attachment, RecordingId};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{BodyAt, Content};
use tauri::AppHandle;

use super::{Lens, Outcome};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub async fn attach_path(lens: Lens<'_>, path: PathBuf) -> Outcome<Attachment> {
    lens.attachments().add_path(&path)
}

/// The copied files, or else the copied image; none if the clipboard holds neither.
#[tauri::command]
#[specta::specta]
pub async fn attach_clipboard(lens: Lens<'_>) -> Outcome<Vec<Attachment>> {
    crate::clipboard::attach(lens.attachments())
}

#[tauri::command]
#[specta::specta]
pub async fn detach(lens: Lens<'_>, attachment: u32) -> Outcome<()> {
    lens.attachments().remove(attachment);
    Ok(())
}

/// Asks for a file or a folder to read. Returns null if the user backed out.
#[tauri::command]
#[specta::specta]
pub async fn choose_path(app: AppHandle, folder: bool) -> Outcome<Option<PathBuf>> {
    Ok(dialogs::choose_to_open(&app, folder).await)
}

/// Downloads a URL part into the recording, which gives the part its content.
#[tauri::command]
#[specta::specta]
pub async fn fetch_url(lens: Lens<'_>, recording: RecordingId, url: String) -> Outcome<Content> {
    lens.fetch_url(&recording, &url).await
}

/// Asks where to save. Returns the path, or null if the user backed out.
#[tauri::command]
#[specta::specta]
pub async fn save_content(
    app: AppHandle,
    lens: Lens<'_>,
    recording: RecordingId,
    content: Content,
    filename: String,
) -> Outcome<Option<PathBuf>> {
    let Some(path) = dialogs::choose_file(&app, &filename).await else { return Ok(None) };
    lens.session(&recording)?.save_content(&content, &path).map(|()| Some(path))
}

/// Asks for a folder and saves every part in it. Returns the folder, or null if the user backed out.
#[tauri::command]
#[specta::specta]
pub async fn save_all(
    app: AppHandle,
    lens: Lens<'_>,
    recording: RecordingId,
    body: BodyAt,
) -> Outcome<Option<PathBuf>> {
    let Some(folder) = dialogs::choose_folder(&app).await else { return Ok(None) };
    lens.session(&recording)?.save_all(body, &folder).map(|_| Some(folder))
}

/// Opens an http or https link in the system's browser, and refuses any other.
#[tauri::command]
#[specta::specta]
pub async fn open_link(url: String) -> Outcome<()> {
    let url = lens_app::web_url(&url)?;
    open::that_detached(url.as_str()).map_err(|error| {
        Problem::new(ProblemKind::Input, "Could not open the browser").cause(error).remedy("Copy the link instead.")
    })
}
