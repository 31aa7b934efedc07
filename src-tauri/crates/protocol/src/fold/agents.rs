//! Which agent an exchange is with, and what its card says.

use bytes::Bytes;
use url::Url;

use super::Fold;
use super::records::{Agent, CardRecord, History};
use crate::decode::{Reader, read_card};
use crate::view::Card;
use crate::{endpoint, rules};

impl Fold {
    fn address_of(&self, exchange: usize) -> String {
        let exchange = &self.exchanges[exchange];
        exchange.request.context.address.as_ref().unwrap_or(&exchange.call.endpoint).clone()
    }

    pub(super) fn begin_card_attempt(&mut self, exchange: usize) {
        let (address, position) = (self.address_of(exchange), self.position());
        self.places.entry(address).or_default().attempts.push(position, exchange);
    }

    pub(super) fn agent_called(&mut self, exchange: usize) -> usize {
        let endpoint = self.exchanges[exchange].call.endpoint.clone();
        self.agent_at(self.address_of(exchange), endpoint, None)
    }

    /// `twin` is the agent that the address stands for if it is new.
    fn agent_at(&mut self, address: String, url: String, twin: Option<usize>) -> usize {
        let since = self.position();
        let place = self.places.entry(address.clone()).or_default();
        let agent = place.agent.latest().copied().or(twin).unwrap_or_else(|| {
            self.agents.push(Agent { since, address, url, cards: History::default(), tasks: Default::default() });
            self.agents.len() - 1
        });
        place.agent.set(since, agent);
        agent
    }

    pub(super) fn card_fetched(&mut self, exchange: usize, json: &Bytes) -> Result<(), String> {
        let mut reader = Reader::default();
        let card = read_card(&mut reader, json)?;
        reader.notes.into_iter().for_each(|note| self.find(note));
        self.label_frame("card");
        self.exchanges[exchange].answered = true;
        self.add_card(exchange, card, json.clone());
        Ok(())
    }

    pub(super) fn add_card(&mut self, exchange: usize, card: Card, json: Bytes) {
        let card_url = Url::parse(&self.exchanges[exchange].request.url).ok().filter(|url| url.scheme() != "file");
        let flawed = card.interfaces.iter().filter(|interface| interface.binding.is_some()).find_map(|interface| {
            match endpoint::resolve(interface, card_url.as_ref()) {
                Some(url) => Some(endpoint::flaw(&url, card_url.as_ref())?.describe(&url)),
                None => Some(format!("“{}” is not a web address.", interface.url)),
            }
        });
        if let Some(message) = flawed.clone() {
            self.find(rules::CARD_UNUSABLE_ENDPOINT.broken(message));
        }
        let address = self.address_of(exchange);
        let url = card.interfaces.first().map_or(address.clone(), |interface| interface.url.clone());
        // `localhost` and `127.0.0.1` are one agent; two containers that both claim 0.0.0.0:8000 are two.
        let is_twin = |agent: &Agent| {
            agent.url == url && agent.cards.latest().is_some_and(|&known| self.cards[known].card.name == card.name)
        };
        let twin = self.agents.iter().position(is_twin).filter(|_| flawed.is_none());
        let agent = self.agent_at(address, url, twin);
        let position = self.position();
        self.exchanges[exchange].agent = Some(agent);
        self.agents[agent].cards.push(position, self.cards.len());
        self.cards.push(CardRecord { card, json, exchange });
    }
}
