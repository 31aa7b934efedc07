//! Commands that find agents and connect to them.

use lens_app::types::{AgentEntry, AgentOptions, Connected, RecordingId, RegistryEntry, RegistrySummary};
use lens_protocol::problem::Fix;
use lens_protocol::view::{Page, Window};

use super::{Lens, Outcome};

#[tauri::command]
#[specta::specta]
pub async fn agents(lens: Lens<'_>) -> Outcome<Vec<AgentEntry>> {
    Ok(lens.agents())
}

#[tauri::command]
#[specta::specta]
pub async fn forget_agent(lens: Lens<'_>, address: String) -> Outcome<()> {
    lens.forget_agent(&address).await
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

#[tauri::command]
#[specta::specta]
pub async fn options(lens: Lens<'_>, address: String) -> Outcome<AgentOptions> {
    Ok(lens.options_for(&address))
}

/// Connects again with these options.
#[tauri::command]
#[specta::specta]
pub async fn set_options(
    lens: Lens<'_>,
    recording: Option<RecordingId>,
    address: String,
    options: AgentOptions,
) -> Outcome<Connected> {
    lens.set_options(recording, &address, options).await
}

/// Applies a fix and connects again, perhaps at another address. No message is resent. Use `open_link` for `browse`.
#[tauri::command]
#[specta::specta]
pub async fn apply_fix(
    lens: Lens<'_>,
    recording: Option<RecordingId>,
    address: String,
    fix: Fix,
) -> Outcome<Connected> {
    lens.apply_fix(recording, &address, fix).await
}

#[tauri::command]
#[specta::specta]
pub async fn extended_card(lens: Lens<'_>, recording: RecordingId, address: String) -> Outcome<()> {
    lens.extended_card(&recording, &address).await
}

/// Reads a URL, a file or a folder that lists cards.
#[tauri::command]
#[specta::specta]
pub async fn open_registry(lens: Lens<'_>, location: String) -> Outcome<RegistrySummary> {
    lens.open_registry(&location).await
}

/// Every word must be in the name, the description or a skill; `tag:NAME` must be a whole tag, with - for a space.
#[tauri::command]
#[specta::specta]
pub async fn search_registry(lens: Lens<'_>, query: String, window: Window) -> Outcome<Page<RegistryEntry>> {
    Ok(lens.registry()?.search(&query, window))
}

/// What to give `connect` for an entry.
#[tauri::command]
#[specta::specta]
pub async fn registry_address(lens: Lens<'_>, index: u32) -> Outcome<Option<String>> {
    Ok(lens.registry()?.address(index))
}
