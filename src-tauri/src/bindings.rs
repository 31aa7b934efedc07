//! The list of commands and events, from which `ui/src/backend/bindings.ts` is generated.

use lens_app::types::Change;
use serde::Serialize;
use specta::Type;
use tauri_specta::{Builder, ErrorHandlingMode, Event, collect_commands, collect_events};

use crate::commands::{agents, calls, captures, debugging, files, flow, replay, sign_in, views};

#[derive(Debug, Clone, Serialize, Type, Event)]
pub struct Changed(pub Change);

pub fn builder() -> Builder<tauri::Wry> {
    Builder::new()
        .disable_serde_phases()
        .error_handling(ErrorHandlingMode::Throw)
        .events(collect_events![Changed])
        .constant("KEPT_SECRET", lens_app::KEPT_SECRET)
        .constant("CHECK_NOTICE", lens_app::check::CHECK_NOTICE)
        .constant("CHECK_TEXT", lens_app::check::CHECK_TEXT)
        .typ::<lens_app::page::PageData>()
        .commands(collect_commands![
            agents::agents,
            agents::forget_agent,
            agents::connect,
            agents::connect_demo,
            agents::options,
            agents::set_options,
            agents::apply_fix,
            agents::extended_card,
            agents::open_registry,
            agents::search_registry,
            agents::registry_address,
            calls::send,
            calls::resend,
            calls::cancel_task,
            calls::refresh_task,
            calls::subscribe_task,
            calls::open_task,
            calls::list_tasks,
            calls::stop,
            calls::push_configs,
            calls::set_push_config,
            calls::delete_push_config,
            calls::receiver,
            calls::set_receiver,
            files::attach_path,
            files::attach_clipboard,
            files::detach,
            files::choose_path,
            files::fetch_url,
            files::save_content,
            files::save_all,
            files::open_link,
            flow::flow_graph,
            flow::flow_sequence,
            flow::flow_waterfall,
            flow::mermaid,
            flow::title,
            flow::presentation,
            flow::edit_step,
            flow::set_fullscreen,
            flow::watch_demo,
            flow::save_attachment,
            captures::start_tap,
            captures::start_run,
            captures::captures,
            captures::program_output,
            captures::stop_capture,
            flow::export_otlp,
            flow::send_otlp,
            flow::page_contents,
            flow::export_page,
            debugging::exchanges,
            debugging::exchange_frames,
            debugging::curl,
            debugging::request_draft,
            debugging::send_edited,
            debugging::findings,
            debugging::verdicts,
            debugging::account_comparisons,
            debugging::artifact_changes,
            debugging::run_messages,
            debugging::table_rows,
            debugging::hex_rows,
            debugging::check_agent,
            sign_in::sign_in_view,
            sign_in::sign_in,
            sign_in::sign_in_prompt,
            sign_in::cancel_sign_in,
            sign_in::sign_out,
            sign_in::verify_card,
            views::startup,
            replay::recordings,
            replay::rename_recording,
            replay::delete_recording,
            replay::restore_recording,
            replay::open_file,
            replay::save_recording,
            replay::export_har,
            replay::cancel_long_work,
            replay::notes,
            replay::set_note,
            replay::step,
            replay::advance,
            replay::rerun,
            replay::compare,
            replay::serve,
            replay::stand_ins,
            replay::stop_serving,
            views::open_recording,
            views::overview,
            views::agent,
            views::targets,
            views::conversation,
            views::row_of_task,
            views::task,
            views::timeline,
            views::position_at,
            views::frame,
            views::json_rows,
            views::text_page,
        ])
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    const CHECKED_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/src/backend/bindings.ts");

    #[test]
    fn bindings_are_current() {
        let folder = tempfile::tempdir().unwrap();
        let generated = folder.path().join("bindings.ts");
        super::builder().export(specta_typescript::Typescript::default(), &generated).unwrap();
        let generated = fs::read_to_string(generated).unwrap();
        if env::var_os("UPDATE_BINDINGS").is_some() {
            fs::write(CHECKED_IN, &generated).unwrap();
        }
        assert!(generated == fs::read_to_string(CHECKED_IN).unwrap(), "the bindings are stale: run ./dev bindings");
    }
}
