//! What the user typed to name an agent.

use std::path::{Path, PathBuf};

use lens_protocol::endpoint::{is_loopback, is_private};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_recording::is_secret_parameter;
use url::Url;

use crate::credentials::Credentials;

#[derive(Debug, Clone, PartialEq)]
pub enum Address {
    /// Without any credentials that were typed in it.
    Web(Url),
    CardFile(PathBuf),
}

fn not_an_address(typed: &str, why: impl ToString) -> Problem {
    // What was typed is not repeated whole, since it may hold a password or a key.
    let shown = typed.rsplit('@').next().unwrap_or(typed).split('?').next().unwrap_or_default();
    Problem::new(ProblemKind::Input, format!("“{shown}” is not a web address"))
        .cause(why)
        .remedy("Write it like localhost:9999 or https://agent.example/a2a.")
}

/// An http or https URL, and no other.
pub fn web_url(typed: &str) -> Result<Url, Problem> {
    let url = Url::parse(typed.trim()).map_err(|error| not_an_address(typed, error))?;
    match url.scheme() {
        "http" | "https" => Ok(url),
        other => Err(not_an_address(typed, format!("Only http and https are used, not {other}."))),
    }
}

/// Reads `host:port` as a URL too. Development servers, known by an odd port or a local name, rarely have TLS.
pub fn url_with_scheme(typed: &str) -> Result<Url, Problem> {
    if typed.contains("://") {
        return web_url(typed);
    }
    let plain = web_url(&format!("http://{typed}"))?;
    let is_local = is_loopback(&plain) || is_private(&plain) || plain.domain().is_none();
    let secure = web_url(&format!("https://{typed}"))?;
    Ok(match (plain.port(), secure.port()) {
        (Some(443 | 8443), _) => secure,
        (None, None) if !is_local => secure,
        _ => plain,
    })
}

impl Address {
    /// Also returns the credentials that were typed as part of it, which are kept in memory only.
    pub fn parse(typed: &str) -> Result<(Self, Credentials), Problem> {
        let typed = typed.trim().trim_matches(['"', '\'', '<', '>']);
        let file_url =
            Url::parse(typed).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
        let path = Path::new(typed);
        let is_path = path.is_file()
            || path.is_absolute()
            || typed.starts_with('.')
            || typed.ends_with(".json") && !typed.contains('/');
        if let Some(path) = file_url.or(is_path.then(|| path.into())) {
            return Ok((Self::CardFile(std::path::absolute(&path).unwrap_or(path)), Credentials::default()));
        }
        Self::parse_url(typed).map(|(url, credentials)| (Self::Web(url), credentials))
    }

    pub fn parse_url(typed: &str) -> Result<(Url, Credentials), Problem> {
        let mut url = url_with_scheme(typed.trim())?;
        url.set_fragment(None);
        let credentials = Credentials::taken_from(&mut url, is_secret_parameter);
        Ok((url, credentials))
    }

    /// The form under which the agent is saved and recorded.
    pub fn name(&self) -> String {
        match self {
            Self::Web(url) if url.path() == "/" && url.query().is_none() => url.origin().ascii_serialization(),
            Self::Web(url) => url.to_string(),
            Self::CardFile(path) => path.display().to_string(),
        }
    }
}
