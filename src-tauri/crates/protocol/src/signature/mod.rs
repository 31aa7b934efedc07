//! Verifies a card's signatures, which are detached JWS.

mod forms;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use forms::Form;
use jsonwebtoken::DecodingKey;
use jsonwebtoken::jwk::{AlgorithmParameters, Jwk};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::json::{Json, without_bom};
use crate::view::{Signature, SignatureStatus};

/// A card with more is not worth the work of trying them all.
const MAX_SIGNATURES: usize = 16;

#[derive(Debug, Default, Deserialize)]
pub struct Protected {
    pub alg: Option<String>,
    pub kid: Option<String>,
    pub typ: Option<String>,
    pub jku: Option<String>,
}

#[derive(Debug)]
pub struct Verification {
    pub signature: Signature,
    pub is_canonical: bool,
    /// The bytes that were signed, or that should have been.
    pub payload: Vec<u8>,
}

pub fn protected_header(signature: &Json<'_>) -> Option<Protected> {
    serde_json::from_slice(&URL_SAFE_NO_PAD.decode(signature.str_at("protected")?.trim_end_matches('=')).ok()?).ok()
}

fn signatures<'j, 'a>(card: &'j Json<'a>) -> impl Iterator<Item = &'j Json<'a>> {
    card.items_at("signatures").iter().take(MAX_SIGNATURES)
}

/// What can be said of a card before any key is known.
pub fn unchecked(card: &[u8]) -> Signature {
    let card = Json::parse_all(card).unwrap_or_default();
    let headers: Vec<_> = signatures(&card).map(|entry| protected_header(entry).unwrap_or_default()).collect();
    let (status, summary) = match headers.is_empty() {
        true => (SignatureStatus::Unsigned, "The card is not signed."),
        false => (SignatureStatus::NotChecked, "The card is signed. The signature has not been checked."),
    };
    let key_url = headers.into_iter().find_map(|header| header.jku);
    Signature {
        status,
        summary: summary.into(),
        key_url,
        key_source: None,
        is_cards_own_key: false,
        key_id: None,
        form: None,
        uncovered: Vec::new(),
        payload: None,
    }
}

/// The public keys in a JWK set, or a single JWK. A shared secret proves nothing to a third party, and is left out.
fn public_keys(json: &[u8]) -> Vec<Jwk> {
    let json: Value = serde_json::from_slice(without_bom(json)).unwrap_or_default();
    let entries = json.get("keys").and_then(Value::as_array).map_or(std::slice::from_ref(&json), Vec::as_slice);
    let keys = entries.iter().filter_map(|entry| Jwk::deserialize(entry).ok());
    keys.filter(|key| !matches!(key.algorithm, AlgorithmParameters::OctetKey(_))).collect()
}

/// A JWK set of the same keys with nothing private in it, which is safe to record. None if there are no keys.
pub fn public_key_set(json: &[u8]) -> Option<Vec<u8>> {
    Some(public_keys(json)).filter(|keys| !keys.is_empty()).map(|keys| json!({ "keys": keys }).to_string().into())
}

/// Readers disagree on which of two members counts, so one could be signed and the other believed.
fn repeats_a_name(json: &Json<'_>) -> bool {
    let names: std::collections::HashSet<_> = json.members().iter().map(|(name, _)| name).collect();
    names.len() < json.members().len()
        || json.members().iter().map(|(_, value)| value).chain(json.items()).any(repeats_a_name)
}

fn signs(entry: &Json<'_>, key: &Jwk, form: &Form) -> Option<bool> {
    let signed = format!("{}.{}", entry.str_at("protected")?, URL_SAFE_NO_PAD.encode(&form.bytes));
    let algorithm = protected_header(entry)?.alg.filter(|name| !name.starts_with("HS"))?.parse().ok()?;
    jsonwebtoken::crypto::verify(
        entry.str_at("signature")?,
        signed.as_bytes(),
        &DecodingKey::from_jwk(key).ok()?,
        algorithm,
    )
    .ok()
}

/// `keys` is what came from `source`, or why nothing did.
pub fn verify(card_json: &[u8], source: &str, keys: Result<&[u8], String>) -> Verification {
    let card = Json::parse_all(card_json).unwrap_or_default();
    let mut unsigned = json!(card);
    unsigned.as_object_mut().map(|members| members.shift_remove("signatures"));
    let (mut forms, known) = (forms::forms(&unsigned), public_keys(keys.as_deref().unwrap_or_default()));
    let has_key_id = |(entry, key): &(&Json<'_>, &Jwk)| {
        key.common
            .key_id
            .as_ref()
            .zip(protected_header(entry).and_then(|header| header.kid))
            .is_none_or(|(own, named)| *own == named)
    };
    let pairs: Vec<_> = signatures(&card)
        .flat_map(|entry| known.iter().take(64).map(move |key| (entry, key)))
        .filter(has_key_id)
        .collect();
    let verified = (0..forms.len()).find_map(|form| {
        Some((form, pairs.iter().find(|(entry, key)| signs(entry, key, &forms[form]) == Some(true))?.1))
    });
    let verified = verified.filter(|_| !repeats_a_name(&card));
    let form = forms.swap_remove(verified.map_or(0, |(form, _)| form));
    let (status, summary) = match (keys, verified) {
        (Err(why), _) => (SignatureStatus::KeyUnavailable, format!("The key could not be had. {why}")),
        _ if pairs.is_empty() => {
            (SignatureStatus::KeyUnavailable, "No public key there has the id that the signature names.".into())
        }
        (_, None) => (SignatureStatus::Invalid, "The signature does not match this card, in any known form.".into()),
        _ if form.uncovered.is_empty() => {
            (SignatureStatus::Valid, "The card is as the holder of the key signed it.".into())
        }
        _ => (
            SignatureStatus::ValidInPart,
            format!(
                "The signature verifies, but does not cover {}, which anyone could have changed.",
                form.uncovered.join(", ")
            ),
        ),
    };
    let signature = Signature {
        status,
        summary,
        key_source: Some(source.into()),
        key_id: verified.and_then(|(_, key)| key.common.key_id.clone()),
        form: verified.map(|_| form.name.into()),
        uncovered: form.uncovered,
        ..unchecked(card_json)
    };
    Verification { signature, is_canonical: form.is_canonical, payload: form.bytes }
}
