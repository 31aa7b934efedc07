//! Commands that call an agent.

use lens_app::types::{Draft, ReceiverSettings, ReceiverView, RecordingId, TaskListing};
use lens_protocol::encode::ListFilter;
use lens_protocol::model::PushConfig;

use super::{Lens, Outcome};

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

#[tauri::command]
#[specta::specta]
pub async fn subscribe_task(lens: Lens<'_>, recording: RecordingId, task: u32) -> Outcome<()> {
    lens.subscribe_task(&recording, task).await
}

/// Gets any of the agent's tasks into the conversation, and returns its number there.
#[tauri::command]
#[specta::specta]
pub async fn open_task(lens: Lens<'_>, recording: RecordingId, address: String, id: String) -> Outcome<Option<u32>> {
    lens.open_task(&recording, &address, &id).await
}

#[tauri::command]
#[specta::specta]
pub async fn list_tasks(
    lens: Lens<'_>,
    recording: RecordingId,
    address: String,
    filter: ListFilter,
) -> Outcome<TaskListing> {
    lens.list_tasks(&recording, &address, filter).await
}

/// Stops listening to one task, or to everything in the recording. The agent is not told.
#[tauri::command]
#[specta::specta]
pub async fn stop(lens: Lens<'_>, recording: RecordingId, task: Option<u32>) -> Outcome<()> {
    lens.session(&recording).map(|session| session.stop(task))
}

/// All of the task's configs, or the one with this id. Their secrets are masked.
#[tauri::command]
#[specta::specta]
pub async fn push_configs(
    lens: Lens<'_>,
    recording: RecordingId,
    task: u32,
    config: Option<String>,
) -> Outcome<Vec<PushConfig>> {
    lens.push_configs(&recording, task, config).await
}

/// A null config stands for the app's own receiver.
#[tauri::command]
#[specta::specta]
pub async fn set_push_config(
    lens: Lens<'_>,
    recording: RecordingId,
    task: u32,
    config: Option<PushConfig>,
) -> Outcome<()> {
    lens.set_push_config(&recording, task, config).await
}

#[tauri::command]
#[specta::specta]
pub async fn delete_push_config(lens: Lens<'_>, recording: RecordingId, task: u32, config: String) -> Outcome<()> {
    lens.delete_push_config(&recording, task, config).await
}

#[tauri::command]
#[specta::specta]
pub async fn receiver(lens: Lens<'_>) -> Outcome<ReceiverView> {
    lens.receiver_view()
}

/// Stops the receiver, which starts with these settings when it is next needed.
#[tauri::command]
#[specta::specta]
pub async fn set_receiver(lens: Lens<'_>, settings: ReceiverSettings) -> Outcome<()> {
    lens.set_receiver(settings)
}

/// For a problem row that has `canResend`, by the row's position.
#[tauri::command]
#[specta::specta]
pub async fn resend(lens: Lens<'_>, recording: RecordingId, position: u32) -> Outcome<()> {
    lens.resend(&recording, position).await
}
