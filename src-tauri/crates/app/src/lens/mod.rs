//! The app behind the window: the open recordings, and what the window can do with them.

mod agents;
mod changes;
mod messages;
mod services;
mod tasks;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use lens_protocol::problem::Problem;
use lens_protocol::view::{Page, Window};
use lens_server::demo::DemoServer;
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::attachments::Attachments;
use crate::folders::Folders;
use crate::library::Library;
use crate::push::Receiver;
use crate::registry::Registry;
use crate::session::Session;
use crate::types::{RecordingEntry, RecordingId, Startup};

pub struct Lens {
    library: Library,
    sessions: Mutex<HashMap<RecordingId, Arc<Session>>>,
    /// By address.
    known_agents: Mutex<HashMap<String, agents::KnownAgent>>,
    attachments: Attachments,
    demo: tokio::sync::OnceCell<DemoServer>,
    receiver: Mutex<Option<Arc<Receiver>>>,
    registry: Mutex<Option<Arc<Registry>>>,
    fingerprint_key: OnceLock<Vec<u8>>,
    changed: Arc<Notify>,
    /// Counts the changes to the list of agents.
    agents_version: std::sync::atomic::AtomicU32,
}

impl Lens {
    pub fn new(folders: Folders) -> Self {
        Self {
            library: Library::new(folders),
            sessions: Default::default(),
            known_agents: Default::default(),
            attachments: Default::default(),
            demo: Default::default(),
            receiver: Default::default(),
            registry: Default::default(),
            fingerprint_key: Default::default(),
            changed: Default::default(),
            agents_version: Default::default(),
        }
    }

    /// `argument` is a recording's path or an agent's address. Without one, the last recording is shown again.
    pub fn startup(&self, argument: Option<&str>) -> Startup {
        let recording = match argument {
            Some(path)
                if path.ends_with(lens_recording::EXTENSION)
                    || Path::new(path).is_file() && !path.ends_with(".json") =>
            {
                self.library.id_of(Path::new(path)).map(Some)
            }
            Some(address) => return Startup { connect_to: Some(address.into()), ..Startup::default() },
            None => self
                .library
                .settings()
                .map(|settings| settings.last_recording.filter(|id| self.library.path_of(id).exists())),
        };
        match recording.and_then(|id| id.map(|id| self.open_recording(&id).map(|()| id)).transpose()) {
            Ok(recording) => Startup { recording, ..Startup::default() },
            Err(problem) => Startup { problem: Some(problem), ..Startup::default() },
        }
    }

    pub fn attachments(&self) -> &Attachments {
        &self.attachments
    }

    fn fingerprint_key(&self) -> &[u8] {
        self.fingerprint_key.get_or_init(|| self.library.folders.fingerprint_key())
    }

    pub fn session(&self, id: &RecordingId) -> Result<Arc<Session>, Problem> {
        let mut sessions = self.sessions.lock();
        if let Some(session) = sessions.get(id) {
            return Ok(session.clone());
        }
        let session = Session::open(&self.library.path_of(id), self.fingerprint_key(), self.changed.clone())?;
        sessions.insert(id.clone(), session.clone());
        Ok(session)
    }

    fn new_recording(&self) -> Result<RecordingId, Problem> {
        let id = self.library.new_id()?;
        let session = Session::record(
            Some(&self.library.path_of(&id)),
            self.fingerprint_key(),
            self.changed.clone(),
            Box::new(()),
        )?;
        self.sessions.lock().insert(id.clone(), session);
        self.open_recording(&id).map(|()| id)
    }

    /// Makes it the recording that the next launch shows, and frees those that nothing is using.
    pub fn open_recording(&self, id: &RecordingId) -> Result<(), Problem> {
        self.session(id)?;
        self.sessions.lock().retain(|other, session| other == id || Arc::strong_count(session) > 1);
        self.changed.notify_one();
        // Settings that cannot be saved are reported at launch, and are no reason not to show a recording.
        let _ = self.library.change_settings(|settings| settings.last_recording = Some(id.clone()));
        Ok(())
    }

    pub fn recordings(&self, window: Window) -> Result<Page<RecordingEntry>, Problem> {
        let sessions = self.sessions.lock().clone();
        let elsewhere = sessions.keys().filter(|id| Path::new(&id.0).is_absolute()).cloned().collect();
        let mut page = self.library.recordings(elsewhere, window)?;
        page.items
            .iter_mut()
            .for_each(|entry| entry.live = sessions.get(&entry.id).is_some_and(|session| session.is_live()));
        Ok(page)
    }

    /// Ends all work and leaves every recording whole.
    pub async fn close(&self) {
        let sessions = std::mem::take(&mut *self.sessions.lock());
        for session in sessions.values() {
            session.close().await;
        }
    }
}
