//! The window's commands: each hands its arguments to an action or a query of the app.
//!
//! `at` is a position in the recording; null means live.

use std::path::PathBuf;

use lens_app::types::{AgentEntry, Attachment, Connected, Draft, RecordingEntry, RecordingId, Startup};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{
    AgentView, BodyAt, Content, FrameView, JsonRow, Overview, Page, Row, Target, TaskView, TextPage, Timeline, Window,
};
use tauri::{AppHandle, State};

use crate::{Launch, dialogs};

type Lens<'a> = State<'a, lens_app::Lens>;
type Outcome<T> = Result<T, Problem>;

#[tauri::command]
#[specta::specta]
pub async fn startup(lens: Lens<'_>, launch: State<'_, Launch>) -> Outcome<Startup> {
    Ok(lens.startup(launch.argument.as_deref()))
}

#[tauri::command]
#[specta::specta]
pub async fn agents(lens: Lens<'_>) -> Outcome<Vec<AgentEntry>> {
    Ok(lens.agents())
}

/// Newest first.
#[tauri::command]
#[specta::specta]
pub async fn recordings(lens: Lens<'_>, window: Window) -> Outcome<Page<RecordingEntry>> {
    lens.recordings(window)
}

#[tauri::command]
#[specta::specta]
pub async fn forget_agent(lens: Lens<'_>, address: String) -> Outcome<()> {
    lens.forget_agent(&address)
}

/// Makes it the recording that the next launch shows.
#[tauri::command]
#[specta::specta]
pub async fn open_recording(lens: Lens<'_>, recording: RecordingId) -> Outcome<()> {
    lens.open_recording(&recording)
}

/// Fetches the card into the recording, or into a new one if none is given, and saves the agent.
#[tauri::command]
#[specta::specta]
pub async fn connect(lens: Lens<'_>, recording: Option<RecordingId>, address: String) -> Outcome<Connected> {
    lens.connect(recording, &address).await
}

/// Starts the demo agent and connects to it.
#[tauri::command]
#[specta::specta]
pub async fn connect_demo(lens: Lens<'_>, recording: Option<RecordingId>) -> Outcome<Connected> {
    lens.connect_demo(recording).await
}

/// Connects first if need be, and returns once the message is on its way. The answer arrives as changes.
#[tauri::command]
#[specta::specta]
pub async fn send(lens: Lens<'_>, recording: RecordingId, address: String, draft: Draft) -> Outcome<()> {
    lens.send(&recording, &address, draft).await
}

/// Asks the agent to cancel. A refusal is shown in the conversation.
#[tauri::command]
#[specta::specta]
pub async fn cancel_task(lens: Lens<'_>, recording: RecordingId, task: u32) -> Outcome<()> {
    lens.cancel_task(&recording, task).await
}

/// Gets the task from the agent, and follows it if it is still working.
#[tauri::command]
#[specta::specta]
pub async fn refresh_task(lens: Lens<'_>, recording: RecordingId, task: u32) -> Outcome<()> {
    lens.refresh_task(&recording, task).await
}

/// Stops listening to one task, or to everything in the recording. The agent is not told.
#[tauri::command]
#[specta::specta]
pub async fn stop(lens: Lens<'_>, recording: RecordingId, task: Option<u32>) -> Outcome<()> {
    lens.session(&recording).map(|session| session.stop(task))
}

/// Downloads a URL part into the recording, which gives the part its content.
#[tauri::command]
#[specta::specta]
pub async fn fetch_url(lens: Lens<'_>, recording: RecordingId, url: String) -> Outcome<Content> {
    lens.session(&recording)?.download(&url).await
}

#[tauri::command]
#[specta::specta]
pub async fn attach_path(lens: Lens<'_>, path: PathBuf) -> Outcome<Attachment> {
    lens.attachments().add_path(&path)
}

#[tauri::command]
#[specta::specta]
pub async fn detach(lens: Lens<'_>, attachment: u32) -> Outcome<()> {
    lens.attachments().remove(attachment);
    Ok(())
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
pub async fn frame(lens: Lens<'_>, recording: RecordingId, position: u32) -> Outcome<FrameView> {
    lens.session(&recording)?.frame_view(position)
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
