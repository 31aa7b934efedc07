//! What proves who the user is, and where it may travel.

pub mod keychain;
mod oauth;
mod tokens;

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lens_client::{Exchange, Transport};
use lens_protocol::frame::Headers;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{Card, SignInMethod};
use percent_encoding::percent_decode_str;
pub use tokens::{Concierge, TokenSource};
use url::{Host, Url};

use crate::disk::read_file;
use crate::jobs::Job;
use crate::types::TlsOptions;

/// A header whose name has one of these identifies something, however random its value looks.
const PUBLIC_HEADER_WORDS: [&str; 9] =
    ["id", "a2a", "traceparent", "tracestate", "baggage", "agent", "accept", "type", "version"];

/// Has no `Debug`, so that it cannot end up in a log.
#[derive(Clone, Default)]
pub struct Credentials {
    /// Only those that need no fetching.
    methods: Vec<SignInMethod>,
    tokens: Option<Arc<TokenSource>>,
    /// Service parameters, any of which may be a credential.
    headers: Headers,
    /// What was typed as part of the address, with a query's pairs as they were typed.
    typed_basic: Option<SignInMethod>,
    typed_query: Vec<String>,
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

fn bearer(token: &str) -> Result<SignInMethod, Problem> {
    Ok(SignInMethod::Bearer { token: header_value(token.trim().strip_prefix("Bearer ").unwrap_or(token))? })
}

fn looks_secret((name, value): &&(String, String)) -> bool {
    let is_random = value.len() >= 16 && !value.contains(' ') && value.contains(|mark: char| mark.is_ascii_digit());
    is_random && !name.split('-').any(|word| PUBLIC_HEADER_WORDS.contains(&word))
}

pub fn transport(options: &TlsOptions) -> Result<Arc<Transport>, Problem> {
    let [authorities, certificate, key] = [&options.ca_file, &options.certificate_file, &options.key_file]
        .map(|path| path.as_deref().map(read_file).transpose());
    let (authorities, certificate, key) = (authorities?, certificate?, key?.unwrap_or_default());
    Transport::new(
        authorities.as_deref(),
        certificate.as_deref().map(|certificate| (certificate, &key[..])),
        options.insecure,
    )
    .map_err(|why| {
        Problem::new(ProblemKind::Input, "Could not use the certificates")
            .cause(why)
            .remedy("Convert them with openssl x509, openssl pkey or openssl pkcs12 -nodes.")
    })
}

impl Credentials {
    /// Each of `headers` is `Name: value`. An API key with no name goes where the agent's card says.
    pub fn new(methods: Vec<SignInMethod>, headers: &[String], concierge: Concierge) -> Result<Self, Problem> {
        let mut credentials =
            Self { headers: headers.iter().map(|line| header(line)).collect::<Result<_, _>>()?, ..Self::default() };
        if methods.iter().filter(|method| !matches!(method, SignInMethod::ApiKey { .. })).count() > 1 {
            return Err(Problem::new(ProblemKind::Input, "Two ways of signing in need the same header")
                .cause("A password, a token, a command and OAuth all go in Authorization.")
                .remedy("Keep one of them."));
        }
        for method in methods {
            match method {
                SignInMethod::Command { .. } | SignInMethod::OAuth(_) => {
                    credentials.tokens = Some(Arc::new(TokenSource::new(method, concierge.clone())))
                }
                SignInMethod::Bearer { token } => credentials.methods.push(bearer(&token)?),
                SignInMethod::ApiKey { location, name, value } => {
                    if location == "header" && !name.is_empty() {
                        header(&format!("{name}:"))?;
                    }
                    credentials.methods.push(SignInMethod::ApiKey {
                        location,
                        name: header_value(&name)?,
                        value: header_value(&value)?,
                    });
                }
                basic => credentials.methods.push(basic),
            }
        }
        Ok(credentials)
    }

    pub(crate) fn taken_from(url: &mut Url, is_secret: fn(&str) -> bool) -> Self {
        let mut credentials = Self::default();
        if !url.username().is_empty() || url.password().is_some() {
            let [username, password] = [url.username(), url.password().unwrap_or_default()]
                .map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned());
            credentials.typed_basic = Some(SignInMethod::Basic { username, password });
            // Both fail only for URLs that have no host.
            let _ = (url.set_username(""), url.set_password(None));
        }
        let pairs = url.query().unwrap_or_default().split('&').filter(|pair| !pair.is_empty()).map(String::from);
        let public: Vec<_>;
        (credentials.typed_query, public) =
            pairs.partition(|pair| pair.split_once('=').is_some_and(|(name, _)| is_secret(name)));
        url.set_query((!public.is_empty()).then(|| public.join("&")).as_deref());
        credentials
    }

    pub(crate) fn is_empty(&self) -> bool {
        let Self { methods, tokens, headers, typed_basic, typed_query } = self;
        methods.is_empty() && tokens.is_none() && headers.is_empty() && typed_basic.is_none() && typed_query.is_empty()
    }

    pub(crate) fn include(&mut self, from_url: Self) {
        if from_url.typed_basic.is_some() || !from_url.typed_query.is_empty() {
            (self.typed_basic, self.typed_query) = (from_url.typed_basic, from_url.typed_query);
        }
    }

    pub(crate) fn tokens(&self) -> Option<&TokenSource> {
        self.tokens.as_deref()
    }

    /// The agent has refused the token. Returns whether another can be had.
    pub(crate) async fn discard_token(&self) -> bool {
        let Some(tokens) = self.tokens() else { return false };
        tokens.discard().await;
        true
    }

    /// Adds them to the request, fetching a token if need be, and has the job's recording mask them.
    pub(crate) async fn apply(&self, job: &Job, exchange: &mut Exchange, card: Option<&Card>) -> Result<(), Problem> {
        let mut secrets = Vec::new();
        let fetched = match self.tokens() {
            Some(source) => Some(bearer(
                &job.finish(source.token(&exchange.request.url, &exchange.transport, &mut secrets)).await??,
            )?),
            None => None,
        };
        let (request, masker) = (&mut exchange.request, &mut *job.session.store.masker.lock());
        let mut query: Vec<String> =
            request.url.query().into_iter().flat_map(|own| own.split('&')).map(String::from).collect();
        let (mut cookies, mut added) = (Vec::new(), Headers::new());
        let mut in_query = self.typed_query.clone();
        for method in self.typed_basic.iter().chain(&self.methods).chain(&fetched) {
            secrets.extend(method.clone().secret_mut().map(std::mem::take));
            match method {
                SignInMethod::Basic { username, password } => {
                    added.push((
                        "authorization".into(),
                        format!("Basic {}", STANDARD.encode(format!("{username}:{password}"))),
                    ));
                }
                SignInMethod::Bearer { token } => added.push(("authorization".into(), format!("Bearer {token}"))),
                SignInMethod::ApiKey { location, name, value } => {
                    let declared =
                        card.and_then(|card| card.security_schemes.iter().find_map(|scheme| scheme.api_key.as_ref()));
                    let fallback =
                        declared.map_or(("header", "x-api-key"), |place| (&place.location[..], &place.name[..]));
                    let (location, name) = if name.is_empty() { fallback } else { (&location[..], &name[..]) };
                    masker.declare_key(name);
                    match location {
                        "query" => in_query.push(
                            url::form_urlencoded::Serializer::new(String::new()).append_pair(name, value).finish(),
                        ),
                        "cookie" => cookies.push(format!("{name}={value}")),
                        _ => added.push((name.to_ascii_lowercase(), value.clone())),
                    }
                }
                SignInMethod::Command { .. } | SignInMethod::OAuth(_) => {}
            }
        }
        added.extend((!cookies.is_empty()).then(|| ("cookie".into(), cookies.join("; "))));
        for (name, value) in added.into_iter().chain(self.headers.clone()) {
            request.headers.retain(|(own, _)| *own != name);
            request.headers.push((name, value));
        }
        query.retain(|pair| !in_query.contains(pair));
        query.append(&mut in_query);
        request.url.set_query((!query.is_empty()).then(|| query.join("&")).as_deref());
        secrets
            .iter()
            .chain(self.headers.iter().filter(looks_secret).map(|(_, value)| value))
            .for_each(|secret| masker.add_secret(secret));
        Ok(())
    }
}

/// Whether what the user gave for `home` may go to an endpoint at `url`: the same host, and no less safely. The port
/// may differ, as gRPC's does.
pub fn may_follow(home: &Url, url: &Url) -> bool {
    let is_localhost = |url: &Url| match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address == std::net::Ipv4Addr::LOCALHOST,
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    (home.host() == url.host() || is_localhost(home) && is_localhost(url))
        && (home.scheme() == "http" || url.scheme() == "https")
}

/// The stricter test for a redirect or a URL part: the same server, or its upgrade to TLS on the usual ports.
pub fn is_same_server(home: &Url, url: &Url) -> bool {
    may_follow(home, url) && home.port() == url.port()
}
