//! What a part's bytes are, and what to call them on disk.

use crate::model::{Part, PartContent};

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
    let is_text = !start.contains(&0) && str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none());
    infer::get(start).map(|kind| kind.mime_type()).filter(|&found| !is_text || found == "application/pdf")
}

pub fn image_type(bytes: &[u8]) -> Option<&'static str> {
    sniffed_type(bytes).filter(|found| found.starts_with("image/"))
}

/// What the bytes are if they can be previewed as an image or a PDF; otherwise what was declared or can be guessed.
pub fn media_type(part: &Part) -> Option<String> {
    let declared = part.media_type.as_deref().map(essence).filter(|found| found != "application/octet-stream");
    let by_name = || part.filename.as_deref().and_then(guess_from_name).map(String::from);
    match &part.content {
        PartContent::File(bytes) => match sniffed_type(bytes) {
            Some(found) if found.starts_with("image/") || found == "application/pdf" => Some(found.into()),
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
