//! Builds a [`Json`] from its text.

use std::fmt;

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Json, without_bom};
use crate::limits::MAX_NESTING;

/// `text` is among them because half of a surrogate pair in it would otherwise cost the whole event.
const CONTENT_MEMBERS: &[&str] = &["data", "metadata", "text"];

impl<'a> Json<'a> {
    /// Parses an A2A payload, leaving the agent's content as [`Json::Raw`].
    pub fn parse(text: &'a [u8]) -> serde_json::Result<Self> {
        Self::parse_keeping(text, CONTENT_MEMBERS)
    }

    pub fn parse_all(text: &'a [u8]) -> serde_json::Result<Self> {
        Self::parse_keeping(text, &[])
    }

    fn parse_keeping(text: &'a [u8], raw_members: &'static [&'static str]) -> serde_json::Result<Self> {
        let mut deserializer = serde_json::Deserializer::from_slice(without_bom(text));
        let json = Builder { raw_members }.deserialize(&mut deserializer)?;
        deserializer.end().map(|()| json)
    }
}

/// The JSON is valid. Whoever reads our output with a recursive parser would overflow its stack.
fn is_too_deep(json: &[u8]) -> bool {
    if json.len() <= 2 * MAX_NESTING || json[0] == b'"' {
        return false;
    }
    let (mut depth, mut in_string, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next().filter(|_| depth <= MAX_NESTING) {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    depth > MAX_NESTING
}

#[derive(Clone, Copy)]
pub(super) struct Builder {
    pub raw_members: &'static [&'static str],
}

impl<'de> DeserializeSeed<'de> for Builder {
    type Value = Json<'de>;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json<'de>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder {
    type Value = Json<'de>;
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }
    fn visit_unit<E>(self) -> Result<Json<'de>, E> {
        Ok(Json::Null)
    }
    fn visit_bool<E>(self, value: bool) -> Result<Json<'de>, E> {
        Ok(Json::Bool(value))
    }
    fn visit_i64<E>(self, value: i64) -> Result<Json<'de>, E> {
        Ok(Json::Number(value.into()))
    }
    fn visit_u64<E>(self, value: u64) -> Result<Json<'de>, E> {
        Ok(Json::Number(value.into()))
    }
    fn visit_f64<E>(self, value: f64) -> Result<Json<'de>, E> {
        Ok(serde_json::Number::from_f64(value).map_or(Json::Null, Json::Number))
    }
    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<Json<'de>, E> {
        Ok(value.into())
    }
    fn visit_str<E>(self, value: &str) -> Result<Json<'de>, E> {
        Ok(value.to_owned().into())
    }
    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Json<'de>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Json::Array(items))
    }
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Json<'de>, A::Error> {
        let mut members = Vec::new();
        while let Some(Json::String(key)) = map.next_key_seed(self)? {
            let value = if self.raw_members.contains(&key.as_ref()) {
                match map.next_value::<Option<&RawValue>>()? {
                    Some(raw) if is_too_deep(raw.get().as_bytes()) => {
                        return Err(de::Error::custom(format!(
                            "\"{key}\" is nested beyond the limit of {MAX_NESTING} levels"
                        )));
                    }
                    raw => raw.map_or(Json::Null, Json::Raw),
                }
            } else {
                map.next_value_seed(self)?
            };
            members.push((key, value));
        }
        Ok(Json::Object(members))
    }
}
