//! Generic JSON that borrows from its text.
//!
//! Unlike `serde_json::Value`, it leaves the members that belong to the agent's own content unparsed. A ten-megabyte
//! data part is then skipped rather than built, and its numbers keep every digit.

mod invalid;
mod parse;
mod raw;

use std::borrow::Cow;

pub use invalid::{why_invalid, why_unread};
pub use raw::{Expanded, lossy_string, pretty, raw_member, raw_members};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::model::RawJson;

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

impl<'a> Json<'a> {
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
