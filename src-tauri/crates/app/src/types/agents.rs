//! Agents: how they are listed, found, reached and signed in to.

use std::path::PathBuf;

use lens_protocol::dialect::{Binding, Version};
use lens_protocol::problem::Problem;
use lens_protocol::view::SignInMethod;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::RecordingId;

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
