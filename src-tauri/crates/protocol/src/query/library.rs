//! What a list of recordings shows of one, and the text that a search goes through.

use serde::{Deserialize, Serialize};

use super::Moment;
use crate::fold::records::EntryKind;
use crate::model::PartContent;
use crate::view::Digest;

/// Ends each passage, so that no phrase is found across two.
pub const PASSAGE_END: char = '\0';

/// The words of every message, artifact and problem, and the names of files, as the window shows them.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchText {
    /// How many frames it was made from.
    pub frames: u32,
    pub text: String,
    /// For each piece of the text, the position that brought it and the offset at which it ends.
    pieces: Vec<(u32, usize)>,
}

impl SearchText {
    /// The position by which the text had reached this offset.
    pub fn position_of(&self, offset: usize) -> Option<u32> {
        self.pieces.get(self.pieces.partition_point(|(_, end)| *end < offset)).map(|(position, _)| *position)
    }

    fn add_whole(&mut self, position: u32, passage: &str) {
        self.add_grown(&[(position, passage.len())], passage);
    }

    fn add_grown(&mut self, lengths: &[(u32, usize)], passage: &str) {
        let start = self.text.len();
        self.pieces.extend(lengths.iter().map(|(position, length)| (*position, start + length)));
        self.text.push_str(passage);
        self.text.push(PASSAGE_END);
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

    pub fn search_text(&self) -> SearchText {
        let mut found = SearchText { frames: self.position, ..SearchText::default() };
        for entry in self.threads().iter().flat_map(|thread| self.entries(thread)) {
            let body = match entry.kind {
                EntryKind::Message { message, .. } => self.fold.messages[message].body,
                EntryKind::Artifact(artifact) => {
                    let artifact = &self.fold.artifacts[artifact];
                    if let Some(name) = artifact.name.at(self.position) {
                        found.add_whole(entry.position, name);
                    }
                    self.shown_body(artifact)
                }
                EntryKind::Problem(problem) => {
                    found.add_whole(entry.position, &self.fold.problems[problem].to_string());
                    continue;
                }
                EntryKind::State(_) => continue,
            };
            for piece in self.fold.bodies[body].pieces_at(self.position) {
                match &piece.part.content {
                    PartContent::Text(text) => found.add_grown(&piece.lengths.0, text),
                    PartContent::Url(url) => found.add_whole(piece.since(), url),
                    // Written out again, so that what Python sent as escapes can be found as characters.
                    PartContent::Data(json) | PartContent::Unknown(json) => {
                        let text = serde_json::to_string(&crate::json::Expanded::new(json)).unwrap_or_default();
                        found.add_whole(piece.since(), &text);
                    }
                    PartContent::File(_) => {}
                }
                if let Some(name) = &piece.part.filename {
                    found.add_whole(piece.since(), name);
                }
            }
        }
        found
    }
}
