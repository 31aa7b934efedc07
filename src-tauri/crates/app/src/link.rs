//! The way to one agent: its card, and the interface that calls use.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lens_protocol::decode::is_wildcard;
use lens_protocol::dialect::{Binding, Version, interface_label};
use lens_protocol::encode::{Route, Variants};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{Card, Interface};
use parking_lot::Mutex;
use url::Url;

use crate::address::{Address, url_with_scheme};
use crate::credentials::{Credentials, may_follow};
use crate::discovery::{Found, find_card};
use crate::jobs::Job;

const SUPPORTED: [Binding; 2] = [Binding::JsonRpc, Binding::Rest];

#[derive(Clone, Default)]
pub struct LinkOptions {
    /// In order of preference. If there are any, no other is used.
    pub transports: Vec<Binding>,
    /// If given, no other is used.
    pub version: Option<Version>,
    /// Replaces the URL that the card gives.
    pub endpoint: Option<String>,
    pub credentials: Credentials,
    pub double_base64: bool,
}

pub struct Link {
    pub(crate) address: String,
    pub(crate) card: Card,
    pub(crate) options: LinkOptions,
    pub(crate) route: Mutex<Route>,
    /// The agent has understood a message in this dialect, so "method not found" now means just that.
    pub(crate) proven: AtomicBool,
}

impl Link {
    /// Reads the card into the job's recording, and returns the address in its usual form.
    pub async fn read_card(job: &Job, typed: &str, options: LinkOptions) -> Result<String, Problem> {
        let (address, options) = prepare(job, typed, options)?;
        find_card(job, &address, &options).await.map(|_| address.name())
    }

    pub async fn connect(job: &Job, typed: &str, options: LinkOptions) -> Result<Arc<Self>, Problem> {
        let (address, options) = prepare(job, typed, options)?;
        let found = find_card(job, &address, &options).await?;
        let keys = found.card.security_schemes.iter().filter_map(|scheme| scheme.api_key.as_ref());
        keys.for_each(|place| job.session.store.masker.lock().declare_key(&place.name));
        let route = choose_route(&found, &options)?;
        if let (Address::Web(typed), None) = (&address, &options.endpoint) {
            check_credentials_stay(typed, &route.url, &options.credentials)?;
        }
        let (route, proven) = (Mutex::new(route), AtomicBool::new(false));
        let link = Arc::new(Self { address: address.name(), card: found.card, options, route, proven });
        job.session.links.lock().insert(link.address.clone(), link.clone());
        Ok(link)
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn card(&self) -> &Card {
        &self.card
    }

    pub fn interface(&self) -> Interface {
        let route = self.route.lock();
        Interface {
            url: route.url.to_string(),
            binding: Some(route.binding),
            version: Some(route.version),
            tenant: route.tenant.clone(),
            label: route.label(),
        }
    }
}

fn prepare(job: &Job, typed: &str, mut options: LinkOptions) -> Result<(Address, LinkOptions), Problem> {
    let (address, typed_credentials) = Address::parse(typed)?;
    options.credentials.include(typed_credentials);
    options.credentials.teach(&mut job.session.store.masker.lock());
    Ok((address, options))
}

/// The first interface that fits what was asked for, in the user's order of bindings and then the card's.
pub(crate) fn choose_interface<'c>(card: &'c Card, options: &LinkOptions) -> Option<&'c Interface> {
    let rank = |interface: &Interface| {
        let binding = interface.binding.filter(|binding| SUPPORTED.contains(binding))?;
        let place = options
            .transports
            .iter()
            .position(|wanted| *wanted == binding)
            .or(options.transports.is_empty().then_some(0))?;
        let other_version = options.version.is_some_and(|wanted| interface.version != Some(wanted));
        options.version.or(interface.version).map(|_| (other_version, place))
    };
    card.interfaces
        .iter()
        .filter_map(|interface| Some((rank(interface)?, interface)))
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, found)| found)
}

fn choose_route(found: &Found, options: &LinkOptions) -> Result<Route, Problem> {
    let card = &found.card;
    let interface = choose_interface(card, options);
    let url = match (&options.endpoint, interface) {
        (Some(endpoint), _) => url_with_scheme(endpoint)?,
        (None, Some(interface)) => callable_url(&interface.url, found.url.as_ref())?,
        (None, None) => return Err(no_interface(card, options)),
    };
    let binding = interface.and_then(|interface| interface.binding).or(options.transports.first().copied());
    let declared = interface.or(card.interfaces.first()).and_then(|interface| interface.version);
    Ok(Route {
        url,
        binding: binding.unwrap_or(Binding::JsonRpc),
        version: options.version.or(declared).unwrap_or(Version::V1_0),
        tenant: interface.and_then(|interface| interface.tenant.clone()),
        variants: Variants { double_base64: options.double_base64, ..Variants::default() },
    })
}

fn no_interface(card: &Card, options: &LinkOptions) -> Problem {
    let offered: Vec<_> = card.interfaces.iter().map(|interface| interface.label.as_str()).collect();
    let wanted: Vec<_> = options.transports.iter().map(|binding| binding.label()).collect();
    let (title, remedy) = match (offered.is_empty(), wanted.is_empty()) {
        (true, _) => ("The card names no endpoint".into(), "Give the agent's endpoint yourself."),
        (false, true) => {
            ("A2A Lens speaks none of the agent's interfaces".into(), "Choose a version and an endpoint yourself.")
        }
        (false, false) => {
            let version = options.version.map_or("", Version::name);
            let title = format!(
                "The agent does not offer {}",
                interface_label(version, &wanted.join(" or ")).replace("A2A  · ", "")
            );
            (title, "Choose one that it offers, or give the endpoint yourself.")
        }
    };
    let cause = if offered.is_empty() {
        "It has neither supportedInterfaces nor a url.".into()
    } else {
        format!("Its card offers {}.", offered.join(", "))
    };
    Problem::new(ProblemKind::CardInvalid, title).cause(cause).remedy(remedy)
}

/// A relative URL is resolved, and a wildcard host is replaced with the origin that served the card.
fn callable_url(declared: &str, card_url: Option<&Url>) -> Result<Url, Problem> {
    let relative = card_url.filter(|_| declared.starts_with('/')).and_then(|base| base.join(declared).ok());
    let mut url = relative.map_or_else(|| url_with_scheme(declared), Ok).map_err(|problem| {
        Problem::new(ProblemKind::CardInvalid, "The card's endpoint is not a usable URL")
            .cause(format!("It is “{declared}”: {}", problem.cause))
            .remedy("Give the agent's endpoint yourself.")
    })?;
    if is_wildcard(&url) {
        let mut replaced = card_url.cloned().unwrap_or_else(|| url.clone());
        if card_url.is_none() {
            replaced.set_host(Some("127.0.0.1")).expect("an address is a host");
        }
        replaced.set_path(url.path());
        replaced.set_query(url.query());
        url = replaced;
    }
    Ok(url)
}

fn check_credentials_stay(typed: &Url, endpoint: &Url, credentials: &Credentials) -> Result<(), Problem> {
    if credentials.is_empty() || may_follow(typed, endpoint) {
        return Ok(());
    }
    let (from, to) = (typed.origin().ascii_serialization(), endpoint.origin().ascii_serialization());
    Err(Problem::new(ProblemKind::SignIn, "The card would send your credentials elsewhere")
        .cause(format!("You gave them for {from}, and its card names {to}. Nothing was sent there."))
        .remedy(format!(
            "If you trust that address, give it as the endpoint yourself: --endpoint {to}{}",
            endpoint.path()
        )))
}
