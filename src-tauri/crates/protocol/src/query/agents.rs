//! An agent's card, the search for it, and where a message to the agent can go.

use super::Moment;
use super::content::ContentKey;
use crate::dialect::Operation;
use crate::fold::records::{CardRecord, Exchange, Thread, by};
use crate::frame::{EndReason, header};
use crate::problem::{Problem, ProblemKind};
use crate::view::{AgentView, Attempt, CardView, Signature, Target, TargetKind};

impl<'a> Moment<'a> {
    pub(super) fn agent_url(&self, agent: usize) -> &'a str {
        self.fold.agents[agent].url.at(self.position).map_or("", String::as_str)
    }

    pub(super) fn agent_index(&self, address: &str) -> Option<usize> {
        self.fold.places.get(address)?.agent.at(self.position).copied()
    }

    pub fn has_agent(&self, address: &str) -> bool {
        self.agent_index(address).is_some()
    }

    pub fn is_same_agent(&self, address: &str, other: &str) -> bool {
        self.agent_index(address).is_some_and(|agent| Some(agent) == self.agent_index(other))
    }

    /// The address that the thread's agent was last called by.
    pub(super) fn address_of(&self, thread: &Thread) -> String {
        let called = self.exchanges_of(thread).rev().find_map(|exchange| exchange.request.context.address.as_ref());
        called.unwrap_or(&self.fold.agents[thread.agent].address).clone()
    }

    pub(super) fn card_of(&self, agent: usize) -> Option<(u32, usize, &CardRecord)> {
        let &(position, index) = self.fold.agents[agent].cards.until(self.position).last()?;
        Some((position, index, &self.fold.cards[index]))
    }

    fn name_on_card(&self, agent: usize) -> Option<&String> {
        self.card_of(agent).map(|(.., record)| &record.card.name).filter(|name| !name.is_empty())
    }

    pub(super) fn agent_name(&self, agent: usize) -> String {
        self.name_on_card(agent).unwrap_or(&self.fold.agents[agent].address).clone()
    }

    /// The name, numbered if earlier agents have it too, as replicas and copies of one sample do.
    pub(super) fn agent_label(&self, agent: usize) -> String {
        let earlier_with = |name| (0..agent).filter(|&earlier| self.name_on_card(earlier) == Some(name)).count();
        match self.name_on_card(agent).map_or(0, earlier_with) {
            0 => self.agent_name(agent),
            namesakes => format!("{} #{}", self.agent_name(agent), namesakes + 1),
        }
    }

    pub fn agent(&self, address: &str) -> AgentView {
        let card = self.agent_index(address).and_then(|agent| self.card_of(agent)).map(|(position, index, record)| {
            let exchange = &self.fold.exchanges[record.exchange];
            CardView {
                card: record.card.clone(),
                signature: match record.verified.until(self.position) {
                    [] => crate::signature::unchecked(&record.json),
                    all @ [.., (_, latest)] => Signature {
                        payload: Some(ContentKey::Signed(index, all.len() - 1).into()),
                        ..latest.signature.clone()
                    },
                },
                json: ContentKey::Card(index).into(),
                extended: exchange.call.operation == Operation::ExtendedCard,
                findings: self.findings_at(
                    position,
                    Some(&record.json[..]).filter(|_| exchange.call.operation == Operation::Card),
                ),
                url: exchange.request.url.clone(),
                took: self.between(exchange.since, position),
                position,
            }
        });
        let latest = self.fold.places.get(address).and_then(|place| place.attempts.at(self.position));
        let exchange = |index: &usize| &self.fold.exchanges[*index];
        let mut search: Vec<_> =
            std::iter::successors(latest.map(exchange), |later| later.retries.as_ref().map(exchange)).collect();
        search.reverse();
        AgentView {
            card,
            interface: None,
            attempts: search.iter().map(|exchange| self.attempt(exchange)).collect(),
            problem: self.why_no_card(&search),
        }
    }

    pub(super) fn problem_of(&self, exchange: &Exchange) -> Option<&Problem> {
        by(&exchange.ending, self.position).and(exchange.problem).map(|problem| &self.fold.problems[problem])
    }

    fn attempt(&self, exchange: &Exchange) -> Attempt {
        let ended = exchange.ending.as_ref().filter(|(position, _)| *position <= self.position);
        let problem = self.problem_of(exchange);
        let head = by(&exchange.response, self.position);
        let result = match (ended, problem, head) {
            (None, ..) => "waiting".into(),
            (Some((_, ending)), ..) if ending.reason != EndReason::Closed => ending.reason.label().into(),
            (_, None, _) => "card found".into(),
            (_, Some(_), Some(head)) if head.status >= 300 => {
                let location = header(&head.headers, "location").map(|location| format!(" to {location}"));
                format!("HTTP {}{}", head.status, location.unwrap_or_default())
            }
            (_, Some(problem), _) if problem.kind == ProblemKind::CardInvalid => "not an agent card".into(),
            _ => "a web page".into(),
        };
        let last = ended.map_or(exchange.since, |(position, _)| *position);
        Attempt {
            url: exchange.request.url.clone(),
            result,
            succeeded: ended.is_some_and(|(_, ending)| ending.reason == EndReason::Closed) && problem.is_none(),
            took: self.between(exchange.since, last),
            position: problem.and_then(|problem| problem.evidence.as_ref()).map_or(last, |evidence| evidence.position),
        }
    }

    /// Of the attempts' failures, the one that says most.
    fn why_no_card(&self, search: &[&Exchange]) -> Option<Problem> {
        self.problem_of(search.last()?)?;
        let weight = |(exchange, problem): &(&&Exchange, &Problem)| {
            let asked_for_card = exchange.request.url.contains(".json") || search.len() == 1;
            match (problem.kind, problem.http_status()) {
                (ProblemKind::SignIn | ProblemKind::SignInRefused, _) => 0,
                (ProblemKind::Unreachable | ProblemKind::Timeout, _) => 1,
                (_, Some(300..400)) => 5,
                (_, Some(404 | 405 | 410)) => 3,
                _ if asked_for_card => 2,
                _ => 4,
            }
        };
        let failures = search.iter().filter_map(|exchange| Some((exchange, self.problem_of(exchange)?)));
        failures.min_by_key(weight).map(|(_, problem)| problem.clone())
    }

    /// The waiting tasks, newest first; then the latest context; then a fresh start.
    pub fn targets(&self, address: &str) -> Vec<Target> {
        let agent = self.agent_index(address);
        let threads = self.threads().iter().rev().filter(|thread| Some(thread.agent) == agent);
        let mut targets = Vec::new();
        let mut follow_up = None;
        for thread in threads {
            let task = self.task_of(thread).map(|task| &self.fold.tasks[task]);
            let target = |kind, about| Target {
                kind,
                task_id: task.map(|task| task.id.clone()),
                context_id: thread.context.at(self.position).cloned(),
                about,
            };
            let is_forgotten =
                self.exchanges_of(thread).next_back().and_then(|last| self.problem_of(last)?.error_code())
                    == Some(-32001);
            if let Some(task) = task
                .filter(|task| !is_forgotten && task.states.at(self.position).is_some_and(|state| state.is_waiting()))
            {
                let question = task.status_message.at(self.position).copied().flatten();
                let about = question.and_then(|message| self.fold.bodies[self.fold.messages[message].body].summary());
                targets.push(target(TargetKind::Answer, about));
            }
            let was_answered = !thread.events.until(self.position).is_empty();
            if follow_up.is_none() && was_answered && thread.context.at(self.position).is_some() {
                follow_up = Some(target(TargetKind::FollowUp, Some(self.title_of(thread))));
            }
        }
        targets.extend(follow_up);
        targets.push(Target { kind: TargetKind::Fresh, task_id: None, context_id: None, about: None });
        targets
    }
}
