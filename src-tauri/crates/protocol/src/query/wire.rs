//! The exchanges as they crossed the wire.

use super::Moment;
use super::provenance::describe;
use super::turns::parts_at;
use crate::decode::{Reader, Reply, read_reply};
use crate::dialect::Operation;
use crate::fold::records::{Exchange, by};
use crate::frame::{Frame, FrameKind};
use crate::model::{Status, Update};
use crate::rules::Severity;
use crate::shorten::preview;
use crate::view::{ExchangeRow, FrameRow, Millis, Page, Size, Window, WireFilter};

/// A larger frame is not decoded again for the sake of one line.
const MAX_DECODED_BYTES: usize = 256 << 10;

impl Moment<'_> {
    fn frames_of<'e>(&self, exchange: &'e Exchange) -> &'e [u32] {
        self.existing(&exchange.frames, |position| *position)
    }

    /// `hits` is the positions of the frames that hold the filter's text, in order; none if it has no text.
    pub fn exchanges(&self, filter: &WireFilter, hits: Option<&[u32]>, window: Window) -> Page<ExchangeRow> {
        let exchanges = self.existing(&self.fold.exchanges, |exchange| exchange.since);
        let mut has_text = vec![hits.is_none(); exchanges.len()];
        let hits = self.existing(hits.unwrap_or_default(), |position| *position);
        hits.iter()
            .filter_map(|position| self.fold.ticks[*position as usize - 1].exchange)
            .for_each(|index| has_text[index as usize] = true);
        let (agent, text) =
            (filter.agent.as_deref().map(|address| self.agent_index(address)), filter.text.trim().to_lowercase());
        let fits = |&index: &usize| {
            let exchange = &exchanges[index];
            let is_faulty = || {
                self.problem_of(exchange).is_some()
                    || self.worst_of(index).is_some_and(|worst| worst.severity < Severity::Note)
            };
            (has_text[index] || exchange.call.operation.label().contains(&text))
                && agent.is_none_or(|agent| agent == exchange.agent)
                && (!filter.only_faults || is_faulty())
        };
        Page::of(&(0..exchanges.len()).filter(fits).collect::<Vec<_>>(), window, |&index| self.exchange_row(index))
    }

    fn exchange_row(&self, index: usize) -> ExchangeRow {
        let exchange = &self.fold.exchanges[index];
        let frames = self.frames_of(exchange);
        let ticks = frames.iter().map(|position| &self.fold.ticks[*position as usize - 1]);
        let (answer, last) = (ticks.clone().skip(1), frames.last().copied().unwrap_or(exchange.since));
        let heartbeat_count = answer.clone().filter(|tick| tick.label == "heartbeat").count() as u32;
        let (response, is_open) =
            (exchange.response.as_ref().filter(|(at, _)| *at <= self.position), self.is_open(exchange));
        let silences = answer.clone().zip(answer.clone().skip(1)).map(|(before, after)| after.time - before.time);
        let ongoing = (is_open && response.is_some()).then(|| self.now() - self.fold.time_of(last));
        let ending = by(&exchange.ending, self.position).map(|ending| ending.reason.label());
        ExchangeRow {
            exchange: index as u32,
            position: exchange.since,
            operation: exchange.call.operation.label().into(),
            agent: exchange
                .agent
                .filter(|&agent| self.fold.agents[agent].since <= self.position)
                .map(|agent| self.agent_label(agent)),
            interface: exchange.dialect(),
            method: exchange.request.method.clone(),
            url: exchange.request.url.clone(),
            status: response.map(|(_, head)| head.status),
            ending: ending.or((!is_open).then_some("the recording stopped")).map(String::from),
            failure: self.problem_of(exchange).map(ToString::to_string),
            severity: self.worst_of(index).map(|worst| worst.severity),
            start: self.axis_of(exchange.since),
            duration: if is_open { self.since(exchange.since) } else { self.between(exchange.since, last) },
            first_byte: response.map(|(at, _)| self.between(exchange.since, *at)),
            longest_silence: Millis::from_micros(silences.chain(ongoing).max().unwrap_or_default()),
            sent: Size(ticks.clone().take(1).map(|tick| tick.size as usize).sum()),
            received: Size(answer.clone().map(|tick| tick.size as usize).sum()),
            event_count: if exchange.call.operation.streams() {
                answer.filter(|tick| tick.size > 0 && tick.label != "heartbeat").count() as u32
            } else {
                0
            },
            heartbeat_count,
            is_echo: by(&exchange.echoes, self.position).is_some(),
            can_resend: exchange.call.operation != Operation::Webhook && exchange.request.url.starts_with("http"),
        }
    }

    /// Without their previews, which are in the frames themselves.
    pub fn exchange_frames(&self, exchange: u32, hits: Option<&[u32]>, window: Window) -> Page<FrameRow> {
        let frames =
            self.fold.exchanges.get(exchange as usize).map(|exchange| self.frames_of(exchange)).unwrap_or_default();
        let found: Vec<_> = frames
            .iter()
            .filter(|position| hits.is_some_and(|hits| hits.binary_search(position).is_ok()))
            .copied()
            .collect();
        // An exchange that was found by its operation alone shows all of its frames.
        Page::of(if found.is_empty() { frames } else { &found }, window, |&position| {
            let tick = &self.fold.ticks[position as usize - 1];
            let (label, after, size) = (tick.label.into(), self.between(frames[0], position), Size(tick.size as usize));
            FrameRow { position, label, after, size, severity: self.severity_at(position), preview: String::new() }
        })
    }

    /// What the frame says, without the ids that make one event look like the next.
    pub fn gist(&self, frame: &Frame) -> Option<String> {
        let exchange = self.exchange_of_frame(frame.position)?;
        if let FrameKind::Request(_) = frame.kind {
            return Some(describe(&parts_at(&self.fold.bodies[self.fold.messages[exchange.message?].body], u32::MAX)));
        }
        let payload = self.payload(frame)?;
        let is_short = payload.len() <= MAX_DECODED_BYTES;
        let reply = is_short.then(|| read_reply(&mut Reader::default(), &payload, &exchange.call, 200).ok()).flatten();
        let status = |status: &Status| {
            [status.state.name().into()]
                .into_iter()
                .chain(status.message.as_ref().map(|said| describe(&said.parts)))
                .collect::<Vec<_>>()
                .join(": ")
        };
        Some(match reply {
            Some(Reply::Update(update)) => match *update {
                Update::Task(task) => status(&task.status),
                Update::Status(update) => status(&update.status),
                Update::Message(message) => describe(&message.parts),
                Update::Artifact(update) => describe(&update.artifact.parts),
            },
            Some(Reply::Error(error)) => preview(error.message.as_bytes()),
            _ => preview(&payload),
        })
    }

    pub fn request_position(&self, exchange: u32) -> Option<u32> {
        self.fold.exchanges.get(exchange as usize).map(|exchange| exchange.since)
    }
}
