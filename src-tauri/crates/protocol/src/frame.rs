//! The unit of a recording. The serde forms here are part of the file format: see `docs/recording-format.md`.

use std::ops::Range;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::dialect::Version;
use crate::probe::Probe;

#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    /// Its place in the recording, from 1; 0 until it is stored.
    pub position: u32,
    /// Who recorded it; 0 until it is stored.
    pub source: u32,
    /// Numbered by the source.
    pub exchange: u32,
    /// Microseconds since 1970, by the source's clock.
    pub time: i64,
    pub kind: FrameKind,
    pub bytes: Bytes,
    pub masks: Vec<Mask>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum FrameKind {
    /// The bytes are the request's body.
    Request(Box<RequestHead>),
    Response(Box<ResponseHead>),
    /// A whole response body, or as much of it as arrived.
    Body,
    /// One event of a stream, with its framing.
    Event,
    End(Box<Ending>),
}

/// In the order sent, names in lower case.
pub type Headers = Vec<(String, String)>;

pub fn header<'a>(headers: &'a Headers, name: &str) -> Option<&'a str> {
    headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RequestHead {
    pub method: String,
    pub url: String,
    pub headers: Headers,
    /// What the source knew that the bytes do not say.
    #[serde(default)]
    pub context: RequestContext,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RequestContext {
    /// The address that the user knows the agent by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<Purpose>,
    /// 0.2 and 0.3 look the same on the wire.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<Version>,
    /// The exchange that this one tries again in another way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retries: Option<u32>,
    /// For a download, the URL as its part spells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_url: Option<String>,
    /// The start of the SHA-256 of the client certificate's file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<String>,
    /// The server's certificate was not verified.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub insecure: bool,
    /// Set for a call that checks the agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probe: Option<Probe>,
    /// Set for another program's call, seen in passing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<Box<Capture>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Capture {
    /// The tap's origin, as the caller named it; none if the call was seen at the caller's end. The request's URL is
    /// the agent's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tap: Option<String>,
    /// Tells one machine's loopback from another's.
    pub machine: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller: Option<Caller>,
}

/// The process that made a call.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Caller {
    pub pid: u32,
    pub name: String,
    /// The ports that it listens on, if they could be found out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ports: Option<Vec<u16>>,
}

impl RequestHead {
    pub fn tap(&self) -> Option<&str> {
        self.context.capture.as_ref()?.tap.as_deref()
    }

    pub fn machine(&self) -> Option<&str> {
        self.context.capture.as_ref().map(|capture| capture.machine.as_str())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Card,
    Download,
    /// The keys with which to verify the card of the agent at the context's address.
    Keys,
    /// Events that were imported without their request.
    SavedStream,
    Webhook,
    /// A push delivery with the wrong token: recorded, and not believed.
    RefusedWebhook,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ResponseHead {
    pub status: u16,
    pub headers: Headers,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub reason: EndReason,
    /// The system's own words for a failure.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trailers: Headers,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EndReason {
    /// The response ended in good order.
    Closed,
    /// By the user.
    Stopped,
    /// By A2A Lens: the turn was over, and the server left the stream open.
    Left,
    /// Another program's call, on which that program hung up.
    CallerLeft,
    /// The user's time limit ran out.
    TimedOut,
    TooLarge,
    /// The connection broke after the request was sent.
    Broken,
    /// What came back was not the HTTP that was expected.
    NotHttp,
    UnknownHost,
    ConnectionRefused,
    Tls,
    /// Any other failure to connect.
    NoConnection,
}

impl EndReason {
    pub fn label(self) -> &'static str {
        match self {
            Self::Closed => "closed by the server",
            Self::Stopped => "stopped by you",
            Self::Left => "left open by the server, and closed from here",
            Self::CallerLeft => "closed by the caller",
            Self::TimedOut => "timed out",
            Self::TooLarge => "too large",
            Self::Broken => "connection broken",
            Self::NotHttp => "not HTTP",
            Self::UnknownHost => "unknown host",
            Self::ConnectionRefused => "connection refused",
            Self::Tls => "TLS failed",
            Self::NoConnection => "no connection",
        }
    }
}

impl Ending {
    pub fn new(reason: EndReason, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into(), trailers: Vec::new() }
    }
}

/// Where a secret was replaced by as many asterisks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mask {
    /// `bytes`, `url`, `detail`, or a header's name after `header:`.
    pub place: String,
    pub span: Range<usize>,
    /// Equal for equal secrets masked under the same key.
    pub fingerprint: String,
}

impl Frame {
    pub fn new(exchange: u32, time: i64, kind: FrameKind, bytes: Bytes) -> Self {
        Self { position: 0, source: 0, exchange, time, kind, bytes, masks: Vec::new() }
    }
}
