//! What proves who the user is, and how it travels.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lens_protocol::encode::WireRequest;
use lens_protocol::endpoint::is_loopback;
use lens_protocol::frame::Headers;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{ApiKeyPlace, Card};
use lens_recording::Masker;
use percent_encoding::percent_decode_str;
use url::Url;

/// Has no `Debug`, so that it cannot end up in a log.
#[derive(Clone, Default)]
pub struct Credentials {
    bearer: Option<String>,
    api_key: Option<String>,
    /// Service parameters, any of which may be a credential.
    headers: Headers,
    basic: Option<String>,
    /// `name=value`, as it was typed.
    query: Vec<String>,
}

/// The value is not repeated, since it may be a secret.
fn not_a_header() -> Problem {
    Problem::new(ProblemKind::Input, "That cannot be sent as a header")
        .cause("A header is a name, a colon and one line of text.")
        .remedy("Write it like X-Trace-Id:abc123, with no line break.")
}

fn header_value(text: &str) -> Result<String, Problem> {
    http::HeaderValue::from_str(text.trim()).map(|_| text.trim().to_owned()).map_err(|_| not_a_header())
}

pub fn header(line: &str) -> Result<(String, String), Problem> {
    let (name, text) = line.split_once(':').ok_or_else(not_a_header)?;
    Ok((name.trim().parse::<http::HeaderName>().map_err(|_| not_a_header())?.to_string(), header_value(text)?))
}

impl Credentials {
    /// Each of `headers` is `Name: value`.
    pub fn new(bearer: Option<&str>, api_key: Option<&str>, headers: &[String]) -> Result<Self, Problem> {
        Ok(Self {
            bearer: bearer.map(|token| header_value(token.strip_prefix("Bearer ").unwrap_or(token))).transpose()?,
            api_key: api_key.map(header_value).transpose()?,
            headers: headers.iter().map(|line| header(line)).collect::<Result<_, _>>()?,
            ..Self::default()
        })
    }

    pub(crate) fn taken_from(url: &mut Url, is_secret: fn(&str) -> bool) -> Self {
        let mut credentials = Self::default();
        if !url.username().is_empty() || url.password().is_some() {
            let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
            credentials.basic = Some(STANDARD.encode(percent_decode_str(&pair).collect::<Vec<_>>()));
            // Both fail only for URLs that have no host.
            let _ = (url.set_username(""), url.set_password(None));
        }
        let pairs = url.query().unwrap_or_default().split('&').filter(|pair| !pair.is_empty()).map(String::from);
        let public: Vec<_>;
        (credentials.query, public) =
            pairs.partition(|pair| pair.split_once('=').is_some_and(|(name, _)| is_secret(name)));
        url.set_query((!public.is_empty()).then(|| public.join("&")).as_deref());
        credentials
    }

    pub(crate) fn is_empty(&self) -> bool {
        let Self { bearer, api_key, headers, basic, query } = self;
        bearer.is_none() && api_key.is_none() && basic.is_none() && headers.is_empty() && query.is_empty()
    }

    pub(crate) fn include(&mut self, from_url: Self) {
        if !from_url.is_empty() {
            (self.basic, self.query) = (from_url.basic, from_url.query);
        }
    }

    pub(crate) fn teach(&self, masker: &mut Masker) {
        let in_query = self.query.iter().flat_map(|pair| url::form_urlencoded::parse(pair.as_bytes()));
        in_query.for_each(|(_, value)| masker.add_secret(&value));
        [&self.bearer, &self.api_key].into_iter().flatten().for_each(|secret| masker.add_secret(secret));
    }

    /// An API key goes where the card says, or in `X-API-Key` if there is no card or it does not say.
    pub(crate) fn apply(&self, request: &mut WireRequest, card: Option<&Card>) {
        let mut query: Vec<String> = request.url.query().map(String::from).into_iter().collect();
        let is_there = |pair: &&String| request.url.query().is_some_and(|own| own.split('&').any(|own| own == *pair));
        query.extend(self.query.iter().filter(|pair| !is_there(pair)).cloned());
        let mut set = |name: &str, value: String| {
            request.headers.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
            request.headers.push((name.to_ascii_lowercase(), value));
        };
        self.basic.iter().for_each(|basic| set("authorization", format!("Basic {basic}")));
        self.bearer.iter().for_each(|token| set("authorization", format!("Bearer {token}")));
        if let Some(key) = &self.api_key {
            match card.and_then(|card| card.security_schemes.iter().find_map(|scheme| scheme.api_key.as_ref())) {
                Some(ApiKeyPlace { location, name }) if location == "query" => {
                    query.push(url::form_urlencoded::Serializer::new(String::new()).append_pair(name, key).finish());
                }
                Some(ApiKeyPlace { location, name }) if location == "cookie" => set("cookie", format!("{name}={key}")),
                place => set(place.map_or("x-api-key", |place| &place.name), key.clone()),
            }
        }
        self.headers.iter().for_each(|(name, value)| set(name, value.clone()));
        request.url.set_query((!query.is_empty()).then(|| query.join("&")).as_deref());
    }
}

/// Whether credentials that the user gave for `home` may go to `url`: the same host, and no less safely.
pub fn may_follow(home: &Url, url: &Url) -> bool {
    let both_local = is_loopback(home) && is_loopback(url);
    both_local || home.host() == url.host() && (home.scheme() == "http" || url.scheme() == "https")
}
