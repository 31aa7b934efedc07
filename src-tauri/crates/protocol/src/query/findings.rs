//! The findings of a recording, and the verdicts of a check that rest on them.

use std::collections::{BTreeSet, HashMap};

use super::{FindingLine, Moment};
use crate::dialect::{Binding, interface_label};
use crate::fold::records::{Exchange, by};
use crate::json_tree;
use crate::rules::{Severity, Spot};
use crate::view::{Finding, FindingGroup, Verdict, VerdictResult};

const LISTED_OCCURRENCES: usize = 100;

type Found = (u32, usize, Spot);

impl Moment<'_> {
    fn finding(&self, &(position, note, spot): &Found) -> Finding {
        let (rule, message) = (self.fold.notes[note].rule, self.fold.notes[note].message.clone());
        Finding {
            rule: rule.id.into(),
            severity: rule.severity,
            position,
            title: rule.title.into(),
            message,
            remedy: rule.remedy.into(),
            versions: rule.versions_label(),
            section: (!rule.section.is_empty()).then(|| rule.section.into()),
            header: if let Spot::Header(name) = spot { Some(name.into()) } else { None },
            place: None,
        }
    }

    fn found_between(&self, first: u32, last: u32) -> &[Found] {
        let known =
            &self.fold.findings[..self.fold.findings.partition_point(|(at, ..)| *at <= last.min(self.position))];
        &known[known.partition_point(|(at, ..)| *at < first)..]
    }

    fn severity(&self, (_, note, _): &Found) -> Severity {
        self.fold.notes[*note].rule.severity
    }

    pub(super) fn findings_at(&self, position: u32, payload: Option<&[u8]>) -> Vec<Finding> {
        let placed = |found: &Found| Finding {
            place: payload.and_then(|payload| json_tree::locate(payload, found.2)),
            ..self.finding(found)
        };
        self.fold.at(position).found_between(position, position).iter().map(placed).collect()
    }

    pub(super) fn severity_at(&self, position: u32) -> Option<Severity> {
        self.found_between(position, position).iter().map(|found| self.severity(found)).min()
    }

    /// The exchange's gravest finding.
    pub(super) fn worst_of(&self, exchange: usize) -> Option<Finding> {
        let frames = &self.fold.exchanges[exchange].frames;
        let is_own = |(at, ..): &&Found| self.fold.ticks[*at as usize - 1].exchange == Some(exchange as u32);
        let found = self.found_between(*frames.first()?, *frames.last()?).iter().filter(is_own);
        found.min_by_key(|found| self.severity(found)).map(|found| self.finding(found))
    }

    pub(super) fn finding_counts(&self) -> (u32, u32, u32) {
        // Notes are numbered as they are first found.
        let known = self.found_between(1, u32::MAX).iter().map(|(_, note, _)| note + 1).max().unwrap_or_default();
        let rules: BTreeSet<_> =
            self.fold.notes[..known].iter().map(|note| (note.rule.severity, note.rule.id)).collect();
        let count = |severity| rules.iter().filter(|(own, _)| *own == severity).count() as u32;
        (count(Severity::Error), count(Severity::Warning), count(Severity::Note))
    }

    /// Whose exchange the frame is in, where that needs saying.
    fn agent_among_several(&self, position: u32) -> Option<String> {
        let agent = self.exchange_of_frame(position)?.agent?;
        let known = self.existing(&self.fold.agents, |agent| agent.since).len();
        (known > 1 && agent < known).then(|| self.agent_label(agent))
    }

    /// The gravest first.
    pub fn finding_groups(&self) -> Vec<FindingGroup> {
        let (mut groups, mut group_of_rule) = (Vec::<FindingGroup>::new(), HashMap::new());
        for found in self.found_between(1, u32::MAX) {
            let note = &self.fold.notes[found.1];
            let index = *group_of_rule.entry(note.rule.id).or_insert_with(|| {
                groups.push(FindingGroup { first: self.finding(found), count: 0, occurrences: Vec::new() });
                groups.len() - 1
            });
            let group = &mut groups[index];
            group.count += 1;
            if group.occurrences.len() < LISTED_OCCURRENCES {
                group.occurrences.push((found.0, note.message.clone(), self.agent_among_several(found.0)));
            }
        }
        groups.sort_by_key(|group| group.first.severity);
        groups
    }

    /// The findings from the position `first` on, with equal ones counted.
    pub fn finding_lines(&self, first: u32) -> Vec<FindingLine> {
        let (mut lines, mut line_of_note) = (Vec::<FindingLine>::new(), HashMap::new());
        for found in self.found_between(first, u32::MAX) {
            let line = *line_of_note.entry(found.1).or_insert_with(|| {
                lines.push(FindingLine { finding: self.finding(found), count: 0 });
                lines.len() - 1
            });
            lines[line].count += 1;
        }
        lines
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        let exchanges = self.existing(&self.fold.exchanges, |exchange| exchange.since);
        let retried: BTreeSet<_> = exchanges.iter().filter_map(|exchange| exchange.retries).collect();
        let last_tries = exchanges.iter().enumerate().filter(|(index, _)| !retried.contains(index));
        last_tries.filter_map(|(index, exchange)| self.verdict(index, exchange)).collect()
    }

    fn verdict(&self, index: usize, exchange: &Exchange) -> Option<Verdict> {
        let (probe, problem) = (exchange.request.context.probe?, self.problem_of(exchange));
        let last = exchange.frames.iter().copied().take_while(|position| *position <= self.position);
        let said =
            last.filter(|position| self.fold.ticks[*position as usize - 1].size > 0).last().unwrap_or(exchange.since);
        let (result, detail, position) = match (self.worst_of(index), problem) {
            _ if by(&exchange.ending, self.position).is_none() && self.is_open(exchange) => {
                (VerdictResult::Running, String::new(), said)
            }
            (Some(finding), _) if finding.severity < Severity::Note => {
                (VerdictResult::Failed, format!("{}. {}", finding.title, finding.message), finding.position)
            }
            (_, Some(problem)) if exchange.is_excused(problem) => {
                (VerdictResult::Inconclusive, problem.to_string(), said)
            }
            (Some(finding), Some(_)) if finding.rule == crate::rules::UNKNOWN_FIELD_REFUSED.id => {
                (VerdictResult::Inconclusive, finding.message, finding.position)
            }
            (_, Some(problem)) => (
                VerdictResult::Passed,
                problem.cause.clone(),
                problem.evidence.as_ref().map_or(said, |evidence| evidence.position),
            ),
            (_, None) if exchange.answered => (VerdictResult::Passed, String::new(), said),
            (_, None) => (VerdictResult::Inconclusive, "It was stopped.".into(), said),
        };
        Some(Verdict {
            interface: interface_label(
                exchange.version()?.name(),
                exchange.call.binding.unwrap_or(Binding::JsonRpc).label(),
            ),
            title: probe.title().into(),
            result,
            detail,
            position,
        })
    }
}
