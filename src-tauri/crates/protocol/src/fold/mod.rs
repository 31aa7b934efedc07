//! Turns recorded frames into records that know when they were true.
//!
//! Equal frames give equal records, and a record only ever gains positions, so the state at any position is a query
//! ([`crate::query`]) and live is the last position. A frame that cannot be read becomes a problem or a finding, and
//! the fold goes on. Start at [`Fold::push`].

mod accounts;
mod agents;
mod artifacts;
pub(crate) mod body;
mod conduct;
mod echoes;
mod exchanges;
mod failures;
mod hops;
mod links;
mod messages;
mod probes;
pub(crate) mod records;
mod replies;
mod reply_rules;
mod retries;
mod runs;
mod style;
mod tasks;
pub(crate) mod text;

use std::collections::{BTreeSet, HashMap, HashSet};

use records::{Agent, ArtifactRecord, CardRecord, Exchange, Hop, MessageRecord, Place, TaskRecord, Thread, Tick};

use crate::decode::Reply;
use crate::dialect::{Operation, Shape};
use crate::frame::{Frame, FrameKind};
use crate::problem::Problem;
use crate::rules::{Note, Spot};

/// On the timeline, a pause with nothing open counts for no more than this while a task is unfinished.
const LONGEST_WAIT_MICROS: i64 = 10_000_000;
/// And for no more than this when none is.
const LONGEST_IDLE_MICROS: i64 = 100_000;

/// A reply as it passes through the fold, for those who print replies as they come.
pub struct Heard<'a> {
    pub reply: &'a Reply,
    pub payload: &'a [u8],
    pub operation: Operation,
    /// The task that the request named.
    pub task_id: Option<&'a str>,
    /// The shape that was asked for, if the payload keeps to it.
    pub shape: Option<Shape>,
}

#[derive(Debug, Default)]
pub struct Fold {
    /// One for each position.
    pub(crate) ticks: Vec<Tick>,
    pub(crate) exchanges: Vec<Exchange>,
    /// By source and number.
    pub(crate) exchange_index: HashMap<(u32, u32), usize>,
    /// How many exchanges each source has open.
    open_by_source: HashMap<u32, u32>,
    unfinished_tasks: usize,
    /// By address.
    pub(crate) places: HashMap<String, Place>,
    pub(crate) agents: Vec<Agent>,
    /// The agent at each endpoint, for calls that were recorded without an address.
    endpoints: HashMap<String, usize>,
    unechoed: HashMap<u64, Vec<echoes::Sight>>,
    pub(crate) hops: Vec<Hop>,
    open_hops: BTreeSet<usize>,
    /// Each message's agent and id.
    sent_ids: HashSet<(Option<usize>, String)>,
    pub(crate) cards: Vec<CardRecord>,
    pub(crate) threads: Vec<Thread>,
    pub(crate) tasks: Vec<TaskRecord>,
    pub(crate) messages: Vec<MessageRecord>,
    seen_messages: HashMap<u64, messages::Seen>,
    pub(crate) artifacts: Vec<ArtifactRecord>,
    pub(crate) bodies: Vec<body::Body>,
    pub(crate) problems: Vec<Problem>,
    /// The bodies fetched from each URL.
    pub(crate) downloads: HashMap<String, records::History<usize>>,
    /// A position and an index into `notes`: one fault can repeat in every event of a long stream.
    pub(crate) findings: Vec<(u32, usize, Spot)>,
    pub(crate) notes: Vec<Note>,
    note_index: HashMap<(&'static str, String), usize>,
    pub(crate) runs: Vec<records::Run>,
    /// Where each tool call and its result stand, by agent and the call's id.
    pub(crate) tools: HashMap<(usize, String), [Option<records::PieceAt>; 2]>,
}

impl Fold {
    /// The position of the last frame pushed.
    pub fn position(&self) -> u32 {
        self.ticks.len() as u32
    }

    /// The sources that have an exchange with no end.
    pub fn open_sources(&self) -> impl Iterator<Item = u32> {
        self.open_by_source.iter().filter(|(_, open)| **open > 0).map(|(source, _)| *source)
    }

    /// Takes the frame at the next position.
    pub fn push(&mut self, frame: &Frame, listener: &mut dyn FnMut(Heard<'_>)) {
        let key = (frame.source, frame.exchange);
        if let FrameKind::Request(_) = frame.kind {
            self.exchange_index.insert(key, self.exchanges.len());
        }
        let exchange = self.exchange_index.get(&key).copied();
        self.tick(frame, exchange);
        let Some(exchange) = exchange else { return };
        // A tap changes the card, so both sights of that are read.
        let is_echo = self
            .exchanges
            .get(exchange)
            .is_some_and(|seen| seen.echoes.is_some() && seen.call.operation != Operation::Card);
        match &frame.kind {
            FrameKind::Request(head) => self.begin(frame, head, listener),
            FrameKind::Response(head) => {
                self.exchanges[exchange].response = Some((self.position(), (**head).clone()));
                self.label_frame("response");
                if !is_echo {
                    self.judge_head(exchange, head);
                }
            }
            _ if self.exchanges[exchange].ending.is_some() => {}
            FrameKind::Body | FrameKind::Event if is_echo => self.label_frame("seen at the other end too"),
            FrameKind::Body | FrameKind::Event => self.receive(exchange, frame, listener),
            FrameKind::End(ending) if is_echo => {
                self.exchanges[exchange].ending = Some((self.position(), (**ending).clone()))
            }
            FrameKind::End(ending) => self.end(exchange, ending, listener),
        }
        let position = self.position();
        self.exchanges[exchange].frames.push(position);
        self.ticks[position as usize - 1].task =
            self.exchanges[exchange].thread.and_then(|thread| self.threads[thread].task).map(|(_, task)| task as u32);
        if !is_echo {
            self.advance_hops(exchange, frame.time);
        }
    }

    fn tick(&mut self, frame: &Frame, exchange: Option<usize>) {
        let open = self.open_by_source.entry(frame.source).or_default();
        let longest = match (*open, self.unfinished_tasks) {
            (0, 0) => LONGEST_IDLE_MICROS,
            (0, _) => LONGEST_WAIT_MICROS,
            _ => i64::MAX,
        };
        match frame.kind {
            FrameKind::Request(_) => *open += 1,
            FrameKind::End(_) => *open = open.saturating_sub(1),
            _ => {}
        }
        // Time never runs backwards here, even if the clock was set back or two sources' clocks differ.
        let (time, axis) = self.ticks.last().map_or((frame.time, 0), |last| {
            let time = frame.time.max(last.time);
            (time, last.axis.saturating_add(time.saturating_sub(last.time).min(longest)))
        });
        self.ticks.push(Tick {
            time,
            axis,
            exchange: exchange.map(|index| index as u32),
            task: None,
            label: match frame.kind {
                FrameKind::Request(_) => "request",
                FrameKind::End(_) => "end",
                _ => "frame",
            },
            size: frame.bytes.len() as u32,
        });
    }

    fn label_frame(&mut self, label: &'static str) {
        if let Some(tick) = self.ticks.last_mut() {
            tick.label = label;
        }
    }

    /// Records the note if its rule is in the version that the latest frame's call was made in.
    fn find(&mut self, note: Note) {
        let exchange = self.ticks.last().and_then(|tick| self.exchanges.get(tick.exchange? as usize));
        if note.rule.applies_to(exchange.and_then(Exchange::version)) {
            self.record_finding(note);
        }
    }

    fn record_finding(&mut self, note: Note) {
        let (position, spot) = (self.position(), note.spot);
        let index = *self.note_index.entry((note.rule.id, note.message.clone())).or_insert_with(|| {
            self.notes.push(note);
            self.notes.len() - 1
        });
        self.findings.push((position, index, spot));
    }

    pub(crate) fn time_of(&self, position: u32) -> i64 {
        self.ticks.get(position.max(1) as usize - 1).map_or(0, |tick| tick.time)
    }
}
