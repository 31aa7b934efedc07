//! A recorded request as a command for a POSIX shell.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::frame::{Frame, Mask, RequestHead};
use crate::grpc;

/// Headers that curl works out itself.
pub const DERIVED_HEADERS: [&str; 5] = ["host", "content-length", "connection", "transfer-encoding", "accept-encoding"];

struct Quoter<'f> {
    masks: &'f [Mask],
    /// The fingerprint of each secret, in the order of their variables.
    secrets: Vec<&'f str>,
}

impl Quoter<'_> {
    /// One word. Each secret becomes a variable, and a control character, which could steer a terminal, a space.
    fn word(&mut self, prefix: &str, text: &str, place: &str) -> String {
        let literal =
            |text: &str| text.replace('\'', r"'\''").replace(|mark: char| mark.is_control() && mark != '\n', " ");
        let (mut word, mut copied) = (format!("'{}", literal(prefix)), 0);
        for mask in self.masks.iter().filter(|mask| mask.place == place) {
            let (Some(before), true) = (text.get(copied..mask.span.start), text.is_char_boundary(mask.span.end)) else {
                continue;
            };
            if !self.secrets.contains(&mask.fingerprint.as_str()) {
                self.secrets.push(&mask.fingerprint);
            }
            let number = self.secrets.iter().take_while(|known| **known != mask.fingerprint).count() + 1;
            word += &format!("{}'\"$SECRET_{number}\"'", literal(before));
            copied = mask.span.end;
        }
        word + &literal(&text[copied..]) + "'"
    }
}

pub fn command(frame: &Frame, head: &RequestHead) -> String {
    let mut quoter = Quoter { masks: &frame.masks, secrets: Vec::new() };
    let mut lines = vec![format!(
        "curl --globoff --no-buffer --request {} --url {}",
        quoter.word("", &head.method, ""),
        quoter.word("", &head.url, "url")
    )];
    for (name, value) in head.headers.iter().filter(|(name, _)| !DERIVED_HEADERS.contains(&name.as_str())) {
        // To curl, a header that begins with @ is the name of a file.
        let prefix = format!("{}: ", name.trim_start_matches('@'));
        lines.push(format!("--header {}", quoter.word(&prefix, value, &format!("header:{name}"))));
    }
    if grpc::is_grpc(&head.headers) {
        lines.push("--http2-prior-knowledge --output -".into());
    }
    match str::from_utf8(&frame.bytes)
        .ok()
        .filter(|text| !text.contains(|mark: char| mark.is_control() && !mark.is_whitespace()))
    {
        Some("") => {}
        Some(text) => lines.push(format!("--data-raw {}", quoter.word("", text, "bytes"))),
        None => {
            lines[0] = format!("printf %s {} | base64 -d | {}", STANDARD.encode(&frame.bytes), lines[0]);
            lines.push("--data-binary @-".into());
        }
    }
    lines.join(" \\\n  ")
}
