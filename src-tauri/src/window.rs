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

/// With no graphics device, as in many virtual machines, WebKitGTK would emulate one, at twice the cost of a frame.
/// Its setting for this comes too late: changed once the page exists, it leaves the mouse wheel dead.
///
/// # Safety
/// No other thread may be running.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub unsafe fn draw_in_software_without_a_device() {
    const SWITCH: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    if !std::path::Path::new("/dev/dri").exists() && std::env::var_os(SWITCH).is_none() {
        unsafe { std::env::set_var(SWITCH, "1") };
    }
}

/// A field has the focus nearly always, so a blinking caret would never let the window rest. With blinking turned off,
/// WebKitGTK looks at the caret in every frame; so it stays on, and takes a day.
#[cfg(target_os = "linux")]
fn steady_the_caret() {
    use gtk::prelude::GtkSettingsExt;
    if let Some(settings) = gtk::Settings::default() {
        settings.set_gtk_cursor_blink(true);
        settings.set_gtk_cursor_blink_time(24 * 60 * 60 * 1000);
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
    if std::fs::create_dir_all(&storage).is_ok() { window.data_directory(storage) } else { window }.build()?;
    Ok(())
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
