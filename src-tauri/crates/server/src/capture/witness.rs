//! Makes frames of what passes, away from the path that forwards it, and leaves out what is not A2A.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytes::{Bytes, BytesMut};
use lens_client::{FrameSink, Reading, now};
use lens_protocol::decode::{Reader, Recognised, read_card, recognise};
use lens_protocol::dialect::Operation;
use lens_protocol::frame::{EndReason, Ending, Frame, FrameKind, Purpose, RequestHead, ResponseHead, header};
use lens_protocol::limits::MAX_FRAME_BYTES;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::decoding::Decoder;

/// Forwarding waits for the recording only once this much is waiting to be stored.
const QUEUED_BYTES: u32 = 64 << 20;
/// What each piece counts for beyond its bytes.
const PIECE_BYTES: usize = 512;
const PIECES_AT_ONCE: usize = 256;
/// The most that is held of an answer that alone can tell whether its exchange is A2A, as with a card at any path.
const UNSURE_BYTES: usize = 1 << 20;

/// Where a witness writes.
pub trait Notebook: FrameSink + Send + 'static {
    /// A number for an exchange that is to be recorded, or none to leave it out.
    fn admit(&self, head: &RequestHead) -> Option<u32>;
}

pub(super) enum Seen {
    Request(Box<RequestHead>),
    Sent(Bytes),
    AllSent,
    Response(ResponseHead),
    Received(Bytes),
    End(Ending),
}

enum Report {
    Seen { exchange: u64, time: i64, seen: Seen, _room: Option<OwnedSemaphorePermit> },
    Finish(oneshot::Sender<()>),
}

#[derive(Clone)]
pub struct Witness {
    reports: mpsc::UnboundedSender<Report>,
    room: Arc<Semaphore>,
    count: Arc<AtomicU64>,
}

/// Tells the witness of one exchange.
#[derive(Clone)]
pub(super) struct Watch {
    witness: Witness,
    exchange: u64,
}

impl Witness {
    pub fn start(notebook: impl Notebook) -> Self {
        let (reports, queue) = mpsc::unbounded_channel();
        tokio::spawn(take_notes(queue, notebook));
        Self { reports, room: Arc::new(Semaphore::new(QUEUED_BYTES as usize)), count: Arc::default() }
    }

    pub(super) fn watch(&self, head: RequestHead) -> Watch {
        let watch = Watch { witness: self.clone(), exchange: self.count.fetch_add(1, Ordering::Relaxed) };
        watch.tell_now(Seen::Request(head.into()), None);
        watch
    }

    /// Ends the exchanges that are open, and waits until the notebook has everything.
    pub async fn finish(&self) {
        let (reply, done) = oneshot::channel();
        if self.reports.send(Report::Finish(reply)).is_ok() {
            done.await.unwrap_or_default();
        }
    }
}

impl Watch {
    pub async fn tell(&self, seen: Seen) {
        let size = if let Seen::Sent(bytes) | Seen::Received(bytes) = &seen { bytes.len() } else { 0 };
        let room =
            self.witness.room.clone().acquire_many_owned((size + PIECE_BYTES).min(QUEUED_BYTES as usize) as u32).await;
        self.tell_now(seen, room.ok());
    }

    pub fn tell_now(&self, seen: Seen, room: Option<OwnedSemaphorePermit>) {
        // Once the witness has finished, traffic passes unrecorded.
        let _ = self.witness.reports.send(Report::Seen { exchange: self.exchange, time: now(), seen, _room: room });
    }
}

/// An exchange whose request is still coming, or that is not yet known to be A2A.
struct Pending {
    time: i64,
    head: RequestHead,
    sent: BytesMut,
    /// Set once all has been sent.
    call: Option<Recognised>,
    response: Option<(i64, ResponseHead, Decoder)>,
    received: BytesMut,
}

struct Noted {
    reading: Reading,
    expects_stream: Option<bool>,
    decoder: Decoder,
}

struct Notes<N> {
    notebook: N,
    pending: HashMap<u64, Pending>,
    noted: HashMap<u64, Noted>,
    frames: Vec<Frame>,
}

async fn take_notes(mut queue: mpsc::UnboundedReceiver<Report>, notebook: impl Notebook) {
    let mut notes = Notes::new(notebook);
    let (mut reports, mut finished) = (Vec::new(), None);
    while finished.is_none() && queue.recv_many(&mut reports, PIECES_AT_ONCE).await > 0 {
        for report in reports.drain(..) {
            match report {
                Report::Seen { exchange, time, seen, .. } => notes.note(exchange, time, seen),
                Report::Finish(reply) => finished = Some(reply),
            }
        }
        for (_, noted) in notes.noted.extract_if(|_, _| finished.is_some()) {
            notes.frames.extend(noted.reading.end(Ending::new(EndReason::Stopped, ""), now()));
        }
        if !notes.frames.is_empty() {
            notes.notebook.deliver(std::mem::take(&mut notes.frames)).await;
        }
    }
    finished.into_iter().for_each(|reply| reply.send(()).unwrap_or_default());
}

impl<N: Notebook> Notes<N> {
    fn new(notebook: N) -> Self {
        Self { notebook, pending: HashMap::new(), noted: HashMap::new(), frames: Vec::new() }
    }

    fn note(&mut self, exchange: u64, time: i64, seen: Seen) {
        match seen {
            Seen::Request(head) => {
                let pending = Pending {
                    time,
                    head: *head,
                    sent: BytesMut::new(),
                    call: None,
                    response: None,
                    received: BytesMut::new(),
                };
                self.pending.insert(exchange, pending);
            }
            seen if self.noted.contains_key(&exchange) => self.add(exchange, time, seen),
            seen => {
                if let Some(pending) = self.pending.remove(&exchange) {
                    self.weigh(exchange, pending, time, seen);
                }
            }
        }
    }

    /// Starts to record the exchange, or keeps it pending, or forgets it.
    fn weigh(&mut self, exchange: u64, mut pending: Pending, time: i64, seen: Seen) -> Option<()> {
        if let Seen::Sent(bytes) = &seen {
            pending.sent.extend_from_slice(bytes);
            return (pending.sent.len() <= MAX_FRAME_BYTES).then(|| drop(self.pending.insert(exchange, pending)));
        }
        // An agent can answer before it has read the whole request, which is then recorded as far as it got.
        let call = match pending.call.take() {
            Some(call) => call,
            None => {
                let sent = Decoder::new(&mut pending.head.headers).decode(std::mem::take(&mut pending.sent).freeze());
                pending.sent = sent.unwrap_or_default().into();
                recognise(&pending.head, &pending.sent)
            }
        };
        let is_over = matches!(seen, Seen::End(_));
        let is_get = pending.head.method == "GET";
        if is_over && call.operation == Operation::Other && read_card(&mut Reader::default(), &pending.received).is_ok()
        {
            pending.head.context.purpose = Some(Purpose::Card);
        } else if !call.is_a2a(&pending.head, &pending.received)
            && (is_get || pending.head.tap().is_none() || !is_call_like(&pending))
        {
            match seen {
                Seen::Response(mut head) if header(&head.headers, "content-type")?.contains("json") => {
                    let decoder = Decoder::new(&mut head.headers);
                    pending.response = Some((time, head, decoder));
                }
                Seen::Received(bytes) => pending.received.extend(pending.response.as_mut()?.2.decode(bytes).ok()?),
                Seen::AllSent => {}
                _ => return None,
            }
            pending.call = Some(call);
            return (is_get && pending.received.len() <= UNSURE_BYTES)
                .then(|| drop(self.pending.insert(exchange, pending)));
        }

        let number = self.notebook.admit(&pending.head)?;
        let reading = Reading::new(number, pending.head.context.purpose);
        let expects_stream = pending.head.context.purpose.is_none().then_some(call.operation.streams());
        self.frames.push(Frame::new(
            number,
            pending.time,
            FrameKind::Request(pending.head.into()),
            pending.sent.freeze(),
        ));
        self.noted.insert(exchange, Noted { reading, expects_stream, decoder: Decoder::new(&mut Vec::new()) });
        if let Some((time, head, decoder)) = pending.response {
            self.add(exchange, time, Seen::Response(head));
            self.add(exchange, time, Seen::Received(pending.received.freeze()));
            // What was held is decoded already, and what is still to come is not.
            self.noted.get_mut(&exchange)?.decoder = decoder;
        }
        self.add(exchange, time, seen);
        Some(())
    }

    fn add(&mut self, exchange: u64, time: i64, seen: Seen) {
        let Some(noted) = self.noted.get_mut(&exchange) else { return };
        let ending = match seen {
            Seen::Response(mut head) => {
                noted.decoder = Decoder::new(&mut head.headers);
                return self.frames.push(noted.reading.head(head, noted.expects_stream, time));
            }
            Seen::Received(bytes) => match noted.decoder.decode(bytes) {
                Ok(bytes) => {
                    self.frames.append(&mut noted.reading.bytes(&bytes, time));
                    noted.reading.is_too_large().then(|| Ending::new(EndReason::TooLarge, ""))
                }
                Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => {
                    Some(Ending::new(EndReason::TooLarge, ""))
                }
                Err(error) => {
                    Some(Ending::new(EndReason::Broken, format!("the body could not be decompressed: {error}")))
                }
            },
            Seen::End(ending) => Some(ending),
            Seen::Request(_) | Seen::Sent(_) | Seen::AllSent => None,
        };
        if let Some((ending, noted)) = ending.and_then(|ending| Some((ending, self.noted.remove(&exchange)?))) {
            self.frames.extend(noted.reading.end(ending, time));
        }
    }
}

/// What is posted to a tapped agent as JSON-RPC is meant for it, even if it is no A2A that we know: that may be the bug.
fn is_call_like(pending: &Pending) -> bool {
    let start = &pending.sent[..pending.sent.len().min(256)];
    String::from_utf8_lossy(start).contains("jsonrpc") && !pending.head.url.contains("/mcp")
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    struct AdmitsAll;

    impl FrameSink for AdmitsAll {
        async fn deliver(&self, _: Vec<Frame>) {}
    }

    impl Notebook for AdmitsAll {
        fn admit(&self, _: &RequestHead) -> Option<u32> {
            Some(1)
        }
    }

    #[test]
    fn a_compressed_task_is_decoded_to_its_end_though_it_is_known_for_a2a_sooner() {
        let task = r#"{"id":"t","status":{"state":"TASK_STATE_WORKING"}}"#;
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(task.as_bytes()).unwrap();
        let mut compressed = Bytes::from(gzip.finish().unwrap());
        let checksum = compressed.split_off(compressed.len() - 8);
        let request =
            RequestHead { method: "GET".into(), url: "http://agent.example/tasks/t".into(), ..Default::default() };
        let headers = [("content-type", "application/json"), ("content-encoding", "gzip")];
        let headers = headers.map(|(name, value)| (name.into(), value.into())).into();

        let mut notes = Notes::new(AdmitsAll);
        for seen in [
            Seen::Request(request.into()),
            Seen::AllSent,
            Seen::Response(ResponseHead { status: 200, headers }),
            Seen::Received(compressed),
            Seen::Received(checksum),
            Seen::End(Ending::new(EndReason::Closed, "")),
        ] {
            notes.note(1, 0, seen);
        }
        assert_eq!((&notes.frames[2].kind, &notes.frames[2].bytes[..]), (&FrameKind::Body, task.as_bytes()));
    }
}
