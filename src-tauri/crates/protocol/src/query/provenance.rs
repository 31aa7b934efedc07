//! How an artifact came about, and what each way of delivery said of a task.

use super::Moment;
use super::outline::Outline;
use super::turns::parts_at;
use crate::compare::Comparable;
use crate::fold::records::Account;
use crate::model::Part;
use crate::shorten::{preview, shared_bytes};
use crate::view::{AccountComparison, ArtifactChange, ChangeKind, Millis, Page, Size, Window};

/// By channel.
const ACCOUNT_NAMES: [&str; 3] = ["Stream", "Stored task", "Webhook"];

pub(super) fn describe(parts: &[Part]) -> String {
    let named =
        |part: &Part| part.filename.clone().or_else(|| crate::media::media_type(part)).unwrap_or_else(|| "part".into());
    let words = parts
        .iter()
        .map(|part| part.as_text().map_or_else(|| format!("[{}]", named(part)), |text| preview(text.as_bytes())));
    preview(words.take(64).collect::<String>().as_bytes())
}

impl Moment<'_> {
    pub fn artifact_changes(&self, artifact: u32, window: Window) -> Page<ArtifactChange> {
        let record = self.fold.artifacts.get(artifact as usize);
        let chunks = record.map(|record| self.chunks_of(record)).unwrap_or_default();
        Page::of(&chunks, window, |(position, update)| {
            let before = record.and_then(|record| record.shown.at(position - 1)).filter(|_| !update.append);
            ArtifactChange {
                position: *position,
                kind: if update.append {
                    ChangeKind::Appends
                } else if before.is_some() {
                    ChangeKind::Replaces
                } else {
                    ChangeKind::Begins
                },
                after: self.between(chunks[0].0, *position),
                size: Size(update.artifact.parts.iter().map(|part| part.bytes().len()).sum()),
                added: describe(&update.artifact.parts),
                removed: before.and_then(|&before| self.removed_text(before, *position, &update.artifact.parts)),
                is_last: update.last_chunk,
            }
        })
    }

    fn removed_text(&self, body: usize, position: u32, now: &[Part]) -> Option<(String, crate::view::PartView)> {
        let kept: String = now.iter().filter_map(Part::as_text).collect();
        let before = parts_at(&self.fold.bodies[body], position - 1);
        let (piece, text) = before
            .iter()
            .enumerate()
            .find_map(|(piece, part)| Some((piece, part.as_text().filter(|text| !kept.contains(text))?)))?;
        let shared = shared_bytes(text.chars().zip(kept.chars()));
        Some((preview(&text.as_bytes()[shared..]), self.fold.at(position - 1).part_view(body, piece, "removed")))
    }

    fn outline_of(&self, account: &Account) -> Option<Comparable> {
        let (position, state) = account.latest(self.position)?;
        let artifact = |(artifact, body): (usize, usize)| {
            (
                position,
                self.fold.artifacts[artifact].name.at(self.position).cloned(),
                parts_at(&self.fold.bodies[body], position),
            )
        };
        Some(Comparable(vec![Outline {
            position,
            title: String::new(),
            states: state.into_iter().collect(),
            streamed: false,
            is_delegated: false,
            messages: Vec::new(),
            artifacts: account.bodies(position).into_iter().map(artifact).collect(),
            failures: Vec::new(),
            duration: Millis::default(),
            particulars: Vec::new(),
        }]))
    }

    /// One for each pair of the ways that have said anything of the task.
    pub fn account_comparisons(&self, task: u32) -> Vec<AccountComparison> {
        let accounts = self
            .fold
            .tasks
            .get(task as usize)
            .into_iter()
            .flat_map(|task| ACCOUNT_NAMES.into_iter().zip(&task.accounts));
        let told: Vec<_> = accounts.filter_map(|(name, account)| Some((name, self.outline_of(account)?))).collect();
        let pairs =
            told.iter().enumerate().flat_map(|(index, left)| told[index + 1..].iter().map(move |right| (left, right)));
        let compare = |((left, own), (right, theirs)): (&(&str, Comparable), &(&str, Comparable))| {
            let mut rows = own.compare(theirs);
            rows.retain(|row| !["Task", "Time"].contains(&row.label.as_str()));
            AccountComparison { left: (*left).into(), right: (*right).into(), rows }
        };
        pairs.map(compare).collect()
    }
}
