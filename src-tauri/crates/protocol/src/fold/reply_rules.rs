//! The rules that hold between a reply and its call, and between a reply and what was known before.

use super::Fold;
use super::records::Exchange;
use crate::decode::{Reader, Reply};
use crate::dialect::{Binding, Operation, Version};
use crate::frame::header;
use crate::media;
use crate::model::{Task, TaskState, Update};
use crate::rules::{self, Note};

/// A send that was to return at once, and took longer than this to return a finished task, waited for it.
const AT_ONCE_MICROS: i64 = 5_000_000;

impl Fold {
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
