//! Commands for looking closely: the wire, findings, checks, and the viewers that read in windows.

use lens_app::types::{Connected, RecordingId};
use lens_protocol::view::{
    AccountComparison, ArtifactChange, Content, ExchangeRow, FindingGroup, FrameRow, HexRow, Page, RequestDraft, Table,
    Verdict, Window, WireFilter,
};

use super::{Lens, Outcome};

#[tauri::command]
#[specta::specta]
pub async fn exchanges(
    lens: Lens<'_>,
    recording: RecordingId,
    at: Option<u32>,
    filter: WireFilter,
    window: Window,
) -> Outcome<Page<ExchangeRow>> {
    lens.session(&recording)?.exchanges(at, &filter, window)
}

/// With a text, only the frames that hold it.
#[tauri::command]
#[specta::specta]
pub async fn exchange_frames(
    lens: Lens<'_>,
    recording: RecordingId,
    at: Option<u32>,
    exchange: u32,
    text: String,
    window: Window,
) -> Outcome<Page<FrameRow>> {
    lens.session(&recording)?.exchange_frames(at, exchange, &text, window)
}

/// Secrets are the shell variables `SECRET_1`, `SECRET_2` and so on.
#[tauri::command]
#[specta::specta]
pub async fn curl(lens: Lens<'_>, recording: RecordingId, exchange: u32) -> Outcome<String> {
    lens.session(&recording)?.curl(exchange)
}

#[tauri::command]
#[specta::specta]
pub async fn request_draft(lens: Lens<'_>, recording: RecordingId, exchange: u32) -> Outcome<RequestDraft> {
    lens.session(&recording)?.request_draft(exchange)
}

/// Sends it as it is, valid or not. It arrives as a new exchange.
#[tauri::command]
#[specta::specta]
pub async fn send_edited(lens: Lens<'_>, recording: RecordingId, exchange: u32, draft: RequestDraft) -> Outcome<()> {
    lens.send_edited(&recording, exchange, draft).await
}

/// One group for each rule, the gravest first.
#[tauri::command]
#[specta::specta]
pub async fn findings(lens: Lens<'_>, recording: RecordingId, at: Option<u32>) -> Outcome<Vec<FindingGroup>> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.finding_groups()))
}

/// In the order of the calls, which go one interface after another.
#[tauri::command]
#[specta::specta]
pub async fn verdicts(lens: Lens<'_>, recording: RecordingId, at: Option<u32>) -> Outcome<Vec<Verdict>> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.verdicts()))
}

/// Empty until two ways of delivery have spoken of the task; `refresh_task` adds the stored task.
#[tauri::command]
#[specta::specta]
pub async fn account_comparisons(
    lens: Lens<'_>,
    recording: RecordingId,
    at: Option<u32>,
    task: u32,
) -> Outcome<Vec<AccountComparison>> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.account_comparisons(task)))
}

#[tauri::command]
#[specta::specta]
pub async fn artifact_changes(
    lens: Lens<'_>,
    recording: RecordingId,
    at: Option<u32>,
    artifact: u32,
    window: Window,
) -> Outcome<Page<ArtifactChange>> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.artifact_changes(artifact, window)))
}

#[tauri::command]
#[specta::specta]
pub async fn run_messages(
    lens: Lens<'_>,
    recording: RecordingId,
    at: Option<u32>,
    run: u32,
    window: Window,
) -> Outcome<Page<FrameRow>> {
    Ok(lens.session(&recording)?.view(at, |moment| moment.run_messages(run, window)))
}

#[tauri::command]
#[specta::specta]
pub async fn table_rows(lens: Lens<'_>, recording: RecordingId, content: Content, window: Window) -> Outcome<Table> {
    lens.session(&recording)?.table_rows(&content, window)
}

#[tauri::command]
#[specta::specta]
pub async fn hex_rows(
    lens: Lens<'_>,
    recording: RecordingId,
    content: Content,
    window: Window,
) -> Outcome<Page<HexRow>> {
    lens.session(&recording)?.hex_rows(&content, window)
}

/// Checks the agent into a new recording, with `text` or else `CHECK_TEXT` as its message. Returns once it has
/// connected; the verdicts arrive as changes, and `stop` ends it. Show `CHECK_NOTICE` first.
#[tauri::command]
#[specta::specta]
pub async fn check_agent(lens: Lens<'_>, address: String, text: Option<String>) -> Outcome<Connected> {
    lens.check_agent(&address, text).await
}
