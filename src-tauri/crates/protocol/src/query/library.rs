//! What a list of recordings shows of one, and the text that a search goes through.

use super::Moment;
use crate::fold::records::EntryKind;
use crate::model::PartContent;

use crate::view::Digest;

/// A text as the window shows it, with its chunks joined.
pub struct Passage {
    pub text: String,
    /// How long it was at each position.
    lengths: Vec<(u32, usize)>,
}

impl Passage {
    /// The position by which the text had reached this offset.
    pub fn position_of(&self, offset: usize) -> u32 {
        let reached = self.lengths.iter().find(|(_, length)| *length >= offset).or(self.lengths.last());
        reached.map_or(0, |(position, _)| *position)
    }
}

impl Moment<'_> {
    pub fn digest(&self) -> Digest {
        let latest = self
            .threads()
            .iter()
            .filter(|thread| !self.is_delegated(thread))
            .max_by_key(|thread| thread.exchanges.until(self.position).last().map(|(since, _)| *since));
        let last_exchange = self
            .existing(&self.fold.exchanges, |exchange| exchange.since)
            .last()
            .filter(|last| last.request.context.probe.is_none());
        let (errors, warnings, _) = self.finding_counts();
        Digest {
            title: self.title(),
            agents: (0..self.existing(&self.fold.agents, |agent| agent.since).len())
                .map(|agent| self.agent_name(agent))
                .collect(),
            state: latest.and_then(|thread| self.fold.tasks[self.task_of(thread)?].states.at(self.position)).copied(),
            failure: last_exchange.and_then(|exchange| self.problem_of(exchange)).map(|problem| problem.title.clone()),
            duration: self.between(self.threads().first().map_or(1, |thread| thread.since), self.position),
            errors,
            warnings,
        }
    }

    /// The words of every message, artifact and problem, and the names of files.
    pub fn passages(&self) -> Vec<Passage> {
        let mut passages = Vec::new();
        for entry in self.threads().iter().flat_map(|thread| self.entries(thread)) {
            let whole = |text: String| Passage { text, lengths: vec![(entry.position, 0)] };
            let body = match entry.kind {
                EntryKind::Message { message, .. } => self.fold.messages[message].body,
                EntryKind::Artifact(artifact) => {
                    let artifact = &self.fold.artifacts[artifact];
                    passages.extend(artifact.name.at(self.position).cloned().map(whole));
                    self.shown_body(artifact)
                }
                EntryKind::Problem(problem) => {
                    passages.push(whole(self.fold.problems[problem].to_string()));
                    continue;
                }
                EntryKind::State(_) => continue,
            };
            for piece in self.fold.bodies[body].pieces_at(self.position) {
                let text = match &piece.part.content {
                    PartContent::Text(text) | PartContent::Url(text) => Some(text.clone()),
                    // Written out again, so that what Python sent as escapes can be found as characters.
                    PartContent::Data(json) | PartContent::Unknown(json) => {
                        serde_json::to_string(&crate::json::Expanded::new(json)).ok()
                    }
                    PartContent::File(_) => None,
                };
                let texts = text.into_iter().chain(piece.part.filename.clone());
                passages.extend(texts.map(|text| Passage { text, lengths: piece.lengths.0.clone() }));
            }
        }
        passages
    }
}
