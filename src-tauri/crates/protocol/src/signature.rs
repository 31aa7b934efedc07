//! Card signatures.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Deserialize;

use crate::json::Json;

#[derive(Debug, Default, Deserialize)]
pub struct Protected {
    pub alg: Option<String>,
    pub kid: Option<String>,
    pub typ: Option<String>,
    pub jku: Option<String>,
}

pub fn protected_header(signature: &Json<'_>) -> Option<Protected> {
    serde_json::from_slice(&URL_SAFE_NO_PAD.decode(signature.str_at("protected")?.trim_end_matches('=')).ok()?).ok()
}
