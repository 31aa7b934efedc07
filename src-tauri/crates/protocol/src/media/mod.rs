//! What a part's bytes are.

mod names;
mod viewer;

pub use names::{filename_in_url, safe_stem, save_name};
pub use viewer::viewer;

use crate::limits::MAX_IMAGE_PIXELS;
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
