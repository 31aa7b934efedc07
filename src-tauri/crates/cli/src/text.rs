//! The text format: `Label: value` lines, and blocks for what does not fit on one.
//!
//! An agent's words cannot pass for a field, because blocks are indented, nor steer the terminal, because control
//! characters are escaped.

use std::borrow::Cow;
use std::fmt::{Display, Write as _};
use std::io::Write;
use std::sync::LazyLock;

use lens_protocol::json::Expanded;
use lens_protocol::model::{Part, Role};
use lens_protocol::query::{ContentLine, PartLine};
use lens_protocol::view::{Card, Signature};
use regex::bytes::{Captures, Regex};
use serde::Serialize;

/// JSON escapes only the controls below the space, and a terminal obeys DEL and those after it too. They can be
/// nowhere but in a string, where the escape means the same.
fn without_c1_controls(bytes: &[u8]) -> Cow<'_, [u8]> {
    static CONTROL: LazyLock<Regex> = LazyLock::new(|| Regex::new("[\u{7f}-\u{9f}]").expect("it is a pattern"));
    if memchr::memchr2(0x7F, 0xC2, bytes).is_none() {
        return bytes.into();
    }
    CONTROL.replace_all(bytes, |found: &Captures<'_>| format!("\\u{:04x}", found[0][found[0].len() - 1]))
}

/// A reader that has gone away, as `head` does, ends nothing: the recording is still to be finished.
pub fn print(bytes: &[u8]) {
    let bytes = &*without_c1_controls(bytes);
    let mut stdout = std::io::stdout().lock();
    if let Err(error) = stdout.write_all(bytes).and_then(|()| stdout.flush())
        && error.kind() != std::io::ErrorKind::BrokenPipe
    {
        eprintln!("Error: Could not write the output\nCause: {error}");
        std::process::exit(1);
    }
}

pub fn print_json(value: &impl Serialize) {
    print(format!("{}\n", serde_json::to_string(value).expect("it is plain data")).as_bytes());
}

#[derive(Default)]
pub struct Page {
    pub text: String,
    /// Whether a block is open, so that more can be streamed into it; and if so, whether its line has begun.
    block: Option<bool>,
}

impl Page {
    fn escaped(&mut self, text: &str) {
        let mut rest = text;
        while let Some((at, control)) = rest.char_indices().find(|(_, mark)| mark.is_control() && *mark != '\t') {
            self.text.push_str(&rest[..at]);
            self.text.extend(control.escape_default());
            rest = &rest[at + control.len_utf8()..];
        }
        self.text.push_str(rest);
    }

    pub fn field(&mut self, label: &str, value: impl Display) {
        self.end_block();
        write!(self.text, "{label}: ").expect("a string grows");
        self.escaped(&value.to_string());
        self.text.push('\n');
    }

    pub fn optional(&mut self, label: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.field(label, value));
    }

    pub fn block(&mut self, label: &str, content: &str) {
        self.end_block();
        writeln!(self.text, "{label}:").expect("a string grows");
        self.block = Some(false);
        self.continue_block(content);
    }

    pub fn continue_block(&mut self, content: &str) {
        for line in content.split_inclusive('\n') {
            if self.block == Some(false) {
                self.text.push_str("  ");
            }
            let bare = line.strip_suffix('\n').map(|bare| bare.strip_suffix('\r').unwrap_or(bare));
            self.escaped(bare.unwrap_or(line));
            self.text.extend(bare.map(|_| '\n'));
            self.block = Some(bare.is_none());
        }
    }

    pub fn end_block(&mut self) {
        if let Some(mid_line) = self.block.take() {
            self.text.push_str(if mid_line { "\n\n" } else { "\n" });
        }
    }

    pub fn gap(&mut self) {
        if self.block.is_some() { self.end_block() } else { self.text.push('\n') }
    }

    pub fn print(&mut self) {
        self.end_block();
        print(std::mem::take(&mut self.text).as_bytes());
    }

    pub fn eprint(&mut self) {
        self.end_block();
        // There is nowhere to report a failure to report.
        let _ = std::io::stderr().write_all(std::mem::take(&mut self.text).as_bytes());
    }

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

    pub fn list(&mut self, label: &str, items: &[impl AsRef<str>]) {
        let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
        self.optional(label, Some(items.join(", ")).filter(|joined| !joined.is_empty()));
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
