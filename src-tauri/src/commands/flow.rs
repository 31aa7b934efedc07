//! Commands that draw, present and share a flow.

use std::path::PathBuf;

use lens_app::Permit;
use lens_app::page::{PageContents, PageOptions};
use lens_app::types::{Connected, RecordingId};
use lens_protocol::view::{Diagram, FlowGraph, FlowMessage, Page, Step, StepEdit, Waterfall, Window};
use tauri::AppHandle;
use tokio::task::block_in_place;

use super::{Lens, Outcome};
use crate::{PAGE_TEMPLATE, dialogs};

#[tauri::command]
#[specta::specta]
pub async fn flow_graph(lens: Lens<'_>, recording: RecordingId, at: Option<u32>) -> Outcome<FlowGraph> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.flow_graph()))
}

#[tauri::command]
#[specta::specta]
pub async fn flow_sequence(
    lens: Lens<'_>,
    recording: RecordingId,
    at: Option<u32>,
    window: Window,
) -> Outcome<Page<FlowMessage>> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.flow_sequence(window)))
}

#[tauri::command]
#[specta::specta]
pub async fn flow_waterfall(
    lens: Lens<'_>,
    recording: RecordingId,
    at: Option<u32>,
    window: Window,
) -> Outcome<Waterfall> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.flow_waterfall(window)))
}

#[tauri::command]
#[specta::specta]
pub async fn mermaid(lens: Lens<'_>, recording: RecordingId, at: Option<u32>, diagram: Diagram) -> Outcome<String> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.mermaid(diagram)))
}

#[tauri::command]
#[specta::specta]
pub async fn title(lens: Lens<'_>, recording: RecordingId) -> Outcome<String> {
    Ok(lens.session(&recording)?.title())
}

/// The steps of the whole recording, as far as it has got.
#[tauri::command]
#[specta::specta]
pub async fn presentation(
    lens: Lens<'_>,
    recording: RecordingId,
    with_hidden: bool,
    window: Window,
) -> Outcome<Page<Step>> {
    lens.session(&recording)?.presentation(with_hidden, window)
}

/// `key` is that of the step's message. No change is announced: ask for the steps again.
#[tauri::command]
#[specta::specta]
pub async fn edit_step(lens: Lens<'_>, recording: RecordingId, key: String, edit: StepEdit) -> Outcome<()> {
    lens.edit_step(&recording, key, edit)
}

#[tauri::command]
#[specta::specta]
pub async fn set_fullscreen(window: tauri::Window, on: bool) -> Outcome<()> {
    // Where the system refuses, the presentation still fills the window.
    let _ = window.set_fullscreen(on);
    Ok(())
}

/// Has the demo team write its report into a new recording, with no help from the user. It takes a few seconds
/// after this returns.
#[tauri::command]
#[specta::specta]
pub async fn watch_demo(lens: Lens<'_>) -> Outcome<Connected> {
    lens.watch_demo().await
}

/// Saves what the window has drawn and handed over with `attachFile`. Returns null if the user backed out.
#[tauri::command]
#[specta::specta]
pub async fn save_attachment(
    app: AppHandle,
    lens: Lens<'_>,
    attachment: u32,
    filename: String,
) -> Outcome<Option<PathBuf>> {
    let Some(path) = dialogs::choose_file(&app, &filename).await else {
        lens.attachments().remove(attachment);
        return Ok(None);
    };
    lens.attachments().save(attachment, &path).map(|()| Some(path))
}

/// Asks where to save. Returns the path, or null if the user backed out.
#[tauri::command]
#[specta::specta]
pub async fn export_otlp(app: AppHandle, lens: Lens<'_>, recording: RecordingId) -> Outcome<Option<PathBuf>> {
    dialogs::export(&app, &lens, &recording, "otlp.json", |session, _| Ok(session.otlp())).await
}

#[tauri::command]
#[specta::specta]
pub async fn send_otlp(lens: Lens<'_>, recording: RecordingId, collector: String) -> Outcome<()> {
    lens.session(&recording)?.send_otlp(&collector).await
}

#[tauri::command]
#[specta::specta]
pub async fn page_contents(lens: Lens<'_>, recording: RecordingId, options: PageOptions) -> Outcome<PageContents> {
    block_in_place(|| Ok(lens.session(&recording)?.web_page(PAGE_TEMPLATE, options, &Permit::default())?.contents))
}

/// Asks where to save. Returns the path, or null if the user backed out.
#[tauri::command]
#[specta::specta]
pub async fn export_page(
    app: AppHandle,
    lens: Lens<'_>,
    recording: RecordingId,
    options: PageOptions,
) -> Outcome<Option<PathBuf>> {
    dialogs::export(&app, &lens, &recording, "html", |session, permit| {
        Ok(session.web_page(PAGE_TEMPLATE, options, permit)?.html.into())
    })
    .await
}
