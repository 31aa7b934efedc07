//! The failures that several actions have in common, in the user's words.

use std::net::SocketAddr;
use std::path::Path;

use lens_protocol::problem::{Problem, ProblemKind};
use lens_recording::Error;

use crate::calls::MAX_REDIRECTS;

pub fn stopped() -> Problem {
    Problem::new(ProblemKind::Stopped, "Stopped").cause("You stopped it before it had finished.")
}

pub fn cancelled() -> Problem {
    Problem::new(ProblemKind::Input, "Cancelled")
}

/// `last` is what the last of them was reported as.
pub fn too_many_redirects(last: Problem) -> Problem {
    let cause = format!("{} At most {MAX_REDIRECTS} redirects are followed.", last.cause);
    Problem { fixes: Vec::new(), ..last }.cause(cause).remedy("Look for a loop in the server's redirects.")
}

pub fn cannot_listen(address: SocketAddr, error: std::io::Error) -> Problem {
    Problem::new(ProblemKind::Storage, format!("Could not listen on {address}"))
        .cause(error)
        .remedy("Choose another port.")
}

pub fn storage_problem(action: &str, path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::new(ProblemKind::Storage, format!("Could not {action}"))
        .cause(format!("{}: {}.", path.display(), error.to_string().trim_end_matches('.')))
        .remedy("Check the path and its permissions, and that the disk has room.")
}

pub fn file_problem(action: &str, path: &Path, error: Error) -> Problem {
    if matches!(error, Error::Cancelled) { cancelled() } else { storage_problem(action, path, error) }
}

pub fn unreadable(path: &Path, error: Error) -> Problem {
    let remedy = match error {
        Error::Foreign => "Choose a .a2alens file. This one was left as it was.",
        Error::TooNew(_) => "Upgrade A2A Lens. The file was left as it was.",
        Error::Damaged(_) => "Use another copy of it. The file was left as it was.",
        _ => return file_problem("open the recording", path, error),
    };
    storage_problem("open the recording", path, error).remedy(remedy)
}
