//! What a recording keeps beside its frames: the user's title, notes and captions, and what is cached for the library.

use lens_protocol::query::{SearchText, StepEdits};
use lens_protocol::view::Digest;
use rusqlite::OptionalExtension;

use crate::{Error, Recording};

impl Recording {
    fn meta(&self, key: &str) -> Result<Option<String>, Error> {
        Ok(self.connection.query_row("SELECT value FROM meta WHERE key = ?", [key], |row| row.get(0)).optional()?)
    }

    fn set_meta(&self, key: &str, value: Option<&str>) -> Result<(), Error> {
        match value {
            Some(value) => self.connection.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", [key, value])?,
            None => self.connection.execute("DELETE FROM meta WHERE key = ?", [key])?,
        };
        Ok(())
    }

    pub fn title(&self) -> Result<Option<String>, Error> {
        self.meta("title")
    }

    pub fn set_title(&self, title: Option<&str>) -> Result<(), Error> {
        self.set_meta("title", title)
    }

    /// None also if it is in another release's form, since it can be worked out again.
    pub fn digest(&self) -> Result<Option<Digest>, Error> {
        Ok(self.meta("digest")?.and_then(|json| serde_json::from_str(&json).ok()))
    }

    pub fn set_digest(&self, digest: &Digest) -> Result<(), Error> {
        self.set_meta("digest", Some(&serde_json::to_string(digest)?))
    }

    /// None also if it is in another release's form. Frames may have been added since it was made.
    pub fn search_text(&self) -> Result<Option<SearchText>, Error> {
        Ok(self.meta("text")?.and_then(|json| serde_json::from_str(&json).ok()))
    }

    pub fn set_search_text(&self, text: SearchText) -> Result<(), Error> {
        let json = serde_json::to_string(&text)?;
        // SQLite is about to make two more copies.
        drop(text);
        self.set_meta("text", Some(&json))
    }

    pub fn step_edits(&self) -> Result<StepEdits, Error> {
        Ok(self.meta("presentation")?.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default())
    }

    pub fn set_step_edits(&self, edits: &StepEdits) -> Result<(), Error> {
        self.set_meta("presentation", Some(&serde_json::to_string(edits)?))
    }

    /// By position. A note with no text is a bookmark.
    pub fn notes(&self) -> Result<Vec<(u32, String)>, Error> {
        let mut select = self.connection.prepare_cached("SELECT position, text FROM notes ORDER BY position")?;
        Ok(select.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
    }

    pub fn set_note(&self, position: u32, text: Option<&str>) -> Result<(), Error> {
        match text {
            Some(text) => self.connection.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (position, text))?,
            None => self.connection.execute("DELETE FROM notes WHERE position = ?", [position])?,
        };
        Ok(())
    }
}
