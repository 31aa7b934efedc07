//! The life of an exchange: its request, and its ending.

use std::borrow::Cow;

use super::records::{EntryKind, Exchange};
use super::{Fold, Heard};
use crate::decode::{AgentError, recognise};
use crate::dialect::{Operation, Version, interface_label};
use crate::frame::{EndReason, Ending, Frame, FrameKind, Purpose, RequestHead, ResponseHead};
use crate::grpc::{self, Direction};
use crate::problem::{Problem, ProblemKind};
use crate::view::CredentialUse;
use crate::{framing, rules};

fn credentials_of(frame: &Frame, head: &RequestHead) -> Vec<CredentialUse> {
    let masked = frame
        .masks
        .iter()
        .filter(|mask| mask.place != "bytes")
        .map(|mask| (mask.place.trim_start_matches("header:"), &mask.fingerprint));
    let used = masked.chain(head.context.certificate.iter().map(|digest| ("client certificate", digest)));
    used.map(|(place, fingerprint)| CredentialUse { place: place.into(), fingerprint: fingerprint.clone() }).collect()
}

impl Exchange {
    /// The JSON that a frame carries, if any. The error is a sentence.
    pub(crate) fn payload<'f>(&self, frame: &'f Frame) -> Result<Option<Cow<'f, [u8]>>, String> {
        let (headers, direction) = match &frame.kind {
            FrameKind::Request(head) => (Some(&head.headers), Direction::Request),
            _ => (self.response.as_ref().map(|(_, head)| &head.headers), Direction::Response),
        };
        match self.call.version.filter(|_| headers.is_some_and(grpc::is_grpc)) {
            _ if frame.bytes.is_empty() => Ok(None),
            Some(version) => {
                grpc::to_json(version, self.call.operation, direction, &frame.bytes).map(|json| Some(json.into()))
            }
            None if frame.kind == FrameKind::Event => Ok(framing::event_payload(&frame.bytes)),
            None => Ok(Some(frame.bytes[..].into())),
        }
    }

    /// A card read from a file has no response head, and counts as found.
    pub(super) fn head(&self) -> Cow<'_, ResponseHead> {
        let absent = || Cow::Owned(ResponseHead { status: 200, headers: Vec::new() });
        self.response.as_ref().map_or_else(absent, |(_, head)| Cow::Borrowed(head))
    }

    pub(crate) fn status(&self) -> Option<u16> {
        self.response.as_ref().map(|(_, head)| head.status)
    }

    /// A gRPC call that fails at once has its status among the headers.
    pub(crate) fn grpc_error(&self) -> Option<(u32, AgentError)> {
        grpc::error(&self.ending.as_ref()?.1.trailers).or_else(|| grpc::error(&self.head().headers))
    }

    pub(crate) fn version(&self) -> Option<Version> {
        self.call.version.or(self.request.context.version)
    }

    pub(crate) fn dialect(&self) -> Option<String> {
        Some(interface_label(self.version()?.name(), self.call.binding?.label()))
    }

    fn is_about_a_task(&self) -> bool {
        use Operation::{Cancel, Get, Send, Stream, Subscribe, Webhook};
        matches!(self.call.operation, Send | Stream | Get | Cancel | Subscribe | Webhook)
    }
}

impl Fold {
    pub(super) fn begin(&mut self, frame: &Frame, head: &RequestHead, listener: &mut dyn FnMut(Heard<'_>)) {
        let mut call = recognise(head, &frame.bytes);
        let (message, notes) = (call.message.take(), std::mem::take(&mut call.notes));
        let retries = head.context.retries.and_then(|number| self.exchange_index.get(&(frame.source, number)).copied());
        let index = self.exchanges.len();
        self.exchanges.push(Exchange {
            since: self.position(),
            source: frame.source,
            request: head.clone(),
            credentials: credentials_of(frame, head),
            call,
            agent: None,
            thread: None,
            message: None,
            retries: retries.filter(|&earlier| earlier < index),
            response: None,
            ending: None,
            problem: None,
            fault: None,
            answered: false,
            streamed: false,
            had_snapshot: false,
            task: None,
            reply: None,
            download: None,
            frames: Vec::new(),
            conduct: Default::default(),
            set_out: self.position(),
            echoes: None,
            hop: None,
        });
        match self.exchanges[index].call.operation {
            Operation::Card => self.begin_card_attempt(index),
            Operation::Download => return,
            _ => self.exchanges[index].agent = Some(self.agent_called(index)),
        }
        if self.exchanges[index].call.operation == Operation::Webhook {
            self.judge_delivery(index);
            return self.delivered(index, frame, listener);
        }
        let first_sight = self.first_sight(index, frame, message.as_ref());
        self.judge_request(
            index,
            notes,
            message.as_ref().and_then(|message| message.id.as_ref()),
            first_sight.is_some(),
        );
        if let Some(earlier) = first_sight {
            self.echo(index, earlier);
        } else if let Some(earlier) = self.exchanges[index].retries {
            self.take_over(index, earlier);
        } else if let Some(agent) = self.exchanges[index].agent.filter(|_| self.exchanges[index].is_about_a_task()) {
            let named = self.exchanges[index].call.task_id.as_ref();
            let task = named.and_then(|id| self.agents[agent].tasks.get(id)).copied();
            if let Some(task) = task {
                self.join_thread(index, self.tasks[task].thread);
            }
            if let Some(message) = message {
                self.message_sent(index, task, message);
                self.begin_hop(index, agent, frame.time);
            }
        }
    }

    pub(super) fn end(&mut self, index: usize, ending: &Ending, listener: &mut dyn FnMut(Heard<'_>)) {
        let position = self.position();

        self.exchanges[index].ending = Some((position, ending.clone()));
        let failure = self.failure(index, ending);
        self.judge_ending(index, ending, failure.as_ref());
        if self.exchanges[index].request.context.purpose == Some(Purpose::Keys) {
            self.keys_fetched(index, failure.as_ref());
        }
        let Some(problem) = failure else {
            let exchange = &self.exchanges[index];
            return match (ending.reason, exchange.call.operation) {
                (EndReason::Closed, Operation::Download) => self.download_ended(index),
                // HTTP 204 has no body to say so.
                (EndReason::Closed, Operation::PushDelete) if !exchange.answered => {
                    self.reply_received(index, b"{}", 204, listener).unwrap_or_default()
                }
                _ => {}
            };
        };
        if problem.kind == ProblemKind::Cut {
            self.find(rules::STREAM_CUT.broken(problem.cause.clone()));
        }
        let thread = self.thread_for_problem(index);
        self.retire_earlier_try(index);
        self.exchanges[index].problem = Some(self.add_problem(thread, problem));
    }

    pub(super) fn thread_for_problem(&mut self, index: usize) -> Option<usize> {
        let exchange = &self.exchanges[index];
        // A check is refused on purpose, which is no part of any conversation.
        if exchange.request.context.probe.is_some() && exchange.message.is_none() {
            return None;
        }
        if exchange.thread.is_none() && exchange.is_about_a_task() {
            let task = exchange.call.task_id.as_deref().unwrap_or_default();
            let title = format!("{} {task}", exchange.call.operation.label());
            let thread = self.new_thread(index);
            let position = self.position();
            self.threads[thread].title.push(position, title);
        }
        self.exchanges[index].thread
    }

    pub(super) fn add_problem(&mut self, thread: Option<usize>, problem: Problem) -> usize {
        let index = self.problems.len();
        let position = problem.evidence.as_ref().map_or(self.position(), |evidence| evidence.position);
        self.problems.push(problem);
        if let Some(thread) = thread {
            self.add_entry(thread, position, EntryKind::Problem(index));
        }
        index
    }
}
