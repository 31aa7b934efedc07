//! Flattens a JSON document into the lines of a tree, reading only the containers that are open.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::json::{raw_members, without_bom};
use crate::rules::Spot;
use crate::view::{JsonKind, JsonPlace, JsonRow, Page, Size, Window};

/// A container this small starts open with all that is in it.
const SMALL_BYTES: usize = 8 << 10;
/// A larger one starts open unless it is one of many, which would bury its siblings.
const FEW_SIBLINGS: usize = 24;
const MAX_OPEN_DEPTH: u32 = 12;
const CLIP_BYTES: usize = 400;
const PREVIEW_CHARS: usize = 80;

#[derive(Clone)]
struct Node<'a> {
    key: Key<'a>,
    text: &'a str,
    depth: u32,
    starts_open: bool,
}

#[derive(Clone)]
enum Key<'a> {
    Root,
    Name(Cow<'a, str>),
    Index(usize),
}

/// Each line's node, whether it is open, and its count of children if so.
fn visible<'a>(document: &'a [u8], toggled: &[u32]) -> serde_json::Result<Vec<(Node<'a>, Option<bool>, usize)>> {
    let id = |node: &Node<'_>| node.id_in(document);
    let (mut visible, mut stack) = (Vec::new(), vec![root(document)?]);
    while let Some(node) = stack.pop() {
        let open = has_children(node.text).then(|| node.starts_open != toggled.contains(&id(&node)));
        let before = stack.len();
        if open == Some(true) {
            stack.extend(children(&node)?.into_iter().rev());
        }
        visible.push((node, open, stack.len() - before));
    }
    Ok(visible)
}

pub fn rows(document: &[u8], toggled: &[u32], window: Window) -> serde_json::Result<Page<JsonRow>> {
    let mut visible = visible(document, toggled)?;
    let total = visible.len() as u32;
    let range = window.within(total);
    let wanted = visible.drain(range.start as usize..range.end as usize);
    let items = wanted.map(|(node, open, child_count)| row(node.id_in(document), node, open, child_count)).collect();
    Ok(Page { total, first: range.start, items })
}

/// Every line, as it starts and with its text once toggled, for a page that has nobody to ask. None if there are
/// more than `limit`, or it is not JSON.
pub fn every_row(document: &[u8], limit: usize) -> Option<Vec<(JsonRow, String)>> {
    let (mut rows, mut stack) = (Vec::new(), vec![root(document).ok()?]);
    while let Some(node) = stack.pop() {
        let (open, before) = (has_children(node.text).then_some(node.starts_open), stack.len());
        if open.is_some() {
            stack.extend(children(&node).ok()?.into_iter().rev());
        }
        let line = |open| row(node.id_in(document), node.clone(), open, stack.len() - before);
        rows.push((line(open), line(open.map(|open| !open)).text));
        if rows.len() + stack.len() > limit {
            return None;
        }
    }
    Some(rows)
}

/// Where a finding's spot is in the tree.
pub fn locate(document: &[u8], spot: Spot) -> Option<JsonPlace> {
    let (offset, levels_up) = match spot {
        Spot::Member(offset) => (offset, 0),
        Spot::Owner(offset) => (offset, 1),
        Spot::Named(name) => {
            let quoted = format!("\"{name}\"");
            let is_name = |start: &usize| document[start + quoted.len()..].trim_ascii_start().starts_with(b":");
            // The envelope has an id of its own.
            let skipped = memchr::memmem::find(document, b"\"result\"").unwrap_or_default();
            (memchr::memmem::find_iter(document, &quoted).filter(is_name).find(|start| *start >= skipped)? as u32, 0)
        }
        Spot::Frame | Spot::Header(_) => return None,
    };
    let mut trail = vec![root(document).ok()?];
    while let Some(node) = trail.last().filter(|node| node.id_in(document) <= offset && has_children(node.text)) {
        let next =
            children(node).ok()?.into_iter().find(|child| offset < child.id_in(document) + child.text.len() as u32)?;
        trail.push(next);
    }
    trail.truncate(trail.len().saturating_sub(levels_up).max(1));
    let (target, above) = trail.split_last()?;
    let toggled: Vec<_> = above.iter().filter(|node| !node.starts_open).map(|node| node.id_in(document)).collect();
    let step = |node: &Node<'_>| match &node.key {
        Key::Root => "$".into(),
        Key::Name(name) => format!(".{name}"),
        Key::Index(index) => format!("[{index}]"),
    };
    let node = target.id_in(document);
    let row = visible(document, &toggled).ok()?.iter().position(|(own, ..)| own.id_in(document) == node)? as u32;
    Some(JsonPlace { path: trail.iter().map(step).collect::<Vec<String>>().concat(), node, toggled, row })
}

fn root(document: &[u8]) -> serde_json::Result<Node<'_>> {
    let root: &RawValue = serde_json::from_slice(without_bom(document))?;
    Ok(Node { key: Key::Root, text: root.get(), depth: 0, starts_open: true })
}

impl Node<'_> {
    fn id_in(&self, document: &[u8]) -> u32 {
        (self.text.as_ptr().addr() - document.as_ptr().addr()) as u32
    }
}

fn has_children(text: &str) -> bool {
    text.starts_with(['{', '[']) && !text[1..].trim_ascii_start().starts_with(['}', ']'])
}

fn children<'a>(parent: &Node<'a>) -> serde_json::Result<Vec<Node<'a>>> {
    let entries: Vec<(Key<'a>, &RawValue)> = if parent.text.starts_with('{') {
        raw_members(parent.text).into_iter().map(|(name, value)| (Key::Name(name), value)).collect()
    } else {
        let items: Vec<&RawValue> = serde_json::from_str(parent.text)?;
        items.into_iter().enumerate().map(|(index, value)| (Key::Index(index), value)).collect()
    };
    let depth = parent.depth + 1;
    let starts_open = depth < MAX_OPEN_DEPTH && (parent.text.len() <= SMALL_BYTES || entries.len() <= FEW_SIBLINGS);
    Ok(entries.into_iter().map(|(key, value)| Node { key, text: value.get(), depth, starts_open }).collect())
}

fn row(id: u32, node: Node<'_>, open: Option<bool>, child_count: usize) -> JsonRow {
    let kind = match node.text.as_bytes()[0] {
        b'{' => JsonKind::Object,
        b'[' => JsonKind::Array,
        b'"' => JsonKind::String,
        b't' | b'f' => JsonKind::Boolean,
        b'n' => JsonKind::Null,
        _ => JsonKind::Number,
    };
    let start = &node.text[..node.text.floor_char_boundary(CLIP_BYTES)];
    let plural = if child_count == 1 { "" } else { "s" };
    let text = match (open, kind) {
        (Some(true), JsonKind::Object) => format!("{{{child_count} key{plural}}}"),
        (Some(true), _) => format!("[{child_count} item{plural}]"),
        (Some(false), _) => preview(start, start.len() < node.text.len()),
        (None, JsonKind::String) if start.len() == node.text.len() => readable(start),
        (None, _) => start.to_owned(),
    };
    let clipped_from = (open.is_none() && start.len() < node.text.len()).then_some(Size(node.text.len()));
    let (key, in_array) = match node.key {
        Key::Root => (None, false),
        Key::Name(name) => (Some(name.into_owned()), false),
        Key::Index(index) => (Some(index.to_string()), true),
    };
    JsonRow { node: id, depth: node.depth, key, in_array, kind, text, clipped_from, open }
}

/// Python writes every character beyond ASCII as an escape, which nobody can read.
fn readable(literal: &str) -> String {
    let rewritten = serde_json::from_str::<String>(literal).and_then(|text| serde_json::to_string(&text));
    rewritten.unwrap_or_else(|_| literal.to_owned())
}

fn preview(start: &str, clipped: bool) -> String {
    let line = start.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let mut shown: String = line.chars().take(PREVIEW_CHARS).collect();
    if clipped || shown.len() < line.len() {
        shown.push('…');
    }
    shown
}
