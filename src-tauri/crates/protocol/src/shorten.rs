//! Cuts a text down for display, between characters and with an ellipsis where something is left out.

const PREVIEW_BYTES: usize = 300;

pub fn start_of(text: &str, bytes: usize) -> String {
    let end = text.floor_char_boundary(bytes);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}

pub fn end_of(text: &str, bytes: usize) -> String {
    let start = text.ceil_char_boundary(text.len().saturating_sub(bytes));
    format!("{}{}", if start > 0 { "…" } else { "" }, &text[start..])
}

/// How long the run of equal pairs is.
pub fn shared_bytes(pairs: impl Iterator<Item = (char, char)>) -> usize {
    pairs.take_while(|(own, theirs)| own == theirs).map(|(own, _)| own.len_utf8()).sum()
}

/// To the length of a title.
pub fn clip(line: &str) -> String {
    match line.char_indices().nth(120) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

/// The start of bytes that may not be text.
pub fn preview(bytes: &[u8]) -> String {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(PREVIEW_BYTES)]);
    if bytes.len() > PREVIEW_BYTES { format!("{}…", start.trim_end_matches('\u{fffd}')) } else { start.into_owned() }
}
