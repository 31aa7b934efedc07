//! Where a tap sends each request. It has one port, and an agent may have several, which its card names. Whatever
//! the card says, nothing goes to another host than the one that the user gave.

use std::ops::Range;

use lens_protocol::decode::{Reader, read_card, result_json};
use lens_protocol::dialect::Binding;
use lens_protocol::endpoint::{self, on_origin};
use lens_protocol::json::{raw_member, raw_members};
use serde_json::value::RawValue;
use url::Url;

const INTERFACE_LISTS: [&str; 3] = ["supportedInterfaces", "additionalInterfaces", "interfaces"];

pub struct Routes {
    upstream: Url,
    grpc: Option<String>,
    /// The path of each other interface, with its origin.
    paths: Vec<(String, String)>,
    pub has_seen_card: bool,
}

fn is_under(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix.trim_end_matches('/')).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Routes {
    pub fn new(upstream: Url) -> Self {
        Self { upstream, grpc: None, paths: Vec::new(), has_seen_card: false }
    }

    pub fn origin(&self) -> String {
        self.upstream.origin().ascii_serialization()
    }

    /// The tap's root stands for the upstream's path, and a path that is whole already is left so.
    pub fn target(&self, path_and_query: &str, is_grpc: bool) -> String {
        let path = path_and_query.split('?').next().unwrap_or_default();
        let base = self.upstream.path().split("/.well-known/").next().unwrap_or_default().trim_end_matches('/');
        let fitting = self.paths.iter().filter(|(own, _)| if own == "/" { path == "/" } else { is_under(path, own) });
        match fitting.max_by_key(|(own, _)| own.len()) {
            _ if is_grpc => format!("{}{path_and_query}", self.grpc.clone().unwrap_or_else(|| self.origin())),
            Some((_, origin)) if !path.contains("/.well-known/") => format!("{origin}{path_and_query}"),
            _ if is_under(path, base) => format!("{}{path_and_query}", self.origin()),
            _ if path == "/" => format!(
                "{}{}{}",
                self.origin(),
                if self.upstream.path().ends_with('/') { self.upstream.path() } else { base },
                &path_and_query[1..]
            ),
            _ => format!("{}{base}{path_and_query}", self.origin()),
        }
    }

    /// Learns the card's interfaces, and returns it with `tap` for their origin and no other byte changed. None if
    /// it is no card. It may be inside a JSON-RPC response.
    pub fn adopt(&mut self, body: &[u8], tap: &str) -> Option<Vec<u8>> {
        let json = result_json(body);
        let card = read_card(&mut Reader::default(), json.as_bytes()).ok()?;
        let known = card
            .interfaces
            .iter()
            .filter_map(|interface| Some((interface.binding?, endpoint::resolve(interface, Some(&self.upstream))?)));
        let known: Vec<_> = known.collect();
        let main = known.iter().find(|(binding, _)| *binding != Binding::Grpc).map(|(_, url)| url.origin());
        for (binding, url) in &known {
            // The agent's main origin is the upstream by another name, as behind a mapped port.
            let mut onward = self.upstream.clone();
            if Some(url.origin()) != main {
                let _ = (onward.set_scheme(url.scheme()), onward.set_port(url.port()));
            }
            let origin = onward.origin().ascii_serialization();
            match binding {
                Binding::Grpc => self.grpc = Some(origin),
                _ if self.paths.iter().all(|(path, _)| path != url.path()) => {
                    self.paths.push((url.path().into(), origin))
                }
                _ => {}
            }
        }
        self.has_seen_card = true;

        let (mut rewritten, mut copied) = (Vec::new(), 0);
        for (span, url) in endpoint_urls(body, json) {
            let address = if url.contains("://") {
                on_origin(&url, tap)
            } else {
                on_origin(&url, tap.split_once("://").map_or(tap, |(_, bare)| bare))
            };
            rewritten.extend_from_slice(&body[copied..span.start]);
            rewritten.extend(serde_json::to_vec(&address).ok()?);
            copied = span.end;
        }
        Some([&rewritten, &body[copied..]].concat())
    }
}

/// Each endpoint that is not relative, with the place of its JSON string in `body`, in order.
fn endpoint_urls(body: &[u8], card: &str) -> Vec<(Range<usize>, String)> {
    let within = |(name, value): (std::borrow::Cow<'_, str>, _)| {
        let (value, is_list): (&RawValue, _) =
            (value, INTERFACE_LISTS.iter().any(|list| list.eq_ignore_ascii_case(&name.replace('_', ""))));
        let entries: Vec<&RawValue> =
            if is_list { serde_json::from_str(value.get()).unwrap_or_default() } else { Vec::new() };
        entries.into_iter().filter_map(|entry| raw_member(entry.get(), "url")).chain((name == "url").then_some(value))
    };
    let placed = |value: &RawValue| {
        let start = value.get().as_ptr().addr() - body.as_ptr().addr();
        let url = serde_json::from_str::<String>(value.get()).ok().filter(|url| !url.starts_with(['/', '.']))?;
        Some((start..start + value.get().len(), url))
    };
    raw_members(card).into_iter().flat_map(within).filter_map(placed).collect()
}
