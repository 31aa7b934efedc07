//! Tells the window what is out of date, no more often than it can draw.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use lens_protocol::view::Interface;
use tokio::time::{sleep, timeout};

use super::Lens;
use crate::types::{Change, RecordingId};

const SHORTEST_GAP: Duration = Duration::from_millis(16);
/// So many frames in the shortest gap are a flood, which is reported after the longest.
const FLOOD_FRAMES: u64 = 200;
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// While work is going on, its durations grow even if no frame arrives.
const LIVE_TICK: Duration = Duration::from_millis(100);
/// How often to look whether another program has added a recording, or added to one.
const IDLE_TICK: Duration = Duration::from_millis(500);

#[derive(PartialEq)]
struct Shown {
    position: u32,
    live: bool,
    failed: bool,
    title: Option<String>,
    /// A retry can change the dialect that an agent is called in, and a call can find it down.
    interfaces: Vec<(Interface, bool)>,
}

impl Lens {
    /// Runs for as long as the app does.
    pub async fn report_changes(&self, report: impl Fn(Change)) {
        let mut shown: HashMap<RecordingId, Shown> = HashMap::new();
        let mut library_version = (0, None);
        loop {
            let longest_wait = if shown.values().any(|shown| shown.live) { LIVE_TICK } else { IDLE_TICK };
            // Running out of time is the tick.
            let _ = timeout(longest_wait, self.changed.notified()).await;
            let folder_changed =
                std::fs::metadata(&self.library.folders.recordings).and_then(|folder| folder.modified());
            let current = (self.library_version.load(Ordering::Relaxed), folder_changed.ok());
            let mut library_changed = std::mem::replace(&mut library_version, current) != current;
            let sessions = self.sessions.lock().clone();
            shown.retain(|id, _| sessions.contains_key(id));
            for (id, session) in sessions {
                // A file that cannot be read just now is looked at again at the next tick.
                let _ = session.store.look_for_others();
                let (live, problem) = (session.is_live(), session.check_writable().err());
                let (position, title) = session.view(None, |moment| (moment.position(), moment.title()));
                let interfaces = session
                    .links
                    .lock()
                    .values()
                    .map(|link| (link.interface(), link.is_down.load(Ordering::Relaxed)))
                    .collect();
                let now = Shown { position, live, failed: problem.is_some(), title, interfaces };
                let before = shown.get(&id);
                library_changed |= before.is_none_or(|before| {
                    before.live != live || before.title != now.title || before.interfaces != now.interfaces
                });
                if live || before != Some(&now) {
                    let problem = problem.filter(|_| before.is_none_or(|before| !before.failed));
                    report(Change::Recording { recording: id.clone(), position, problem });
                }
                shown.insert(id, now);
            }
            if library_changed {
                report(Change::Library);
            }
            self.pause().await;
        }
    }

    /// Nobody can read a flood, and drawing all that can be drawn of it takes the time that storing it needs.
    async fn pause(&self) {
        let frame_count = || {
            let sessions = self.sessions.lock().clone();
            sessions.values().map(|session| u64::from(session.store.fold.read().position())).sum::<u64>()
        };
        let began = Instant::now();
        while began.elapsed() < LONGEST_GAP {
            let before = frame_count();
            sleep(SHORTEST_GAP).await;
            if frame_count() < before + FLOOD_FRAMES {
                return;
            }
        }
    }
}
