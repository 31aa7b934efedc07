//! Whether each call of a check led to what it must.

use super::Fold;
use super::records::{Channel, Exchange};
use crate::decode::error_named;
use crate::dialect::{Binding, Operation, Version};
use crate::probe::{Expectation, Probe};
use crate::problem::{Problem, ProblemKind};
use crate::rules::{self, Note};

/// How far back the same probe is looked for on another binding.
const SEARCHED_EXCHANGES: usize = 256;

fn name_of(code: Option<i32>) -> String {
    code.map_or("an error without an A2A code".into(), |code| {
        error_named(code).map_or(code.to_string(), |known| format!("{} ({code})", known.name))
    })
}

impl Exchange {
    /// Whether the failure says nothing about the agent's conduct: it may rightly refuse the check's own message or
    /// webhook, want credentials, or be slow.
    pub(crate) fn is_excused(&self, failure: &Problem) -> bool {
        let may_object = matches!(
            self.request.context.probe,
            Some(Probe::Send | Probe::Stream | Probe::Answer | Probe::PushSend | Probe::PushSet | Probe::Cancel)
        );
        matches!(failure.kind, ProblemKind::SignIn | ProblemKind::SignInRefused | ProblemKind::Timeout)
            || self.is_optional()
            || failure.http_status() == Some(429)
            || matches!(failure.error_code(), Some(-32007 | -32008))
            || self.request.context.probe == Some(Probe::Send) && failure.error_code() == Some(-32004)
            || may_object && matches!(failure.error_code(), Some(-32602 | -32005 | -32002))
    }

    /// Before 1.0, an agent with push notifications need not list or delete their configs.
    fn is_optional(&self) -> bool {
        matches!(self.call.operation, Operation::PushList | Operation::PushDelete)
            && self.version() < Some(Version::V1_0)
    }

    /// Whether the client goes on to try the same call in another form.
    fn is_tried_again(&self, failure: &Problem) -> bool {
        let has_forms = self.call.binding == Some(Binding::Rest)
            && matches!(self.call.operation, Operation::Subscribe | Operation::PushSet);
        let is_form_refused =
            failure.error_code().is_none_or(|code| code == -32602) && has_forms && self.retries.is_none();
        is_form_refused || matches!(failure.http_status(), Some(307 | 308))
    }
}

impl Fold {
    pub(super) fn probe_notes(&self, index: usize, failure: Option<&Problem>) -> Vec<Note> {
        let exchange = &self.exchanges[index];
        let Some((probe, version)) = exchange.request.context.probe.zip(exchange.version()) else { return Vec::new() };
        if exchange.is_optional() {
            return self
                .disagreement(index, failure.and_then(Problem::error_code), failure.is_some())
                .into_iter()
                .collect();
        }
        if failure.is_some_and(|failure| exchange.is_excused(failure) || exchange.is_tried_again(failure)) {
            return Vec::new();
        }
        let is_guess = self.card_called(exchange).is_none_or(|card| !card.states_version);
        if is_guess
            && probe == Probe::Send
            && failure.is_some_and(|failure| matches!(failure.error_code(), Some(-32600 | -32601 | -32009)))
        {
            return Vec::new();
        }
        let undeclared = self.card_called(exchange).and_then(|card| exchange.undeclared_capability(card));
        let expectation = match undeclared {
            Some((_, code)) => {
                Expectation::Refused(rules::CAPABILITY_NOT_REFUSED.applies_to(Some(version)).then_some(code))
            }
            None => probe.expectation(version),
        };
        let (about, code) = (probe.title(), failure.and_then(Problem::error_code));
        let note = match (expectation, failure) {
            (Expectation::Served(rule), Some(failure)) => Some(rule.broken(format!("{about}: no. {failure}"))),
            (Expectation::Served(_), None) => {
                let is_silent = exchange
                    .task
                    .is_some_and(|task| self.tasks[task].accounts[Channel::Push as usize].heard.0.is_empty());
                (probe == Probe::PushDelivered && is_silent).then(|| {
                    if version == Version::V1_0 { &rules::PUSH_NOT_DELIVERED } else { &rules::CAPABILITY_BROKEN }
                        .broken("The task's turn is over, and no delivery came.")
                })
            }
            (Expectation::Refused(Some(due)), Some(_)) if code != Some(due) => {
                let rule =
                    if probe == Probe::UnknownVersion { &rules::VERSION_NOT_REFUSED } else { &rules::ERROR_WRONG_CODE };
                Some(rule.broken(format!("{about}, but with {} in place of {}.", name_of(code), name_of(Some(due)))))
            }
            // The other calls that should have been refused are found out without knowing that they are probes.
            (Expectation::Refused(_), None)
                if matches!(
                    probe,
                    Probe::GetUnknown
                        | Probe::CancelUnknown
                        | Probe::SendToUnknown
                        | Probe::UnknownMethod
                        | Probe::BrokenJson
                ) =>
            {
                Some(rules::BAD_CALL_ACCEPTED.broken(format!("{about}: no, it was served.")))
            }
            (Expectation::Refused(_), _) => None,
        };
        let is_refusal_due = matches!(expectation, Expectation::Refused(_));
        note.into_iter().chain(self.disagreement(index, code, failure.is_some()).filter(|_| is_refusal_due)).collect()
    }

    fn disagreement(&self, index: usize, code: Option<i32>, failed: bool) -> Option<Note> {
        let exchange = &self.exchanges[index];
        let key = |exchange: &Exchange| (exchange.agent, exchange.request.context.probe, exchange.version());
        let mut earlier = self.exchanges[index.saturating_sub(SEARCHED_EXCHANGES)..index].iter();
        let other = earlier.find(|other| key(other) == key(exchange) && other.call.binding != exchange.call.binding)?;
        let theirs = other.problem.map(|problem| &self.problems[problem]);
        if theirs
            .is_some_and(|theirs| !other.is_optional() && (other.is_excused(theirs) || other.is_tried_again(theirs)))
        {
            return None;
        }
        let tell = |failed, code| if failed { name_of(code) } else { "a result".into() };
        let (own, theirs) = (tell(failed, code), tell(theirs.is_some(), theirs.and_then(Problem::error_code)));
        let [here, there] = [exchange, other].map(|exchange| exchange.call.binding.map_or("", Binding::label));
        (own != theirs).then(|| {
            rules::BINDINGS_DISAGREE.broken(format!(
                "The same {} call got {own} over {here}, and {theirs} over {there}.",
                exchange.call.operation.label()
            ))
        })
    }
}
