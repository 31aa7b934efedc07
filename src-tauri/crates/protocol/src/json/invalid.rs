//! Why a text could not be read as JSON, in a sentence.

use super::without_bom;

/// The cause of a parse error as a sentence, in terms of how the file was saved where that is the cause.
pub fn why_invalid(text: &[u8], error: &serde_json::Error) -> String {
    let line = without_bom(text).split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    match line.get(error.column().saturating_sub(1)) {
        _ if without_bom(text).trim_ascii().is_empty() => "It is empty.".into(),
        _ if text.starts_with(b"\xFF\xFE") || text.starts_with(b"\xFE\xFF") => {
            "It is UTF-16; JSON must be UTF-8.".into()
        }
        _ if str::from_utf8(text).is_err() => "It is not UTF-8 text, as JSON must be.".into(),
        Some(b'`') => "It is inside a Markdown code fence.".into(),
        Some(b'/' | b'#') => format!("It is not valid JSON: line {} has a comment.", error.line()),
        _ => why_unread(error),
    }
}

/// The parser's own words as a sentence, which does not call valid JSON invalid for passing a limit of ours.
pub fn why_unread(error: &serde_json::Error) -> String {
    match error.to_string() {
        words if words.starts_with("recursion limit") => "It is nested beyond the limit of 128 levels.".into(),
        words if error.is_data() => format!("It was not read: {words}."),
        words => format!("It is not valid JSON: {words}."),
    }
}
