//! Agent cards of every version.

use super::Reader;
use crate::dialect::{Binding, Version, interface_label};
use crate::json::{Json, why_invalid};
use crate::limits::{MAX_CARD_BYTES, MAX_CARD_ENTRIES};
use crate::rules;
use crate::view::{Capabilities, Card, Extension, Interface, Provider, Skill};

/// Fields that 0.1 does not have, for cards that name no version.
const SINCE_0_2: [&str; 6] = [
    "preferredTransport",
    "additionalInterfaces",
    "securitySchemes",
    "security",
    "supportsAuthenticatedExtendedCard",
    "iconUrl",
];

/// The error is a sentence that says why this is not a card.
pub fn read_card(reader: &mut Reader, text: &[u8]) -> Result<Card, String> {
    if text.len() > MAX_CARD_BYTES {
        return Err(format!("It is over the limit of {} MiB for a card.", MAX_CARD_BYTES >> 20));
    }
    let json = Json::parse_all(text).map_err(|error| why_invalid(text, &error))?;
    if !looks_like_card(&json) {
        let names: Vec<_> = json.members().iter().take(8).map(|(name, _)| name.as_ref()).collect();
        let holds = if names.is_empty() {
            String::new()
        } else {
            format!(" Its members are “{}”.", names.join("”, “"))
        };
        return Err(format!("It is JSON, but not an A2A card, which has a name and skills or an endpoint.{holds}"));
    }
    if has_too_many_entries(&json) {
        return Err(format!("It is over the limit of {MAX_CARD_ENTRIES} interfaces or security schemes for a card."));
    }
    reader.open(text);
    let mut card = reader.card(&json);
    card.ask_for_required_scopes();
    reader.judge_card(&json, &card);
    Ok(card)
}

fn has_too_many_entries(card: &Json<'_>) -> bool {
    let lists =
        ["supportedInterfaces", "additionalInterfaces", "interfaces", "securitySchemes"].map(|name| card.get(name));
    let from_0_1 = card.get("authentication").and_then(|authentication| authentication.get("schemes"));
    lists
        .into_iter()
        .chain([from_0_1])
        .flatten()
        .any(|list| list.items().len().max(list.members().len()) > MAX_CARD_ENTRIES)
}

/// Other protocols publish manifests under the same file names, with a name and a URL too.
fn looks_like_card(json: &Json<'_>) -> bool {
    let capabilities = json.get("capabilities");
    let a2a_capabilities = capabilities.is_some_and(|found| found.has("streaming") || found.has("pushNotifications"));
    let has_skills = json.get("skills").is_some_and(|skills| matches!(skills, Json::Array(_)));
    let versioned =
        ["supportedInterfaces", "preferredTransport", "defaultInputModes"].iter().any(|name| json.has(name));
    let has_endpoint = json.has("url") && (json.has("protocolVersion") || capabilities.is_some_and(Json::is_object));
    let signs = [a2a_capabilities, has_skills, versioned, has_endpoint].into_iter().filter(|sign| *sign).count();
    signs >= if json.has("name") { 1 } else { 3 }
}

fn interface(url: String, binding: &str, version: &str, tenant: Option<String>) -> Interface {
    let (known_binding, known_version) = (Binding::parse(binding), Version::parse(version));
    let label =
        interface_label(known_version.map_or(version, |v| v.name()), known_binding.map_or(binding, |b| b.label()));
    Interface { url, binding: known_binding, version: known_version, tenant, label }
}

impl Reader {
    fn card(&mut self, json: &Json<'_>) -> Card {
        let capabilities = self.field(json, "capabilities").unwrap_or(&Json::Null);
        Card {
            name: self.string(json, "name").unwrap_or_default(),
            description: self.string(json, "description"),
            version: self.string(json, "version"),
            documentation_url: self.string(json, "documentationUrl"),
            icon_url: self.string(json, "iconUrl"),
            provider: self.field(json, "provider").map(|provider| self.provider(provider)),
            interfaces: self.interfaces(json),
            states_version: json.has("protocolVersion") || json.has("supportedInterfaces"),
            capabilities: Capabilities {
                streaming: self.flag(capabilities, "streaming"),
                push_notifications: self.flag(capabilities, "pushNotifications"),
                extended_card: self.flag(capabilities, "extendedAgentCard")
                    || self.flag(json, "supportsAuthenticatedExtendedCard"),
                state_transition_history: self.flag(capabilities, "stateTransitionHistory"),
            },
            extensions: self.list(capabilities, "extensions").iter().filter_map(|e| self.extension(e)).collect(),
            security_schemes: self.security_schemes(json),
            security_requirements: self.security_requirements(json),
            input_modes: self.strings(json, "defaultInputModes"),
            output_modes: self.strings(json, "defaultOutputModes"),
            skills: self.list(json, "skills").iter().map(|skill| self.skill(skill)).collect(),
            signature_count: self.list(json, "signatures").len() as u32,
        }
    }

    fn provider(&mut self, json: &Json<'_>) -> Provider {
        let organization = self
            .string(json, "organization")
            .or_else(|| self.unreleased(json, "name", "organization").unwrap_or(json).as_str().map(String::from));
        Provider { organization, url: self.string(json, "url") }
    }

    fn top_level_version(&mut self, json: &Json<'_>) -> String {
        self.string(json, "protocolVersion").unwrap_or_else(|| {
            let is_0_2 = SINCE_0_2.iter().any(|name| json.has(name))
                || json.get("capabilities").is_some_and(|capabilities| capabilities.has("extensions"));
            // A card with no sign either way is tried as 0.2 first.
            if !is_0_2 && json.has("authentication") { "0.1" } else { "0.2" }.into()
        })
    }

    fn interfaces(&mut self, json: &Json<'_>) -> Vec<Interface> {
        let version = self.top_level_version(json);
        let mut found = Vec::new();
        for entry in self.list(json, "supportedInterfaces") {
            let own_version = self.string(entry, "protocolVersion");
            let stated = json.has("protocolVersion").then_some(version.as_str());
            found.extend(self.interface(entry, own_version.as_deref().or(stated).unwrap_or("1.0")));
        }
        if found.is_empty() {
            let transport = self.string(json, "preferredTransport").unwrap_or_else(|| "JSONRPC".into());
            let version = self.version_with_transport(version, &transport, json.has("url"));
            found.extend(self.string(json, "url").map(|url| interface(url, &transport, &version, None)));
            let from_article = self.unreleased(json, "interfaces", "supportedInterfaces").map(Json::items);
            for entry in self.list(json, "additionalInterfaces").iter().chain(from_article.unwrap_or_default()) {
                found.extend(self.interface(entry, &version).filter(|entry| !found.contains(entry)));
            }
        } else if !json.has("url") {
            self.point_at(json, "")
                .note(&rules::CARD_NO_LEGACY_URL, "The card has supportedInterfaces and no top-level url.");
        }
        if found.is_empty() {
            self.point_at(json, "")
                .note(&rules::CARD_NO_ENDPOINT, "The card has neither supportedInterfaces nor a url.");
        }
        found
    }

    /// A card in the shape of 0.2 and 0.3 that declares another version is often giving the agent's own.
    fn version_with_transport(&mut self, declared: String, transport: &str, has_url: bool) -> String {
        match (Version::parse(&declared), Binding::parse(transport)) {
            (Some(Version::V0_1), Some(Binding::Rest | Binding::Grpc)) => {
                self.note(
                    &rules::MIXED_DIALECT,
                    format!("The card declares A2A 0.1, which has no {transport}; it is read as 0.3."),
                );
                return "0.3".into();
            }
            (Some(Version::V1_0), _) if has_url => {
                self.note(
                    &rules::MIXED_DIALECT,
                    "The card declares A2A 1.0, but has a url in place of supportedInterfaces.",
                );
            }
            _ => {}
        }
        declared
    }

    fn interface(&mut self, json: &Json<'_>, version: &str) -> Option<Interface> {
        let binding = ["protocolBinding", "transport", "type"].iter().find_map(|name| self.string(json, name));
        let (url, tenant) = (self.string(json, "url")?, self.string(json, "tenant"));
        Some(interface(url, binding.as_deref().unwrap_or("JSONRPC"), version, tenant))
    }

    fn extension(&mut self, json: &Json<'_>) -> Option<Extension> {
        let uri = self.string(json, "uri").or(json.as_str().map(String::from))?;
        Some(Extension { uri, description: self.string(json, "description"), required: self.flag(json, "required") })
    }

    fn skill(&mut self, json: &Json<'_>) -> Skill {
        let id = self.string(json, "id").or(json.as_str().map(String::from));
        let name = self.string(json, "name").or(id.clone()).unwrap_or_default();
        Skill {
            id: id.unwrap_or(name.clone()),
            name,
            description: self.string(json, "description"),
            tags: self.strings(json, "tags"),
            examples: self.strings(json, "examples"),
            input_modes: self.strings(json, "inputModes"),
            output_modes: self.strings(json, "outputModes"),
        }
    }
}
