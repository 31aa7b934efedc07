//! Reads what was said, leniently: the dialect is chosen per object, and what is wrong becomes a [`Note`].

mod card;
mod card_rules;
mod envelope;
mod errors;
mod part;
mod reply;
mod request;
mod security;
mod update;

pub use card::read_card;
pub(crate) use errors::error_code_in;
pub use errors::{AgentError, error_name, error_named};
pub use reply::{Reply, read_reply, result_json};
pub use request::{Asked, Recognised, recognise};

use crate::dialect::Shape;
use crate::json::Json;
use crate::model::RawJson;
use crate::rules::{self, Note, Rule, Spot};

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
    /// The addresses of the payload's bytes. Member names borrow from them, which is how a note finds its spot.
    document: std::ops::Range<usize>,
    /// What was looked at last, which is what a note is about.
    spot: Spot,
    /// Whether a status update had `final: true`.
    pub marked_final: bool,
}

impl Reader {
    pub fn expecting(expected: Option<Shape>) -> Self {
        Self { expected, ..Self::default() }
    }

    /// A card inside a response keeps the response as its document.
    fn open(&mut self, document: &[u8]) {
        let (start, end) = (document.as_ptr().addr(), document.as_ptr().addr() + document.len());
        if !self.document.contains(&start) {
            self.document = start..end;
        }
    }

    fn offset_of(&self, name: &str) -> Option<u32> {
        self.document.contains(&name.as_ptr().addr()).then(|| (name.as_ptr().addr() - self.document.start) as u32)
    }

    /// At the member, or at the object if it has none of that name.
    fn point_at(&mut self, object: &Json<'_>, name: &str) -> &mut Self {
        let owner = || self.offset_of(&object.members().first()?.0).map(Spot::Owner);
        let member = object.member(name).and_then(|(spelling, _)| self.offset_of(spelling)).map(Spot::Member);
        self.spot = member.or_else(owner).unwrap_or(self.spot);
        self
    }

    fn note(&mut self, rule: &'static Rule, message: impl Into<String>) {
        let note = Note { spot: self.spot, ..rule.broken(message) };
        // A snapshot can repeat one fault in thousands of parts, each with a value of its own.
        if self.notes.len() < 64 && !self.notes.iter().any(|known| known.message == note.message) {
            self.notes.push(note);
        }
    }

    /// Notes a spelling that belongs only to other shapes than the expected one.
    fn spelled_as(&mut self, (object, name): (&Json<'_>, &str), shapes: &[Shape], what: &str) {
        if let Some(expected) = self.expected.filter(|expected| !shapes.contains(expected)) {
            let theirs = shapes[0].label();
            self.point_at(object, name)
                .note(&rules::MIXED_DIALECT, format!("{what} is as in {theirs}; the call was {}.", expected.label()));
        }
    }

    fn missing(&mut self, object: &Json<'_>, what: &str, name: &str) {
        self.point_at(object, name).note(&rules::MISSING_FIELD, format!("The {what} has no \"{name}\"."));
    }

    /// From 1.0 on, a list that is required must also have something in it.
    fn require(&mut self, object: &Json<'_>, what: &str, names: &[&str]) {
        for name in names {
            match object.member(name) {
                None | Some((_, Json::Null)) => self.missing(object, what, name),
                Some((_, Json::Array(items))) if items.is_empty() => {
                    self.point_at(object, name).note(&rules::EMPTY_LIST, format!("The {what}'s \"{name}\" is empty."))
                }
                Some(_) => {}
            }
        }
    }

    fn wrong_type(&mut self, name: &str, wanted: &str) {
        self.note(&rules::WRONG_TYPE, format!("\"{name}\" should be {wanted}."));
    }

    fn field<'j, 'a>(&mut self, object: &'j Json<'a>, name: &str) -> Option<&'j Json<'a>> {
        let (spelling, value) = object.member(name)?;
        self.spot = self.offset_of(spelling).map_or(self.spot, Spot::Member);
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
        self.point_at(object, spelling)
            .note(&rules::UNRELEASED_SPELLING, format!("\"{spelling}\" was read as \"{name}\"."));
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
