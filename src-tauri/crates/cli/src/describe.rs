//! How parts, messages and cards read in the text format.

use lens_protocol::json::Expanded;
use lens_protocol::model::{Part, Role};
use lens_protocol::query::{ContentLine, PartLine};
use lens_protocol::view::{Card, Signature};

use crate::text::Page;

impl Page {
    pub fn part(&mut self, part: &PartLine<'_>) {
        let about: Vec<&str> = [part.filename, part.media_type].into_iter().flatten().collect();
        let pretty = |json| serde_json::to_string_pretty(&Expanded::new(json)).expect("JSON has only string keys");
        match &part.content {
            ContentLine::Text { text } => self.block("Text", text),
            ContentLine::Data { data } => self.block("Data", &pretty(data)),
            ContentLine::Unknown { unknown } => self.block("Unknown part", &pretty(unknown)),
            ContentLine::Url { url } if about.is_empty() => self.field("URL", url),
            ContentLine::Url { url } => self.field("URL", format!("{url} ({})", about.join(", "))),
            ContentLine::File { size, .. } => {
                let media_type = part.media_type.unwrap_or("no media type");
                self.field("File", format!("{} ({media_type}, {size} bytes)", part.filename.unwrap_or("unnamed")));
            }
        }
    }

    pub fn message(&mut self, role: Role, parts: &[Part]) {
        self.field("Message", role.name());
        parts.iter().for_each(|part| self.part(&PartLine::of(part)));
    }

    pub fn card(&mut self, card: &Card, signature: Option<&Signature>) {
        self.field("Name", &card.name);
        self.optional("Description", card.description.as_ref());
        self.optional("Version", card.version.as_ref());
        if let Some(provider) = &card.provider {
            self.list("Provider", &[&provider.organization, &provider.url].into_iter().flatten().collect::<Vec<_>>());
        }
        self.optional("Documentation", card.documentation_url.as_ref());
        for interface in &card.interfaces {
            let tenant = interface.tenant.as_ref().map(|tenant| format!(" (tenant {tenant})")).unwrap_or_default();
            self.field("Interface", format!("{} at {}{tenant}", interface.label, interface.url));
        }
        let can = card.capabilities;
        for (label, has) in [
            ("Streaming", can.streaming),
            ("Push notifications", can.push_notifications),
            ("Extended card", can.extended_card),
        ] {
            self.field(label, if has { "yes" } else { "no" });
        }
        for extension in &card.extensions {
            self.field(
                "Extension",
                format!("{}{}", extension.uri, if extension.required { " (required)" } else { "" }),
            );
        }
        for scheme in &card.security_schemes {
            self.field("Security scheme", format!("{}: {}", scheme.name, scheme.summary));
        }
        for together in &card.security_requirements {
            self.list("Requires", &together.iter().map(|needed| &needed.scheme).collect::<Vec<_>>());
        }
        self.list("Input modes", &card.input_modes);
        self.list("Output modes", &card.output_modes);
        match signature {
            Some(signature) => {
                self.field(
                    "Signature",
                    format!(
                        "{}. {}",
                        serde_json::json!(signature.status).as_str().unwrap_or_default(),
                        signature.summary
                    ),
                );
                self.optional("Signed form", signature.form.as_ref());
                let caveat = if signature.is_cards_own_key {
                    " (named by the card itself, so it does not show who published it)"
                } else {
                    ""
                };
                self.optional("Key from", signature.key_source.as_ref().map(|source| format!("{source}{caveat}")));
            }
            None => self.optional(
                "Signatures",
                (card.signature_count > 0).then(|| format!("{}, not verified", card.signature_count)),
            ),
        }
        for skill in &card.skills {
            self.gap();
            self.field("Skill", format!("{} ({})", skill.name, skill.id));
            self.optional("About", skill.description.as_ref());
            self.list("Tags", &skill.tags);
            skill.examples.iter().for_each(|example| self.field("Example", example));
        }
    }
}
