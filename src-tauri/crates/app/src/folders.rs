//! Where the app keeps things.

use std::path::{Path, PathBuf};
use std::{env, fs};

use lens_protocol::problem::{Problem, ProblemKind};

use crate::disk::replace_file;

#[derive(Debug, Clone)]
pub struct Folders {
    pub settings: PathBuf,
    pub recordings: PathBuf,
}

impl Folders {
    /// The system's usual folders, or the one that `A2A_LENS_HOME` names.
    pub fn for_this_user() -> Result<Self, Problem> {
        if let Some(home) = env::var_os("A2A_LENS_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self::within(Path::new(&home)));
        }
        let folders = directories::ProjectDirs::from("org", "A2A Lens", "a2a-lens").ok_or_else(|| {
            Problem::new(ProblemKind::Storage, "There is nowhere to keep recordings")
                .cause("This user has no home folder.")
                .remedy("Set A2A_LENS_HOME to a folder.")
        })?;
        Ok(Self { settings: folders.config_dir().into(), recordings: folders.data_dir().join("recordings") })
    }

    pub fn within(home: &Path) -> Self {
        Self { settings: home.into(), recordings: home.join("recordings") }
    }

    pub fn random_key() -> Vec<u8> {
        uuid::Uuid::new_v4().into_bytes().to_vec()
    }

    /// The key to this user's fingerprints of secrets. It stays out of recordings, so whoever gets one cannot test
    /// guesses against it. If it cannot be kept, fingerprints can be compared only within one run.
    pub fn fingerprint_key(&self) -> Vec<u8> {
        let path = self.settings.join("fingerprint.key");
        fs::read(&path).unwrap_or_else(|_| {
            let key = Self::random_key();
            let _ = replace_file(&path, &key);
            key
        })
    }
}
