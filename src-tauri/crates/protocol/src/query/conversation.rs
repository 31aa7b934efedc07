//! The rows of the conversation. Only those in the window are built; the rest are counted.

use std::ops::Range;

use super::Moment;
use super::content::ContentKey;
use super::sections::Section;
use crate::fold::body::Segment;
use crate::fold::records::{ArtifactRecord, Entry, EntryKind, Party, Run, Thread};
use crate::markdown;
use crate::model::Role;
use crate::view::{
    ArtifactUnit, Block, BodyAt, ContentRow, Heading, MessageUnit, Page, Row, RowBody, RunUnit, TextBlock, Unit, Window,
};

/// More text than the largest window shows at once.
const SCREENFUL_BYTES: usize = 24 << 10;
/// A line takes about as much of a screen as this many bytes of running text.
const LINE_BYTES: usize = 160;

/// The part of `wanted` that falls in `count` rows from `first`, counted from there.
fn overlap(wanted: &Range<u32>, first: u32, count: u32) -> Range<usize> {
    let local = |row: u32| row.saturating_sub(first).min(count) as usize;
    local(wanted.start)..local(wanted.end)
}

/// Whoever follows the end asks again for every change, and for as many rows as a screen has lines.
fn rows_above_any_screen(rows: &[Row]) -> usize {
    let mut bytes_below = 0;
    let is_above = |row: &Row| {
        let is_above = bytes_below > SCREENFUL_BYTES;
        if let RowBody::Content(content) = &row.body
            && let Block::Text(block) = &content.block
        {
            let lines = block.text.lines().filter(|line| !line.trim().is_empty());
            bytes_below += lines.map(|line| line.len().max(LINE_BYTES)).sum::<usize>();
        }
        is_above
    };
    rows.iter().rposition(is_above).map_or(0, |last| last + 1)
}

impl Moment<'_> {
    pub(super) fn entries<'t>(&self, thread: &'t Thread) -> impl Iterator<Item = &'t Entry> + use<'t> {
        let position = self.position;
        thread.entries.iter().filter(move |entry| entry.holds_at(position))
    }

    pub(super) fn shown_body(&self, artifact: &ArtifactRecord) -> usize {
        *artifact.shown.at(self.position).expect("an artifact is shown from its first chunk on")
    }

    pub(super) fn artifact_stem<'r>(&self, artifact: &'r ArtifactRecord) -> &'r str {
        artifact.name.at(self.position).unwrap_or(&artifact.id)
    }

    pub(super) fn last_change(&self, artifact: &ArtifactRecord) -> u32 {
        let since = |marks: Option<u32>| marks.unwrap_or_default();
        let grown = self.fold.bodies[self.shown_body(artifact)].chunks.until(self.position).last().map(|(at, _)| *at);
        since(grown).max(since(artifact.shown.until(self.position).last().map(|(at, _)| *at)))
    }

    fn folded(&self, run: Option<u32>) -> Option<&Run> {
        Some(&self.fold.runs[run? as usize]).filter(|run| run.is_folded_at(self.position))
    }

    /// Its latest message, and the body that stands for the run.
    fn run_shown(&self, run: &Run) -> (usize, usize) {
        let latest = *run.messages.at(self.position).expect("a run begins with a message");
        (latest, if self.fold.is_tokens(run, self.position) { run.joined } else { self.fold.messages[latest].body })
    }

    fn row_count(&self, entry: &Entry) -> u32 {
        match entry.kind {
            EntryKind::Message { message, rows, run } => match self.folded(run) {
                Some(run) if run.messages.0[0].1 == message => {
                    self.fold.bodies[self.run_shown(run).1].row_count_at(self.position)
                }
                Some(_) => 0,
                None => rows,
            },
            EntryKind::Artifact(artifact) => {
                self.fold.bodies[self.shown_body(&self.fold.artifacts[artifact])].row_count_at(self.position)
            }
            EntryKind::State(_) | EntryKind::Problem(_) => 1,
        }
    }

    /// With its heading.
    fn section_row_count(&self, section: &Section<'_>) -> u32 {
        1 + section
            .entries
            .iter()
            .filter(|entry| entry.holds_at(self.position))
            .map(|entry| self.row_count(entry))
            .sum::<u32>()
    }

    pub fn row_of_task(&self, task: u32) -> Option<u32> {
        let thread = self.existing(&self.fold.tasks, |task| task.since).get(task as usize)?.thread;
        Some(
            self.sections()
                .iter()
                .take_while(|section| section.thread != thread)
                .map(|section| self.section_row_count(section))
                .sum(),
        )
    }

    pub fn conversation(&self, window: Window) -> Page<Row> {
        let sections = self.sections();
        let counts: Vec<u32> = sections.iter().map(|section| self.section_row_count(section)).collect();
        let total = counts.iter().sum();
        let wanted = window.within(total);
        let (mut items, mut first) = (Vec::new(), 0);
        for (section, count) in sections.iter().zip(counts) {
            let rows = overlap(&wanted, first, count);
            if !rows.is_empty() {
                self.section_rows(section, rows.start as u32..rows.end as u32, &mut items);
                if let Some(last) = items.last_mut().filter(|_| rows.end as u32 == count) {
                    last.ends_group = true;
                }
            }
            first += count;
        }
        let left_out = if window.first.is_none() { rows_above_any_screen(&items) } else { 0 };
        Page { total, first: wanted.start + left_out as u32, items: items.split_off(left_out) }
    }

    fn section_rows(&self, section: &Section<'_>, wanted: Range<u32>, rows: &mut Vec<Row>) {
        let thread = &self.fold.threads[section.thread];
        let began = self.began(thread);
        let task = self.task_of(thread).map(|task| task as u32);
        let mut add = |unit_key: &str, part: usize, position: u32, body: RowBody| {
            let (key, time) = (format!("{unit_key}.{part}"), self.between(began, position));
            rows.push(Row { key, unit_key: unit_key.into(), position, time, task, ends_group: false, body });
        };
        if wanted.start == 0 {
            add(
                &format!("t{}", section.thread),
                section.number as usize,
                began,
                RowBody::Heading(self.heading(thread)),
            );
        }
        let mut first = 1;
        for entry in section.entries.iter().filter(|entry| entry.holds_at(self.position)) {
            let count = self.row_count(entry);
            let parts = overlap(&wanted, first, count);
            first += count;
            if parts.is_empty() {
                continue;
            }
            let (key, unit, body, stem) = match entry.kind {
                EntryKind::State(state) => {
                    add(&format!("s{}", entry.position), 0, entry.position, RowBody::State { state });
                    continue;
                }
                EntryKind::Problem(index) => {
                    let problem = self.fold.problems[index].clone();
                    add(
                        &format!("p{index}"),
                        0,
                        entry.position,
                        RowBody::Problem {
                            problem,
                            address: self.address_of(thread),
                            can_resend: self.unsent_at(entry.position).is_some(),
                        },
                    );
                    continue;
                }
                EntryKind::Message { message, run, .. } => {
                    let (shown, body) =
                        self.folded(run).map_or((message, self.fold.messages[message].body), |run| self.run_shown(run));
                    let run = run.zip(self.folded(run)).map(|(run, record)| RunUnit {
                        run,
                        count: record.messages.until(self.position).len() as u32,
                        is_joined: body == record.joined,
                    });
                    (
                        format!("m{message}"),
                        Unit::Message(MessageUnit { run, ..self.message_unit(thread, shown) }),
                        body,
                        "message",
                    )
                }
                EntryKind::Artifact(index) => {
                    let artifact = &self.fold.artifacts[index];
                    let unit = Unit::Artifact(self.artifact_unit(thread, index));
                    (format!("a{index}"), unit, self.shown_body(artifact), self.artifact_stem(artifact))
                }
            };
            let is_typed = matches!(&unit, Unit::Message(message) if message.role == Role::User);
            let segments = self.fold.bodies[body].segments_at(self.position);
            for part in parts {
                let (position, block) = match segments.get(part) {
                    Some(Segment::Aside(piece)) => {
                        (self.fold.bodies[body].pieces[*piece].since(), self.paired(thread.agent, body, *piece))
                    }
                    Some(segment) => self.block(body, segment, stem, is_typed),
                    None => (entry.position, Block::Empty),
                };
                let (starts_unit, ends_unit) = (part == 0, part as u32 + 1 == count);
                add(
                    &key,
                    part,
                    position,
                    RowBody::Content(ContentRow { unit: unit.clone(), starts_unit, ends_unit, block }.into()),
                );
            }
        }
    }

    /// The first frame of the thread, which is before the thread itself if a message moved into it.
    pub(super) fn began(&self, thread: &Thread) -> u32 {
        self.entries(thread).next().map_or(thread.since, |entry| entry.position.min(thread.since))
    }

    fn heading(&self, thread: &Thread) -> Heading {
        let task = self.task_of(thread).map(|task| &self.fold.tasks[task]);
        let state = task.map(|task| task.states.at(self.position).copied().unwrap_or_default());
        let (connection, _) = self.connection(thread);
        let (began, events) = (self.began(thread), thread.events.until(self.position));
        let last = events.last().map_or(began, |(position, ())| *position);
        Heading {
            title: self.title_of(thread),
            agent: self.agent_label(thread.agent),
            caller: self
                .first_link(thread)
                .filter(|link| link.from != Party::You)
                .map(|link| self.party_label(&link.from)),
            task_id: task.map(|task| task.id.clone()),
            state,
            connection,
            duration: if connection.is_active() { self.since(began) } else { self.between(began, last) },
            event_count: events.len() as u32,
            can_cancel: state.is_some_and(|state| !state.is_final()),
        }
    }

    fn message_unit(&self, thread: &Thread, index: usize) -> MessageUnit {
        let message = &self.fold.messages[index];
        MessageUnit {
            role: message.role,
            author: match (message.role, message.hop) {
                (Role::User, Some(hop)) => self.party_label(&self.link(hop).from),
                (Role::User, None) => "You".into(),
                _ => self.agent_label(thread.agent),
            },
            source: message.source,
            state: message.state,
            metadata: message.metadata.as_ref().map(|_| ContentKey::Metadata(index).into()),
            run: None,
        }
    }

    fn artifact_unit(&self, thread: &Thread, number: usize) -> ArtifactUnit {
        let artifact = &self.fold.artifacts[number];
        let index = self.shown_body(artifact);
        let body = &self.fold.bodies[index];
        let changed = self.last_change(artifact);
        let state = self.task_of(thread).and_then(|task| self.fold.tasks[task].states.at(self.position));
        ArtifactUnit {
            body: BodyAt { body: index as u32, position: changed },
            artifact: number as u32,
            revision_count: artifact.shown.until(self.position).len() as u32,
            id: artifact.id.clone(),
            name: artifact.name.at(self.position).cloned(),
            description: artifact.description.at(self.position).cloned(),
            part_count: body.pieces_at(self.position).len() as u32,
            chunk_count: body.chunks.at(self.position).copied().unwrap_or_default(),
            growing: artifact.has_last_chunk.at(self.position) != Some(&true)
                && !state.is_some_and(|state| state.ends_turn())
                && self.connection(thread).0.is_active(),
        }
    }

    /// What a user typed is shown as typed; an agent's text is Markdown unless it says that it is something else.
    pub(super) fn block(&self, body: usize, segment: &Segment, stem: &str, is_typed: bool) -> (u32, Block) {
        let pieces = &self.fold.bodies[body].pieces;
        match *segment {
            Segment::Aside(piece) => (pieces[piece].since(), self.aside(body, piece)),
            Segment::Tiles(ref tiles) => {
                let parts = tiles.clone().map(|piece| self.part_view(body, piece, stem)).collect();
                (pieces[tiles.start].since(), Block::Tiles { parts })
            }
            Segment::Text { piece: index, block } => {
                let piece = &pieces[index];
                let cuts = piece.cuts_at(self.position);
                let opening = block.checked_sub(1).map(|before| &cuts[before]);
                let start = opening.map_or(0, |cut| cut.offset);
                let end = cuts.get(block).map_or(piece.length_at(self.position), |cut| cut.offset);
                let part = self.part_view(body, index, stem);
                let text = &piece.part.as_text().unwrap_or_default()[start..end];
                let is_markdown = part.media_type.as_ref().map_or(!is_typed, |declared| declared.contains("markdown"));
                let markup =
                    is_markdown.then(|| markdown::parse(&[opening.map_or("", |cut| &cut.carry), text].concat()));
                let text = TextBlock { text: text.into(), markup, starts_part: block == 0, part };
                (piece.position_of(start), Block::Text(text))
            }
        }
    }
}
