//! The library of recordings: listing, searching, naming, deleting, and bringing files in.

use std::path::Path;

use lens_protocol::problem::Problem;
use lens_protocol::view::{Page, StepEdit, Window};

use super::Lens;
use crate::import;
use crate::long_work::Permit;
use crate::search::Query;
use crate::session::Session;
use crate::types::{Opened, RecordingEntry, RecordingId};

impl Lens {
    /// Newest first. With a query, only those that have the phrase in their title, agents, text or notes.
    pub fn recordings(&self, query: &str, window: Window) -> Result<Page<RecordingEntry>, Problem> {
        let ids: Vec<_> =
            self.opened_elsewhere.lock().clone().into_iter().chain(self.library.recording_ids()?).collect();
        let entry = |id: &RecordingId| {
            let live = self.sessions.lock().get(id).is_some_and(|session| session.is_live());
            RecordingEntry { live, ..self.library.entry(id) }
        };
        let Some(query) = Query::new(query) else { return Ok(Page::of(&ids, window, entry)) };
        let matching = |id: &RecordingId| {
            let (entry, open) = (entry(id), self.sessions.lock().get(id).map(|session| session.store.clone()));
            // A file that cannot be read has no text; opening it says what is wrong.
            let in_text = self
                .search_index
                .find(&self.library.path_of(id), open.as_ref().map(|store| &store.fold), &query)
                .ok()
                .flatten();
            let hit = in_text.or_else(|| {
                [&entry.title].into_iter().chain(&entry.digest.agents).find_map(|name| query.find(name, |_| None))
            })?;
            Some(RecordingEntry { hit: Some(hit), ..entry })
        };
        let permit = self.long_work.begin();
        let found: Vec<_> = ids.iter().take_while(|_| permit.check().is_ok()).filter_map(matching).collect();
        permit.check().map(|()| Page::of(&found, window, Clone::clone))
    }

    /// One file that holds all of it, even while it is being recorded.
    pub fn save_copy(&self, id: &RecordingId, path: &Path) -> Result<(), Problem> {
        self.session(id)?.save_copy(path, &self.long_work.begin())
    }

    /// Writes what `make` makes of the recording.
    pub fn export(
        &self,
        id: &RecordingId,
        path: &Path,
        make: impl FnOnce(&Session, &Permit) -> Result<Vec<u8>, Problem>,
    ) -> Result<(), Problem> {
        let (permit, session) = (self.long_work.begin(), self.session(id)?);
        let bytes = make(&session, &permit)?;
        permit.check()?;
        session.export(path, &bytes)
    }

    /// A name to offer when the recording is saved or exported.
    pub fn file_name(&self, id: &RecordingId, extension: &str) -> String {
        format!("{}.{extension}", lens_protocol::media::safe_stem(&self.library.entry(id).title))
    }

    /// A blank title gives the recording its own again.
    pub fn rename(&self, id: &RecordingId, title: &str) -> Result<(), Problem> {
        let session = self.session(id)?;
        let renamed = session.store.file.lock().set_title(Some(title.trim()).filter(|title| !title.is_empty()));
        self.library_changed();
        renamed.map_err(|error| session.store.problem("rename the recording", error))
    }

    async fn close_recording(&self, id: &RecordingId) {
        self.stop_captures(|capture| capture.recording == *id).await;
        self.search_index.forget(&self.library.path_of(id));
        let session = self.sessions.lock().remove(id);
        if let Some(session) = session {
            session.close().await;
        }
    }

    /// Removes a recording that was made for something that then did not start.
    pub(super) async fn discard(&self, id: &RecordingId) -> Result<(), Problem> {
        self.close_recording(id).await;
        self.remove_file(id)
    }

    fn remove_file(&self, id: &RecordingId) -> Result<(), Problem> {
        let path = self.library.path_of(id);
        std::fs::remove_file(&path)
            .map_err(|error| crate::problems::storage_problem("remove the unused recording", &path, error))
    }

    /// Changes one step of the recording's presentation.
    pub fn edit_step(&self, id: &RecordingId, key: String, edit: StepEdit) -> Result<(), Problem> {
        let session = self.session(id)?;
        let mut edits = session.step_edits()?;
        edits.insert(key, edit);
        edits.retain(|_, edit| *edit != StepEdit::default());
        let saved = session.store.file.lock().set_step_edits(&edits);
        saved.map_err(|error| session.store.problem("save the step", error))
    }

    /// A recording from elsewhere is only taken off the list.
    pub async fn delete(&self, id: &RecordingId) -> Result<(), Problem> {
        self.close_recording(id).await;
        self.opened_elsewhere.lock().retain(|other| other != id);
        let deleted = if id.is_elsewhere() { Ok(()) } else { self.library.move_to_trash(id) };
        self.library_changed();
        deleted
    }

    pub fn restore(&self, id: &RecordingId) -> Result<(), Problem> {
        if id.is_elsewhere() {
            self.opened_elsewhere.lock().insert(0, id.clone())
        } else {
            self.library.take_from_trash(id)?
        }
        self.library_changed();
        Ok(())
    }

    /// A recording is opened where it is; anything else is imported into the library.
    pub fn open_file(&self, path: &Path) -> Result<Opened, Problem> {
        let (recording, imported) = if import::is_recording(path) {
            (self.library.id_of(path)?, None)
        } else {
            let (permit, id) = (self.long_work.begin(), self.library.new_id()?);
            let report =
                import::import(&[path.into()], &self.library.path_of(&id), self.fingerprint_key(), true, &permit)?;
            self.session(&id)?;
            if let Err(cancelled) = permit.check() {
                self.sessions.lock().remove(&id);
                return self.remove_file(&id).and(Err(cancelled));
            }
            (id, Some(report))
        };
        self.open_recording(&recording).map(|()| Opened { recording, imported })
    }

    /// An empty text makes a bookmark, and none removes it.
    pub fn set_note(&self, id: &RecordingId, position: u32, text: Option<&str>) -> Result<(), Problem> {
        let session = self.session(id)?;
        let saved = session.store.file.lock().set_note(position, text);
        self.library_changed();
        saved.map_err(|error| session.store.problem("save the note", error))
    }
}
