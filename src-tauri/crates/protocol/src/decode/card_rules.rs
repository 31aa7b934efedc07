//! What a card has to hold, by the versions that it declares.

use url::Url;

use super::Reader;
use super::security::has_wrapper;
use crate::dialect::{Binding, Shape, Version};
use crate::json::Json;
use crate::view::Card;
use crate::{endpoint, rules, signature};

const SECRET_PARAMETERS: [&str; 7] = ["key", "apikey", "api_key", "token", "access_token", "secret", "sig"];

impl Reader {
    pub(super) fn judge_card(&mut self, json: &Json<'_>, card: &Card) {
        let is_1_0 = json.has("supportedInterfaces");
        // A card that states no version may be of 0.1, which asks for least.
        let stated = json.str_at("protocolVersion").and_then(Version::parse).filter(|_| json.has("url"));
        self.require(json, "card", &["name", "version", "capabilities", "skills"]);
        for name in ["capabilities", "provider", "securitySchemes"]
            .into_iter()
            .filter(|name| json.get(name).is_some_and(|value| !value.is_object()))
        {
            self.point_at(json, name).wrong_type(name, "an object");
        }
        if json.items_at("skills").iter().any(|skill| !skill.is_object()) {
            self.point_at(json, "skills").wrong_type("skills", "an array of objects");
        }
        let undeclared = card
            .security_requirements
            .iter()
            .flatten()
            .find(|needed| card.security_schemes.iter().all(|scheme| scheme.name != needed.scheme));
        if let Some(needed) = undeclared {
            let name = if json.has("securityRequirements") { "securityRequirements" } else { "security" };
            self.point_at(json, name)
                .note(&rules::CARD_UNKNOWN_SCHEME, format!("There is no scheme “{}”.", needed.scheme));
        }
        if is_1_0 || stated > Some(Version::V0_1) || json.has("preferredTransport") {
            self.judge_contents(json);
        }
        if stated == Some(Version::V0_3) {
            self.judge_transports(json);
        }
        for entry in json.items_at("supportedInterfaces") {
            self.require(entry, "interface", &["url", "protocolBinding", "protocolVersion"]);
            if let Some(version) = entry.str_at("protocolVersion").filter(|version| version.matches('.').count() > 1) {
                self.point_at(entry, "protocolVersion")
                    .note(&rules::CARD_PATCH_VERSION, format!("An interface declares {version}."));
            }
            if let Some(name) =
                entry.str_at("protocolBinding").filter(|name| Binding::parse(name).is_none() && !name.contains(':'))
            {
                self.point_at(entry, "protocolBinding")
                    .note(&rules::CARD_BINDING_NOT_URI, format!("The binding is “{name}”."));
            }
        }
        for entry in
            [json].into_iter().chain(json.items_at("supportedInterfaces")).chain(json.items_at("additionalInterfaces"))
        {
            self.judge_interface(entry);
        }
        self.judge_security(json, is_1_0);
        for entry in json.items_at("signatures") {
            let header = signature::protected_header(entry).unwrap_or_default();
            if header.alg.is_none() || header.kid.is_none() {
                self.point_at(entry, "protected")
                    .note(&rules::CARD_SIGNATURE_HEADER, "The protected header lacks alg or kid.");
            } else if header.typ.as_deref() != Some("JOSE") {
                self.point_at(entry, "protected")
                    .note(&rules::CARD_SIGNATURE_TYPE, "The protected header's typ is not JOSE.");
            }
        }
        // In 0.1 nearly every field may be null.
        self.notes
            .retain(|note| card.is_under(note.rule) && (card.states_version || note.rule.id != rules::NULL_FIELD.id));
    }

    fn judge_contents(&mut self, json: &Json<'_>) {
        self.require(json, "card", &["description", "defaultInputModes", "defaultOutputModes"]);
        json.get("provider")
            .filter(|provider| provider.is_object())
            .into_iter()
            .for_each(|provider| self.require(provider, "provider", &["organization", "url"]));
        for skill in json.items_at("skills").iter().filter(|skill| skill.is_object()) {
            self.require(skill, "skill", &["id", "name", "description", "tags"]);
        }
        for name in ["defaultInputModes", "defaultOutputModes"] {
            if let Some(mode) = json.items_at(name).iter().filter_map(Json::as_str).find(|mode| !mode.contains('/')) {
                self.point_at(json, name)
                    .note(&rules::CARD_MODE_NOT_MEDIA_TYPE, format!("The mode “{mode}” is not a media type."));
            }
        }
        for extension in json.get("capabilities").map(|can| can.items_at("extensions")).unwrap_or_default() {
            let lacks_number = |uri: &&str| !uri.replace("a2a", "").contains(|mark: char| mark.is_ascii_digit());
            if let Some(uri) = extension.str_at("uri").filter(lacks_number) {
                self.point_at(extension, "uri")
                    .note(&rules::CARD_EXTENSION_UNVERSIONED, format!("{uri} has no version."));
            }
        }
    }

    fn judge_transports(&mut self, json: &Json<'_>) {
        let (Some(preferred), others) = (json.str_at("preferredTransport"), json.items_at("additionalInterfaces"))
        else {
            return self.point_at(json, "").note(&rules::CARD_NO_TRANSPORT, "The card has no preferredTransport.");
        };
        let mut at_main_url = others.iter().filter(|entry| entry.str_at("url") == json.str_at("url"));
        if others.is_empty() || at_main_url.clone().any(|entry| entry.str_at("transport") == Some(preferred)) {
            return;
        }
        match at_main_url.next() {
            Some(entry) => self
                .point_at(entry, "transport")
                .note(&rules::CARD_TRANSPORT_CONFLICT, format!("The main URL is listed, but not as {preferred}.")),
            None => self
                .point_at(json, "additionalInterfaces")
                .note(&rules::CARD_MAIN_NOT_LISTED, "The main URL is not in the list."),
        }
    }

    fn judge_interface(&mut self, entry: &Json<'_>) {
        for name in ["protocolBinding", "transport", "preferredTransport"] {
            if let Some(spelling) = entry.str_at(name).filter(|spelling| {
                Binding::parse(spelling).is_some() && !["JSONRPC", "HTTP+JSON", "GRPC"].contains(spelling)
            }) {
                self.point_at(entry, name).note(
                    &rules::UNRELEASED_SPELLING,
                    format!("The binding “{spelling}” is none of JSONRPC, HTTP+JSON and GRPC."),
                );
            }
        }
        let is_no_base = |url: &&str| {
            url.starts_with(['/', '.']) || url.contains("/.well-known/agent") || url.contains("/message:s")
        };
        if let Some(url) = entry.str_at("url").filter(is_no_base) {
            self.point_at(entry, "url").note(
                &rules::CARD_UNUSABLE_ENDPOINT,
                format!("“{url}” is relative, the card's own address, or the path of one operation."),
            );
        }
        let Some(url) = entry.str_at("url").and_then(|url| Url::parse(url).ok()).filter(Url::has_host) else { return };
        let is_secret = |name: &str| SECRET_PARAMETERS.iter().any(|secret| secret.eq_ignore_ascii_case(name));
        if url.password().is_some() || url.query_pairs().any(|(name, _)| is_secret(&name)) {
            self.point_at(entry, "url")
                .note(&rules::CARD_HOLDS_CREDENTIALS, "An endpoint's URL has a password or a key in it.");
        }
        let is_local =
            endpoint::is_loopback(&url) || endpoint::is_private(&url) || endpoint::flaw(&url, None).is_some();
        if url.scheme() == "http" && !is_local {
            self.point_at(entry, "url").note(
                &rules::CARD_NO_TLS,
                format!("{} is called over plain HTTP.", url.host_str().unwrap_or_default()),
            );
        }
    }

    fn judge_security(&mut self, json: &Json<'_>, is_1_0: bool) {
        let wants_wrapper = is_1_0 && !json.has("url");
        let schemes = json.get("securitySchemes").unwrap_or(&Json::Null);
        for (name, scheme) in schemes.members() {
            let fits = if wants_wrapper {
                has_wrapper(scheme)
            } else {
                scheme.has("type") || (is_1_0 || self.expected.is_some_and(Shape::is_proto)) && has_wrapper(scheme)
            };
            if !fits {
                let lacks = if wants_wrapper { "the wrapper that names its kind" } else { "a type" };
                self.point_at(schemes, name)
                    .note(&rules::CARD_SCHEME_SHAPE, format!("The scheme “{name}” lacks {lacks}."));
            }
        }
        if is_1_0 && !json.items_at("security").is_empty() && !json.has("securityRequirements") {
            self.point_at(json, "security")
                .note(&rules::CARD_OLD_SECURITY, "The card has security and no securityRequirements.");
        }
    }
}

impl Card {
    /// Whether any version that the card declares has the rule.
    pub(crate) fn is_under(&self, rule: &rules::Rule) -> bool {
        rule.applies_to(None) || self.interfaces.iter().any(|interface| rule.applies_to(interface.version))
    }
}
