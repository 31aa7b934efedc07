//! Commands that read recordings. `at` is a position; null means live.

use lens_app::types::{RecordingId, Startup};
use lens_protocol::view::{
    AgentView, Content, FrameView, JsonRow, Overview, Page, Row, Target, TaskView, TextPage, Timeline, Window,
};
use tauri::State;

use super::{Lens, Outcome};
use crate::Launch;

#[tauri::command]
#[specta::specta]
pub async fn startup(lens: Lens<'_>, launch: State<'_, Launch>) -> Outcome<Startup> {
    Ok(lens.startup(launch.argument.as_deref()))
}

/// Makes it the recording that the next launch shows.
#[tauri::command]
#[specta::specta]
pub async fn open_recording(lens: Lens<'_>, recording: RecordingId) -> Outcome<()> {
    lens.open_recording(&recording)
}

#[tauri::command]
#[specta::specta]
pub async fn overview(lens: Lens<'_>, recording: RecordingId, at: Option<u32>) -> Outcome<Overview> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.overview()))
}

#[tauri::command]
#[specta::specta]
pub async fn agent(lens: Lens<'_>, recording: RecordingId, at: Option<u32>, address: String) -> Outcome<AgentView> {
    lens.agent(&recording, at, &address)
}

/// Where the next message to the agent can go. The first is the default.
#[tauri::command]
#[specta::specta]
pub async fn targets(lens: Lens<'_>, recording: RecordingId, address: String) -> Outcome<Vec<Target>> {
    Ok(lens.session(&recording)?.view(None, |moment| moment.targets(&address)))
}

#[tauri::command]
#[specta::specta]
pub async fn conversation(
    lens: Lens<'_>,
    recording: RecordingId,
    at: Option<u32>,
    window: Window,
) -> Outcome<Page<Row>> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.conversation(window)))
}

/// The index of the task's heading in the conversation.
#[tauri::command]
#[specta::specta]
pub async fn row_of_task(lens: Lens<'_>, recording: RecordingId, at: Option<u32>, task: u32) -> Outcome<Option<u32>> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.row_of_task(task)))
}

#[tauri::command]
#[specta::specta]
pub async fn task(lens: Lens<'_>, recording: RecordingId, at: Option<u32>, task: u32) -> Outcome<Option<TaskView>> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.task(task)))
}

#[tauri::command]
#[specta::specta]
pub async fn timeline(lens: Lens<'_>, recording: RecordingId, at: Option<u32>, window: Window) -> Outcome<Timeline> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.timeline(window)))
}

/// The last position at or before a point on the timeline's axis.
#[tauri::command]
#[specta::specta]
pub async fn position_at(lens: Lens<'_>, recording: RecordingId, axis_millis: u32) -> Outcome<u32> {
    Ok(lens.session(&recording)?.view(None, |moment| moment.position_at(axis_millis)))
}

#[tauri::command]
#[specta::specta]
pub async fn frame(lens: Lens<'_>, recording: RecordingId, at: Option<u32>, position: u32) -> Outcome<FrameView> {
    lens.session(&recording)?.frame_view(at, position)
}

/// The visible lines of a JSON tree. `toggled` lists the nodes that are not as they were at first, open or closed.
#[tauri::command]
#[specta::specta]
pub async fn json_rows(
    lens: Lens<'_>,
    recording: RecordingId,
    content: Content,
    toggled: Vec<u32>,
    window: Window,
) -> Outcome<Page<JsonRow>> {
    lens.session(&recording)?.json_rows(&content, &toggled, window)
}

/// Pages count from 0.
#[tauri::command]
#[specta::specta]
pub async fn text_page(lens: Lens<'_>, recording: RecordingId, content: Content, page: u32) -> Outcome<TextPage> {
    lens.session(&recording)?.text_page(&content, page)
}
