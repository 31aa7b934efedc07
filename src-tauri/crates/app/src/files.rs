//! Writing a recording out: as a copy, or in another tool's format.

use std::path::Path;

use lens_protocol::problem::{Problem, ProblemKind};
use lens_recording::Error;
use lens_recording::interchange::HarWriter;

use crate::folders::storage_problem;
use crate::long_work::Permit;
use crate::session::Session;

/// Has `write` fill a new file beside `path`, which takes its place only once it is whole.
pub fn write_whole(
    path: &Path,
    overwrite: bool,
    write: impl FnOnce(&Path) -> Result<(), Error>,
) -> Result<(), Problem> {
    let attempt = || {
        let draft = tempfile::NamedTempFile::new_in(std::path::absolute(path)?.parent().unwrap_or(Path::new(".")))?
            .into_temp_path();
        write(&draft)?;
        Ok(if overwrite { draft.persist(path) } else { draft.persist_noclobber(path) }.map_err(std::io::Error::from)?)
    };
    attempt().map_err(|error: Error| storage_problem("write the file", path, error))
}

impl Session {
    fn check_is_elsewhere(&self, path: &Path) -> Result<(), Problem> {
        let real = |path: &Path| path.canonicalize().ok();
        if real(path).is_some() && real(path) == self.store.path.as_deref().and_then(real) {
            return Err(Problem::new(ProblemKind::Input, "That is the recording itself")
                .cause("Writing there would replace it.")
                .remedy("Choose another name."));
        }
        Ok(())
    }

    pub(crate) fn save_copy(&self, path: &Path, permit: &Permit) -> Result<(), Problem> {
        self.check_is_elsewhere(path)?;
        write_whole(path, true, |draft| {
            self.store.file.lock().copy_into(draft)?;
            Ok(permit.check().map_err(|cancelled| std::io::Error::other(cancelled.title))?)
        })
    }

    pub fn export(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.check_is_elsewhere(path)?;
        write_whole(path, true, |draft| Ok(std::fs::write(draft, bytes)?))
    }

    pub fn har(&self) -> Result<Vec<u8>, Problem> {
        let mut har = HarWriter::default();
        self.store
            .file
            .lock()
            .read(1, u32::MAX, |frame| har.push(frame))
            .map_err(|error| self.store.problem("read the recording", error))?;
        Ok(har.finish())
    }
}
