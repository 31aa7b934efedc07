//! A Tauri window with nothing of A2A Lens in it, which shows the page at the URL that it is given.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = std::env::args().nth(1).unwrap_or_else(|| "about:blank".into()).parse()?;
    let mut context = tauri::generate_context!();
    let window = &mut context.config_mut().app.windows[0];
    (window.url, window.create) = (tauri::WebviewUrl::External(url), true);
    Ok(tauri::Builder::default().run(context)?)
}
