//! What to call a part on disk.

use crate::model::{Part, PartContent};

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
