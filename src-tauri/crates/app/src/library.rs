//! What the window keeps between launches: the saved agents, and the folder of recordings.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{Digest, Millis};
use lens_recording::{EXTENSION, Recording};

use serde::{Deserialize, Serialize};

use crate::disk::replace_file;
use crate::folders::Folders;
use crate::problems::storage_problem;
use crate::search::fold_of;
use crate::types::{AgentOptions, ReceiverSettings, RecordingEntry, RecordingId};

const KEPT_IN_TRASH: Duration = Duration::from_secs(30 * 24 * 60 * 60);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub agents: Vec<SavedAgent>,
    pub last_recording: Option<RecordingId>,
    pub receiver: ReceiverSettings,
    /// The addresses whose credentials are in the keychain.
    pub in_keychain: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SavedAgent {
    pub address: String,
    pub name: String,
    pub version: Option<String>,
    pub demo: bool,
    pub options: AgentOptions,
    pub endpoint: String,
}

impl SavedAgent {
    /// `localhost` and `127.0.0.1` lead to one agent, as does any path under which its card is found.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_twin = (&self.name, &self.endpoint, &self.options) == (&other.name, &other.endpoint, &other.options);
        self.address == other.address || self.demo && other.demo || is_twin
    }
}

pub struct Library {
    pub folders: Folders,
}

impl Library {
    pub fn new(folders: Folders) -> Self {
        Self { folders }
    }

    fn settings_path(&self) -> PathBuf {
        self.folders.settings.join("settings.json")
    }

    /// Read afresh each time, so that two windows do not undo each other's changes.
    pub fn settings(&self) -> Result<Settings, Problem> {
        let path = self.settings_path();
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Settings::default()),
            Err(error) => Err(storage_problem("read the settings", &path, error)),
            Ok(text) => serde_json::from_slice(lens_protocol::json::without_bom(&text)).map_err(|error| {
                storage_problem("read the settings", &path, error)
                    .remedy("Correct the file or delete it. Until then, agents are not saved.")
            }),
        }
    }

    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<(), Problem> {
        let path = self.folders.settings.join("settings.lock");
        // Held while the settings are read, changed and written back, against other threads and other windows alike.
        let lock = fs::create_dir_all(&self.folders.settings).and_then(|()| fs::File::create(&path));
        let _locked = lock
            .and_then(|file| file.lock().map(|()| file))
            .map_err(|error| storage_problem("save the settings", &path, error))?;
        let before = self.settings()?;
        let mut settings = before.clone();
        change(&mut settings);
        if settings == before {
            return Ok(());
        }
        let (path, text) =
            (self.settings_path(), serde_json::to_vec_pretty(&settings).expect("settings are plain data"));
        replace_file(&path, &text).map_err(|error| storage_problem("save the settings", &path, error))
    }

    /// Keeps a pasted card as a file, which is then the agent's address. The same card gets the same file.
    pub fn keep_card(&self, json: &str) -> Result<PathBuf, Problem> {
        crate::discovery::check_card(json.as_bytes())?;
        let mut hasher = DefaultHasher::new();
        json.hash(&mut hasher);
        let path = self.folders.settings.join(format!("cards/{:016x}.json", hasher.finish()));
        replace_file(&path, json.as_bytes())
            .map_err(|error| storage_problem("keep the card", &path, error))
            .map(|()| path)
    }

    /// A recording in the library is named by its file; one from elsewhere, by its whole path.
    pub fn path_of(&self, id: &RecordingId) -> PathBuf {
        self.folders.recordings.join(&id.0)
    }

    pub fn id_of(&self, path: &Path) -> Result<RecordingId, Problem> {
        let path = std::path::absolute(path).map_err(|error| storage_problem("open the recording", path, error))?;
        let name = path.strip_prefix(&self.folders.recordings).unwrap_or(&path).to_str();
        name.map(|name| RecordingId(name.into())).ok_or_else(|| {
            Problem::new(ProblemKind::Input, "Could not open the recording")
                .cause("Its path is not Unicode.")
                .remedy("Rename it.")
        })
    }

    /// Names sort by when they were made.
    pub fn new_id(&self) -> Result<RecordingId, Problem> {
        let folder = &self.folders.recordings;
        fs::create_dir_all(folder).map_err(|error| storage_problem("start a recording", folder, error))?;
        let time = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '.'], "-");
        Ok(RecordingId(format!("{time}-{:04x}.{EXTENSION}", uuid::Uuid::new_v4().as_u128() as u16)))
    }

    /// Newest first.
    pub fn recording_ids(&self) -> Result<Vec<RecordingId>, Problem> {
        let folder = &self.folders.recordings;
        let mut names: Vec<String> = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(storage_problem("list the recordings", folder, error)),
            Ok(entries) => entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect(),
        };
        names.retain(|name| Path::new(name).extension().is_some_and(|extension| extension == EXTENSION));
        names.sort_unstable_by(|a, b| b.cmp(a));
        Ok(names.into_iter().map(RecordingId).collect())
    }

    /// A file that cannot be read is listed by its name; opening it says what is wrong.
    pub fn entry(&self, id: &RecordingId) -> RecordingEntry {
        let path = self.path_of(id);
        let read = Recording::open(&path).and_then(|file| {
            let digest = file.digest()?.map_or_else(|| fold_of(&file).map(|fold| fold.at(u32::MAX).digest()), Ok)?;
            Ok((file.title()?, digest, file.last_frame()?))
        });
        let (title, digest, last) =
            read.unwrap_or_else(|error| (None, Digest { failure: Some(error.to_string()), ..Digest::default() }, None));
        RecordingEntry {
            id: id.clone(),
            title: title
                .or(digest.title.clone())
                .unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned()),
            modified: Millis::from_micros(last.map_or_else(lens_client::now, |(_, time)| time)),
            live: false,
            elsewhere: id.is_elsewhere(),
            digest,
            hit: None,
        }
    }

    fn trash(&self) -> PathBuf {
        self.folders.recordings.join("trash")
    }

    /// Moves the recording with its write-ahead log, which holds its latest frames if something still has it open.
    fn move_recording(id: &RecordingId, from: &Path, to: &Path) -> io::Result<()> {
        fs::create_dir_all(to)?;
        let side_files = ["-wal", "-shm"]
            .map(|suffix| format!("{}{suffix}", id.0))
            .into_iter()
            .filter(|name| from.join(name).exists());
        [id.0.clone()].into_iter().chain(side_files).try_for_each(|name| fs::rename(from.join(&name), to.join(&name)))
    }

    pub fn move_to_trash(&self, id: &RecordingId) -> Result<(), Problem> {
        let path = self.path_of(id);
        if Recording::open(&path).is_ok_and(|file| file.has_running_source()) {
            return Err(Problem::new(ProblemKind::Storage, "The recording is in use")
                .cause("Another program is writing to it.")
                .remedy("Delete it once that has finished."));
        }
        // Each day's deletions have a folder, by whose name they are later thrown out.
        Self::move_recording(id, &self.folders.recordings, &self.trash().join(day(SystemTime::now())))
            .map_err(|error| storage_problem("delete the recording", &path, error))
    }

    fn trash_days(&self) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(self.trash()).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    pub fn take_from_trash(&self, id: &RecordingId) -> Result<(), Problem> {
        let path = self.path_of(id);
        let folder = self.trash_days().filter(|folder| folder.join(&id.0).exists()).max();
        let restored = match folder {
            _ if path.exists() => Err(io::ErrorKind::AlreadyExists.into()),
            Some(folder) => Self::move_recording(id, &folder, &self.folders.recordings),
            None => Err(io::ErrorKind::NotFound.into()),
        };
        restored.map_err(|error| storage_problem("restore the recording", &path, error))
    }

    pub fn empty_old_trash(&self) {
        let oldest_kept = self.trash().join(day(SystemTime::now() - KEPT_IN_TRASH));
        // What cannot be removed now is tried again at the next launch.
        self.trash_days().filter(|folder| *folder < oldest_kept).for_each(|folder| drop(fs::remove_dir_all(folder)));
    }
}

fn day(time: SystemTime) -> String {
    humantime::format_rfc3339(time).to_string()[.."2027-01-02".len()].into()
}
