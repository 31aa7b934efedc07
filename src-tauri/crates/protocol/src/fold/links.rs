//! Works out who made a hop, and while answering which other one.
//!
//! The hops that were going on when it began are narrowed down by each kind of evidence in turn. What is left with
//! more than one candidate, or with nothing but timing for it, is a guess.

use url::Url;

use super::Fold;
use super::records::{EntryKind, Exchange, Hop, Link, Party};
use crate::endpoint::is_loopback;
use crate::frame::{Caller, header};
use crate::model::Message;
use crate::view::LinkEvidence;

/// How our own requests begin their `User-Agent`.
const OWN_USER_AGENT: &str = "a2a-lens/";
/// How far back to look, among the open hops and among all. It keeps the work for each hop constant.
const SEARCHED_HOPS: usize = 128;
/// A task that nobody has asked about for this long is no longer taken to be calling others.
const FORGOTTEN_AFTER_MICROS: i64 = 30_000_000;
/// How many of a task's latest messages, and how much of each, are searched for a mention of the callee.
const SEARCHED_TEXT: (usize, usize) = (4, 4096);

impl Fold {
    /// Links the hop, and again any that began later but were stored sooner by another process.
    pub(super) fn link_from(&mut self, first: usize) {
        let recent = self.hops.len().saturating_sub(SEARCHED_HOPS)..self.hops.len();
        let mut later: Vec<_> =
            recent.filter(|&hop| hop < first && self.order_of(hop) > self.order_of(first)).collect();
        later.sort_by_key(|&hop| self.order_of(hop));
        [first].into_iter().chain(later).for_each(|hop| self.relink(hop));
    }

    /// A blocking call names its task only as it ends, and the calls that were made meanwhile may refer to that task.
    pub(super) fn revise_guesses_after(&mut self, hop: usize) {
        for later in (hop + 1..self.hops.len()).take(SEARCHED_HOPS) {
            if self.hops[later].link.latest().is_some_and(|link| link.is_guess) {
                self.relink(later);
            }
        }
    }

    fn relink(&mut self, hop: usize) {
        let (link, position, agent) = (self.link(hop), self.position(), self.hops[hop].agent);
        if let Some(parent) = link.parent.filter(|_| self.parent_of(hop) != link.parent) {
            self.hops[parent].callees.push(agent);
        }
        self.hops[hop].link.set(position, link);
    }

    /// A parent is always earlier in this order, so links cannot form a ring.
    fn order_of(&self, hop: usize) -> (i64, usize) {
        (self.hops[hop].start, hop)
    }

    fn parent_of(&self, hop: usize) -> Option<usize> {
        self.hops[hop].link.latest()?.parent
    }

    fn lineage(&self, hop: usize) -> impl Iterator<Item = &Hop> {
        std::iter::successors(Some(hop), |&hop| self.parent_of(hop)).take(SEARCHED_HOPS).map(|hop| &self.hops[hop])
    }

    fn sights<'f>(&'f self, hop: &'f Hop) -> impl Iterator<Item = &'f Exchange> {
        hop.sights.iter().map(|&exchange| &self.exchanges[exchange])
    }

    /// The calling process, and its machine. One seen at the caller's end comes first, as a tap behind it sees only
    /// the proxy.
    fn caller_of<'f>(&'f self, hop: &'f Hop) -> Option<(&'f Caller, &'f str)> {
        let nearest = self
            .sights(hop)
            .filter_map(|sight| sight.request.context.capture.as_deref())
            .min_by_key(|capture| capture.tap.is_some())?;
        Some((nearest.caller.as_ref()?, &nearest.machine))
    }

    /// Whether the hop went to a port that the process listens on.
    fn is_served_by(&self, hop: &Hop, (caller, machine): (&Caller, &str)) -> bool {
        let Some(ports) = caller.ports.as_ref().filter(|ports| !ports.is_empty()) else { return false };
        self.sights(hop).any(|sight| {
            let url = Url::parse(&sight.request.url).ok().filter(is_loopback);
            sight.request.machine().is_none_or(|own| own == machine)
                && url.and_then(|url| url.port_or_known_default()).is_some_and(|port| ports.contains(&port))
        })
    }

    fn going_on_at_start_of(&self, index: usize) -> Vec<usize> {
        let hop = &self.hops[index];
        let recent = self.hops.len().saturating_sub(SEARCHED_HOPS)..self.hops.len();
        let older = self.open_hops.range(..recent.start).rev().take(SEARCHED_HOPS).copied();
        let goes_on = |other: &Hop| match (other.ended(), other.heard.latest()) {
            (Some(end), _) => end.time >= hop.start,
            (None, Some(heard)) => hop.start.saturating_sub(*heard) < FORGOTTEN_AFTER_MICROS,
            (None, None) => true,
        };
        older
            .chain(recent)
            .filter(|&other| self.order_of(other) < self.order_of(index) && goes_on(&self.hops[other]))
            .collect()
    }

    fn link(&self, index: usize) -> Link {
        let hop = &self.hops[index];
        let outside = |from, evidence| Link { from, parent: None, evidence, is_guess: false };
        let is_own = |sight: &Exchange| {
            header(&sight.request.headers, "user-agent").is_some_and(|name| name.starts_with(OWN_USER_AGENT))
        };
        let (caller, was_run) = (
            self.caller_of(hop),
            self.sights(hop).any(|sight| sight.request.machine().is_some() && sight.request.tap().is_none()),
        );
        if self.sights(hop).any(|sight| sight.request.context.version.is_some() || is_own(sight) && !was_run) {
            return outside(Party::You, None);
        }

        let mut candidates = self.going_on_at_start_of(index);
        // A program does not make calls on behalf of the agents that it is calling, unless it is hosting them.
        if let Some(caller) = caller.filter(|(caller, _)| caller.ports.is_some()) {
            let is_same = |other: &Hop| {
                self.caller_of(other).is_some_and(|(theirs, machine)| (theirs.pid, machine) == (caller.0.pid, caller.1))
            };
            candidates
                .retain(|&other| self.is_served_by(&self.hops[other], caller) || !self.lineage(other).any(is_same));
        }
        let evidence = self.narrow(hop, &mut candidates);
        let knows_ports = caller.is_some_and(|(caller, _)| caller.ports.is_some());
        if evidence.is_none_or(|evidence| evidence == LinkEvidence::Context) {
            candidates.retain(|&other| !knows_ports && self.may_be_guessed(other, hop));
        }
        if let Some((parent, is_certain)) = self.likeliest(hop, candidates) {
            let evidence = evidence.unwrap_or(LinkEvidence::Time);
            let is_guess = !is_certain || evidence == LinkEvidence::Time;
            return Link {
                from: Party::Agent(self.hops[parent].agent),
                parent: Some(parent),
                evidence: Some(evidence),
                is_guess,
            };
        }

        // An agent can also call out of its own accord, or for a caller whose call was not recorded.
        let served = caller.and_then(|caller| {
            self.hops[..index]
                .iter()
                .rev()
                .take(SEARCHED_HOPS)
                .find(|other| other.agent != hop.agent && self.is_served_by(other, caller))
        });
        match served {
            Some(served) => outside(Party::Agent(served.agent), Some(LinkEvidence::Program)),
            None => outside(
                Party::Program(caller.map_or("Client", |(caller, _)| &caller.name).into()),
                was_run.then_some(LinkEvidence::Program),
            ),
        }
    }

    fn message_of_hop(&self, hop: &Hop) -> Option<&Message> {
        self.messages[self.exchanges[hop.latest_exchange()].message?].addressed.as_deref()
    }

    /// Returns the strongest evidence that any of them had.
    fn narrow(&self, hop: &Hop, candidates: &mut Vec<usize>) -> Option<LinkEvidence> {
        let (message, caller) = (self.message_of_hop(hop), self.caller_of(hop));
        let holds = |evidence, other: &Hop| {
            let exchange = &self.exchanges[other.latest_exchange()];
            match evidence {
                LinkEvidence::Trace => {
                    hop.trace.zip(other.trace).is_some_and(|(own, theirs)| own.trace == theirs.trace)
                }
                LinkEvidence::Program => caller.is_some_and(|caller| self.is_served_by(other, caller)),
                LinkEvidence::Reference => message
                    .zip(exchange.task)
                    .is_some_and(|(message, task)| message.reference_task_ids.contains(&self.tasks[task].id)),
                _ => {
                    let theirs = exchange.thread.and_then(|thread| self.threads[thread].context.latest());
                    theirs.is_some() && theirs == message.and_then(|message| message.context_id.as_ref())
                }
            }
        };
        let mut strongest = None;
        for evidence in [LinkEvidence::Trace, LinkEvidence::Program, LinkEvidence::Reference, LinkEvidence::Context] {
            // Two messages to one agent share a trace or a context, or refer to each other, without being nested.
            let fits = |&other: &usize| {
                (evidence == LinkEvidence::Program || self.hops[other].agent != hop.agent)
                    && holds(evidence, &self.hops[other])
            };
            if candidates.iter().any(fits) {
                candidates.retain(fits);
                strongest.get_or_insert(evidence);
            }
        }
        strongest
    }

    /// With little to go on, whatever has a likelier reading as a second request from outside is ruled out.
    fn may_be_guessed(&self, candidate: usize, hop: &Hop) -> bool {
        let other = &self.hops[candidate];
        let outlives = hop.ended().is_some_and(|own| other.ended().is_some_and(|theirs| theirs.time < own.time));
        let passes_traces_on = || {
            let is_traced =
                |link: &Link| link.from == Party::Agent(other.agent) && link.evidence == Some(LinkEvidence::Trace);
            self.hops.iter().rev().take(SEARCHED_HOPS).any(|known| known.link.latest().is_some_and(is_traced))
        };
        !outlives
            && self.lineage(candidate).all(|above| above.agent != hop.agent)
            && !(other.trace.is_some()
                && passes_traces_on()
                && hop.trace.map(|own| own.trace) != other.trace.map(|theirs| theirs.trace))
    }

    /// The best of the candidates, and whether it is the only one that fits.
    fn likeliest(&self, hop: &Hop, mut candidates: Vec<usize>) -> Option<(usize, bool)> {
        let mut prefer = |fits: &dyn Fn(usize) -> bool| {
            let any_fits = candidates.iter().any(|&other| fits(other));
            candidates.retain(|&other| !any_fits || fits(other));
            any_fits
        };
        let own_end = hop.ended().map(|end| end.time);
        prefer(&|other| self.hops[other].ended().zip(own_end).is_none_or(|(theirs, own)| theirs.time >= own));
        let exchange = &self.exchanges[hop.latest_exchange()];
        let called = exchange.as_called(&exchange.request.url);
        let authority = called.split('/').nth(2).unwrap_or(&called);
        let names_callee = prefer(&|other| self.mentions(other, authority));

        // Of a chain of hops that all name the callee, it is the innermost that was told to call it.
        let innermost = |&other: &usize| self.lineage(other).count();
        let deepest = candidates.iter().copied().max_by_key(innermost)?;
        let is_one_chain =
            candidates.iter().all(|&other| self.lineage(deepest).any(|above| above.since == self.hops[other].since));
        if candidates.len() == 1 || names_callee && is_one_chain {
            return Some((deepest, true));
        }
        let words = exchange
            .message
            .and_then(|message| self.bodies[self.messages[message].body].pieces.first()?.part.as_text());
        let rank = |&other: &usize| {
            let theirs = &self.exchanges[self.hops[other].latest_exchange()];
            // A stream that has not begun is more likely a sibling that set out a moment sooner.
            let is_at_work = !theirs.call.operation.streams() || theirs.response.is_some();
            let is_quoted = words.is_some_and(|words| self.mentions(other, words));
            let calls_made = self.hops[other].callees.iter().filter(|&&callee| callee == hop.agent).count();
            let references = |hop| self.message_of_hop(hop).into_iter().flat_map(|message| &message.reference_task_ids);
            let is_sibling = references(&self.hops[other]).any(|id| references(hop).any(|own| own == id));
            (
                !is_sibling,
                is_at_work,
                is_quoted,
                innermost(&other),
                self.parent_of_is(hop, other),
                std::cmp::Reverse((calls_made, other)),
            )
        };
        candidates.into_iter().max_by_key(rank).map(|parent| (parent, false))
    }

    /// A guess that nothing has overturned stays as it is.
    fn parent_of_is(&self, hop: &Hop, other: usize) -> bool {
        hop.link.latest().is_some_and(|link| link.parent == Some(other))
    }

    fn mentions(&self, hop: usize, words: &str) -> bool {
        let exchange = &self.exchanges[self.hops[hop].latest_exchange()];
        let entries =
            exchange.thread.iter().flat_map(|&thread| self.threads[thread].entries.iter().rev().take(SEARCHED_TEXT.0));
        let said = entries
            .filter_map(|entry| if let EntryKind::Message { message, .. } = entry.kind { Some(message) } else { None });
        let pieces =
            said.chain(exchange.message).filter_map(|message| self.bodies[self.messages[message].body].pieces.first());
        pieces
            .filter_map(|piece| piece.part.as_text())
            .any(|text| text[..text.floor_char_boundary(SEARCHED_TEXT.1)].contains(words))
    }
}
