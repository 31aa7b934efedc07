//! The one window, which shows the app's own page and nothing else.

use lens_app::Folders;
use tauri::webview::NewWindowResponse;
use tauri::{App, WebviewWindowBuilder};
use url::Url;

/// `about:` and `blob:` are the frames in which an agent's HTML is shown.
fn is_own(url: &Url) -> bool {
    let is_dev_server = cfg!(debug_assertions)
        && std::env::var("A2A_LENS_UI_URL").is_ok_and(|own| own.starts_with(&url.origin().ascii_serialization()));
    matches!(url.scheme(), "tauri" | "about" | "blob")
        || cfg!(windows) && url.host_str() == Some("tauri.localhost")
        || is_dev_server
}

/// WebKitGTK draws the whole window for each blink, for as long as a field has the focus, which is nearly always.
#[cfg(target_os = "linux")]
fn steady_the_caret() {
    use gtk::prelude::GtkSettingsExt;
    if let Some(settings) = gtk::Settings::default() {
        settings.set_gtk_cursor_blink(false);
    }
}

pub fn open(app: &App, folders: &Folders) -> tauri::Result<()> {
    #[cfg(target_os = "linux")]
    steady_the_caret();
    let window = WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?
        .on_navigation(is_own)
        .on_new_window(|_, _| NewWindowResponse::Deny);
    // Without a folder that can be written to, the webview's own will do for a theme and the sizes of panes.
    let storage = folders.recordings.with_file_name("webview");
    if std::fs::create_dir_all(&storage).is_ok() { window.data_directory(storage) } else { window }.build().map(drop)
}

/// Remembers its place and size, but not that it was presenting.
pub fn memory<R: tauri::Runtime>(folders: &Folders) -> tauri::plugin::TauriPlugin<R> {
    use tauri_plugin_window_state::{Builder, StateFlags};
    let file = folders.settings.join("window.json");
    Builder::new()
        .with_filename(file.to_string_lossy())
        .with_state_flags(StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED)
        .build()
}
