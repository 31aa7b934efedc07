//! Work that the user may cancel. It asks as it goes, and always before it leaves a file behind.

use lens_protocol::problem::Problem;
use lens_recording::{Error, Recording};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::problems::cancelled;

#[derive(Default)]
pub struct LongWork(Mutex<CancellationToken>);

/// The default one is never cancelled.
#[derive(Default)]
pub struct Permit(CancellationToken);

impl LongWork {
    pub fn begin(&self) -> Permit {
        Permit(self.0.lock().clone())
    }

    /// Cancels all that has begun, and nothing that begins later.
    pub fn cancel(&self) {
        std::mem::take(&mut *self.0.lock()).cancel();
    }
}

impl Permit {
    pub fn check(&self) -> Result<(), Problem> {
        if self.0.is_cancelled() { Err(cancelled()) } else { Ok(()) }
    }

    /// Works on the file until that is done or cancelled.
    pub(crate) fn with<T>(
        &self,
        file: &mut Recording,
        work: impl FnOnce(&mut Recording) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let token = self.0.clone();
        let done = file.cancellable(move || token.is_cancelled(), work)?;
        if self.0.is_cancelled() { Err(Error::Cancelled) } else { Ok(done) }
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use lens_protocol::view::Window;

    use super::*;
    use crate::page::PageOptions;

    use crate::types::RecordingId;
    use crate::{Folders, Lens, Session};

    fn saved_stream(folder: &Path) -> PathBuf {
        let event = r#"{"task":{"id":"t","contextId":"c","status":{"state":"TASK_STATE_COMPLETED"}}}"#;
        let path = folder.join("events.jsonl");
        std::fs::write(&path, event.repeat(500)).unwrap();
        path
    }

    fn opened(home: &Path) -> (Lens, RecordingId) {
        let lens = Lens::new(Folders::within(home));
        let id = lens.open_file(&saved_stream(home)).unwrap().recording;
        (lens, id)
    }

    fn withdrawn() -> Permit {
        let work = LongWork::default();
        let permit = work.begin();
        work.cancel();
        permit
    }

    fn assert_leaves_nothing(work: impl FnOnce(&Path) -> Result<(), Problem>) {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(work(&folder.path().join("out")), Err(cancelled()));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_cancelled_export_leaves_no_file_and_the_next_one_is_written() {
        let home = tempfile::tempdir().unwrap();
        let (lens, id) = opened(home.path());
        assert_leaves_nothing(|out| {
            lens.export(&id, out, |session, permit| session.har(permit).inspect(|_| lens.long_work().cancel()))
        });

        let out = home.path().join("out.har");
        lens.export(&id, &out, Session::har).unwrap();
        assert!(out.exists());
        assert_eq!(lens.recordings("events", Window::ALL).unwrap().total, 1);
    }

    #[test]
    fn a_cancelled_export_is_not_made_to_its_end() {
        let home = tempfile::tempdir().unwrap();
        let (lens, id) = opened(home.path());
        let session = lens.session(&id).unwrap();
        assert_eq!(session.har(&withdrawn()).err(), Some(cancelled()));
        assert_eq!(session.web_page("", PageOptions::default(), &withdrawn()).err(), Some(cancelled()));
    }

    #[test]
    fn a_cancelled_copy_leaves_no_file() {
        let home = tempfile::tempdir().unwrap();
        let (lens, id) = opened(home.path());
        assert_leaves_nothing(|out| lens.session(&id)?.save_copy(out, &withdrawn()));
    }

    #[test]
    fn a_cancelled_import_leaves_no_file() {
        let home = tempfile::tempdir().unwrap();
        let files = [saved_stream(home.path())];
        assert_leaves_nothing(|out| crate::import(&files, out, b"key", true, &withdrawn()).map(drop));
    }
}
