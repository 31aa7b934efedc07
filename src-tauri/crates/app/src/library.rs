//! What the window keeps between launches: the saved agents, and the folder of recordings.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{Millis, Page, Window};
use lens_recording::{EXTENSION, Recording};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::folders::{Folders, replace_file, storage_problem};
use crate::types::{AgentOptions, ReceiverSettings, RecordingEntry, RecordingId};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub agents: Vec<SavedAgent>,
    pub last_recording: Option<RecordingId>,
    pub receiver: ReceiverSettings,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SavedAgent {
    pub address: String,
    pub name: String,
    pub version: Option<String>,
    pub demo: bool,
    pub options: AgentOptions,
}

pub struct Library {
    pub folders: Folders,
    /// Held while the settings are read, changed and written back.
    changing: Mutex<()>,
}

impl Library {
    pub fn new(folders: Folders) -> Self {
        Self { folders, changing: Mutex::new(()) }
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
        let _changing = self.changing.lock();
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
        let time = humantime::format_rfc3339_millis(std::time::SystemTime::now()).to_string().replace([':', '.'], "-");
        Ok(RecordingId(format!("{time}-{:04x}.{EXTENSION}", uuid::Uuid::new_v4().as_u128() as u16)))
    }

    /// Newest first, after `elsewhere`. Only the files in the window are opened.
    pub fn recordings(&self, elsewhere: Vec<RecordingId>, window: Window) -> Result<Page<RecordingEntry>, Problem> {
        let folder = &self.folders.recordings;
        let mut names: Vec<String> = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(storage_problem("list the recordings", folder, error)),
            Ok(entries) => entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect(),
        };
        names.retain(|name| Path::new(name).extension().is_some_and(|extension| extension == EXTENSION));
        names.sort_unstable_by(|a, b| b.cmp(a));
        let ids: Vec<_> = elsewhere.into_iter().chain(names.into_iter().map(RecordingId)).collect();
        let range = window.within(ids.len() as u32);
        let items = ids[range.start as usize..range.end as usize].iter().map(|id| self.entry(id)).collect();
        Ok(Page { total: ids.len() as u32, first: range.start, items })
    }

    /// A file that cannot be read is listed by its name; opening it says what is wrong.
    fn entry(&self, id: &RecordingId) -> RecordingEntry {
        let path = self.path_of(id);
        let read = Recording::open(&path).and_then(|file| Ok((file.derived_title()?, file.last_time()?)));
        let (title, time) = read.unwrap_or_default();
        RecordingEntry {
            id: id.clone(),
            title: title.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned()),
            modified: Millis::from_micros(time.unwrap_or_else(lens_client::now)),
            live: false,
        }
    }
}
