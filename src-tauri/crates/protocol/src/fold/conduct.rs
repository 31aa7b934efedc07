//! The rules that hold between a call and its answer, and between both and what was known before.

use super::Fold;
use super::records::Exchange;
use crate::decode::{AgentError, Reader, Reply, error_named};
use crate::dialect::{Binding, Operation, Version};
use crate::frame::{EndReason, Ending, Purpose, ResponseHead, header};
use crate::media;
use crate::model::{Task, TaskState, Update};
use crate::problem::{Problem, ProblemKind};
use crate::rules::{self, Note};
use crate::view::Card;

/// A send that was to return at once, and took longer than this to return a finished task, waited for it.
const AT_ONCE_MICROS: i64 = 5_000_000;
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

    fn find_all(&mut self, notes: impl IntoIterator<Item = Note>) {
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

    pub(super) fn judge_reply(&mut self, index: usize, reply: &Reply, reader: Reader) {
        let (exchange, mut notes) = (&self.exchanges[index], reader.notes);
        let is_first = exchange.conduct.replies == 0;
        if is_first
            && exchange.call.version.or(exchange.call.binding.and(exchange.version())).is_some()
            && exchange.call.operation != Operation::Webhook
        {
            notes.extend(content_type_note(exchange));
            if !matches!(reply, Reply::Error(_)) {
                notes.extend(self.wrongly_served(exchange));
            }
        }
        let update = if let Reply::Update(update) = reply { Some(&**update) } else { None };
        let status = match update {
            Some(Update::Task(Task { status, .. })) => Some(status),
            Some(Update::Status(update)) => Some(&update.status),
            _ => None,
        };
        let stamp = status.and_then(|status| status.timestamp.as_ref()?.parse().ok());
        if exchange.call.operation.streams() {
            match update {
                Some(Update::Status(_) | Update::Artifact(_)) if is_first => {
                    notes.push(rules::NO_TASK_FIRST.broken("The first event is an update."))
                }
                Some(_) if exchange.conduct.began_with_message => {
                    notes.push(rules::AFTER_MESSAGE.broken("The stream began with a message."))
                }
                // The task that begins a stream may have been read after the updates that were queued for it.
                Some(Update::Status(_)) if stamp.is_some() && stamp < exchange.conduct.latest_stamp => {
                    notes.push(
                        rules::OUT_OF_ORDER.broken("This status is older than the one before it.").on("timestamp"),
                    );
                }
                _ => {}
            }
        }
        if status.is_some_and(|status| status.state == TaskState::AuthRequired && status.message.is_none()) {
            notes.push(rules::AUTH_UNEXPLAINED.broken("The status has no message.").on("state"));
        }
        if let Some(update) = update.filter(|_| is_first) {
            notes.extend(self.first_update_notes(exchange, update));
        }

        let conduct = &mut self.exchanges[index].conduct;
        conduct.replies += 1;
        conduct.latest_state = status.map(|status| status.state).or(conduct.latest_state);
        conduct.began_with_message |= is_first && matches!(update, Some(Update::Message(_)));
        conduct.ends_unmarked =
            matches!(update, Some(Update::Status(update)) if update.status.state.ends_turn() && !reader.marked_final);
        match (reply, update) {
            (Reply::Error(error), _) => conduct.refusal = Some(error.clone()),
            (_, Some(Update::Status(_))) => conduct.latest_stamp = stamp.or(conduct.latest_stamp),
            _ => {}
        }
        self.find_all(notes);
    }

    /// Why the call should have been refused.
    fn wrongly_served(&self, exchange: &Exchange) -> Vec<Note> {
        let (call, mut notes) = (&exchange.call, Vec::new());
        if let Some(version) =
            call.asked.version.as_ref().filter(|version| Version::parse(version).is_none() && !version.is_empty())
        {
            notes.push(
                rules::VERSION_NOT_REFUSED.broken(format!("The call asked for version {version}, and was served.")),
            );
        }
        match (call.operation, exchange.conduct.named) {
            (Operation::Send | Operation::Stream, Some((_, state)))
                if state.is_final() && !exchange.conduct.is_resend =>
            {
                notes.push(
                    rules::FINISHED_TASK_ACCEPTED.broken(format!("A message to a {} task was served.", state.name())),
                );
            }
            // Canceling twice is allowed to succeed.
            (Operation::Cancel, Some((_, state))) if state.is_final() && state != TaskState::Canceled => {
                notes.push(
                    rules::FINISHED_TASK_ACCEPTED.broken(format!("Canceling a {} task was served.", state.name())),
                );
            }
            (Operation::Subscribe, Some((_, state))) if state.is_final() => {
                notes.push(rules::FINISHED_TASK_SUBSCRIBED.broken(format!("The task was {}.", state.name())));
            }
            (_, Some((task, _)))
                if call
                    .asked
                    .context_id
                    .as_ref()
                    .zip(self.threads[self.tasks[task].thread].context.latest())
                    .is_some_and(|(asked, own)| asked != own) =>
            {
                notes.push(rules::CONTEXT_MISMATCH_ACCEPTED.broken("The message's contextId is not its task's."));
            }
            _ => {}
        }
        let Some(card) = self.card_called(exchange) else { return notes };
        if let Some((capability, _)) = exchange.undeclared_capability(card) {
            notes.push(rules::CAPABILITY_NOT_REFUSED.broken(format!("The card does not declare {capability}.")));
        }
        let activated = header(&exchange.request.headers, Version::V1_0.extensions_header()).unwrap_or_default();
        let omitted =
            card.extensions.iter().find(|extension| extension.required && !activated.contains(&extension.uri));
        if let Some(extension) = omitted.filter(|_| call.operation.sends_message()) {
            notes.push(rules::EXTENSION_NOT_ENFORCED.broken(format!("The call did not activate {}.", extension.uri)));
        }
        // A client certificate leaves no mark in a frame, and a browser's HAR file has had its credentials removed.
        let is_whole = exchange.request.context.version.is_some() || exchange.request.context.capture.is_some();
        if exchange.credentials.is_empty()
            && is_whole
            && !card.security_schemes.iter().any(|scheme| scheme.needs_certificate)
        {
            let is_required = !card.security_requirements.is_empty()
                && card.security_requirements.iter().all(|together| !together.is_empty());
            if call.operation == Operation::ExtendedCard {
                notes.push(rules::CARD_EXTENDED_OPEN.broken("It was asked for without credentials."));
            } else if is_required {
                notes.push(rules::AUTH_NOT_ENFORCED.broken("The card requires credentials, and the call had none."));
            }
        }
        notes
    }

    fn first_update_notes(&self, exchange: &Exchange, update: &Update) -> Vec<Note> {
        let (call, mut notes) = (&exchange.call, Vec::new());
        let (id, context) = match update {
            Update::Task(task) => (Some(&task.ids.task), task.ids.context.as_ref()),
            Update::Status(update) => (Some(&update.ids.task), update.ids.context.as_ref()),
            Update::Artifact(update) => (Some(&update.ids.task), update.ids.context.as_ref()),
            Update::Message(message) => (None, message.context_id.as_ref()),
        };
        if call.operation.sends_message() {
            let tasks_own =
                exchange.conduct.named.and_then(|(task, _)| self.threads[self.tasks[task].thread].context.latest());
            if tasks_own.or(call.asked.context_id.as_ref()).zip(context).is_some_and(|(due, given)| due != given) {
                notes.push(
                    rules::CONTEXT_REPLACED
                        .broken("The answer's contextId is not the message's, or its task's.")
                        .on("contextId"),
                );
            }
            let known = exchange.agent.zip(id).and_then(|(agent, id)| self.agents[agent].tasks.get(id));
            let had_ended =
                |&task: &usize| self.tasks[task].states.at(exchange.set_out).is_some_and(|state| state.is_final());
            if call.task_id.is_none() && !exchange.conduct.is_resend && known.is_some_and(had_ended) {
                notes.push(
                    rules::TASK_ID_REUSED
                        .broken("A message that named no task was answered with one that had ended.")
                        .on("id"),
                );
            }
        }
        if !call.operation.sends_message()
            && call.task_id.as_ref().zip(id).is_some_and(|(named, given)| named != given && !given.is_empty())
        {
            notes.push(rules::WRONG_TASK.broken("Its task's id is not the one in the request.").on("id"));
        }
        let Update::Task(task) = update else { return notes };
        let (is_over, waited) =
            (task.status.state.ends_turn(), self.time_of(self.position()) - self.time_of(exchange.since));
        match (call.operation, call.asked.returns_at_once) {
            (Operation::Send, false) if !is_over && task.status.state != TaskState::Unknown => {
                notes.push(
                    rules::RETURNED_EARLY
                        .broken(format!("The task was still {}.", task.status.state.name()))
                        .on("state"),
                );
            }
            (Operation::Send, true) if task.status.state.is_final() && waited > AT_ONCE_MICROS => {
                notes.push(rules::DID_NOT_RETURN.broken("It took over 5 s, and returned a finished task.").on("state"));
            }
            _ => {}
        }
        if let Some(most) = call.asked.history_length.filter(|most| (0..task.history.len() as i64).contains(most)) {
            notes.push(
                rules::HISTORY_TOO_LONG.broken(format!("At most {most} were asked for, and more came.")).on("history"),
            );
        }
        notes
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

fn content_type_note(exchange: &Exchange) -> Option<Note> {
    let (_, head) = exchange.response.as_ref().filter(|(_, head)| !exchange.streamed && head.status != 204)?;
    let found = media::essence(header(&head.headers, "content-type").unwrap_or("no type"));
    let rule = match (exchange.call.binding?, exchange.version()?, found.as_str()) {
        (Binding::Grpc, ..) | (Binding::Rest, Version::V1_0, "application/a2a+json" | "application/problem+json") => {
            return None;
        }
        (Binding::Rest, Version::V1_0, _) => &rules::NOT_A2A_JSON,
        (.., "application/json") => return None,
        _ => &rules::CONTENT_TYPE,
    };
    Some(rule.broken(format!("The response came as {found}.")).on_header("content-type"))
}
