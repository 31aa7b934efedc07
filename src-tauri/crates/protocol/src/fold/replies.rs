//! Reads each piece of an answer, and hands it to the part of the fold that it is about.

use super::body::Body;
use super::records::Observer;
use super::{Fold, Heard};
use crate::decode::{Reader, Reply, read_reply};
use crate::dialect::Operation;
use crate::frame::{Frame, FrameKind, Purpose, header};
use crate::grpc::{self};
use crate::model::{Part, PartContent, Update};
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

impl Fold {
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

    /// An agent's call to the push receiver, whose request is what the agent says.
    pub(super) fn delivered(&mut self, index: usize, frame: &Frame, listener: &mut dyn FnMut(Heard<'_>)) {
        let problem = match self.exchanges[index].request.context.purpose {
            Some(Purpose::RefusedWebhook) => Some(explain::wrong_push_token()),
            _ => self.reply_received(index, &frame.bytes, 200, listener).err().map(|why| explain::broken_event(&why)),
        };
        if let Some(problem) = problem {
            self.exchanges[index].fault = Some(problem.seen_at(self.position(), None, &frame.bytes));
        }
    }

    pub(super) fn reply_received(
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

    /// A download counts only once it is known to be whole.
    pub(super) fn download_ended(&mut self, index: usize) {
        let exchange = &self.exchanges[index];
        let position = self.position();
        let part =
            exchange.download.as_deref().cloned().unwrap_or_else(|| Part::new(PartContent::File(Default::default())));
        let url = exchange.request.context.part_url.clone().unwrap_or_default();
        self.downloads.entry(url).or_default().push(position, self.bodies.len());
        self.bodies.push(Body::of_message(position, vec![part]));
    }
}
