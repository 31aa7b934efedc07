//! A call that is made again, and what becomes of the failure before it.

use super::Fold;
use super::records::{EntryKind, Exchange};
use crate::dialect::Operation;
use crate::problem::{Fix, Problem, ProblemKind};
use crate::rules;

impl Fold {
    /// A second try goes on where the first was, and the first one's failure is no longer the last word.
    pub(super) fn take_over(&mut self, index: usize, earlier: usize) {
        self.exchanges[index].message = self.exchanges[earlier].message;
        self.hand_over_hop(earlier, index);
        let (before, after) = (&self.exchanges[earlier], &self.exchanges[index]);
        let (Some(thread), Some(failure)) = (before.thread, before.problem) else { return };
        let (title, rule) = match after.dialect().filter(|dialect| Some(dialect) != before.dialect().as_ref()) {
            Some(dialect) => (format!("Tried again as {dialect}"), Some(&rules::WRONG_DIALECT)),
            None if self.problems[failure].kind == ProblemKind::SignInRefused => {
                ("Tried again with a new token".into(), None)
            }
            None if before.request.url != after.request.url => {
                (format!("Tried again at {}", after.request.url), Some(&rules::REDIRECT))
            }
            None => ("Tried again with another spelling".into(), None),
        };
        let remedy = rule.map_or(
            if self.problems[failure].kind == ProblemKind::SignInRefused {
                "The token had probably expired."
            } else {
                "Other clients will not try again, and will fail here."
            },
            |rule| rule.remedy,
        );
        let mut workaround =
            Problem { kind: ProblemKind::Workaround, title, remedy: remedy.into(), ..self.problems[failure].clone() };
        // A card that names no version has not named a wrong one.
        let was_declared = |rule: &&rules::Rule| {
            rule.id != rules::WRONG_DIALECT.id || self.card_called(after).is_none_or(|card| card.states_version)
        };
        if let Some(rule) = rule.filter(was_declared) {
            self.find(rule.broken(format!("{} {}.", workaround.cause, workaround.title)));
        }
        workaround.fixes.retain(|fix| *fix != Fix::SignIn);
        self.retire(thread, EntryKind::Problem(failure));
        self.join_thread(index, thread);
        self.add_problem(Some(thread), workaround);
    }

    /// Of several failures in a row to pick a task up again, only the latest is a row in the conversation.
    pub(super) fn retire_earlier_try(&mut self, index: usize) {
        let picks_up = |exchange: &Exchange| {
            matches!(exchange.call.operation, Operation::Get | Operation::Subscribe) && !exchange.answered
        };
        let Some(thread) = self.exchanges[index].thread.filter(|_| picks_up(&self.exchanges[index])) else { return };
        let earlier =
            self.threads[thread].exchanges.0.iter().rev().nth(1).map(|(_, earlier)| &self.exchanges[*earlier]);
        if let Some(problem) = earlier.filter(|earlier| picks_up(earlier)).and_then(|earlier| earlier.problem) {
            self.retire(thread, EntryKind::Problem(problem));
        }
    }
}
