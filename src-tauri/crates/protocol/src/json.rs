//! Generic JSON that borrows from its text.
//!
//! Unlike `serde_json::Value`, it leaves the members that belong to the agent's own content unparsed. A ten-megabyte
//! data part is then skipped rather than built, and its numbers keep every digit.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::limits::MAX_NESTING;
use crate::model::RawJson;

/// `text` is among them because half of a surrogate pair in it would otherwise cost the whole event.
const CONTENT_MEMBERS: &[&str] = &["data", "metadata", "text"];

#[derive(Debug, Clone, Default)]
pub enum Json<'a> {
    #[default]
    Null,
    Bool(bool),
    Number(serde_json::Number),
    String(Cow<'a, str>),
    Array(Vec<Json<'a>>),
    Object(Vec<(Cow<'a, str>, Json<'a>)>),
    Raw(&'a RawValue),
}

/// The text without the byte-order mark that Windows programs put first.
pub fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text)
}

/// The cause of a parse error as a sentence, in terms of how the file was saved where that is the cause.
pub fn why_invalid(text: &[u8], error: &serde_json::Error) -> String {
    let line = without_bom(text).split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    match line.get(error.column().saturating_sub(1)) {
        _ if without_bom(text).trim_ascii().is_empty() => "It is empty.".into(),
        _ if text.starts_with(b"\xFF\xFE") || text.starts_with(b"\xFE\xFF") => {
            "It is UTF-16; JSON must be UTF-8.".into()
        }
        _ if str::from_utf8(text).is_err() => "It is not UTF-8 text, as JSON must be.".into(),
        Some(b'`') => "It is inside a Markdown code fence.".into(),
        Some(b'/' | b'#') => format!("It is not valid JSON: line {} has a comment.", error.line()),
        _ => why_unread(error),
    }
}

/// The parser's own words as a sentence, which does not call valid JSON invalid for passing a limit of ours.
pub fn why_unread(error: &serde_json::Error) -> String {
    match error.to_string() {
        words if words.starts_with("recursion limit") => "It is nested beyond the limit of 128 levels.".into(),
        words if error.is_data() => format!("It was not read: {words}."),
        words => format!("It is not valid JSON: {words}."),
    }
}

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

    /// An object of the members that are not null.
    pub fn object(members: impl IntoIterator<Item = (&'a str, Json<'a>)>) -> Self {
        let present = members.into_iter().filter(|(_, value)| !value.is_null());
        Self::Object(present.map(|(name, value)| (name.into(), value)).collect())
    }

    /// An array, or null in place of an empty one.
    pub fn list<T: Into<Json<'a>>>(items: impl IntoIterator<Item = T>) -> Self {
        let items: Vec<_> = items.into_iter().map(Into::into).collect();
        if items.is_empty() { Self::Null } else { Self::Array(items) }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(_))
    }

    pub fn members(&self) -> &[(Cow<'a, str>, Json<'a>)] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    pub fn items(&self) -> &[Json<'a>] {
        if let Self::Array(items) = self { items } else { &[] }
    }

    /// The member with this camelCase name or its snake_case twin, and the name as it was spelled.
    pub fn member(&self, name: &str) -> Option<(&str, &Json<'a>)> {
        let is_twin = |key: &str| {
            key.len() > name.len()
                && key.bytes().filter(|&byte| byte != b'_').eq(name.bytes().map(|byte| byte.to_ascii_lowercase()))
                && !key.starts_with('_')
        };
        let members = self.members();
        let found =
            members.iter().find(|(key, _)| key == name).or_else(|| members.iter().find(|(key, _)| is_twin(key)));
        found.map(|(key, value)| (key.as_ref(), value))
    }

    /// A member that is there and is not null.
    pub fn get(&self, name: &str) -> Option<&Json<'a>> {
        self.member(name).map(|(_, value)| value).filter(|value| !value.is_null())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn str_at(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// Empty unless the member is an array.
    pub fn items_at(&self, name: &str) -> &[Json<'a>] {
        self.get(name).map(Self::items).unwrap_or_default()
    }

    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Number(number) => number.as_i64(),
            Self::String(text) => text.parse().ok(),
            _ => None,
        }
    }

    pub fn to_raw(&self) -> RawJson {
        match self {
            Self::Raw(raw) => (*raw).to_owned(),
            _ => serde_json::value::to_raw_value(self).expect("JSON has only string keys"),
        }
    }

    pub fn to_vec(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("JSON has only string keys")
    }
}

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
struct Builder {
    raw_members: &'static [&'static str],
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

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Number(value) => value.serialize(serializer),
            Self::String(value) => value.serialize(serializer),
            Self::Array(items) => items.serialize(serializer),
            Self::Object(members) => serializer.collect_map(members.iter().map(|(key, value)| (key, value))),
            Self::Raw(raw) => raw.serialize(serializer),
        }
    }
}

impl<'a> From<&'a str> for Json<'a> {
    fn from(text: &'a str) -> Self {
        Self::String(text.into())
    }
}

impl<'a> From<&'a String> for Json<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

impl From<String> for Json<'_> {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}

impl From<bool> for Json<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<u32> for Json<'_> {
    fn from(value: u32) -> Self {
        Self::Number(value.into())
    }
}

impl<'a> From<&'a RawJson> for Json<'a> {
    fn from(raw: &'a RawJson) -> Self {
        Self::Raw(raw)
    }
}

impl<'a, T: Into<Json<'a>>> From<Option<T>> for Json<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// Builds a [`Json`] object, leaving out the members that are null.
macro_rules! object {
    ($($name:expr => $value:expr),* $(,)?) => {
        $crate::json::Json::object([$(($name, $crate::json::Json::from($value))),*])
    };
}
pub(crate) use object;
