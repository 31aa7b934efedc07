//! Reads and prints JSON that is kept as it was written, one level at a time.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::Json;
use super::parse::Builder;

/// The members of an object as they were written, in order; none if the text is not an object.
pub fn raw_members(text: &str) -> Vec<(Cow<'_, str>, &RawValue)> {
    struct Members;
    impl<'de> Visitor<'de> for Members {
        type Value = Vec<(Cow<'de, str>, &'de RawValue)>;
        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }
        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut members = Vec::new();
            while let Some(Json::String(key)) = map.next_key_seed(Builder { raw_members: &[] })? {
                members.push((key, map.next_value()?));
            }
            Ok(members)
        }
    }
    serde_json::Deserializer::from_str(text).deserialize_map(Members).unwrap_or_default()
}

/// One member of an object, as it was written.
pub fn raw_member<'a>(text: &'a str, name: &str) -> Option<&'a RawValue> {
    raw_members(text).into_iter().find(|(key, _)| key == name).map(|(_, value)| value)
}

/// Raw JSON that a pretty printer can indent, while its numbers stay as they were written.
pub struct Expanded<'a> {
    json: &'a RawValue,
    depth_left: u32,
}

impl<'a> Expanded<'a> {
    pub fn new(json: &'a RawValue) -> Self {
        Self { json, depth_left: 32 }
    }
}

impl Serialize for Expanded<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let inner = |json| Expanded { json, depth_left: self.depth_left - 1 };
        let text = self.json.get();
        match text.as_bytes()[0] {
            _ if self.depth_left == 0 => self.json.serialize(serializer),
            b'{' => serializer.collect_map(raw_members(text).into_iter().map(|(key, value)| (key, inner(value)))),
            b'[' => {
                serializer.collect_seq(serde_json::from_str::<Vec<_>>(text).unwrap_or_default().into_iter().map(inner))
            }
            b'"' if text.contains("\\u") => lossy_string(self.json).serialize(serializer),
            _ => self.json.serialize(serializer),
        }
    }
}

/// None if it is not JSON.
pub fn pretty(json: &[u8]) -> Option<String> {
    serde_json::to_string_pretty(&Expanded::new(serde_json::from_slice(json).ok()?)).ok()
}

/// A JSON string's text, with U+FFFD for what is not Unicode; none if the value is not a string.
pub fn lossy_string(raw: &RawValue) -> Option<String> {
    struct Lossy;
    impl Visitor<'_> for Lossy {
        type Value = String;
        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }
        fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(String::from_utf8_lossy(bytes).into_owned())
        }
    }
    serde_json::Deserializer::from_str(raw.get()).deserialize_bytes(Lossy).ok()
}
