//! Commands for credentials and signatures.

use lens_app::types::{Connected, RecordingId, SignInPrompt, SignInView};
use lens_protocol::view::SignInMethod;

use super::{Lens, Outcome};

#[tauri::command]
#[specta::specta]
pub async fn sign_in_view(lens: Lens<'_>, address: String) -> Outcome<SignInView> {
    Ok(lens.sign_in_view(&address).await)
}

/// Fetches any token, then connects again. While it is pending, ask `sign_in_prompt` every so often: once that has
/// an answer, open its URL with `open_link`. With `remember`, the secrets go into the keychain if there is one.
#[tauri::command]
#[specta::specta]
pub async fn sign_in(
    lens: Lens<'_>,
    recording: Option<RecordingId>,
    address: String,
    methods: Vec<SignInMethod>,
    remember: bool,
) -> Outcome<Connected> {
    lens.sign_in(recording, &address, methods, remember).await
}

#[tauri::command]
#[specta::specta]
pub async fn sign_in_prompt(lens: Lens<'_>) -> Outcome<Option<SignInPrompt>> {
    Ok(lens.sign_in_prompt())
}

/// The pending `sign_in` fails as stopped.
#[tauri::command]
#[specta::specta]
pub async fn cancel_sign_in(lens: Lens<'_>) -> Outcome<()> {
    lens.cancel_sign_in();
    Ok(())
}

#[tauri::command]
#[specta::specta]
pub async fn sign_out(lens: Lens<'_>, address: String) -> Outcome<()> {
    lens.sign_out(&address).await
}

/// `keys` is the URL or the file of a JWK set; null is the URL that the card names. The agent's view has the result.
#[tauri::command]
#[specta::specta]
pub async fn verify_card(lens: Lens<'_>, recording: RecordingId, address: String, keys: Option<String>) -> Outcome<()> {
    lens.verify_card(&recording, &address, keys.as_deref()).await
}
