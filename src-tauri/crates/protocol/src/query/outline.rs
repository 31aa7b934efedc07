//! What each task came to, without what varies from run to run or from dialect to dialect.

use url::Url;

use super::Moment;
use super::turns::parts_at;
use crate::fold::records::{EntryKind, Thread};
use crate::model::{Part, Role, TaskState};
use crate::problem::ProblemKind;
use crate::view::{MessageSource, Millis};

pub(crate) struct Outline {
    pub position: u32,
    pub title: String,
    pub states: Vec<TaskState>,
    /// Whether every update was seen, and not just the task as it stood now and then.
    pub streamed: bool,
    pub is_delegated: bool,
    pub messages: Vec<Said>,
    pub artifacts: Vec<(u32, Option<String>, Vec<Part>)>,
    /// The errors that its messages were answered with, by code where there is one.
    pub failures: Vec<(u32, String)>,
    pub duration: Millis,
    /// Its ids and its agent's origin, each with a placeholder, for where the agent's own words repeat them.
    pub particulars: Vec<(String, &'static str)>,
}

#[derive(Clone)]
pub(crate) struct Said {
    pub position: u32,
    pub role: Role,
    /// Said along the way, so a caller that does not stream may never see it.
    pub in_passing: bool,
    pub parts: Vec<Part>,
}

impl Moment<'_> {
    pub(crate) fn outlines(&self) -> Vec<Outline> {
        self.threads()
            .iter()
            .map(|thread| self.outline(thread))
            .filter(|outline| !outline.messages.is_empty() || !outline.states.is_empty())
            .collect()
    }

    fn outline(&self, thread: &Thread) -> Outline {
        let task = self.task_of(thread).map(|task| &self.fold.tasks[task]);
        let (began, mut sends) =
            (self.began(thread), self.exchanges_of(thread).filter(|exchange| exchange.call.operation.sends_message()));
        let origins = self
            .exchanges_of(thread)
            .map(|exchange| &exchange.call.endpoint)
            .map(String::as_str)
            .chain([self.agent_url(thread.agent), &self.fold.agents[thread.agent].address]);
        let origins = origins
            .filter_map(|url| Url::parse(url).ok())
            .filter(Url::has_host)
            .map(|url| (url.origin().ascii_serialization(), "{agent}"));
        let ids = [(task.map(|task| &task.id), "{task}"), (thread.context.at(self.position), "{context}")];
        // A short id, such as 1, would be found in any text.
        let mut particulars: Vec<_> = ids
            .into_iter()
            .filter_map(|(id, placeholder)| Some((id.filter(|id| id.len() >= 8)?.clone(), placeholder)))
            .chain(origins)
            .collect();
        particulars.dedup();
        let mut outline = Outline {
            position: began,
            title: self.title_of(thread),
            states: task.iter().flat_map(|task| task.states.until(self.position)).map(|(_, state)| *state).collect(),
            streamed: sends.all(|exchange| exchange.call.operation.streams()),
            is_delegated: self.is_delegated(thread),
            messages: Vec::new(),
            artifacts: Vec::new(),
            failures: Vec::new(),
            duration: self.between(began, thread.events.since_at(self.position).unwrap_or(began)),
            particulars,
        };
        for entry in self.entries(thread) {
            let parts = |body: usize| parts_at(&self.fold.bodies[body], self.position);
            match entry.kind {
                EntryKind::Message { message, .. } => {
                    let message = &self.fold.messages[message];
                    let ends_turn =
                        message.source == MessageSource::Bare || message.state.is_some_and(TaskState::ends_turn);
                    let in_passing = message.role != Role::User && !ends_turn;
                    outline.messages.push(Said {
                        position: entry.position,
                        role: message.role,
                        in_passing,
                        parts: parts(message.body),
                    });
                }
                EntryKind::Artifact(artifact) => {
                    let artifact = &self.fold.artifacts[artifact];
                    outline.artifacts.push((
                        entry.position,
                        artifact.name.at(self.position).cloned(),
                        parts(self.shown_body(artifact)),
                    ));
                }
                EntryKind::State(_) | EntryKind::Problem(_) => {}
            }
        }
        let sent = self.exchanges_of(thread).filter(|exchange| exchange.message.is_some());
        let retried: Vec<_> = sent
            .clone()
            .filter_map(|exchange| exchange.retries)
            .map(|earlier| self.fold.exchanges[earlier].since)
            .collect();
        for exchange in sent.filter(|exchange| !retried.contains(&exchange.since)) {
            let problem = self.problem_of(exchange).filter(|problem| problem.kind != ProblemKind::Cut);
            let name = problem.map(|problem| {
                problem.error_code().map_or(format!("{:?}", problem.kind), |code| format!("Error {code}"))
            });
            outline.failures.extend(name.map(|name| (exchange.since, name)));
        }
        outline
    }
}
