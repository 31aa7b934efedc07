//! A call that was seen from both ends, as by a client and by a tap, is read once.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Fold;
use super::records::Exchange;
use crate::dialect::Operation;
use crate::endpoint::address_in;
use crate::frame::Frame;
use crate::model::Message;

/// How long after one sight of a request an equal one without a message id can still be the same call.
const SAME_CALL_MICROS: i64 = 1_000_000;
/// A client that polls makes the same request again and again.
const KEPT_SIGHTS: usize = 16;

/// A call that another point of view may still report.
#[derive(Debug)]
pub struct Sight {
    time: i64,
    /// The first is the one that the others echo.
    exchanges: Vec<usize>,
}

impl Exchange {
    fn is_captured(&self) -> bool {
        self.request.context.capture.is_some()
    }

    fn viewpoint(&self) -> (u32, bool, Option<&str>) {
        (self.source, self.is_captured(), self.request.tap())
    }
}

impl Fold {
    /// The earlier exchange that is the same call as this one.
    pub(super) fn first_sight(&mut self, index: usize, frame: &Frame, message: Option<&Message>) -> Option<usize> {
        let (exchange, id) = (&self.exchanges[index], message.and_then(|message| message.id.as_ref()));
        let mut hasher = DefaultHasher::new();
        (exchange.call.operation.label(), exchange.call.version.map(|version| version.name())).hash(&mut hasher);
        // Each end masks the secrets that it knows, so a message's bytes can differ where its id does not.
        (&exchange.call.task_id, frame.bytes.len(), id.map_or(&frame.bytes[..], String::as_bytes)).hash(&mut hasher);
        let key = hasher.finish();

        let mut sights = self.unechoed.remove(&key).unwrap_or_default();
        let is_unmatched = |sight: &Sight| {
            let earlier = || sight.exchanges.iter().map(|&earlier| &self.exchanges[earlier]);
            (id.is_some() || frame.time.abs_diff(sight.time) <= SAME_CALL_MICROS as u64)
                && (exchange.is_captured() || earlier().all(Exchange::is_captured))
                && earlier().all(|earlier| earlier.viewpoint() != exchange.viewpoint())
        };
        let find = |is_same: &dyn Fn(usize) -> bool| {
            sights.iter().position(|sight| is_unmatched(sight) && is_same(sight.exchanges[0]))
        };
        let found = find(&|earlier| self.has_same_callee(earlier, index))
            .or_else(|| find(&|earlier| id.is_some() && self.has_namesake_callee(earlier, index)));
        let first = found.map(|found| sights[found].exchanges[0]);
        match found {
            Some(found) => sights[found].exchanges.push(index),
            None => sights.push(Sight { time: frame.time, exchanges: vec![index] }),
        }
        sights.drain(..sights.len().saturating_sub(KEPT_SIGHTS));
        self.unechoed.insert(key, sights);
        first
    }

    fn has_same_callee(&self, own: usize, other: usize) -> bool {
        let [own, other] = [own, other].map(|index| &self.exchanges[index]);
        match own.call.operation {
            Operation::Card => {
                address_in(&own.as_called(&own.request.url)) == address_in(&other.as_called(&other.request.url))
            }
            _ => own.agent == other.agent,
        }
    }

    /// Behind a load balancer or a mapped port, the caller and the tap know one agent by two addresses.
    fn has_namesake_callee(&self, own: usize, other: usize) -> bool {
        let [own, other] = [own, other].map(|index| &self.exchanges[index]);
        let name = |exchange: &Exchange| Some(&self.card_called(exchange)?.name);
        own.request.tap().is_some() != other.request.tap().is_some() && name(own).is_some() && name(own) == name(other)
    }

    pub(super) fn echo(&mut self, index: usize, earlier: usize) {
        let position = self.position();
        if self.exchanges[index].is_captured() {
            self.exchanges[index].echoes = Some((position, earlier));
        } else {
            // A client acts on what the fold makes of its own exchange, so that one is always read.
            self.exchanges[earlier].echoes = Some((position, index));
            self.exchanges[index].set_out = self.exchanges[earlier].since;
            self.exchanges[index].message = self.exchanges[earlier].message;
            self.exchanges[earlier].thread.into_iter().for_each(|thread| self.join_thread(index, thread));
            if let Some(hop) = self.exchanges[earlier].hop {
                self.hops[hop].exchange.push(position, index);
            }
        }
        if let Some(hop) = self.exchanges[earlier].hop {
            self.exchanges[index].hop = Some(hop);
            self.hops[hop].sights.push(index);
            self.link_from(hop);
        }
    }
}
