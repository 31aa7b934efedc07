//! Judges the endpoint that a card names against the place that served the card.

use std::net::IpAddr;

use url::{Host, Url};

use crate::dialect::Binding;
use crate::view::Interface;

const PRIVATE_SUFFIXES: [&str; 5] = [".local", ".internal", ".svc", ".lan", ".docker"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Flaw {
    /// `0.0.0.0` or `[::]`, which a server can bind to and a client cannot call.
    Wildcard,
    /// A card from another machine names this one.
    Loopback,
    /// An address that has a meaning only inside some container, cluster or network, where the card was not found.
    Private,
}

fn address_of(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.to_canonical()),
        Host::Domain(_) => None,
    }
}

pub fn is_loopback(url: &Url) -> bool {
    let name = url.domain().unwrap_or_default().trim_end_matches('.');
    name == "localhost" || name.ends_with(".localhost") || address_of(url).is_some_and(|address| address.is_loopback())
}

pub fn is_private(url: &Url) -> bool {
    match (address_of(url), url.domain().unwrap_or_default().trim_end_matches('.')) {
        (Some(IpAddr::V4(address)), _) => address.is_private() || address.is_link_local(),
        (Some(IpAddr::V6(address)), _) => address.is_unique_local() || address.is_unicast_link_local(),
        (None, name) => !name.contains('.') || PRIVATE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix)),
    }
}

/// The interface's URL, whole. gRPC's bare `host:port` says nothing of TLS, so it has TLS if the card had, or on 443.
pub fn resolve(interface: &Interface, card_url: Option<&Url>) -> Option<Url> {
    let declared = interface.url.trim();
    let url = match declared.split_once("://") {
        _ if declared.starts_with(['/', '.']) => card_url?.join(declared),
        Some(("grpc", rest)) => Url::parse(&format!("http://{rest}")),
        Some(("grpcs", rest)) => Url::parse(&format!("https://{rest}")),
        Some(_) => Url::parse(declared),
        None if declared.contains([':', '.']) => {
            let has_tls = declared.ends_with(":443") || card_url.is_some_and(|url| url.scheme() == "https");
            Url::parse(&format!("{}://{declared}", if has_tls { "https" } else { "http" }))
        }
        None => return None,
    };
    url.ok().filter(|url| matches!(url.scheme(), "http" | "https") && !declared.contains(['{', '<']))
}

/// `card_url` is none for a card from a file, whose endpoint is the user's own choice.
pub fn flaw(url: &Url, card_url: Option<&Url>) -> Option<Flaw> {
    if address_of(url).is_some_and(|address| address.is_unspecified()) {
        return Some(Flaw::Wildcard);
    }
    let card_url = card_url.filter(|card_url| card_url.host() != url.host())?;
    if is_loopback(url) {
        let is_here = is_loopback(card_url) || address_of(card_url).is_some_and(|address| address.is_unspecified());
        return (!is_here).then_some(Flaw::Loopback);
    }
    let is_inside = is_private(card_url) && !is_loopback(card_url);
    (is_private(url) && !is_inside).then_some(Flaw::Private)
}

/// The same path on the origin that served the card. gRPC has a port of its own, which is kept.
pub fn beside_card(url: &Url, binding: Option<Binding>, card_url: Option<&Url>) -> Url {
    let mut nearby = card_url.cloned().unwrap_or_else(|| url.clone());
    // These fail only for URLs that have no host.
    if card_url.is_none() {
        let _ = nearby.set_host(Some("127.0.0.1"));
    }
    if binding == Some(Binding::Grpc) {
        let _ = (nearby.set_scheme(url.scheme()), nearby.set_port(url.port()));
    }
    nearby.set_path(url.path());
    nearby.set_query(url.query());
    nearby
}

impl Flaw {
    pub fn describe(self, url: &Url) -> String {
        match self {
            Self::Wildcard => {
                format!("{url} means “every interface”, which is no address; the card's own host is called.")
            }
            Self::Loopback => format!("The card came from another machine and names {url}, which is this one."),
            Self::Private => {
                format!("The card names {url}, an address inside a container, a cluster or a private network.")
            }
        }
    }
}

/// What an agent is called by: the URL above its well-known folder, without a query that may hold a key.
pub fn address_in(url: &str) -> String {
    let bare = url.split(['?', '#']).next().unwrap_or_default();
    let base = bare.split("/.well-known/").next().unwrap_or_default();
    Url::parse(base).ok().filter(Url::has_host).map_or(base.into(), |url| {
        format!("{}{}", url.origin().ascii_serialization(), url.path().trim_end_matches('/'))
    })
}

/// The URL with another origin, such as `http://127.0.0.1:8080`.
pub fn on_origin(url: &str, origin: &str) -> String {
    let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
    format!("{origin}{}", &after_scheme[after_scheme.find(['/', '?']).unwrap_or(after_scheme.len())..])
}
