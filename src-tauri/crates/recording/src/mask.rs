//! Replaces secrets with as many asterisks before a frame is stored, and marks where.

use std::ops::Range;

use hmac::{Hmac, KeyInit, Mac};
use lens_protocol::frame::{Frame, FrameKind, Headers, Mask};
use memchr::memmem;
use sha2::Sha256;

/// A shorter secret would match ordinary text, so it is masked only in the header or parameter that carries it.
const SHORTEST_SEARCHED: usize = 8;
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
    secrets: Vec<String>,
    /// Headers and parameters that a card declares as keys, in lower case.
    declared: Vec<String>,
}

impl Masker {
    pub fn new(fingerprint_key: &[u8]) -> Self {
        let key = Hmac::new_from_slice(fingerprint_key).expect("HMAC takes a key of any length");
        Self { key, secrets: Vec::new(), declared: Vec::new() }
    }

    /// Masks the value wherever it appears from now on, also as JSON or a URL would escape it.
    pub fn add_secret(&mut self, secret: &str) {
        let quoted = serde_json::Value::from(secret).to_string();
        let in_query: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
        for form in [secret, &quoted[1..quoted.len() - 1], &secret.replace('/', "\\/"), &in_query] {
            if secret.len() >= SHORTEST_SEARCHED
                && secret.contains(|mark| mark != '*')
                && !self.secrets.iter().any(|known| known == form)
            {
                self.secrets.push(form.to_owned());
            }
        }
    }

    pub fn declare_key(&mut self, name: &str) {
        self.declared.push(name.to_ascii_lowercase());
    }

    pub fn mask(&mut self, frame: &mut Frame) {
        let masks = &mut frame.masks;
        match &mut frame.kind {
            FrameKind::Request(head) => {
                // What is sent as a credential is a secret in whatever comes back, too.
                for (name, value) in &head.headers {
                    self.secret_in_header(name, value).into_iter().for_each(|span| self.add_secret(&value[span]));
                }
                self.mask_headers(&mut head.headers, masks);
                let spans = self.secrets_in_url(&head.url);
                self.mask_text(&mut head.url, "url", spans, masks);
            }
            FrameKind::Response(head) => self.mask_headers(&mut head.headers, masks),
            FrameKind::End(ending) => {
                self.mask_headers(&mut ending.trailers, masks);
                self.mask_text(&mut ending.detail, "detail", Vec::new(), masks);
            }
            FrameKind::Body | FrameKind::Event => {}
        }
        if let Some(masked) = self.masked(&frame.bytes, "bytes", Vec::new(), masks) {
            frame.bytes = masked.into();
        }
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
            spans.extend(memmem::find_iter(bytes, secret).map(|start| start..start + secret.len()));
        }
        spans.retain(|span| !span.is_empty());
        spans.sort_by_key(|span| (span.start, span.end));
        spans.dedup();
        let mut masked = spans.first().map(|_| bytes.to_vec())?;
        for span in spans {
            let digest = self.key.clone().chain_update(&bytes[span.clone()]).finalize().into_bytes();
            let fingerprint = digest[..4].iter().map(|byte| format!("{byte:02x}")).collect();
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
