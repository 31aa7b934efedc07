//! The desktop app: a window over [`lens_app::Lens`].

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bindings;
mod clipboard;
mod commands;
mod dialogs;
mod scheme;
mod thumbnail;
mod window;

use std::env;
use std::process::ExitCode;

use lens_app::{Folders, Lens};
use tauri::{Manager, RunEvent};
use tauri_specta::Event;

const PAGE_TEMPLATE: &str = include_str!(concat!(env!("OUT_DIR"), "/page/page.html"));

/// What the program was started with: a recording's path or an agent's address.
struct Launch {
    argument: Option<String>,
}

fn main() -> ExitCode {
    // SAFETY: nothing has started a thread yet.
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    unsafe {
        window::draw_in_software_without_a_device()
    };
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("A2A Lens could not start. {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let folders = Folders::for_this_user()?;
    let bindings = bindings::builder();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(window::memory(&folders))
        .manage(Launch { argument: env::args_os().nth(1).map(|argument| argument.to_string_lossy().into_owned()) })
        .manage(Lens::new(folders.clone()))
        .register_asynchronous_uri_scheme_protocol(scheme::NAME, scheme::serve)
        .invoke_handler(bindings.invoke_handler())
        .setup(move |app| {
            bindings.mount_events(app);
            window::open(app, &folders)?;
            let (app, to_end) = (app.handle().clone(), app.handle().clone());
            // Being told to end is like being closed: recordings are finished, and programs that were run are ended.
            tauri::async_runtime::spawn(async move {
                lens_cli::interruption().await;
                to_end.exit(0);
            });
            tauri::async_runtime::spawn(async move {
                // Emitting fails only once the window is gone.
                app.state::<Lens>().report_changes(|change| drop(bindings::Changed(change).emit(&app))).await;
            });
            Ok(())
        })
        .build(context()?)?;
    app.run(|app, event| {
        if let RunEvent::Exit = event {
            tauri::async_runtime::block_on(app.state::<Lens>().close());
        }
    });
    Ok(())
}

/// A debug build shows the page at `A2A_LENS_UI_URL` in place of its own, for work on the UI with hot reload.
fn context() -> Result<tauri::Context, url::ParseError> {
    let mut context = tauri::generate_context!();
    if cfg!(debug_assertions)
        && let Ok(url) = env::var("A2A_LENS_UI_URL")
    {
        context.config_mut().build.frontend_dist = Some(tauri::utils::config::FrontendDist::Url(url.parse()?));
    }
    Ok(context)
}
