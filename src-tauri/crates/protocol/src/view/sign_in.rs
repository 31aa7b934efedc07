//! Ways of signing in, as a card offers them and a form fills them in, and what a card's signature proves.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::Content;

/// Its serde form is what the keychain holds. Its `Debug` shows nothing, so that no secret can end up in a log.
#[derive(Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum SignInMethod {
    /// `location` is `header`, `query` or `cookie`. Any custom header is one of these too.
    ApiKey {
        location: String,
        name: String,
        value: String,
    },
    Basic {
        username: String,
        password: String,
    },
    Bearer {
        token: String,
    },
    /// Run with no shell; what it prints is the bearer token. Only the user ever supplies one.
    Command {
        command: String,
    },
    #[serde(rename = "oauth")]
    OAuth(Box<OAuth>),
}

impl std::fmt::Debug for SignInMethod {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("SignInMethod")
    }
}

impl SignInMethod {
    pub fn secret_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::ApiKey { value: secret, .. }
            | Self::Basic { password: secret, .. }
            | Self::Bearer { token: secret } => Some(secret),
            Self::OAuth(oauth) => Some(&mut oauth.client_secret),
            Self::Command { .. } => None,
        }
    }
}

/// An empty text is a value that is not given.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct OAuth {
    pub flow: OAuthFlow,
    /// An issuer, or the URL of its metadata, from which the endpoints that are not given are read.
    pub issuer: String,
    /// A card chose the issuer, so its metadata may not lead on to yet another host.
    #[serde(default)]
    pub issuer_is_cards: bool,
    pub authorization_url: String,
    pub device_url: String,
    pub token_url: String,
    pub client_id: String,
    pub client_secret: String,
    /// With spaces between them.
    pub scopes: String,
    /// The browser comes back to `http://127.0.0.1:PORT/callback`. Null is any free port.
    pub redirect_port: Option<u16>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum OAuthFlow {
    /// Always with PKCE.
    #[default]
    AuthorizationCode,
    ClientCredentials,
    DeviceCode,
}

/// A credential that a request bore. Equal fingerprints, made by one user, mean equal secrets.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct CredentialUse {
    /// A header's name, "url" or "client certificate".
    pub place: String,
    pub fingerprint: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Signature {
    pub status: SignatureStatus,
    /// The status in a sentence.
    pub summary: String,
    /// Where the card says that its key is. A key from there shows that the card is whole, not who published it.
    pub key_url: Option<String>,
    /// The URL or the file that the key was taken from.
    pub key_source: Option<String>,
    /// The key is the one that the card names.
    pub is_cards_own_key: bool,
    pub key_id: Option<String>,
    /// The form of the card that verified.
    pub form: Option<String>,
    /// The fields that this form leaves out.
    pub uncovered: Vec<String>,
    /// The bytes that were signed, or should have been.
    pub payload: Option<Content>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum SignatureStatus {
    Unsigned,
    NotChecked,
    KeyUnavailable,
    Valid,
    /// It verifies over a form that leaves out some of the card. The card is not verified.
    ValidInPart,
    Invalid,
}
