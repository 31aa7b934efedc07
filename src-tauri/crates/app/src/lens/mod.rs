//! The app behind the window: the open recordings, and what the window can do with them.

mod agents;
mod captures;
mod changes;
mod debugging;
mod demo;
mod messages;
mod recordings;
mod replay;
mod services;
mod sign_in;
mod tasks;

pub use sign_in::KEPT_SECRET;
use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use lens_protocol::problem::Problem;
use lens_server::Server;
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::attachments::Attachments;
use crate::discovery::check_card;
use crate::disk::read_file;
use crate::folders::Folders;
use crate::library::Library;
use crate::long_work::LongWork;
use crate::push::Receiver;
use crate::recorder::BehindTheWindow;
use crate::registry::Registry;
use crate::search::SearchIndex;
use crate::session::Session;
use crate::types::{Opened, RecordingId, StandIn, Startup};

pub struct Lens {
    library: Library,
    sessions: Arc<Mutex<HashMap<RecordingId, Arc<Session>>>>,
    /// Held while a file is folded, which must not hold up the recordings that are open.
    opening: Mutex<()>,
    captures: Mutex<Vec<captures::Running>>,
    /// By address.
    known_agents: Mutex<HashMap<String, agents::KnownAgent>>,
    sign_in_attempt: Arc<Mutex<Option<sign_in::Attempt>>>,
    attachments: Attachments,
    demo: tokio::sync::OnceCell<Server>,
    stand_ins: Mutex<Vec<(StandIn, Server)>>,
    /// Recordings from outside the library that have been opened, newest first.
    opened_elsewhere: Mutex<Vec<RecordingId>>,
    search_index: SearchIndex,
    long_work: LongWork,
    receiver: Mutex<Option<Arc<Receiver>>>,
    registry: Mutex<Option<Arc<Registry>>>,
    fingerprint_key: OnceLock<Vec<u8>>,
    changed: Arc<Notify>,
    /// Counts the changes to what the window lists.
    library_version: AtomicU32,
}

impl Lens {
    pub fn new(folders: Folders) -> Self {
        Self {
            library: Library::new(folders),
            sessions: Default::default(),
            opening: Default::default(),
            captures: Default::default(),
            known_agents: Default::default(),
            sign_in_attempt: Default::default(),
            attachments: Default::default(),
            demo: Default::default(),
            stand_ins: Default::default(),
            opened_elsewhere: Default::default(),
            search_index: Default::default(),
            long_work: Default::default(),
            receiver: Default::default(),
            registry: Default::default(),
            fingerprint_key: Default::default(),
            changed: Default::default(),
            library_version: Default::default(),
        }
    }

    /// `argument` is a file to open or import, or an agent's address. Without one, the last recording is shown again.
    pub fn startup(&self, argument: Option<&str>) -> Startup {
        self.library.empty_old_trash();
        let is_card = |path: &Path| {
            path.extension().is_some_and(|extension| extension == "json")
                && read_file(path).is_ok_and(|json| check_card(&json).is_ok())
        };
        let is_file = |path: &Path| {
            path.extension().is_some_and(|extension| extension == lens_recording::EXTENSION)
                || path.is_file() && !is_card(path)
        };
        let path = match argument {
            Some(path) if is_file(Path::new(path)) => Ok(Some(path.into())),
            Some(address) => return Startup { connect_to: Some(address.into()), ..Startup::default() },
            None => self.library.settings().map(|settings| {
                settings.last_recording.map(|id| self.library.path_of(&id)).filter(|path| path.exists())
            }),
        };
        match path.and_then(|path| path.map(|path| self.open_file(&path)).transpose()) {
            Ok(Some(Opened { recording, imported })) => {
                Startup { recording: Some(recording), imported, ..Startup::default() }
            }
            Ok(None) => Startup::default(),
            Err(problem) => Startup { problem: Some(problem), ..Startup::default() },
        }
    }

    pub fn attachments(&self) -> &Attachments {
        &self.attachments
    }

    pub fn long_work(&self) -> &LongWork {
        &self.long_work
    }

    fn fingerprint_key(&self) -> &[u8] {
        self.fingerprint_key.get_or_init(|| self.library.folders.fingerprint_key())
    }

    pub fn session(&self, id: &RecordingId) -> Result<Arc<Session>, Problem> {
        let known = || self.sessions.lock().get(id).cloned();
        if let Some(session) = known() {
            return Ok(session);
        }
        let _one_at_a_time = self.opening.lock();
        if let Some(session) = known() {
            return Ok(session);
        }
        let session = Session::open(&self.library.path_of(id), self.fingerprint_key(), self.changed.clone())?;
        Ok(self.sessions.lock().entry(id.clone()).or_insert(session).clone())
    }

    fn new_recording(&self) -> Result<RecordingId, Problem> {
        let id = self.library.new_id()?;
        let session = Session::record(
            Some(&self.library.path_of(&id)),
            self.fingerprint_key(),
            self.changed.clone(),
            Box::new(BehindTheWindow),
        )?;
        self.sessions.lock().insert(id.clone(), session);
        self.open_recording(&id).map(|()| id)
    }

    /// Makes it the recording that the next launch shows, and frees those that nothing is using.
    pub fn open_recording(&self, id: &RecordingId) -> Result<(), Problem> {
        self.session(id)?;
        let mut elsewhere = self.opened_elsewhere.lock();
        if id.is_elsewhere() && !elsewhere.contains(id) {
            elsewhere.insert(0, id.clone());
        }
        drop(elsewhere);
        self.sessions.lock().retain(|other, session| other == id || Arc::strong_count(session) > 1);
        self.changed.notify_one();
        // Settings that cannot be saved are reported at launch, and are no reason not to show a recording.
        let _ = self.library.change_settings(|settings| settings.last_recording = Some(id.clone()));
        Ok(())
    }

    fn library_changed(&self) {
        self.library_version.fetch_add(1, Ordering::Relaxed);
        self.changed.notify_one();
    }

    /// Ends all work and leaves every recording whole.
    pub async fn close(&self) {
        self.stop_captures(|_| true).await;
        let sessions = std::mem::take(&mut *self.sessions.lock());
        for session in sessions.values() {
            session.close().await;
        }
    }
}
