//! What the window and the actions pass to each other, beyond the fold's views.

mod agents;
mod calls;
mod recordings;

pub use agents::*;
pub use calls::*;
pub use recordings::*;

use lens_protocol::problem::Problem;
use serde::{Deserialize, Serialize};
use specta::Type;

/// Names an open or saved recording.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(transparent)]
pub struct RecordingId(pub String);

impl RecordingId {
    pub fn is_elsewhere(&self) -> bool {
        std::path::Path::new(&self.0).is_absolute()
    }
}

/// What the window shows when it opens.
#[derive(Debug, Clone, Default, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Startup {
    pub recording: Option<RecordingId>,
    /// Set if the file that the app was started with has been imported.
    pub imported: Option<ImportReport>,
    /// An address to connect to at once.
    pub connect_to: Option<String>,
    pub problem: Option<Problem>,
}

/// Something that the window shows is out of date.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Change {
    /// New frames, or time has passed while something is live. `problem` says that they can no longer be stored.
    Recording { recording: RecordingId, position: u32, problem: Option<Problem> },
    /// The list of agents, of recordings or of stand-ins, or a recording's notes.
    Library,
}
