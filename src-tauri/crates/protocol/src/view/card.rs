//! An agent card, the same for every dialect.

use serde::Serialize;
use specta::Type;

use super::{Content, Finding, Millis, SignInMethod, Signature};
use crate::dialect::{Binding, Version};
use crate::problem::Problem;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub name: String,
    pub description: Option<String>,
    /// The agent's own version, never the protocol's.
    pub version: Option<String>,
    pub documentation_url: Option<String>,
    pub icon_url: Option<String>,
    pub provider: Option<Provider>,
    /// In the card's order of preference.
    pub interfaces: Vec<Interface>,
    /// If not, the versions of its interfaces are guesses.
    pub states_version: bool,
    pub capabilities: Capabilities,
    pub extensions: Vec<Extension>,
    pub security_schemes: Vec<SecurityScheme>,
    /// Alternatives; each lists the schemes that are needed together.
    pub security_requirements: Vec<Vec<SchemeRequirement>>,
    pub input_modes: Vec<String>,
    pub output_modes: Vec<String>,
    pub skills: Vec<Skill>,

    pub signature_count: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Provider {
    pub organization: Option<String>,
    pub url: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Interface {
    pub url: String,
    /// Null for a binding that A2A does not define.
    pub binding: Option<Binding>,
    /// Null for a version that A2A Lens does not know.
    pub version: Option<Version>,
    pub tenant: Option<String>,
    /// Such as "A2A 1.0 · JSON-RPC".
    pub label: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Capabilities {
    pub streaming: bool,
    pub push_notifications: bool,
    pub extended_card: bool,
    pub state_transition_history: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Extension {
    pub uri: String,
    pub description: Option<String>,
    pub required: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct SecurityScheme {
    pub name: String,
    /// In words, such as "API key in header X-API-Key".
    pub summary: String,
    pub description: Option<String>,
    pub api_key: Option<ApiKeyPlace>,
    /// The ways of satisfying it, with their secrets left blank.
    pub methods: Vec<SignInMethod>,
    /// It is satisfied by a client certificate, which is among the agent's options.
    pub needs_certificate: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ApiKeyPlace {
    /// `header`, `query` or `cookie`.
    pub location: String,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct SchemeRequirement {
    pub scheme: String,
    pub scopes: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
    pub tags: Vec<String>,
    pub examples: Vec<String>,
    pub input_modes: Vec<String>,
    pub output_modes: Vec<String>,
}

/// What a recording knows of the agent at one address.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct AgentView {
    /// The latest card that could be read.
    pub card: Option<CardView>,
    /// The interface that calls use, or would.
    pub interface: Option<Interface>,
    /// The requests of the latest search for the card.
    pub attempts: Vec<Attempt>,
    /// Why that search failed.
    pub problem: Option<Problem>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct CardView {
    pub card: Card,
    pub json: Content,
    /// Whether this is the extended card, which replaces the public one.
    pub extended: bool,
    pub signature: Signature,
    /// What is wrong with it.
    pub findings: Vec<Finding>,
    pub url: String,
    pub took: Millis,
    pub position: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Attempt {
    pub url: String,
    /// Such as "card found", "HTTP 404" or "connection refused".
    pub result: String,
    pub succeeded: bool,
    pub took: Millis,
    pub position: u32,
}
