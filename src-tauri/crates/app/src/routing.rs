//! Chooses the interface to call, and checks that the card's endpoint is fit to be called.

use lens_protocol::dialect::{Binding, Version};
use lens_protocol::encode::{Route, Variants};
use lens_protocol::endpoint::{self, Flaw};
use lens_protocol::problem::{Fix, Problem, ProblemKind};
use lens_protocol::view::{Card, Interface};
use url::Url;

use crate::address::{Address, url_with_scheme};
use crate::credentials::may_follow;
use crate::discovery::Found;
use crate::reference::Reference;
use crate::types::AgentOptions;

/// The first interface that fits what was asked for, in the user's order of bindings and then the card's. A version
/// that the card does not list is tried on one that it does, since cards are often wrong about it.
pub fn choose_interface<'c>(card: &'c Card, options: &AgentOptions) -> Option<&'c Interface> {
    let rank = |interface: &Interface| {
        let binding = interface.binding?;
        let place = options
            .bindings
            .iter()
            .position(|wanted| *wanted == binding)
            .or(options.bindings.is_empty().then_some(0))?;
        let other_version = options.version.is_some_and(|wanted| interface.version != Some(wanted));
        let version = options.version.or(interface.version)?;
        (version != Version::V0_1 || binding == Binding::JsonRpc).then_some((other_version, place))
    };
    let ranked = card.interfaces.iter().filter_map(|interface| Some((rank(interface)?, interface)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, interface)| interface)
}

pub fn choose(reference: &Reference, found: Option<&Found>) -> Result<Route, Problem> {
    let options = &reference.options;
    let interface = found.and_then(|found| choose_interface(&found.card, options));
    let url = match (&options.endpoint, found, interface, &reference.place) {
        (Some(endpoint), ..) => url_with_scheme(endpoint)?,
        (None, Some(found), Some(interface), _) => declared_url(interface, found.url.as_ref(), reference)?,
        (None, Some(found), None, _) => return Err(no_interface(found, options)),
        (None, None, _, Address::Web(url)) => url.clone(),
        (None, None, _, Address::CardFile(_)) => url_with_scheme(&reference.address())?,
    };
    let binding = interface.and_then(|interface| interface.binding).or(options.bindings.first().copied());
    let declared = interface.or(found.and_then(|found| found.card.interfaces.first()));
    let version = options.version.or(declared.and_then(|interface| interface.version)).unwrap_or(Version::V1_0);
    if options.tenant.is_some() && version != Version::V1_0 {
        return Err(Problem::new(ProblemKind::Input, "This interface has no tenants")
            .cause(format!("They came with A2A 1.0, and this is {}.", version.name()))
            .remedy("Leave the tenant out, or use 1.0."));
    }
    Ok(Route {
        url,
        binding: binding.unwrap_or(Binding::JsonRpc),
        version,
        tenant: options.tenant.clone().or(interface.and_then(|interface| interface.tenant.clone())),
        extensions: options.extensions.clone(),
        variants: Variants { double_base64: options.double_base64, ..Variants::default() },
    })
}

fn no_interface(found: &Found, options: &AgentOptions) -> Problem {
    let offered: Vec<_> = found.card.interfaces.iter().map(|interface| interface.label.as_str()).collect();
    if offered.is_empty() {
        let origin = found.url.as_ref().map(|url| format!("{}/", url.origin().ascii_serialization()));
        return Problem::new(ProblemKind::CardInvalid, "The card names no endpoint")
            .cause("It has neither supportedInterfaces nor a url.")
            .remedy("Give the agent's endpoint yourself.")
            .fixes(origin.map(|url| Fix::Endpoint { url }));
    }
    let wanted: Vec<_> = options.bindings.iter().map(|binding| binding.label()).collect();
    let was_asked = !wanted.is_empty() || options.version.is_some();
    let title = match wanted.is_empty() {
        true => "A2A Lens speaks none of the agent's interfaces".into(),
        false => format!("The agent does not offer {}", wanted.join(" or ")),
    };
    Problem::new(ProblemKind::CardInvalid, title)
        .cause(format!("Its card offers {}.", offered.join(", ")))
        .remedy("Choose one that it offers, or give the endpoint, binding and version yourself.")
        .fixes(was_asked.then_some(Fix::FollowCard))
}

fn declared_url(interface: &Interface, card_url: Option<&Url>, reference: &Reference) -> Result<Url, Problem> {
    let url = endpoint::resolve(interface, card_url).ok_or_else(|| {
        let origin = card_url.map(|url| format!("{}/", url.origin().ascii_serialization()));
        Problem::new(ProblemKind::CardInvalid, "The card's endpoint is not a web address")
            .cause(format!("It is “{}”.", interface.url))
            .remedy("Give the agent's endpoint yourself.")
            .fixes(origin.map(|url| Fix::Endpoint { url }))
    })?;
    let nearby = endpoint::beside_card(&url, interface.binding, card_url);
    let url = match endpoint::flaw(&url, card_url) {
        None => url,
        // This can only mean the machine that served the card.
        Some(Flaw::Wildcard) => nearby.clone(),
        Some(flaw) => {
            return Err(Problem::new(ProblemKind::CardInvalid, "The card's endpoint may not lead to the agent")
                .cause(format!("{} Nothing was sent there.", flaw.describe(&url)))
                .remedy("Call the host that served the card, or confirm the card's endpoint. Other clients will use the card's.")
                .fixes([Fix::Endpoint { url: nearby.into() }, Fix::Endpoint { url: url.into() }]));
        }
    };
    match &reference.place {
        Address::Web(typed)
            if (!reference.credentials.is_empty()
                || reference.options.tls.certificate_file.is_some()
                || reference.options.tls.insecure)
                && !may_follow(typed, &url) =>
        {
            let (from, to) = (typed.origin().ascii_serialization(), url.origin().ascii_serialization());
            Err(Problem::new(ProblemKind::SignIn, "The card would send your credentials elsewhere")
                .cause(format!("You gave them for {from}, and its card names {to}. Nothing was sent there."))
                .remedy("If you trust that address, confirm it as the endpoint.")
                .fixes([Fix::Endpoint { url: url.into() }]))
        }
        _ => Ok(url),
    }
}
