//! Recordings as files: copying one, exporting it, and making one from other tools' files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use lens_protocol::problem::{Problem, ProblemKind};
use lens_recording::interchange::{self, HarWriter};
use lens_recording::{Error, Masker, Recording, Source};

use crate::folders::storage_problem;
use crate::session::{Session, unreadable};
use crate::types::ImportReport;

const MAX_IMPORT_BYTES: u64 = 1 << 30;

/// Has `write` fill a new file beside `path`, which takes its place only once it is whole.
fn write_whole(path: &Path, overwrite: bool, write: impl FnOnce(&Path) -> Result<(), Error>) -> Result<(), Problem> {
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

    /// One file that holds all of it, even while it is being recorded.
    pub fn save_copy(&self, path: &Path) -> Result<(), Problem> {
        self.check_is_elsewhere(path)?;
        write_whole(path, true, |draft| self.store.file.lock().copy_into(draft))
    }

    pub fn export_har(&self, path: &Path) -> Result<(), Problem> {
        self.check_is_elsewhere(path)?;
        let mut har = HarWriter::default();
        self.store
            .file
            .lock()
            .read(1, u32::MAX, |frame| har.push(frame))
            .map_err(|error| self.store.problem("read the recording", error))?;
        write_whole(path, true, |draft| Ok(std::fs::write(draft, har.finish())?))
    }
}

/// Whether it is meant to be a recording, which is then refused as one if it is not.
pub fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == lens_recording::EXTENSION)
        || !matches!(Recording::open(path), Err(Error::Foreign))
}

fn read_foreign(path: &Path, key: &[u8], report: &mut ImportReport) -> Result<Source, Problem> {
    let refused = |why: String| {
        Problem::new(ProblemKind::BadResponse, "Could not import the file")
            .cause(format!("{}: {why}", path.display()))
            .remedy("Give a recording, a HAR file, saved server-sent events or JSON Lines of events. The file was left as it was.")
    };
    let unreadable = |error| storage_problem("read the file", path, error);
    let about = std::fs::metadata(path).map_err(unreadable)?;
    if about.len() > MAX_IMPORT_BYTES {
        return Err(refused(format!("It is over the limit of {} GiB.", MAX_IMPORT_BYTES >> 30)));
    }
    let saved = about.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    let (bytes, name) =
        (std::fs::read(path).map_err(unreadable)?, path.file_name().unwrap_or_default().to_string_lossy());
    let imported = interchange::import(&bytes, &name, saved.as_micros() as i64, Masker::new(key)).map_err(refused)?;
    report.exchanges += imported.exchanges;
    report.skipped += imported.skipped;
    report.without_body += imported.without_body;
    Ok(Source { uid: uuid::Uuid::new_v4().to_string(), kind: "import".into(), frames: imported.frames })
}

/// Merges the files into a new recording, which must not exist yet.
pub fn import(paths: &[PathBuf], into: &Path, fingerprint_key: &[u8]) -> Result<ImportReport, Problem> {
    if into.exists() {
        return Err(Problem::new(ProblemKind::Input, "The recording exists already")
            .cause(format!("{} would be replaced.", into.display()))
            .remedy("Give a new name; to add to it, list it among the files."));
    }
    let (mut report, mut sources) = (ImportReport::default(), Vec::<Source>::new());
    for path in paths {
        if !is_recording(path) {
            sources.push(read_foreign(path, fingerprint_key, &mut report)?);
            continue;
        }
        for source in Recording::open(path).and_then(|file| file.sources()).map_err(|error| unreadable(path, error))? {
            // A copy that was saved earlier holds the start of the same source.
            let requests = |source: &Source| {
                source
                    .frames
                    .iter()
                    .filter(|frame| matches!(frame.kind, lens_protocol::frame::FrameKind::Request(_)))
                    .count() as u32
            };
            let known = sources.iter().position(|known| known.uid == source.uid).map(|index| sources.remove(index));
            report.exchanges -= known.as_ref().map_or(0, requests);
            let longer = known.filter(|known| known.frames.len() > source.frames.len()).unwrap_or(source);
            report.exchanges += requests(&longer);
            sources.push(longer);
        }
    }
    write_whole(into, false, |draft| Recording::open_or_create(draft)?.merge(sources))?;
    let session = Session::open(into, fingerprint_key, Arc::default())?;
    session.store.cache_digest().map_err(|error| session.store.problem("write the recording", error))?;
    Ok(report)
}
