//! HTTP Archive 1.2. Reading asks for as little as will do, since every tool leaves something out.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lens_protocol::frame::{Ending, Mask, RequestContext};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
pub struct Har {
    pub log: Log,
}

#[derive(Serialize, Deserialize)]
pub struct Log {
    #[serde(skip_deserializing)]
    pub version: &'static str,
    #[serde(default)]
    pub creator: Value,
    pub entries: Vec<Entry>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entry {
    pub started_date_time: String,
    pub time: Option<f64>,
    pub request: Request,
    pub response: Response,
    pub cache: serde_json::Map<String, Value>,
    pub timings: Timings,
    /// Chromium keeps the events of an `EventSource` here, and no body.
    #[serde(rename = "_eventSourceMessages", skip_serializing)]
    pub events: Vec<SourceEvent>,
    /// What HAR has no field for, so that our own export imports to the same recording.
    #[serde(rename = "_a2aLens")]
    pub own: Option<Own>,
}

#[derive(Serialize, Deserialize)]
pub struct Own {
    pub context: RequestContext,
    pub ending: Option<Ending>,
    /// For each body or event, the microseconds since the request.
    pub times: Vec<i64>,
    /// The length of each event. Those of a saved stream have nothing between them to be cut at.
    #[serde(default)]
    pub events: Vec<u32>,
    /// The request's, whose fingerprints cannot be worked out from asterisks.
    #[serde(default)]
    pub masks: Vec<Mask>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SourceEvent {
    pub data: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    pub method: String,
    pub url: String,
    #[serde(flatten)]
    pub common: Common,
    #[serde(skip_deserializing)]
    pub query_string: Vec<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub post_data: Option<Content>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Response {
    /// 0 or less if there was none.
    pub status: i32,
    #[serde(skip_deserializing)]
    pub status_text: String,
    #[serde(flatten)]
    pub common: Common,
    pub content: Content,
    #[serde(rename = "redirectURL", skip_deserializing)]
    pub redirect_url: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Common {
    pub headers: Vec<Pair>,
    #[serde(skip_deserializing)]
    pub http_version: &'static str,
    #[serde(skip_deserializing)]
    pub cookies: [Pair; 0],
    #[serde(skip_deserializing)]
    pub headers_size: i64,
    #[serde(skip_deserializing)]
    pub body_size: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Pair {
    pub name: String,
    pub value: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Content {
    #[serde(skip_deserializing)]
    pub size: usize,
    pub mime_type: Option<String>,
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
}

/// In milliseconds.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Timings {
    pub send: Option<f64>,
    pub wait: Option<f64>,
    pub receive: Option<f64>,
    #[serde(skip_serializing)]
    pub connect: Option<f64>,
    #[serde(skip_serializing)]
    pub ssl: Option<f64>,
}

impl Content {
    pub fn of(bytes: Vec<u8>, mime_type: &str) -> Self {
        let size = bytes.len();
        let (text, encoding) = match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(binary) => (STANDARD.encode(binary.as_bytes()), Some("base64".into())),
        };
        Self { size, mime_type: Some(mime_type.into()), text: Some(text), encoding }
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, String> {
        let text = self.text.unwrap_or_default();
        match self.encoding.as_deref() {
            Some("base64") => {
                STANDARD.decode(text).map_err(|error| format!("A body is not the base64 that it claims: {error}."))
            }
            _ => Ok(text.into_bytes()),
        }
    }
}
