//! Reads what the user has added to a recording: its title, its notes and its captions.

use lens_protocol::problem::Problem;
use lens_protocol::query::StepEdits;
use lens_protocol::view::{Page, Step, Window};

use crate::session::Session;
use crate::types::Note;

impl Session {
    pub fn title(&self) -> String {
        let given = self.store.file.lock().title().unwrap_or_default();
        given.or_else(|| self.view(None, |moment| moment.title())).unwrap_or_else(|| "Recording".into())
    }

    pub fn notes(&self) -> Result<Vec<Note>, Problem> {
        let notes = self.store.file.lock().notes().map_err(|error| self.store.problem("read the notes", error))?;
        Ok(self.view(None, |moment| {
            notes.into_iter().map(|(position, text)| Note { position, text, at: moment.axis_of(position) }).collect()
        }))
    }

    pub(crate) fn step_edits(&self) -> Result<StepEdits, Problem> {
        self.store.file.lock().step_edits().map_err(|error| self.store.problem("read the captions", error))
    }

    pub fn presentation(&self, with_hidden: bool, window: Window) -> Result<Page<Step>, Problem> {
        let edits = self.step_edits()?;
        Ok(self.view(None, |moment| moment.presentation(&edits, with_hidden, window)))
    }
}
