//! Artifacts. Each observer appends to a body of its own, so a chunk that comes by two ways is never doubled.

use super::Fold;
use super::body::Body;
use super::records::{ArtifactRecord, EntryKind, History, Observer, Report};
use crate::model::{Artifact, ArtifactUpdate};
use crate::rules;

impl Fold {
    pub(super) fn artifact_update(&mut self, task: usize, observer: Observer, update: ArtifactUpdate) {
        let position = self.position();
        let ArtifactUpdate { mut artifact, append, last_chunk, .. } = update;
        let parts = std::mem::take(&mut artifact.parts);
        let is_known = self.tasks[task].artifacts.contains_key(&artifact.id);
        // Whoever joined a task that was under way may have missed the first chunk.
        let saw_start =
            matches!(observer, Observer::Exchange(exchange) if self.exchanges[exchange].call.operation.sends_message());
        if append && !is_known && saw_start {
            self.find(
                rules::APPEND_UNKNOWN.broken(format!("No artifact \"{}\" had been sent.", artifact.id)).on("append"),
            );
        }
        let index = self.describe(task, observer, artifact);
        let body = if append && is_known {
            let body = self.body_to_append_to(index, observer);
            let known = self.bodies[body].pieces.len();
            self.bodies[body].append(position, parts);
            self.index_tools(self.tasks[task].thread, body, known);
            body
        } else {
            let body = self.add_draft(index, observer, Body::of_chunk(position, parts));
            self.index_tools(self.tasks[task].thread, body, 0);
            self.judge_chunking(task, index, observer, body);
            body
        };
        let account = self.account(task, observer);
        account.artifacts.set(position, (index, body));

        account.heard.push(position, None);
        let record = &self.artifacts[index];
        if append && record.has_last_chunk.latest() == Some(&true) && record.shown_report.by == observer {
            self.find(
                rules::AFTER_LAST_CHUNK.broken(format!("\"{}\" had had its last chunk.", record.id)).on("append"),
            );
        }
        if self.offer(task, index, observer, body, false) {
            self.artifacts[index].has_last_chunk.set(position, last_chunk);
        }
    }

    pub(super) fn artifact_in_snapshot(
        &mut self,
        task: usize,
        observer: Observer,
        mut artifact: Artifact,
        settled: bool,
    ) {
        let body = Body::of_chunk(self.position(), std::mem::take(&mut artifact.parts));
        let index = self.describe(task, observer, artifact);
        // Keeping the body that was streamed keeps its chunks, and spares a copy for every poll.
        let unchanged =
            self.artifacts[index].shown.latest().is_some_and(|&shown| self.bodies[shown].says_the_same_as(&body));
        let position = self.position();
        if unchanged && !self.has_open_writer(index, observer) {
            let shown = self.artifacts[index].shown.latest().map(|&shown| (position, (index, shown)));
            self.account(task, observer).artifacts.0.extend(shown);
            return self.artifacts[index].drafts.retain(|(writer, _)| *writer != observer);
        }
        let body = self.add_draft(index, observer, body);
        self.account(task, observer).artifacts.push(position, (index, body));
        if !unchanged {
            self.index_tools(self.tasks[task].thread, body, 0);
            self.offer(task, index, observer, body, settled);
        }
    }

    /// Keeps an artifact of a snapshot that is not believed, only so that it can be compared.
    pub(super) fn artifact_set_aside(&mut self, task: usize, observer: Observer, artifact: Artifact) {
        let (position, body, Some(&index)) =
            (self.position(), self.bodies.len(), self.tasks[task].artifacts.get(&artifact.id))
        else {
            return;
        };
        self.bodies.push(Body::of_chunk(position, artifact.parts));
        self.account(task, observer).artifacts.push(position, (index, body));
    }

    fn describe(&mut self, task: usize, observer: Observer, artifact: Artifact) -> usize {
        let position = self.position();
        let index = self.tasks[task].artifacts.get(&artifact.id).copied().unwrap_or_else(|| {
            let index = self.artifacts.len();
            self.tasks[task].artifacts.insert(artifact.id.clone(), index);
            self.tasks[task].first_artifact.get_or_insert(position);
            self.add_entry(self.tasks[task].thread, position, EntryKind::Artifact(index));
            self.artifacts.push(ArtifactRecord {
                id: artifact.id,
                name: History::default(),
                description: History::default(),
                shown: History::default(),
                shown_report: Report { by: observer, position },
                drafts: Vec::new(),
                has_last_chunk: History::default(),
            });
            index
        });
        let record = &mut self.artifacts[index];
        for (history, value) in [(&mut record.name, artifact.name), (&mut record.description, artifact.description)] {
            if let Some(value) = value {
                history.set(position, value);
            }
        }
        index
    }

    fn is_open(&self, observer: Observer) -> bool {
        match observer {
            Observer::Exchange(exchange) => self.exchanges[exchange].ending.is_none(),
            Observer::Push => true,
        }
    }

    /// Whether another observer may still append to the body that is shown.
    fn has_open_writer(&self, artifact: usize, observer: Observer) -> bool {
        let record = &self.artifacts[artifact];
        let writes_shown = |&(writer, body): &(Observer, usize)| {
            writer != observer && Some(&body) == record.shown.latest() && self.is_open(writer)
        };
        record.drafts.iter().any(writes_shown)
    }

    fn add_draft(&mut self, artifact: usize, observer: Observer, body: Body) -> usize {
        self.bodies.push(body);
        self.adopt(artifact, observer, self.bodies.len() - 1)
    }

    fn adopt(&mut self, artifact: usize, observer: Observer, body: usize) -> usize {
        let mut drafts = std::mem::take(&mut self.artifacts[artifact].drafts);
        drafts.retain(|&(writer, _)| writer != observer && self.is_open(writer));
        drafts.push((observer, body));
        self.artifacts[artifact].drafts = drafts;
        body
    }

    fn body_to_append_to(&mut self, artifact: usize, observer: Observer) -> usize {
        let record = &self.artifacts[artifact];
        if let Some(&(_, own)) = record.drafts.iter().find(|(writer, _)| *writer == observer) {
            return own;
        }
        let shown = *record.shown.latest().expect("an artifact is shown from its first chunk on");
        if self.has_open_writer(artifact, observer) {
            self.add_draft(artifact, observer, self.bodies[shown].clone())
        } else {
            self.adopt(artifact, observer, shown)
        }
    }

    /// Shows the body, unless it comes from an observer that lags behind the one being shown.
    fn offer(&mut self, task: usize, artifact: usize, observer: Observer, body: usize, settled: bool) -> bool {
        let position = self.position();
        let record = &self.artifacts[artifact];
        let lags = record.shown.latest().is_some_and(|&shown| {
            !settled
                && self.may_lag(task, observer, record.shown_report)
                && self.bodies[body].size <= self.bodies[shown].size
        });
        if !lags {
            self.artifacts[artifact].shown.set(position, body);
            self.artifacts[artifact].shown_report = Report { by: observer, position };
        }
        !lags
    }
}
