//! The life of an exchange: its request, each piece of its answer, and its ending.

use std::borrow::Cow;

use super::body::Body;
use super::records::{EntryKind, Exchange, Observer};
use super::{Fold, Heard};
use crate::decode::{AgentError, Reader, Reply, read_reply, recognise};
use crate::dialect::{Operation, Version, interface_label};
use crate::frame::{EndReason, Ending, Frame, FrameKind, Purpose, RequestHead, ResponseHead, header};
use crate::grpc::{self, Direction};
use crate::model::{Part, PartContent, Update};
use crate::problem::{Fix, Problem, ProblemKind};
use crate::view::CredentialUse;
use crate::{explain, framing, rules};

fn label(reply: &Reply) -> &'static str {
    match reply {
        Reply::Update(update) => match **update {
            Update::Task(_) => "task",
            Update::Message(_) => "message",
            Update::Status(_) => "status update",
            Update::Artifact(_) => "artifact update",
        },
        Reply::Tasks(_) => "task list",
        Reply::PushConfigs(_) => "push config",
        Reply::Card(_) => "card",
        Reply::Deleted => "result",
        Reply::Error(_) => "error",
    }
}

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

    /// An agent's call to the push receiver, whose request is what the agent says.
    fn delivered(&mut self, index: usize, frame: &Frame, listener: &mut dyn FnMut(Heard<'_>)) {
        let problem = match self.exchanges[index].request.context.purpose {
            Some(Purpose::RefusedWebhook) => Some(explain::wrong_push_token()),
            _ => self.reply_received(index, &frame.bytes, 200, listener).err().map(|why| explain::broken_event(&why)),
        };
        if let Some(problem) = problem {
            self.exchanges[index].fault = Some(problem.seen_at(self.position(), None, &frame.bytes));
        }
    }

    /// A second try goes on where the first was, and the first one's failure is no longer the last word.
    fn take_over(&mut self, index: usize, earlier: usize) {
        self.exchanges[index].message = self.exchanges[earlier].message;
        self.hand_over_hop(earlier, index);
        let (before, after) = (&self.exchanges[earlier], &self.exchanges[index]);
        let (Some(thread), Some(failure)) = (before.thread, before.problem) else { return };
        let (title, rule) = match after.dialect().filter(|dialect| Some(dialect) != before.dialect().as_ref()) {
            Some(dialect) => (format!("Tried again as {dialect}"), Some(&rules::WRONG_DIALECT)),
            None if self.problems[failure].kind == ProblemKind::SignInRefused => {
                ("Tried again with a new token".into(), None)
            }
            None if before.request.url != after.request.url => {
                (format!("Tried again at {}", after.request.url), Some(&rules::REDIRECT))
            }
            None => ("Tried again with another spelling".into(), None),
        };
        let remedy = rule.map_or(
            if self.problems[failure].kind == ProblemKind::SignInRefused {
                "The token had probably expired."
            } else {
                "Other clients will not try again, and will fail here."
            },
            |rule| rule.remedy,
        );
        let mut workaround =
            Problem { kind: ProblemKind::Workaround, title, remedy: remedy.into(), ..self.problems[failure].clone() };
        // A card that names no version has not named a wrong one.
        let was_declared = |rule: &&rules::Rule| {
            rule.id != rules::WRONG_DIALECT.id || self.card_called(after).is_none_or(|card| card.states_version)
        };
        if let Some(rule) = rule.filter(was_declared) {
            self.find(rule.broken(format!("{} {}.", workaround.cause, workaround.title)));
        }
        workaround.fixes.retain(|fix| *fix != Fix::SignIn);
        self.retire(thread, EntryKind::Problem(failure));
        self.join_thread(index, thread);
        self.add_problem(Some(thread), workaround);
    }

    pub(super) fn receive(&mut self, index: usize, frame: &Frame, listener: &mut dyn FnMut(Heard<'_>)) {
        let is_event = frame.kind == FrameKind::Event;
        let exchange = &self.exchanges[index];
        let (operation, head) = (exchange.call.operation, exchange.head());
        let is_sse = || header(&head.headers, "content-type").is_some_and(|found| found.contains("text/event-stream"));
        let mislabelled = operation.streams()
            && !exchange.answered
            && exchange.response.is_some()
            && !grpc::is_grpc(&head.headers)
            && (!is_sse() || framing::is_json_line(&frame.bytes));
        let (status, payload) = (head.status, exchange.payload(frame));
        self.exchanges[index].streamed |= is_event;
        self.label_frame(if is_event { "event" } else { "body" });
        let outcome = match (operation, payload) {
            (Operation::Card | Operation::Download, _) if status >= 300 => Err(String::new()),
            (Operation::Card, _) => self.card_fetched(index, &frame.bytes),
            (Operation::Download, _) => return self.downloaded(index, frame),
            (_, Ok(None)) => return self.label_frame("heartbeat"),
            (_, Ok(Some(payload))) => self.reply_received(index, &payload, status, listener),
            (_, Err(why)) => Err(why),
        };
        let exchange = &mut self.exchanges[index];
        let (position, status) = (self.ticks.len() as u32, exchange.status());
        match outcome {
            Ok(()) if mislabelled && exchange.answered => {
                let form =
                    if is_event { "as lines of JSON, or under the wrong Content-Type" } else { "as one JSON body" };
                self.find(
                    rules::NOT_SSE
                        .broken(format!("The answer came {form}; it was read all the same."))
                        .on_header("content-type"),
                );
            }
            Ok(()) => {}
            Err(why) if is_event => {
                let thread = self.thread_for_problem(index);
                self.add_problem(thread, explain::broken_event(&why).seen_at(position, status, &frame.bytes));
                self.find(rules::BROKEN_EVENT.broken(why));
            }
            Err(why) => {
                let problem = explain::response(&exchange.head(), &frame.bytes, &why, operation);
                exchange.fault = Some(problem.seen_at(position, status, &frame.bytes));
            }
        }
    }

    fn reply_received(
        &mut self,
        index: usize,
        payload: &[u8],
        status: u16,
        listener: &mut dyn FnMut(Heard<'_>),
    ) -> Result<(), String> {
        // Whatever its body says, this is about credentials.
        if matches!(status, 401 | 403) {
            return Err(String::new());
        }
        let call = &self.exchanges[index].call;
        let (shape, version) = (call.shape(), call.version);
        let mut reader = Reader::expecting(shape);
        let reply = read_reply(&mut reader, payload, call, status)?;
        listener(Heard {
            reply: &reply,
            payload,
            operation: call.operation,
            task_id: call.task_id.as_deref(),
            shape: shape.filter(|_| reader.notes.is_empty()),
        });
        self.label_frame(label(&reply));
        self.judge_reply(index, &reply, reader);
        let position = self.position();
        let exchange = &mut self.exchanges[index];
        if let Reply::Error(error) = &reply {
            exchange.fault = Some(explain::refusal(error, version, exchange.call.operation).seen_at(
                position,
                exchange.status(),
                payload,
            ));
            return Ok(());
        }
        exchange.answered = true;
        let observer =
            if exchange.call.operation == Operation::Webhook { Observer::Push } else { Observer::Exchange(index) };
        match reply {
            Reply::Update(update) => self.apply(index, observer, *update),
            Reply::Card(card) => self.add_card(index, *card, crate::decode::result_json(payload).to_owned().into()),
            other => exchange.reply = Some(other.into()),
        }
        Ok(())
    }

    fn downloaded(&mut self, index: usize, frame: &Frame) {
        let head = self.exchanges[index].head();
        let mut part = Part::new(PartContent::File(frame.bytes.clone()));
        part.media_type = header(&head.headers, "content-type").map(String::from);
        self.exchanges[index].download = Some(part.into());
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

    /// Of several failures in a row to pick a task up again, only the latest is a row in the conversation.
    fn retire_earlier_try(&mut self, index: usize) {
        let picks_up = |exchange: &Exchange| {
            matches!(exchange.call.operation, Operation::Get | Operation::Subscribe) && !exchange.answered
        };
        let Some(thread) = self.exchanges[index].thread.filter(|_| picks_up(&self.exchanges[index])) else { return };
        let earlier =
            self.threads[thread].exchanges.0.iter().rev().nth(1).map(|(_, earlier)| &self.exchanges[*earlier]);
        if let Some(problem) = earlier.filter(|earlier| picks_up(earlier)).and_then(|earlier| earlier.problem) {
            self.retire(thread, EntryKind::Problem(problem));
        }
    }

    /// A download counts only once it is known to be whole.
    fn download_ended(&mut self, index: usize) {
        let exchange = &self.exchanges[index];
        let position = self.position();
        let part =
            exchange.download.as_deref().cloned().unwrap_or_else(|| Part::new(PartContent::File(Default::default())));
        let url = exchange.request.context.part_url.clone().unwrap_or_default();
        self.downloads.entry(url).or_default().push(position, self.bodies.len());
        self.bodies.push(Body::of_message(position, vec![part]));
    }

    fn thread_for_problem(&mut self, index: usize) -> Option<usize> {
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

    fn add_problem(&mut self, thread: Option<usize>, problem: Problem) -> usize {
        let index = self.problems.len();
        let position = problem.evidence.as_ref().map_or(self.position(), |evidence| evidence.position);
        self.problems.push(problem);
        if let Some(thread) = thread {
            self.add_entry(thread, position, EntryKind::Problem(index));
        }
        index
    }
}
