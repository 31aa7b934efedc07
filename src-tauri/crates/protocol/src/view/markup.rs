//! Parsed Markdown.

use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(untagged)]
pub enum Markup {
    Text(String),
    Element { element: Element, children: Vec<Markup> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Element {
    Paragraph,
    Heading {
        level: u8,
    },
    Quote,
    /// Also a block of HTML, which is shown and never run.
    CodeBlock {
        language: Option<String>,
    },
    /// `start` is null for a list that is not numbered.
    List {
        start: Option<u32>,
    },
    Item,
    Checkbox {
        done: bool,
    },
    Table,
    TableRow,
    TableCell {
        heading: bool,
        align: Align,
    },
    Rule,
    Break,
    Emphasis,
    Strong,
    Strikethrough,
    Code,
    Link {
        url: String,
    },
    /// Its children describe it. It is never loaded.
    Image {
        url: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Align {
    Left,
    Center,
    Right,
}
