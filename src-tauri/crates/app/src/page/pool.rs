//! Stores many JSON documents that are nearly alike, keeping each distinct value once.

use std::collections::HashMap;

use serde_json::Value;

/// An entry is a scalar, or an array or an object whose values are the indexes of earlier entries.
#[derive(Default)]
pub struct Pool {
    indexes: HashMap<String, usize>,
    /// The names of the bytes that the documents refer to, in the order of their first mention.
    pub contents: Vec<String>,
}

/// The members of the views that hold a [`lens_protocol::view::Content`].
const CONTENT_MEMBERS: [&str; 4] = ["content", "metadata", "raw", "decoded"];

impl Pool {
    pub fn add(&mut self, value: Value) -> usize {
        let entry = match value {
            Value::Array(items) => items.into_iter().map(|item| self.add(item)).collect(),
            Value::Object(members) => members.into_iter().map(|(name, value)| self.add_member(name, value)).collect(),
            scalar => scalar,
        };
        self.add_entry(&entry)
    }

    /// Takes a container whose values are indexes already.
    pub fn add_entry(&mut self, entry: &Value) -> usize {
        let next = self.indexes.len();
        *self.indexes.entry(entry.to_string()).or_insert(next)
    }

    fn add_member(&mut self, name: String, value: Value) -> (String, usize) {
        self.contents.extend(value.as_str().filter(|_| CONTENT_MEMBERS.contains(&name.as_str())).map(String::from));
        (name, self.add(value))
    }

    pub fn into_json(self) -> String {
        let mut entries: Vec<_> = self.indexes.into_iter().collect();
        entries.sort_unstable_by_key(|(_, index)| *index);
        format!("[{}]", entries.into_iter().map(|(entry, _)| entry).collect::<Vec<_>>().join(","))
    }
}
