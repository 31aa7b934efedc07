//! Chooses how a part is shown.

use super::{SNIFFED_BYTES, is_played_or_drawn, is_text, sniffed_type, too_many_pixels};
use crate::model::{Part, PartContent};
use crate::table;
use crate::view::Viewer;

const LANGUAGES: [&str; 36] = [
    "bash",
    "c",
    "cpp",
    "cs",
    "css",
    "diff",
    "go",
    "h",
    "ini",
    "java",
    "javascript",
    "js",
    "jsx",
    "kt",
    "lua",
    "mjs",
    "patch",
    "php",
    "py",
    "python",
    "r",
    "rb",
    "rs",
    "ruby",
    "rust",
    "sh",
    "shellscript",
    "sql",
    "swift",
    "toml",
    "ts",
    "tsx",
    "typescript",
    "xml",
    "yaml",
    "yml",
];

/// For the first `length` bytes of the part. `media_type` is what [`media_type`] gave.
pub fn viewer(part: &Part, length: usize, media_type: Option<&str>) -> Viewer {
    let (bytes, declared) = (&part.bytes()[..length], media_type.unwrap_or_default());
    let start = &bytes[..length.min(SNIFFED_BYTES)];
    let text = crate::json::without_bom(start).trim_ascii_start();
    let extension = part.filename.as_deref().and_then(|name| Some(name.rsplit_once('.')?.1.to_ascii_lowercase()));
    let subtype = declared.rsplit(['/', '+']).next().unwrap_or_default().trim_start_matches("x-");
    let language = [extension.as_deref(), Some(subtype)].into_iter().flatten().find(|name| LANGUAGES.contains(name));
    let is_json = || {
        text.starts_with(b"{") && bytes.trim_ascii_end().ends_with(b"}")
            || text.starts_with(b"[") && bytes.trim_ascii_end().ends_with(b"]")
    };
    let is_vague = matches!(declared, "" | "text/plain") || is_played_or_drawn(declared);
    let is_file = matches!(part.content, PartContent::File(_));
    match (&part.content, sniffed_type(bytes).filter(|_| is_file || is_vague).unwrap_or_default()) {
        (PartContent::Data(_) | PartContent::Unknown(_), _) => {
            Viewer::Json { has_table: table::looks_like_records(start) }
        }
        (PartContent::Url(_), _) => Viewer::Text,
        (_, found) if found.starts_with("image/") => {
            if too_many_pixels(bytes).is_some() {
                Viewer::Hex
            } else {
                Viewer::Image
            }
        }
        (_, "application/pdf") if is_file => Viewer::Pdf,
        (_, found) if !is_text(start) => match [found, declared]
            .into_iter()
            .find(|kind| is_played_or_drawn(kind))
            .and_then(|kind| kind.split('/').next())
        {
            Some("audio") => Viewer::Audio,
            Some("video") => Viewer::Video,
            _ if matches!(subtype, "csv" | "tab-separated-values") && !start.contains(&0) => Viewer::Table,
            _ => Viewer::Hex,
        },
        _ if subtype == "html"
            || is_vague
                && [&b"<!doctype html"[..], b"<html"].iter().any(|tag| text.to_ascii_lowercase().starts_with(tag)) =>
        {
            Viewer::Html
        }
        _ if (subtype == "json" || is_vague && is_file) && is_json() => {
            Viewer::Json { has_table: table::looks_like_records(text) }
        }
        _ if matches!(subtype, "csv" | "tab-separated-values")
            || is_file && is_vague && language.is_none() && table::looks_delimited(text) =>
        {
            Viewer::Table
        }
        _ => language.map_or(Viewer::Text, |language| Viewer::Code { language: language.into() }),
    }
}
