//! Ways of delivering an answer that are allowed, and that clients show badly.

use super::Fold;
use super::records::{EntryKind, Observer};
use crate::rules;

/// This many short artifacts in a row, under one name, are taken for the chunks of one text.
const CHUNKS_IN_A_ROW: usize = 5;
const CHUNK_BYTES: usize = 64;

impl Fold {
    /// For a chunk that is not an append, before it is shown.
    pub(super) fn judge_chunking(&mut self, task: usize, artifact: usize, observer: Observer, body: usize) {
        let (record, Some(text)) = (&self.artifacts[artifact], self.bodies[body].only_text()) else { return };
        let before = record
            .shown
            .latest()
            .filter(|_| record.shown_report.by == observer)
            .and_then(|&shown| self.bodies[shown].only_text());
        let is_namesake_chunk = |kind: EntryKind| {
            let EntryKind::Artifact(other) = kind else { return false };
            let shown = self.artifacts[other].shown.latest().map_or(body, |shown| *shown);
            self.artifacts[other].name.latest() == record.name.latest()
                && self.bodies[shown].only_text().is_some_and(|text| text.len() <= CHUNK_BYTES)
        };
        let entries = self.threads[self.tasks[task].thread].entries.iter().rev().take(CHUNKS_IN_A_ROW + 1);
        if before.is_some_and(|before| !text.contains(before.trim())) {
            self.find(
                rules::TEXT_REPLACED
                    .broken("The artifact's earlier text is not in the chunk that replaced it.")
                    .on("artifact"),
            );
        } else if before.is_none()
            && entries.take_while(|entry| is_namesake_chunk(entry.kind)).count() == CHUNKS_IN_A_ROW
        {
            self.find(rules::ID_PER_CHUNK.broken("Short texts keep coming as new artifacts.").on("artifactId"));
        }
    }

    /// For a task that has just completed. `message` came with that status.
    pub(super) fn judge_result(&mut self, task: usize, observer: Observer, message: Option<usize>, in_snapshot: bool) {
        let record = &self.tasks[task];
        let said = message.and_then(|message| self.bodies[self.messages[message].body].only_text()).map(str::trim);
        let repeats = |artifact: &usize| {
            self.artifacts[*artifact].shown.latest().and_then(|&shown| self.bodies[shown].only_text()).map(str::trim)
                == said
        };
        // Anything else may have missed the artifacts.
        let saw_all = in_snapshot
            || matches!(observer, Observer::Exchange(exchange) if self.exchanges[exchange].message.is_some() && self.exchanges[exchange].conduct.named.is_none());
        let has_spoken = || {
            self.threads[record.thread].entries.iter().any(|entry| matches!(entry.kind, EntryKind::Message { message, .. } if self.messages[message].addressed.is_none()))
        };
        let note = match record.artifacts.is_empty() {
            false if said.is_some() && record.artifacts.values().any(repeats) => {
                rules::ANSWER_REPEATED.broken("The last status message has the same text as an artifact.")
            }
            true if saw_all && has_spoken() => {
                rules::RESULT_IN_MESSAGE.broken("The task has messages and no artifact.")
            }
            true if saw_all => rules::EMPTY_SUCCESS.broken("The task has no artifact and no message from the agent."),
            _ => return,
        };
        self.find(note.on("status"));
    }
}
