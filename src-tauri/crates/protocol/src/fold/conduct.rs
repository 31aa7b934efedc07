//! The rules for a request, for the head of its response, and for how an exchange ends.

use super::Fold;
use super::records::Exchange;
use crate::decode::{AgentError, error_named};
use crate::dialect::{Binding, Operation};
use crate::frame::{EndReason, Ending, Purpose, ResponseHead, header};
use crate::media;
use crate::model::TaskState;
use crate::problem::{Problem, ProblemKind};
use crate::rules::{self, Note};
use crate::view::Card;

/// How many of the latest threads are searched for one that waits.
const SEARCHED_THREADS: usize = 32;

impl Exchange {
    pub(super) fn card_serving_notes(&self, card: &Card, exchanges: &[Exchange]) -> Vec<Note> {
        let mut notes = Vec::new();
        if let Some((_, head)) = &self.response {
            let has_age = header(&head.headers, "cache-control").is_some_and(|value| value.contains("max-age"));
            if !has_age || header(&head.headers, "etag").is_none() {
                let lacks = if has_age { "an ETag" } else { "a Cache-Control with max-age" };
                notes.push(rules::CARD_NOT_CACHEABLE.broken(format!("The card came without {lacks}.")));
            }
        }
        let follows_a_miss = self.retries.is_some_and(|earlier| exchanges[earlier].status() == Some(404));
        if follows_a_miss && self.request.url.contains("/.well-known/agent.json") {
            notes.push(rules::CARD_OLD_PATH.broken("agent-card.json was not found, and agent.json was."));
        }
        notes.retain(|note| card.is_under(note.rule));
        notes
    }

    /// If the card lacks the capability that the call needs: its name, and the error that is due.
    pub(super) fn undeclared_capability(&self, card: &Card) -> Option<(&'static str, i32)> {
        use Operation::{ExtendedCard, PushDelete, PushGet, PushList, PushSet, Stream, Subscribe};
        let can = card.capabilities;
        match self.call.operation {
            Stream | Subscribe if !can.streaming => Some(("streaming", -32004)),
            PushSet | PushGet | PushList | PushDelete if !can.push_notifications => {
                Some(("push notifications", -32003))
            }
            ExtendedCard if !can.extended_card => Some(("an extended card", -32004)),
            _ => None,
        }
    }
}

impl Fold {
    pub(super) fn card_called(&self, exchange: &Exchange) -> Option<&Card> {
        Some(&self.cards[*self.agents[exchange.agent?].cards.latest()?].card)
    }

    pub(super) fn find_all(&mut self, notes: impl IntoIterator<Item = Note>) {
        notes.into_iter().for_each(|note| self.find(note));
    }

    pub(super) fn judge_request(
        &mut self,
        index: usize,
        mut notes: Vec<Note>,
        message_id: Option<&String>,
        was_judged: bool,
    ) {
        let is_new = |id: &String| self.sent_ids.insert((self.exchanges[index].agent, id.clone()));
        self.exchanges[index].conduct.is_resend = message_id.map(is_new) == Some(false) && !was_judged;
        let exchange = &self.exchanges[index];
        let named =
            exchange.agent.zip(exchange.call.task_id.as_ref()).and_then(|(agent, id)| self.agents[agent].tasks.get(id));
        let named = named.and_then(|&task| Some((task, *self.tasks[task].states.latest()?)));
        if exchange.call.asked.version.is_none() {
            notes.push(rules::VERSION_NOT_SENT.broken("The request has no A2A-Version."));
        }
        let content_type = header(&exchange.request.headers, "content-type").map(media::essence);
        if let Some(found) =
            content_type.filter(|found| exchange.call.binding == Some(Binding::JsonRpc) && found != "application/json")
        {
            notes.push(rules::CONTENT_TYPE.broken(format!("The request came as {found}.")).on_header("content-type"));
        }
        let context = exchange.call.asked.context_id.as_ref().filter(|_| exchange.call.task_id.is_none());
        let waits =
            self.threads.iter().rev().take(if context.is_some() { SEARCHED_THREADS } else { 0 }).any(|thread| {
                let state = thread.task.and_then(|(_, task)| self.tasks[task].states.latest());
                Some(thread.agent) == exchange.agent
                    && thread.context.latest() == context
                    && state == Some(&TaskState::InputRequired)
            });
        if waits {
            notes.push(
                rules::TASK_LEFT_WAITING
                    .broken("The message names the context, and not the task that waits in it.")
                    .on("contextId"),
            );
        }
        // A check's requests are wrong on purpose.
        let is_judged = exchange.request.context.probe.is_none() && exchange.call.binding.is_some() && !was_judged;
        self.exchanges[index].conduct.named = named;
        self.find_all(notes.into_iter().filter(|_| is_judged));
    }

    /// Our receiver's configs always have an authentication.
    pub(super) fn judge_delivery(&mut self, index: usize) {
        let request = &self.exchanges[index].request;
        if request.context.purpose == Some(Purpose::RefusedWebhook)
            || header(&request.headers, "authorization").is_none()
        {
            self.find(
                rules::PUSH_NO_CREDENTIALS
                    .broken("The delivery lacks the config's credentials.")
                    .on_header("authorization"),
            );
        }
    }

    pub(super) fn judge_head(&mut self, index: usize, head: &ResponseHead) {
        let exchange = &self.exchanges[index];
        if head.status == 401
            && header(&head.headers, "www-authenticate").is_none()
            && exchange.call.operation != Operation::Webhook
        {
            self.find(rules::AUTH_NO_CHALLENGE.broken("The response has no WWW-Authenticate header."));
        }
    }

    pub(super) fn judge_ending(&mut self, index: usize, ending: &Ending, failure: Option<&Problem>) {
        if let Some((_, error)) = self.exchanges[index].grpc_error() {
            self.exchanges[index].conduct.refusal = Some(error);
        }
        let (exchange, mut notes) = (&self.exchanges[index], Vec::new());
        let state = exchange.task.and_then(|task| self.tasks[task].states.latest());
        match ending.reason {
            EndReason::Left if state.is_some_and(|state| state.is_final()) => {
                notes.push(rules::LEFT_OPEN.broken("A2A Lens closed it, after a silence."));
            }
            EndReason::Closed if exchange.streamed && exchange.conduct.ends_unmarked => {
                notes.push(rules::NO_FINAL_FLAG.broken("The stream closed after a status without final: true."));
            }
            _ => {}
        }
        let is_last_guess = exchange.retries.is_some() && exchange.request.url.split('/').nth(3) == Some(".well-known");
        if is_last_guess && exchange.request.url.contains("/agent.json") && exchange.status() == Some(404) {
            notes.push(rules::CARD_NOT_FOUND.broken("Both agent-card.json and agent.json answered 404."));
        }
        notes.extend(exchange.conduct.refusal.as_ref().and_then(|error| lacks_info(exchange, error)));
        let is_call = exchange.call.binding.is_some();
        let is_unreadable = |problem: &&Problem| {
            matches!(problem.kind, ProblemKind::CardInvalid) && exchange.request.url.contains(".json")
                || problem.kind == ProblemKind::BadResponse && is_call
        };
        if let Some(problem) = failure
            .filter(is_unreadable)
            .filter(|_| ending.reason == EndReason::Closed && exchange.status().is_some_and(|status| status < 300))
        {
            notes.push(rules::UNREADABLE.broken(problem.cause.clone()));
        }
        notes.extend(self.missed_events(index, ending));
        if ending.reason != EndReason::Stopped {
            notes.extend(self.probe_notes(index, failure));
        }
        self.find_all(notes);
    }
}

fn lacks_info(exchange: &Exchange, error: &AgentError) -> Option<Note> {
    let known = error_named(error.code?).filter(|known| known.is_a2a() && !error.has_info)?;
    matches!(exchange.call.binding?, Binding::Rest | Binding::Grpc)
        .then(|| rules::ERROR_NO_INFO.broken(format!("{} came without one.", known.name)))
}
