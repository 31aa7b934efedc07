//! What passed between the parties, in order: each request, each artifact, and how each turn ended.

use super::Moment;
use super::graph::Layout;
use crate::fold::records::{EntryKind, Party};
use crate::model::Role;
use crate::view::{FlowMessage, FlowMessageKind, Page, Window};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Beat {
    pub position: u32,
    pub hop: usize,
    pub kind: BeatKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BeatKind {
    Request,
    /// Placed where it last grew in the turn.
    Artifact(usize),
    Outcome,
}

impl Moment<'_> {
    pub(super) fn beats(&self) -> Vec<Beat> {
        let mut beats = Vec::new();
        for hop in 0..self.hop_count() {
            let (since, end) = (self.fold.hops[hop].since, self.hop_end(hop).map(|(position, _)| position));
            let then = self.fold.at(end.unwrap_or(self.position));
            beats.push(Beat { position: since, hop, kind: BeatKind::Request });
            for &artifact in self.task_of_hop(hop).iter().flat_map(|&task| self.fold.tasks[task].artifacts.values()) {
                let record = &self.fold.artifacts[artifact];
                let changed = record.shown.at(then.position).map(|_| then.last_change(record));
                beats.extend(changed.filter(|&changed| changed > since).map(|position| Beat {
                    position,
                    hop,
                    kind: BeatKind::Artifact(artifact),
                }));
            }
            beats.extend(end.map(|position| Beat { position, hop, kind: BeatKind::Outcome }));
        }
        beats.sort_unstable();
        beats
    }

    /// The body of what the agent said as its turn ended.
    pub(super) fn last_words(&self, hop: usize) -> Option<usize> {
        let (position, _) = self.hop_end(hop)?;
        let is_reply = |&message: &usize| {
            let message = &self.fold.messages[message];
            message.role != Role::User && (self.fold.hops[hop].since..=position).contains(&message.since)
        };
        let message = match self.task_of_hop(hop) {
            Some(task) => self.fold.tasks[task].status_message.at(position).copied().flatten().filter(is_reply),
            None => {
                self.fold.threads[self.sender(hop).thread?].entries.iter().rev().find_map(|entry| match entry.kind {
                    EntryKind::Message { message, .. } => Some(message).filter(is_reply),
                    _ => None,
                })
            }
        };
        message.map(|message| self.fold.messages[message].body)
    }

    pub(super) fn flow_message(&self, beat: &Beat, layout: &Layout) -> FlowMessage {
        let (hop, link, status) = (&self.fold.hops[beat.hop], self.link(beat.hop), self.call_status(beat.hop));
        let (caller, callee) = (layout.node(&link.from), layout.node(&Party::Agent(hop.agent)));
        let (kind, name, label) = match beat.kind {
            BeatKind::Request => (FlowMessageKind::Request, "request".into(), self.hop_title(beat.hop)),
            BeatKind::Artifact(artifact) => {
                let record = &self.fold.artifacts[artifact];
                let then = self.fold.at(beat.position);
                let filename = match self.fold.bodies[then.shown_body(record)].pieces_at(beat.position) {
                    [only] => only.part.filename.as_deref(),
                    _ => None,
                };
                (
                    FlowMessageKind::Artifact,
                    format!("artifact-{}", record.id),
                    filename.unwrap_or(then.artifact_stem(record)).into(),
                )
            }
            BeatKind::Outcome => {
                let failure =
                    self.problem_of(self.sender(beat.hop)).filter(|_| status.state == crate::model::TaskState::Failed);
                let said = self.last_words(beat.hop).and_then(|body| self.fold.bodies[body].summary());
                let label =
                    said.or(failure.map(|problem| problem.title.clone())).unwrap_or_else(|| status.state.name().into());
                (FlowMessageKind::Outcome, "outcome".into(), label)
            }
        };
        let (from, to) = if kind == FlowMessageKind::Request { (caller, callee) } else { (callee, caller) };
        FlowMessage {
            key: format!("{}-{name}", hop.since),
            kind,
            from,
            to,
            label,
            state: (kind == FlowMessageKind::Outcome).then_some(status.state),
            is_guess: link.is_guess,
            call: status.call,
            task: status.task,
            position: beat.position,
            at: self.axis_of(beat.position),
        }
    }

    pub fn flow_sequence(&self, window: Window) -> Page<FlowMessage> {
        let layout = self.layout();
        Page::of(&self.beats(), window, |beat| self.flow_message(beat, &layout))
    }
}
