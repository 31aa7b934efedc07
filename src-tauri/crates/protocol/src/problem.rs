//! A failure as a person needs it: what failed, why, and what to try.

use std::fmt;

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::dialect::Binding;

/// How much of a response's body a problem quotes; the frame has all of it.
const QUOTED_BYTES: usize = 2000;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub kind: ProblemKind,
    pub title: String,
    pub cause: String,
    pub remedy: String,
    /// What came back, if anything did.
    pub evidence: Option<Box<Evidence>>,
    /// Remedies that can be applied with one click, best first.
    pub fixes: Vec<Fix>,
}

/// A change to how an agent is reached.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Fix {
    /// Look for the card at another address.
    Address {
        address: String,
    },
    /// Call this URL, not the card's.
    Endpoint {
        url: String,
    },
    /// Take the address for an endpoint that has no card.
    WithoutCard {
        binding: Binding,
    },
    /// Drop the chosen version, binding and endpoint.
    FollowCard,
    DoubleBase64,
    /// Open the sign-in form. It is for the window to do, not for `apply_fix`.
    SignIn,
    /// Open the TLS settings, likewise.
    Certificates,
    /// Open a page, such as one for signing in, in the browser.
    Browse {
        url: String,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Evidence {
    pub http_status: Option<u16>,
    /// The A2A or JSON-RPC error code, whichever binding it came by.
    pub error_code: Option<i32>,
    /// The start of the body, as text.
    pub body: Option<String>,
    pub position: u32,
}

/// Coarse enough for a program to branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum ProblemKind {
    /// Something that the user typed or chose.
    Input,
    Unreachable,
    CardNotFound,
    CardInvalid,
    SignIn,
    /// Credentials were sent, and not accepted.
    SignInRefused,
    Timeout,
    /// The agent answered with an A2A error.
    Refused,
    /// The answer was not A2A, or not all there.
    BadResponse,
    /// One event of a stream could not be read; the stream goes on.
    BrokenEvent,
    Cut,
    Stopped,
    /// A call failed and was made again another way; other clients may not be so forgiving.
    Workaround,
    Storage,
}

impl ProblemKind {
    pub fn is_sign_in(self) -> bool {
        matches!(self, Self::SignIn | Self::SignInRefused)
    }
}

impl Problem {
    pub fn new(kind: ProblemKind, title: impl Into<String>) -> Self {
        Self {
            kind,
            title: title.into(),
            cause: String::new(),
            remedy: String::new(),
            evidence: None,
            fixes: Vec::new(),
        }
    }

    pub fn cause(mut self, cause: impl ToString) -> Self {
        self.cause = cause.to_string();
        self
    }

    pub fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.remedy = remedy.into();
        self
    }

    pub fn fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    pub fn seen_at(mut self, position: u32, http_status: Option<u16>, body: &[u8]) -> Self {
        let quoted = String::from_utf8_lossy(&body[..body.len().min(QUOTED_BYTES)]);
        let ellipsis = if body.len() > QUOTED_BYTES { "…" } else { "" };
        let evidence = self.evidence.get_or_insert_default();
        evidence.position = position;
        evidence.http_status = http_status;
        evidence.body = (!body.trim_ascii().is_empty()).then(|| format!("{}{ellipsis}", quoted.trim()));
        self
    }

    pub fn with_error_code(mut self, code: Option<i32>) -> Self {
        self.evidence.get_or_insert_default().error_code = code;
        self
    }

    pub fn error_code(&self) -> Option<i32> {
        self.evidence.as_ref()?.error_code
    }

    pub fn http_status(&self) -> Option<u16> {
        self.evidence.as_ref()?.http_status
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title, self.cause)
    }
}

impl std::error::Error for Problem {}
