//! Which agent an exchange is with, and what its card says. An agent behind a tap is known by its own endpoint, and
//! the tap's address is one more name for it.

use bytes::Bytes;
use url::Url;

use super::Fold;
use super::records::{Agent, CardRecord, Exchange, History};
use crate::decode::{Reader, read_card};
use crate::dialect::Binding;
use crate::endpoint::{address_in, on_origin};
use crate::problem::Problem;
use crate::view::{Card, SignatureStatus};
use crate::{endpoint, rules, signature};

impl Exchange {
    /// One of its agent's URLs, as the caller would write it.
    pub(super) fn as_called(&self, url: &str) -> String {
        self.request.tap().map_or_else(|| url.into(), |tap| on_origin(url, tap))
    }

    fn address(&self) -> String {
        self.request.context.address.clone().unwrap_or_else(|| address_in(&self.as_called(&self.call.endpoint)))
    }
}

impl Agent {
    /// Every machine has a loopback of its own.
    fn may_be_on(&self, machine: Option<&str>) -> bool {
        self.machine.as_deref().zip(machine).is_none_or(|(own, other)| own == other)
    }
}

impl Fold {
    pub(super) fn begin_card_attempt(&mut self, exchange: usize) {
        // Another program's search is not the user's, and its failures are nothing for the user to fix.
        if self.exchanges[exchange].request.context.capture.is_none() {
            let (address, position) = (self.exchanges[exchange].address(), self.position());
            self.places.entry(address).or_default().attempts.push(position, exchange);
        }
    }

    pub(super) fn agent_called(&mut self, index: usize) -> usize {
        let exchange = &self.exchanges[index];
        let called = address_in(&exchange.as_called(&exchange.call.endpoint));
        // On HTTP+JSON a tenant follows the endpoint's path.
        let above_tenant = called.rsplit_once('/').filter(|_| exchange.call.binding == Some(Binding::Rest));
        let serving = self.endpoints.get(&called).or_else(|| self.endpoints.get(above_tenant?.0)).copied();
        let agent = match serving {
            Some(agent) if exchange.request.context.address.is_none() => agent,
            Some(agent) if self.agents[agent].machine.is_some() => {
                self.agent_at(index, exchange.call.endpoint.clone(), serving)
            }
            _ => self.agent_at(index, exchange.call.endpoint.clone(), None),
        };
        self.see_through_tap(index, agent, self.exchanges[index].call.endpoint.clone());
        self.endpoints.insert(called, agent);
        agent
    }

    /// `twin` is the agent that the exchange's address stands for if it is new.
    fn agent_at(&mut self, index: usize, url: String, twin: Option<usize>) -> usize {
        let (since, exchange) = (self.position(), &self.exchanges[index]);
        let (called, machine) = (exchange.address(), exchange.request.machine());
        let own = exchange.request.tap().map(|_| address_in(&exchange.call.endpoint));
        let at = |address: &String| self.places.get(address)?.agent.latest().copied();
        let at_own = own.as_ref().and_then(at);
        let known = at(&called).or(at_own.filter(|&agent| self.agents[agent].may_be_on(machine))).or(twin);
        let own = own.filter(|_| at_own.is_none());
        let agent = known.unwrap_or_else(|| {
            let (address, url) = (own.clone().unwrap_or(called.clone()), History::starting(since, url));
            self.agents.push(Agent {
                since,
                address,
                url,
                machine: None,
                cards: History::default(),
                tasks: Default::default(),
            });
            self.agents.len() - 1
        });
        for address in own.into_iter().chain([called]) {
            self.places.entry(address).or_default().agent.set(since, agent);
        }
        agent
    }

    fn see_through_tap(&mut self, exchange: usize, agent: usize, url: String) {
        let (position, request) = (self.position(), &self.exchanges[exchange].request);
        if request.tap().is_some() && self.agents[agent].machine.is_none() {
            self.agents[agent].machine = request.machine().map(String::from);
            self.agents[agent].url.set(position, url);
        }
    }

    pub(super) fn card_fetched(&mut self, exchange: usize, json: &Bytes) -> Result<(), String> {
        let mut reader = Reader::default();
        let card = read_card(&mut reader, json)?;
        reader.notes.extend(self.exchanges[exchange].card_serving_notes(&card, &self.exchanges));
        reader.notes.into_iter().for_each(|note| self.record_finding(note));
        self.label_frame("card");
        self.exchanges[exchange].answered = true;
        self.add_card(exchange, card, json.clone());
        Ok(())
    }

    pub(super) fn add_card(&mut self, index: usize, card: Card, json: Bytes) {
        let card_url = Url::parse(&self.exchanges[index].request.url).ok().filter(|url| url.scheme() != "file");
        let flawed = card.interfaces.iter().filter(|interface| interface.binding.is_some()).find_map(|interface| {
            match endpoint::resolve(interface, card_url.as_ref()) {
                Some(url) => Some(endpoint::flaw(&url, card_url.as_ref())?.describe(&url)),
                None => Some(format!("“{}” is not a web address.", interface.url)),
            }
        });
        if let Some(message) = flawed.clone() {
            self.find(rules::CARD_UNUSABLE_ENDPOINT.broken(message).on("url"));
        }
        if card.signature_count > 0 && self.exchanges[index].request.tap().is_some() {
            self.find(rules::TAP_BREAKS_SIGNATURE.broken("The tap put its own address in a signed card."));
        }

        let exchange = &self.exchanges[index];
        let url = card.interfaces.first().map_or(exchange.address(), |interface| interface.url.clone());
        // `localhost` and `127.0.0.1` are one agent; two containers that both claim 0.0.0.0:8000 are two.
        let serving = self.endpoints.get(&address_in(&exchange.as_called(&url))).copied();
        let is_twin = |(index, agent): (usize, &Agent)| {
            let is_there = agent.url.latest() == Some(&url) && agent.may_be_on(exchange.request.machine());
            match agent.cards.latest() {
                Some(&known) => self.cards[known].card.name == card.name && (is_there || serving == Some(index)),
                None => serving == Some(index),
            }
        };
        let twin = self.agents.iter().enumerate().position(is_twin).filter(|_| flawed.is_none());
        let agent = self.agent_at(index, url.clone(), twin);
        self.see_through_tap(index, agent, url);
        self.learn_endpoints(index, agent, &card, card_url.as_ref());

        let position = self.position();
        self.exchanges[index].agent = Some(agent);
        self.agents[agent].cards.push(position, self.cards.len());
        self.cards.push(CardRecord { card, json, exchange: index, verified: History::default() });
    }

    /// Verifies the latest card of the agent that the keys were fetched for.
    pub(super) fn keys_fetched(&mut self, index: usize, failure: Option<&Problem>) -> Option<()> {
        let (exchange, position) = (&self.exchanges[index], self.position());
        let card = *self.agents[*self.places.get(exchange.request.context.address.as_ref()?)?.agent.latest()?]
            .cards
            .latest()?;
        let keys = failure.map_or(Ok(exchange.download.as_ref().map_or(&[][..], |part| part.bytes())), |problem| {
            Err(problem.to_string())
        });
        let mut verified = signature::verify(&self.cards[card].json, &exchange.request.url, keys);
        let mut redirects = std::iter::successors(Some(exchange), |later| Some(&self.exchanges[later.retries?]));
        verified.signature.is_cards_own_key = redirects.any(|asked| {
            verified
                .signature
                .key_url
                .as_deref()
                .and_then(|named| Url::parse(named).ok())
                .is_some_and(|named| named.as_str() == asked.request.url)
        });
        let note = match &verified.signature.form {
            Some(form) if !verified.is_canonical => {
                Some(rules::CARD_SIGNATURE_FORM.broken(format!("It verifies over {form}.")))
            }
            _ => (verified.signature.status == SignatureStatus::Invalid)
                .then(|| rules::CARD_SIGNATURE_INVALID.broken("The card does not verify with these keys.")),
        };
        self.cards[card].verified.push(position, verified);
        note.filter(|note| self.cards[card].card.is_under(note.rule)).map(|note| self.record_finding(note))
    }

    fn learn_endpoints(&mut self, exchange: usize, agent: usize, card: &Card, card_url: Option<&Url>) {
        for interface in &card.interfaces {
            let Some(url) = endpoint::resolve(interface, card_url) else { continue };
            let [declared, nearby] = [&url, &endpoint::beside_card(&url, interface.binding, card_url)]
                .map(|url| address_in(&self.exchanges[exchange].as_called(url.as_str())));
            // A client behind a proxy calls the card's path on the card's origin, whatever host the card names.
            self.endpoints.entry(nearby).or_insert(agent);
            self.endpoints.insert(declared, agent);
        }
    }
}
