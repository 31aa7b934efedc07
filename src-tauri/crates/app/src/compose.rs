//! Makes the parts of a message from what the user typed or chose.

use std::path::Path;

use lens_protocol::json::without_bom;
use lens_protocol::media::{filename_in_url, guess_from_name, sniffed_type};
use lens_protocol::model::{Message, Part, PartContent, PushConfig, RawJson, Role};
use lens_protocol::problem::{Problem, ProblemKind};

use crate::disk::read_file;

pub(crate) fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

pub fn file_part(filename: String, declared: Option<&str>, bytes: Vec<u8>) -> Part {
    let media_type = declared.or_else(|| guess_from_name(&filename)).or_else(|| sniffed_type(&bytes));
    let media_type = media_type.unwrap_or("application/octet-stream").to_owned();
    Part::file(filename, media_type, bytes)
}

pub fn file_part_from(path: &Path) -> Result<Part, Problem> {
    let filename = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(file_part(filename, None, read_file(path)?))
}

/// The URL is sent as it was typed, in any scheme, and is not fetched.
pub fn url_part(typed: &str) -> Result<Part, Problem> {
    let url = typed.trim();
    url::Url::parse(url).map_err(|error| {
        Problem::new(ProblemKind::Input, "That is not a URL")
            .cause(format!("“{url}”: {error}."))
            .remedy("Write it in full, as in https://example.com/report.pdf.")
    })?;
    let filename = filename_in_url(url);
    let media_type = filename.as_deref().and_then(guess_from_name).map(String::from);
    Ok(Part { filename, media_type, ..Part::new(PartContent::Url(url.into())) })
}

/// `what` names the JSON in a message, such as "the data".
fn json(what: &str, text: &[u8]) -> Result<RawJson, Problem> {
    serde_json::from_slice(without_bom(text)).map_err(|error| {
        Problem::new(ProblemKind::Input, format!("Could not read {what}"))
            .cause(lens_protocol::json::why_invalid(text, &error))
            .remedy("Correct it there. JSON is UTF-8, takes straight double quotes, and has no comments or trailing commas.")
    })
}

pub fn data_part(what: &str, text: &[u8]) -> Result<Part, Problem> {
    let content = PartContent::Data(json(what, text)?);
    Ok(Part { media_type: Some("application/json".into()), ..Part::new(content) })
}

pub fn message(parts: Vec<Part>, metadata: Option<&str>) -> Result<Message, Problem> {
    let metadata = metadata
        .filter(|text| !text.trim().is_empty())
        .map(|text| json("the metadata", text.as_bytes()))
        .transpose()?;
    if metadata.as_ref().is_some_and(|json| !json.get().starts_with('{')) {
        return Err(Problem::new(ProblemKind::Input, "The metadata is not a JSON object")
            .cause("A2A's metadata is a set of named values.")
            .remedy("Write it like {\"priority\": \"high\"}."));
    }
    if parts.is_empty() {
        return Err(Problem::new(ProblemKind::Input, "The message is empty")
            .cause("A2A requires at least one part.")
            .remedy("Add text, a file, data or a URL."));
    }
    Ok(Message { id: Some(new_id()), role: Role::User, parts, metadata, ..Message::default() })
}

/// Checks the webhook's URL, and names the config so that it can be read and deleted in any dialect.
pub fn push_config(config: PushConfig) -> Result<PushConfig, Problem> {
    crate::web_url(&config.url)?;
    Ok(PushConfig { id: config.id.or_else(|| Some(new_id())), url: config.url.trim().into(), ..config })
}

/// A time with its zone, or a length of time such as `2h` to count back from now, as RFC 3339 in UTC.
pub fn point_in_time(typed: &str) -> Result<String, Problem> {
    let ago = || jiff::Timestamp::now().checked_sub(humantime::parse_duration(typed.trim()).ok()?).ok();
    typed.trim().parse::<jiff::Timestamp>().ok().or_else(ago).map(|time| time.to_string()).ok_or_else(|| {
        Problem::new(ProblemKind::Input, "That is not a time")
            .cause(format!("“{typed}” is neither a time with its zone nor a length of time."))
            .remedy("Write it like 2027-01-02T15:00:00Z, or like 2h.")
    })
}
