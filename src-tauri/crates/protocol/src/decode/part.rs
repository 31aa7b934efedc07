//! Parts, in all four shapes.

use base64::Engine;
use base64::alphabet::{STANDARD, URL_SAFE};
use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{self, GeneralPurpose, GeneralPurposeConfig};

use super::Reader;
use crate::dialect::Shape;
use crate::json::{Json, lossy_string, raw_members};
use crate::model::{Part, PartContent};
use crate::{media, rules};

const ANY_PADDING: GeneralPurposeConfig =
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);

impl Reader {
    pub(super) fn parts(&mut self, object: &Json<'_>, name: &str) -> Vec<Part> {
        self.list(object, name).iter().map(|part| self.part(part)).collect()
    }

    fn part(&mut self, json: &Json<'_>) -> Part {
        if let Some(text) = json.as_str() {
            self.wrong_type("parts", "an array of objects");
            return Part::text(text);
        }
        let tag = match (json.str_at("kind"), json.str_at("type")) {
            (Some(kind), _) => {
                Some(kind).inspect(|_| self.spelled_as((json, "kind"), &[Shape::Json0_3], "A part's \"kind\""))
            }
            (_, Some(kind)) => {
                Some(kind).inspect(|_| self.spelled_as((json, "type"), &[Shape::V0_1], "A part's \"type\""))
            }
            (None, None) => {
                self.spelled_as((json, "kind"), &[Shape::V1_0, Shape::Proto0_3], "A part without \"kind\"");
                None
            }
        };
        let file = json.get("file");
        let described = file.unwrap_or(json);
        let filename = self.string(described, "filename").or_else(|| self.string(described, "name"));
        let media_type = self.string(described, "mediaType").or_else(|| self.string(described, "mimeType"));
        let content = match file {
            Some(file) => self.nested_file(file, media_type.as_deref()),
            None => self.flat_content(json, tag),
        };
        let content = content.unwrap_or_else(|| {
            // 0.1 allows a file with only a name.
            if file.is_none() || self.expected != Some(Shape::V0_1) {
                self.point_at(json, "")
                    .note(&rules::UNKNOWN_PART, "A part has no content that can be read; its JSON is shown.");
            }
            PartContent::Unknown(json.to_raw())
        });
        self.judge_part(json, &content, media_type.as_deref());
        Part { content, filename, media_type, metadata: self.metadata(json) }
    }

    fn judge_part(&mut self, json: &Json<'_>, content: &PartContent, declared: Option<&str>) {
        let holds = |(name, value): &&(std::borrow::Cow<'_, str>, Json<'_>)| {
            let is_blank = match value {
                Json::Raw(raw) => raw.get() == "\"\"",
                other => other.is_null() || other.as_str() == Some(""),
            };
            matches!(&**name, "text" | "data" | "file" | "raw" | "url") && !is_blank
        };
        if let Some((second, _)) = json.members().iter().filter(holds).nth(1) {
            self.point_at(json, second)
                .note(&rules::SEVERAL_CONTENTS, format!("A part has \"{second}\" beside another content."));
        }
        if let Some(file) = json
            .get("file")
            .filter(|file| ["bytes", "uri"].iter().all(|name| file.str_at(name).is_some_and(|value| !value.is_empty())))
        {
            self.point_at(file, "uri").note(&rules::SEVERAL_CONTENTS, "A file has both bytes and a uri.");
        }
        if matches!(content, PartContent::Data(data) if !data.get().starts_with('{'))
            && self.expected.is_some_and(|shape| shape != Shape::V1_0)
        {
            self.point_at(json, "data").wrong_type("data", "an object");
        }
        if let (PartContent::File(bytes), Some(declared)) = (content, declared.map(media::essence))
            && let Some(found) = media::sniffed_type(bytes).filter(|found| media::contradicts(found, &declared))
        {
            let described = json.get("file").unwrap_or(json);
            let name = if described.has("mimeType") { "mimeType" } else { "mediaType" };
            self.point_at(described, name)
                .note(&rules::WRONG_MEDIA_TYPE, format!("It is declared as {declared}, and is {found}."));
        }
    }

    fn flat_content(&mut self, json: &Json<'_>, tag: Option<&str>) -> Option<PartContent> {
        // A serialiser that writes defaults puts an empty text beside the real content.
        let text = json.get("text").and_then(|text| self.text(json, text));
        if text.as_ref().is_some_and(|text| !text.is_empty()) && tag != Some("data") {
            return text.map(PartContent::Text);
        }
        if let Some(data) = json.get("data") {
            return Some(self.data(data, tag.is_some()));
        }
        if let Some(url) = self.string(json, "url") {
            return Some(PartContent::Url(url));
        }
        match json.str_at("raw") {
            Some(raw) if !raw.is_empty() || text.is_none() => {
                self.point_at(json, "raw").base64(raw).map(|raw| PartContent::File(raw.into()))
            }
            // In 1.0 null is a value that a data part can hold.
            _ => text.map(PartContent::Text).or_else(|| Some(PartContent::Data(json.member("data")?.1.to_raw()))),
        }
    }

    fn text(&mut self, part: &Json<'_>, value: &Json<'_>) -> Option<String> {
        let Json::Raw(raw) = value else { return None };
        serde_json::from_str(raw.get()).ok().or_else(|| {
            let text = lossy_string(raw);
            self.point_at(part, "text");
            match text {
                Some(_) => self.note(&rules::BROKEN_TEXT, "Half of a surrogate pair is shown as \u{fffd}."),
                None => self.wrong_type("text", "a string"),
            }
            text.or_else(|| Some(raw.get().to_owned()))
        })
    }

    /// Only the request tells 0.3's `{data: {data: …}}` from a 1.0 value that has a member called `data`.
    fn data(&mut self, value: &Json<'_>, tagged: bool) -> PartContent {
        if let (Json::Raw(raw), Some(Shape::Proto0_3), false) = (value, self.expected, tagged)
            && let [(name, inner)] = &raw_members(raw.get())[..]
            && name == "data"
        {
            return PartContent::Data((*inner).to_owned());
        }
        PartContent::Data(value.to_raw())
    }

    fn nested_file(&mut self, file: &Json<'_>, media_type: Option<&str>) -> Option<PartContent> {
        if let Some(url) = self.string(file, "uri").or_else(|| self.string(file, "fileWithUri")) {
            return Some(PartContent::Url(url));
        }
        if let Some(encoded) = file.str_at("bytes") {
            return self.point_at(file, "bytes").base64(encoded).map(|bytes| PartContent::File(bytes.into()));
        }
        let encoded = self.field(file, "fileWithBytes")?.as_str()?;
        let once = self.base64(encoded)?;
        Some(PartContent::File(self.decoded_again(&once, media_type).unwrap_or(once).into()))
    }

    /// A text file may happen to be valid base64, as `test` is; it was encoded twice only if text comes out again.
    fn decoded_again(&mut self, once: &[u8], media_type: Option<&str>) -> Option<Vec<u8>> {
        let twice = general_purpose::STANDARD.decode(once).ok().filter(|twice| !twice.is_empty())?;
        if media_type.is_some_and(|declared| declared.starts_with("text/")) && str::from_utf8(&twice).is_err() {
            return None;
        }
        self.note(&rules::DOUBLE_BASE64, "The file's bytes were themselves base64, so they were decoded again.");
        Some(twice)
    }

    fn base64(&mut self, text: &str) -> Option<Vec<u8>> {
        let decode = |text: &str| {
            let alphabet = if memchr::memchr2(b'-', b'_', text.as_bytes()).is_some() { &URL_SAFE } else { &STANDARD };
            GeneralPurpose::new(alphabet, ANY_PADDING).decode(text)
        };
        decode(text).ok().or_else(|| {
            let bare = text.split_once(";base64,").map_or(text, |(_, bare)| bare);
            let repaired = decode(&bare.replace(['\r', '\n', ' '], "")).ok();
            let outcome = if repaired.is_some() { "has line breaks or a data: prefix" } else { "cannot be decoded" };
            self.note(&rules::BAD_BASE64, format!("The file's content {outcome}."));
            repaired
        })
    }
}
