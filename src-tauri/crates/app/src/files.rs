//! Writing a recording out: as a copy, or in another tool's format.

use std::path::Path;

use lens_protocol::problem::{Problem, ProblemKind};

use lens_recording::interchange::HarWriter;

use crate::disk::write_whole;
use crate::long_work::Permit;
use crate::problems::{file_problem, storage_problem};
use crate::session::Session;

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
        write_whole(path, true, |draft| permit.with(&mut self.store.file.lock(), |file| file.copy_into(draft)))
            .map_err(|error| file_problem("write the file", path, error))
    }

    pub fn export(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.check_is_elsewhere(path)?;
        write_whole(path, true, |draft| std::fs::write(draft, bytes))
            .map_err(|error| storage_problem("write the file", path, error))
    }

    pub fn har(&self, permit: &Permit) -> Result<Vec<u8>, Problem> {
        let mut har = HarWriter::default();
        permit
            .with(&mut self.store.file.lock(), |file| file.read(1, u32::MAX, |frame| har.push(frame)))
            .map_err(|error| self.store.problem("read the recording", error))?;
        Ok(har.finish())
    }
}
