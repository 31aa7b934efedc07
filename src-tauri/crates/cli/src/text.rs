//! The text format: `Label: value` lines, and blocks for what does not fit on one.
//!
//! An agent's words cannot pass for a field, because blocks are indented, nor steer the terminal, because control
//! characters are escaped.

use std::borrow::Cow;
use std::fmt::{Display, Write as _};
use std::io::Write;
use std::sync::LazyLock;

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

    pub fn list(&mut self, label: &str, items: &[impl AsRef<str>]) {
        let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
        self.optional(label, Some(items.join(", ")).filter(|joined| !joined.is_empty()));
    }
}
