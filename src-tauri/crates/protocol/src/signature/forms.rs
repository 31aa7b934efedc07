//! The forms in which a card may have been signed: the specification's, and those that the SDKs really use.

use serde_json::{Map, Value};

use crate::grpc;

/// Fields that stay in the canonical form although they are empty, by the member that holds their object.
const KEPT_EMPTY: [(&str, &[&str]); 4] = [
    (
        "",
        &[
            "name",
            "description",
            "version",
            "supportedInterfaces",
            "defaultInputModes",
            "defaultOutputModes",
            "skills",
            "documentationUrl",
            "iconUrl",
        ],
    ),
    ("skills", &["id", "name", "description", "tags"]),
    ("supportedInterfaces", &["url", "protocolBinding", "protocolVersion"]),
    ("provider", &["url", "organization"]),
];
const FALSE_BY_DEFAULT: [&str; 2] = ["required", "pkceRequired"];
/// In these, what is empty has a meaning: a scheme that is needed with no scopes, or one that has no settings.
const SECURITY: [&str; 3] = ["security", "securityRequirements", "securitySchemes"];
/// Each scheme's type in 0.3, and a field that only that type has.
const SCHEME_TYPES: [(&str, &str); 4] =
    [("http", "scheme"), ("apiKey", "in"), ("oauth2", "flows"), ("openIdConnect", "openIdConnectUrl")];

pub struct Form {
    pub name: &'static str,
    pub is_canonical: bool,
    pub bytes: Vec<u8>,
    /// The card's fields that it leaves out, in whole or in part.
    pub uncovered: Vec<String>,
}

fn is_blank(name: &str, value: &Value) -> bool {
    value.is_null()
        || *value == ""
        || value.as_array().is_some_and(Vec::is_empty)
        || *value == false && FALSE_BY_DEFAULT.contains(&name)
}

fn without_defaults(owner: &str, value: &Value) -> Value {
    let is_kept = |name: &str, value: &Value| {
        let is_blank =
            is_blank(name, value) || name == "securitySchemes" && value.as_object().is_some_and(Map::is_empty);
        !is_blank || !value.is_null() && KEPT_EMPTY.iter().any(|(own, names)| *own == owner && names.contains(&name))
    };
    match value {
        // These hold the author's own JSON, in which nothing is a default.
        _ if owner == "params" || owner == "scopes" => value.clone(),
        Value::Array(items) => items.iter().map(|item| without_defaults(owner, item)).collect(),
        Value::Object(members) => members
            .iter()
            .filter(|(name, value)| is_kept(name, value))
            .map(|(name, value)| (name.clone(), without_defaults(name, value)))
            .collect(),
        scalar => scalar.clone(),
    }
}

/// Null if nothing is left. In the members that are `spared`, only default values go.
fn without_empties(name: &str, value: &Value, spared: &[&str]) -> Value {
    let pruned: Value = match value {
        _ if spared.contains(&name) => without_defaults(name, value),
        Value::Array(items) => {
            items.iter().map(|item| without_empties("", item, spared)).filter(|item| !item.is_null()).collect()
        }
        Value::Object(members) => members
            .iter()
            .map(|(name, value)| (name.clone(), without_empties(name, value, spared)))
            .filter(|(_, value)| !value.is_null())
            .collect(),
        scalar => scalar.clone(),
    };
    if is_blank(name, &pruned) || pruned.as_object().is_some_and(Map::is_empty) { Value::Null } else { pruned }
}

fn uncovered(card: &Value, signed: &Value) -> Vec<String> {
    let differs = |(name, value): &(&String, &Value)| {
        let meant = without_empties(name, value, &SECURITY);
        !crate::compare::same_json(&meant.to_string(), &signed[name].to_string())
    };
    card.as_object().into_iter().flatten().filter(differs).map(|(name, _)| name.clone()).collect()
}

/// The model of Python's SDK 0.3 leaves out what has its default value, which the value that is served implies.
fn without_model_defaults(mut card: Value) -> Value {
    let Some(members) = card.as_object_mut() else { return card };
    members.retain(|name, value| {
        !(name == "protocolVersion" && *value == "0.3.0" || name == "preferredTransport" && *value == "JSONRPC")
    });
    let schemes =
        members.get_mut("securitySchemes").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut);
    for scheme in schemes.filter_map(Value::as_object_mut) {
        let implied =
            SCHEME_TYPES.iter().find(|(_, field)| scheme.contains_key(*field)).map_or("mutualTLS", |(kind, _)| kind);
        scheme.retain(|name, value| name != "type" || *value != implied);
    }
    card
}

fn in_ascii(json: Vec<u8>) -> Vec<u8> {
    let escaped = |unit: u16| if unit < 0x7f { vec![unit as u8] } else { format!("\\u{unit:04x}").into() };
    String::from_utf8_lossy(&json).encode_utf16().flat_map(escaped).collect()
}

/// `card` is without its signatures. The canonical form comes first.
pub fn forms(card: &Value) -> Vec<Form> {
    let jcs = |value: &Value| serde_json_canonicalizer::to_vec(value).unwrap_or_default();
    let whole =
        |name, is_canonical, value: &Value| Form { name, is_canonical, bytes: jcs(value), uncovered: Vec::new() };
    let as_proto = without_empties("", &grpc::known_card_fields(card).unwrap_or_default(), &[]);
    let as_model = without_model_defaults(card.clone());
    let pruned_model = without_empties("", &as_model, &[]);
    vec![
        whole("the specification's canonical form", true, &without_defaults("", card)),
        whole("the card as it is served, by RFC 8785", false, card),
        Form {
            uncovered: uncovered(card, &as_proto),
            ..whole("the form of the 1.0 SDKs, without unknown and empty fields", false, &as_proto)
        },
        Form {
            name: "the form of Python's SDK 0.3",
            is_canonical: false,
            bytes: in_ascii(jcs(&pruned_model)),
            uncovered: uncovered(&as_model, &pruned_model),
        },
    ]
}
