//! Tells whether a source is still running, which its frames cannot: an exchange that is open looks the same as one
//! whose process was killed. A source holds a lock on a file beside the recording for as long as it writes.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Presence {
    path: PathBuf,
    _locked: File,
}

fn marker(recording: &Path, source: u32) -> PathBuf {
    let mut path = recording.as_os_str().to_owned();
    path.push(format!("-source-{source}"));
    path.into()
}

impl Presence {
    pub fn announce(recording: &Path, source: u32) -> io::Result<Self> {
        let path = marker(recording, source);
        let file = File::create(&path)?;
        file.lock()?;
        Ok(Self { path, _locked: file })
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        // A marker that stays behind is unlocked, and so says the same as none.
        let _ = fs::remove_file(&self.path);
    }
}

pub fn is_running(recording: &Path, source: u32) -> bool {
    File::open(marker(recording, source))
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
