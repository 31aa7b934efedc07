//! What a part's bytes are, and what to call them on disk.

use crate::limits::MAX_IMAGE_PIXELS;
use crate::model::{Part, PartContent};
use crate::table;
use crate::view::Viewer;

/// How far into a file its type is looked for.
const SNIFFED_BYTES: usize = 1024;

/// The media type without parameters, in lower case.
pub fn essence(media_type: &str) -> String {
    media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}

pub fn guess_from_name(filename: &str) -> Option<&'static str> {
    mime_guess::from_path(filename).first_raw()
}

pub fn sniffed_type(bytes: &[u8]) -> Option<&'static str> {
    let start = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    let text = crate::json::without_bom(start).trim_ascii_start();
    let is_svg =
        text.starts_with(b"<svg") || text.starts_with(b"<?xml") && memchr::memmem::find(text, b"<svg").is_some();
    if is_svg {
        return Some("image/svg+xml");
    }
    // Some signatures are two letters, with which a text such as "BMW,2027" also begins.
    let is_text = is_text(start);
    infer::get(start).map(|kind| kind.mime_type()).filter(|&found| !is_text || found == "application/pdf")
}

fn is_text(start: &[u8]) -> bool {
    !start.contains(&0) && str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none())
}

fn is_played_or_drawn(media_type: &str) -> bool {
    ["image/", "audio/", "video/", "application/pdf"].iter().any(|kind| media_type.starts_with(kind))
}

/// Why the image is not drawn, if it is one that is too large to.
pub fn too_many_pixels(bytes: &[u8]) -> Option<String> {
    let size = image_type(bytes)
        .and(imagesize::blob_size(bytes).ok())
        .filter(|size| size.width.saturating_mul(size.height) > MAX_IMAGE_PIXELS)?;
    Some(format!(
        "The image is {} × {} pixels, over the limit of {} million, so it is not drawn.",
        size.width,
        size.height,
        MAX_IMAGE_PIXELS / 1_000_000
    ))
}

/// Whether a client that goes by the declared type would fail to show these bytes.
pub fn contradicts(found: &str, declared: &str) -> bool {
    let family = |media_type: &str| {
        if media_type.starts_with("image/") {
            "image"
        } else if media_type == "application/pdf" {
            "pdf"
        } else {
            "other"
        }
    };
    // An SVG is also XML and text, and a bare stream of octets claims nothing.
    let is_vague = declared == "application/octet-stream" || declared == "*/*" || found == "image/svg+xml";
    family(found) != family(declared) && !is_vague
}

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

pub fn image_type(bytes: &[u8]) -> Option<&'static str> {
    sniffed_type(bytes).filter(|found| found.starts_with("image/"))
}

/// What the bytes are if they can be drawn or played; otherwise what was declared or can be guessed.
pub fn media_type(part: &Part) -> Option<String> {
    let declared = part.media_type.as_deref().map(essence).filter(|found| found != "application/octet-stream");
    let by_name = || part.filename.as_deref().and_then(guess_from_name).map(String::from);
    match &part.content {
        PartContent::File(bytes) => match sniffed_type(bytes) {
            Some(found) if is_played_or_drawn(found) => Some(found.into()),
            found => declared.or_else(by_name).or(found.map(String::from)),
        },
        PartContent::Data(_) | PartContent::Unknown(_) => declared.or(Some("application/json".into())),
        PartContent::Text(_) | PartContent::Url(_) => declared.or_else(by_name),
    }
}

/// The last segment of a URL's path, which usually names the file.
pub fn filename_in_url(url: &str) -> Option<String> {
    let url = url::Url::parse(url).ok()?;
    let segment = url.path_segments()?.next_back().filter(|segment| !segment.is_empty())?;
    Some(percent_encoding::percent_decode_str(segment).decode_utf8_lossy().into_owned())
}

fn safe_name(name: &str) -> Option<String> {
    let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    Some(sanitize_filename::sanitize_with_options(last.trim_start_matches('.'), options))
        .filter(|safe| !safe.is_empty())
}

/// The start of a title, as a file name without its extension.
pub fn safe_stem(title: &str) -> String {
    safe_name(&title.chars().take(60).collect::<String>()).unwrap_or_else(|| "untitled".into())
}

/// A file name for the part that is safe on any system and cannot leave its folder.
pub fn save_name(part: &Part, media_type: Option<&str>, default_stem: &str) -> String {
    let in_url = if let PartContent::Url(url) = &part.content { filename_in_url(url) } else { None };
    part.filename.as_deref().or(in_url.as_deref()).and_then(safe_name).unwrap_or_else(|| {
        let extension = match (&part.content, media_type) {
            (PartContent::Data(_) | PartContent::Unknown(_), _) => "json",
            (PartContent::Text(_), None) | (_, Some("text/markdown")) => "md",
            (_, Some("text/plain")) => "txt",
            (_, Some(known)) => usual_extension(known),
            (_, None) => "bin",
        };
        format!("{}.{extension}", safe_stem(default_stem))
    })
}

/// The table lists extensions alphabetically, so the one that is the subtype is preferred: `jpeg` over `jfif`.
fn usual_extension(media_type: &str) -> &'static str {
    let known = mime_guess::get_mime_extensions_str(media_type).unwrap_or_default();
    known.iter().find(|extension| media_type.ends_with(**extension)).or(known.first()).unwrap_or(&"bin")
}
