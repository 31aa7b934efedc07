//! The list of commands and events, from which `ui/src/backend/bindings.ts` is generated.

use lens_app::types::Change;
use serde::Serialize;
use specta::Type;
use tauri_specta::{Builder, ErrorHandlingMode, Event, collect_commands, collect_events};

use crate::commands;

#[derive(Debug, Clone, Serialize, Type, Event)]
pub struct Changed(pub Change);

pub fn builder() -> Builder<tauri::Wry> {
    Builder::new()
        .disable_serde_phases()
        .error_handling(ErrorHandlingMode::Throw)
        .events(collect_events![Changed])
        .commands(collect_commands![
            commands::startup,
            commands::agents,
            commands::recordings,
            commands::forget_agent,
            commands::open_recording,
            commands::connect,
            commands::connect_demo,
            commands::send,
            commands::cancel_task,
            commands::refresh_task,
            commands::stop,
            commands::fetch_url,
            commands::attach_path,
            commands::detach,
            commands::overview,
            commands::agent,
            commands::targets,
            commands::conversation,
            commands::row_of_task,
            commands::task,
            commands::timeline,
            commands::position_at,
            commands::frame,
            commands::json_rows,
            commands::text_page,
            commands::save_content,
            commands::save_all,
            commands::open_link,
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
