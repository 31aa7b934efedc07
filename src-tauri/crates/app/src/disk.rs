//! Reading a file whole, and writing one whole or not at all.

use std::io::{self, Read};
use std::path::Path;

use lens_protocol::problem::{Problem, ProblemKind};

/// As base64 in a request, a file of this size still fits in a frame.
pub const MAX_FILE_BYTES: u64 = 200_000_000;

pub fn too_large(name: impl std::fmt::Display) -> Problem {
    Problem::new(ProblemKind::Input, "The file is too large")
        .cause(format!("{name} is over the limit of {} MB.", MAX_FILE_BYTES / 1_000_000))
        .remedy("Send a URL to it instead.")
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    let unreadable = |error| {
        Problem::new(ProblemKind::Input, "Could not read the file")
            .cause(format!("{}: {error}", path.display()))
            .remedy("Check the path and its permissions.")
    };
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    // A pipe has no length to check beforehand.
    let known = file.metadata().map_err(unreadable)?.len();
    if known > MAX_FILE_BYTES
        || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_FILE_BYTES
    {
        return Err(too_large(path.display()));
    }
    Ok(bytes)
}

/// Has `write` fill a new file beside `path`, which only this user can read, and which takes its place once it is whole.
pub fn write_whole<E: From<io::Error>>(
    path: &Path,
    overwrite: bool,
    write: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let draft = tempfile::NamedTempFile::new_in(std::path::absolute(path)?.parent().unwrap_or(Path::new(".")))?
        .into_temp_path();
    write(&draft)?;
    Ok(if overwrite { draft.persist(path) } else { draft.persist_noclobber(path) }.map_err(io::Error::from)?)
}

/// Also makes its folder.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
    write_whole(path, true, |draft| std::fs::write(draft, bytes))
}
