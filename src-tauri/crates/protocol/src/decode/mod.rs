//! Reads what was said, leniently: the dialect is chosen per object, and what is wrong becomes a [`Note`].

mod card;
mod part;
mod reply;
mod request;
mod security;
mod update;

pub use card::read_card;
pub(crate) use reply::error_code_in;
pub use reply::{AgentError, Reply, error_name, error_named, read_reply, result_json};
pub use request::{Recognised, recognise};

use crate::dialect::Shape;
use crate::json::Json;
use crate::model::RawJson;
use crate::rules::{self, Note, Rule};

/// A string's text, or any other value's JSON.
fn as_text(value: &Json<'_>) -> String {
    value.as_str().map_or_else(|| value.to_raw().get().to_owned(), String::from)
}

/// Reads the fields of objects, and keeps the notes.
#[derive(Debug, Default)]
pub struct Reader {
    /// The shape that the request asked for, if there was one.
    expected: Option<Shape>,
    pub notes: Vec<Note>,
}

impl Reader {
    pub fn expecting(expected: Option<Shape>) -> Self {
        Self { expected, notes: Vec::new() }
    }

    fn note(&mut self, rule: &'static Rule, message: impl Into<String>) {
        let note = rule.broken(message);
        // A snapshot can repeat one fault in thousands of parts, each with a value of its own.
        if self.notes.len() < 64 && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Notes a spelling that belongs only to other shapes than the expected one.
    fn spelled_as(&mut self, shapes: &[Shape], what: &str) {
        if let Some(expected) = self.expected.filter(|expected| !shapes.contains(expected)) {
            let theirs = shapes[0].label();
            self.note(&rules::MIXED_DIALECT, format!("{what} is as in {theirs}; the call was {}.", expected.label()));
        }
    }

    fn missing(&mut self, object: &str, name: &str) {
        self.note(&rules::MISSING_FIELD, format!("The {object} has no \"{name}\"."));
    }

    fn wrong_type(&mut self, name: &str, wanted: &str) {
        self.note(&rules::WRONG_TYPE, format!("\"{name}\" should be {wanted}."));
    }

    fn field<'j, 'a>(&mut self, object: &'j Json<'a>, name: &str) -> Option<&'j Json<'a>> {
        let (spelling, value) = object.member(name)?;
        if spelling != name {
            self.note(&rules::SNAKE_CASE, format!("\"{spelling}\" should be \"{name}\"."));
        }
        // 0.1's schema allows null nearly everywhere.
        if value.is_null() && self.expected != Some(Shape::V0_1) {
            self.note(&rules::NULL_FIELD, format!("\"{spelling}\" is null."));
        }
        Some(value).filter(|value| !value.is_null())
    }

    /// A field under a name that no release has.
    fn unreleased<'j, 'a>(&mut self, object: &'j Json<'a>, spelling: &str, name: &str) -> Option<&'j Json<'a>> {
        let value = object.get(spelling)?;
        self.note(&rules::UNRELEASED_SPELLING, format!("\"{spelling}\" was read as \"{name}\"."));
        Some(value)
    }

    /// An empty string counts as absent, as it does in ProtoJSON.
    fn string(&mut self, object: &Json<'_>, name: &str) -> Option<String> {
        let value = self.field(object, name)?;
        if value.as_str().is_none() {
            self.wrong_type(name, "a string");
        }
        Some(as_text(value)).filter(|text| !text.is_empty())
    }

    fn flag(&mut self, object: &Json<'_>, name: &str) -> bool {
        match self.field(object, name) {
            None => false,
            Some(Json::Bool(value)) => *value,
            Some(other) => {
                self.wrong_type(name, "true or false");
                other.as_str().is_some_and(|text| text.eq_ignore_ascii_case("true")) || other.as_i64() == Some(1)
            }
        }
    }

    /// One value where a list belongs is read as a list of it.
    fn list<'j, 'a>(&mut self, object: &'j Json<'a>, name: &str) -> &'j [Json<'a>] {
        match self.field(object, name) {
            None => &[],
            Some(Json::Array(items)) => items,
            Some(one) => {
                self.wrong_type(name, "an array");
                std::slice::from_ref(one)
            }
        }
    }

    fn strings(&mut self, object: &Json<'_>, name: &str) -> Vec<String> {
        let items = self.list(object, name);
        if items.iter().any(|item| item.as_str().is_none()) {
            self.wrong_type(name, "an array of strings");
        }
        items.iter().map(as_text).filter(|text| !text.is_empty()).collect()
    }

    fn metadata(&mut self, object: &Json<'_>) -> Option<RawJson> {
        self.field(object, "metadata").map(Json::to_raw).filter(|raw| raw.get() != "{}")
    }
}
