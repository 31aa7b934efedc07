//! What the window and the actions pass to each other, beyond the fold's views.

use std::path::PathBuf;

use lens_protocol::dialect::{Binding, Version};
use lens_protocol::model::TaskState;
use lens_protocol::problem::Problem;
use lens_protocol::view::{Digest, Millis, SignInMethod, Size, TargetKind};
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

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct AgentEntry {
    pub address: String,
    pub name: String,
    /// The A2A version in use, such as "1.0".
    pub version: Option<String>,
    pub demo: bool,
    pub reach: Reach,
    pub signed_in: bool,
    /// Its TLS certificate is not verified.
    pub insecure: bool,
}

/// How the latest attempt to connect went, since the app started.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Reach {
    Untried,
    Reached,
    Failed,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct RecordingEntry {
    pub id: RecordingId,
    pub title: String,
    /// Since 1970.
    pub modified: Millis,
    pub live: bool,
    /// Opened from outside the library; deleting it only takes it off the list.
    pub elsewhere: bool,
    pub digest: Digest,
    /// Where a search found it.
    pub hit: Option<SearchHit>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct SearchHit {
    pub before: String,
    pub found: String,
    pub after: String,
    /// Where the text first stood whole; null for a title or an agent's name.
    pub position: Option<u32>,
}

/// A bookmark, which has no text, or a note.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub position: u32,
    pub text: String,
    /// On the timeline's axis.
    pub at: Millis,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    pub recording: RecordingId,
    /// Set if the file was no recording, and has been imported as one.
    pub imported: Option<ImportReport>,
}

#[derive(Debug, Clone, Default, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ImportReport {
    pub exchanges: u32,
    /// Requests that are not A2A.
    pub skipped: u32,
    /// Exchanges whose response the file does not hold.
    pub without_body: u32,
    pub clock_shifts: Vec<ClockShift>,
}

/// A file whose times were moved, because by its own clock an effect came before its cause.
#[derive(Debug, Clone, Serialize, Type)]
pub struct ClockShift {
    pub file: String,
    pub by: Millis,
}

/// A tap or a program whose calls are being recorded.
#[derive(Debug, Clone, Serialize, Type)]
pub struct CaptureView {
    pub id: String,
    pub recording: RecordingId,
    pub source: CaptureSource,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum CaptureSource {
    /// Callers are to use `address` in place of `upstream`.
    Tap {
        upstream: String,
        address: String,
    },
    Program {
        command: String,
    },
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct ProgramOutput {
    /// The end of what it has printed.
    pub text: String,
    /// Such as "exit status: 1", once it has ended.
    pub ending: Option<String>,
}

/// A recording that is being served as an agent.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct StandIn {
    pub address: String,
    pub title: String,
    pub turn_count: u32,
    pub instant: bool,
}

/// The user's choices for one agent. By default, its card decides.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct AgentOptions {
    /// In order of preference. If there are any, no other is used.
    pub bindings: Vec<Binding>,
    /// If given, no other is used.
    pub version: Option<Version>,
    /// Replaces the URL that the card gives.
    pub endpoint: Option<String>,
    /// The address is itself the endpoint, and no card is read.
    pub without_card: bool,
    pub tenant: Option<String>,
    /// The URIs of the extensions to activate.
    pub extensions: Vec<String>,
    /// Encode files twice, as version 0.3 of the Python SDK expects over HTTP+JSON and gRPC.
    pub double_base64: bool,
    #[serde(default)]
    pub tls: TlsOptions,
}

/// The files are PEM.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct TlsOptions {
    /// Trusted beside the system's roots.
    pub ca_file: Option<PathBuf>,
    /// The client's.
    pub certificate_file: Option<PathBuf>,
    /// Null if the key is in the certificate's file.
    pub key_file: Option<PathBuf>,
    /// Skip the verification of the agent's certificate.
    pub insecure: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct SignInView {
    /// Those in use, with `KEPT_SECRET` in place of each secret.
    pub methods: Vec<SignInMethod>,
    pub is_in_keychain: bool,
    /// What went wrong in keeping them.
    pub warning: Option<String>,
    /// Set, to the reason, if secrets can be kept in memory only.
    pub no_keychain: Option<String>,
}

/// Where the user is to go in the browser, and the code to confirm there.
#[derive(Debug, Clone, Serialize, Type)]
pub struct SignInPrompt {
    pub url: String,
    pub code: Option<String>,
}

/// The end of an attempt to connect. The agent's view in the recording says what was found.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Connected {
    pub recording: RecordingId,
    /// The address in its usual form, which names the agent from here on.
    pub address: String,

    /// Why the agent cannot be called.
    pub problem: Option<Problem>,
}

/// A message as the composer holds it.
#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub parts: Vec<DraftPart>,
    /// A JSON object, as typed.
    pub metadata: Option<String>,
    pub target: DraftTarget,
    pub delivery: Delivery,
    #[serde(default)]
    pub options: DraftOptions,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct DraftOptions {
    /// Empty accepts anything.
    pub accepted_output_modes: Vec<String>,
    pub history_length: Option<u32>,
    pub reference_task_ids: Vec<String>,
}

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum DraftPart {
    Text {
        text: String,
    },
    /// JSON, as typed.
    Data {
        json: String,
    },
    Url {
        url: String,
    },
    File {
        attachment: u32,
    },
}

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct DraftTarget {
    pub kind: TargetKind,
    pub task_id: Option<String>,
    pub context_id: Option<String>,
}

/// How the agent's answer is to arrive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Delivery {
    /// An agent that does not stream is polled instead.
    Stream,
    /// One call that waits for the outcome.
    Blocking,
    /// One call that returns at once, then a get every so often.
    Polling,
    /// One call that returns at once, then the agent's calls to the app's receiver.
    Push,
}

/// A file that waits to be sent.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Attachment {
    pub id: u32,
    pub filename: String,
    pub media_type: String,
    pub size: Size,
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

/// One page of the tasks that an agent holds.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct TaskListing {
    pub tasks: Vec<ListedTask>,
    /// Null on the last page.
    pub next_page_token: Option<String>,
    pub total: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ListedTask {
    pub id: String,
    pub context_id: Option<String>,
    pub state: TaskState,
    pub title: Option<String>,
    /// The time of its status, as the agent wrote it.
    pub changed: Option<String>,
}

/// Where the push receiver listens, and how agents reach it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ReceiverSettings {
    /// An IP address; 127.0.0.1 by default.
    pub host: Option<String>,
    /// Any free one by default.
    pub port: Option<u16>,
    /// The base URL that agents are given, if it is not the receiver's own.
    pub public_url: Option<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ReceiverView {
    pub settings: ReceiverSettings,
    /// Its address, while it runs.
    pub listening: Option<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct RegistrySummary {
    pub location: String,
    pub count: u32,
    /// Why each entry or file that is no agent was left out.
    pub skipped: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct RegistryEntry {
    pub index: u32,
    pub name: String,
    pub description: Option<String>,
    /// The card's own URL or file, if it has one.
    pub card: Option<String>,
    pub endpoint: Option<String>,
    /// Such as "A2A 1.0 · JSON-RPC".
    pub interface: Option<String>,
    pub skills: Vec<String>,
    pub tags: Vec<String>,
    /// Set if a registry elsewhere points at this machine or a private network; ask before connecting.
    pub warning: Option<String>,
}
