//! Replaces secrets with as many asterisks before a frame is stored, and marks where.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use lens_protocol::decode::{Reader, Recognised, read_card, recognise};
use lens_protocol::dialect::{Binding, Operation};
use lens_protocol::frame::{Frame, FrameKind, Headers, Mask, RequestHead};
use lens_protocol::grpc::{self, Direction};
use lens_protocol::json::Json;
use lens_protocol::limits::MAX_CARD_BYTES;
use memchr::memmem;
use percent_encoding::percent_decode_str;
use sha2::Sha256;

/// A shorter secret would match ordinary text, so it is masked only in the header or parameter that carries it.
const SHORTEST_SEARCHED: usize = 8;
/// Each is searched for in every frame, so the oldest make way, as tokens that a tap has seen come and go.
const MAX_SECRETS: usize = 512;

const SECRET_WORDS: [&str; 10] =
    ["auth", "authorization", "token", "secret", "password", "key", "apikey", "credential", "signature", "cookie"];
/// Azure's names for a key and for a signature in a query.
const SECRET_PARAMETERS: [&str; 2] = ["code", "sig"];

fn names_a_secret(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.split(['-', '_', '.']).any(|word| SECRET_WORDS.contains(&word))
        || name.ends_with("token") && !name.contains("page")
}

/// Whether a query parameter is taken for a credential, whatever the card declares.
pub fn is_secret_parameter(name: &str) -> bool {
    let is_paging = name.to_ascii_lowercase().contains("page");
    names_a_secret(name) && !is_paging || SECRET_PARAMETERS.contains(&name)
}

#[derive(Clone)]
pub struct Masker {
    key: Hmac<Sha256>,
    secrets: VecDeque<memmem::Finder<'static>>,
    /// Headers and parameters that a card declares as keys, in lower case.
    declared: Vec<String>,
    /// By exchange, the open calls whose answer will hold push configs.
    push_calls: HashMap<u32, Recognised>,
}

impl Masker {
    pub fn new(fingerprint_key: &[u8]) -> Self {
        let key = Hmac::new_from_slice(fingerprint_key).expect("HMAC takes a key of any length");
        Self { key, secrets: VecDeque::new(), declared: Vec::new(), push_calls: HashMap::new() }
    }

    /// Masks the value wherever it appears from now on, also as JSON or a URL would escape it.
    pub fn add_secret(&mut self, secret: &str) {
        let quoted = serde_json::Value::from(secret).to_string();
        let in_query: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
        if secret.len() < SHORTEST_SEARCHED || secret.bytes().all(|mark| mark == b'*') {
            return;
        }
        for form in [secret, &quoted[1..quoted.len() - 1], &secret.replace('/', "\\/"), &in_query] {
            let known = self
                .secrets
                .iter()
                .rposition(|known| known.needle() == form.as_bytes())
                .and_then(|index| self.secrets.remove(index));
            self.secrets.push_back(known.unwrap_or_else(|| memmem::Finder::new(form).into_owned()));
        }
        self.secrets.drain(..self.secrets.len().saturating_sub(MAX_SECRETS));
    }

    pub fn declare_key(&mut self, name: &str) {
        if !self.is_declared(name) {
            self.declared.push(name.to_ascii_lowercase());
        }
    }

    pub fn mask(&mut self, frame: &mut Frame) {
        let masks = &mut frame.masks;
        match &mut frame.kind {
            FrameKind::Request(head) => {
                // What is sent as a credential is a secret in whatever comes back, too.
                for (name, value) in &head.headers {
                    self.secret_in_header(name, value).into_iter().for_each(|span| self.add_secret(&value[span]));
                    let basic =
                        value.strip_prefix("Basic ").and_then(|pair| STANDARD.decode(pair).ok()).unwrap_or_default();
                    String::from_utf8_lossy(&basic)
                        .split_once(':')
                        .into_iter()
                        .for_each(|(_, password)| self.add_secret(password));
                }
                let spans = self.secrets_in_url(&head.url);
                self.learn_from_url(&head.url);
                self.learn_from_request(frame.exchange, head, &frame.bytes);
                self.mask_headers(&mut head.headers, masks);
                self.mask_text(&mut head.url, "url", spans, masks);
            }
            FrameKind::Response(head) => self.mask_headers(&mut head.headers, masks),
            FrameKind::End(ending) => {
                self.push_calls.remove(&frame.exchange);
                self.mask_headers(&mut ending.trailers, masks);
                self.mask_text(&mut ending.detail, "detail", Vec::new(), masks);
            }
            FrameKind::Body => {
                self.learn_declared_keys(&frame.bytes);
                self.learn_from_answer(frame.exchange, &frame.bytes);
            }
            FrameKind::Event => {}
        }
        if let Some(masked) = self.masked(&frame.bytes, "bytes", Vec::new(), masks) {
            frame.bytes = masked.into();
        }
    }

    fn learn_from_url(&mut self, url: &str) {
        for spelled in self.secrets_in_url(url).into_iter().map(|span| &url[span]) {
            self.add_secret(spelled);
            self.add_secret(&percent_decode_str(spelled).decode_utf8_lossy());
        }
    }

    fn learn_from_push_configs(&mut self, json: &[u8]) {
        for (name, value) in push_config_fields(&Json::parse(json).unwrap_or_default(), 6) {
            if name == "url" { self.learn_from_url(value) } else { self.add_secret(value) }
        }
    }

    fn learn_from_request(&mut self, exchange: u32, head: &RequestHead, body: &[u8]) {
        let is_named =
            || ["ushNotification", "ush_notification"].iter().any(|word| memmem::find(body, word.as_bytes()).is_some());
        if grpc::is_grpc(&head.headers) || head.url.contains("ushNotification") || is_named() {
            let call = recognise(head, body);
            self.learn_from_push_configs(&json_of(&call, Direction::Request, body));
            self.push_calls.extend(
                matches!(call.operation, Operation::PushSet | Operation::PushGet | Operation::PushList)
                    .then_some((exchange, call)),
            );
        }
    }

    fn learn_from_answer(&mut self, exchange: u32, body: &[u8]) {
        if let Some(call) = self.push_calls.remove(&exchange) {
            self.learn_from_push_configs(&json_of(&call, Direction::Response, body));
        }
    }

    /// From any card that passes, whoever asked for it.
    pub fn learn_declared_keys(&mut self, body: &[u8]) {
        let card = (body.len() <= MAX_CARD_BYTES && memmem::find(body, b"chemes").is_some())
            .then(|| read_card(&mut Reader::default(), body));
        let schemes = card.into_iter().flatten().flat_map(|card| card.security_schemes);
        schemes.filter_map(|scheme| scheme.api_key).for_each(|place| self.declare_key(&place.name));
    }

    fn is_declared(&self, name: &str) -> bool {
        self.declared.iter().any(|declared| declared.eq_ignore_ascii_case(name))
    }

    fn secret_in_header(&self, name: &str, value: &str) -> Vec<Range<usize>> {
        match name {
            "location" => self.secrets_in_url(value),
            "cookie" => values_of_pairs(value, 0, ';', |_| true),
            "set-cookie" => values_of_pairs(value.split(';').next().unwrap_or_default(), 0, ';', |_| true),
            // The scheme is no secret, and is often what is wrong.
            "authorization" | "proxy-authorization" => {
                std::iter::once(value.find(' ').map_or(0, |space| space + 1)..value.len()).collect()
            }
            _ if names_a_secret(name) || self.is_declared(name) => std::iter::once(0..value.len()).collect(),
            _ => Vec::new(),
        }
    }

    fn secrets_in_url(&self, url: &str) -> Vec<Range<usize>> {
        let is_secret = |name: &str| is_secret_parameter(name) || self.is_declared(name);
        let query = url.find('?').map(|mark| values_of_pairs(&url[mark + 1..], mark + 1, '&', is_secret));
        let authority_start = url.find("://").map_or(0, |colon| colon + 3);
        let authority = url[authority_start..].split(['/', '?', '#']).next().unwrap_or_default();
        let user = authority.rfind('@').map(|at| authority_start..authority_start + at);
        query.unwrap_or_default().into_iter().chain(user).collect()
    }

    fn mask_headers(&self, headers: &mut Headers, masks: &mut Vec<Mask>) {
        for (name, value) in headers {
            let spans = self.secret_in_header(name, value);
            self.mask_text(value, &format!("header:{name}"), spans, masks);
        }
    }

    fn mask_text(&self, text: &mut String, place: &str, spans: Vec<Range<usize>>, masks: &mut Vec<Mask>) {
        if let Some(masked) = self.masked(text.as_bytes(), place, spans, masks) {
            *text = String::from_utf8(masked).expect("spans hold whole characters");
        }
    }

    /// None if there is nothing to mask, which spares a copy.
    fn masked(
        &self,
        bytes: &[u8],
        place: &str,
        mut spans: Vec<Range<usize>>,
        masks: &mut Vec<Mask>,
    ) -> Option<Vec<u8>> {
        for secret in &self.secrets {
            spans.extend(secret.find_iter(bytes).map(|start| start..start + secret.needle().len()));
        }
        spans.retain(|span| !span.is_empty());
        spans.sort_by_key(|span| (span.start, span.end));
        spans.dedup();
        let mut masked = spans.first().map(|_| bytes.to_vec())?;
        for span in spans {
            // What was masked before it came here keeps the fingerprint that it came with, or has none.
            if bytes[span.clone()].iter().all(|byte| *byte == b'*') {
                let is_marked = masks.iter().any(|mask| mask.place == place && mask.span == span);
                masks.extend((!is_marked).then(|| Mask { place: place.into(), span, fingerprint: String::new() }));
                continue;
            }
            let digest = self.key.clone().chain_update(&bytes[span.clone()]).finalize().into_bytes();
            let fingerprint = hex::encode(&digest[..4]);
            masked[span.clone()].fill(b'*');
            masks.push(Mask { place: place.into(), span, fingerprint });
        }
        Some(masked)
    }
}

/// The spans of the values in `name=value` pairs, where `text` starts at `offset`.
fn values_of_pairs(text: &str, mut offset: usize, separator: char, wanted: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for pair in text.split(separator) {
        if let Some((name, _)) = pair.split_once('=').filter(|(name, _)| wanted(name)) {
            spans.push(offset + name.len() + 1..offset + pair.len());
        }
        offset += pair.len() + 1;
    }
    spans
}

fn json_of<'b>(call: &Recognised, direction: Direction, body: &'b [u8]) -> Cow<'b, [u8]> {
    match call.version.filter(|_| call.binding == Some(Binding::Grpc)) {
        Some(version) => grpc::to_json(version, call.operation, direction, body).unwrap_or_default().into(),
        None => body.into(),
    }
}

/// Each dialect nests a config differently, and a message, which is the user's own, holds none.
fn push_config_fields<'j>(json: &'j Json<'_>, depth: u32) -> Vec<(&'static str, &'j str)> {
    let own = ["token", "credentials", "url"].into_iter().filter_map(|name| Some((name, json.str_at(name)?)));
    let inner = json
        .members()
        .iter()
        .filter(|(name, _)| name != "message")
        .map(|(_, value)| value)
        .chain(json.items())
        .filter(|_| depth > 0);
    own.chain(inner.flat_map(|value| push_config_fields(value, depth - 1))).collect()
}
