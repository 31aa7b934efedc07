//! Makes one HTTP exchange and reports all of it as frames. It follows no redirect and tries nothing twice:
//! every request that leaves is one that the caller made and the recording shows.

mod failure;
mod reading;
mod transport;

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use bytes::Bytes;
pub use failure::ending_of;
use http_body_util::BodyExt;
use lens_protocol::encode::WireRequest;

use lens_protocol::frame::{
    EndReason, Ending, Frame, FrameKind, Headers, RequestContext, RequestHead, ResponseHead, header,
};
pub use reading::Reading;
pub use transport::{CONNECTION_WINDOW, PROXY_LOOPBACK_VARIABLE, STREAM_WINDOW, Transport};

use lens_protocol::grpc::is_grpc;
use reqwest::header::HeaderMap;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

const USER_AGENT: &str = concat!("a2a-lens/", env!("CARGO_PKG_VERSION"));

/// Takes the frames of an exchange, in order. While it waits, nothing more is read from the agent.
pub trait FrameSink: Sync {
    fn deliver(&self, frames: Vec<Frame>) -> impl Future<Output = ()> + Send;
}

pub struct Exchange {
    pub number: u32,
    pub request: WireRequest,
    pub context: RequestContext,
    pub expects_stream: bool,
    /// The user's.
    pub stop: CancellationToken,
    /// The caller's, for a stream that has said all that it will.
    pub leave: CancellationToken,
    pub deadline: Option<Instant>,
    pub transport: Arc<Transport>,
}

/// Microseconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_micros() as i64)
}

pub fn headers_of(map: &HeaderMap) -> Headers {
    map.iter().map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned())).collect()
}

impl FrameSink for std::sync::Mutex<Vec<Frame>> {
    async fn deliver(&self, frames: Vec<Frame>) {
        self.lock().unwrap_or_else(std::sync::PoisonError::into_inner).extend(frames);
    }
}

impl Exchange {
    /// One that nothing interrupts.
    pub fn new(number: u32, request: WireRequest, context: RequestContext) -> Self {
        Self {
            number,
            request,
            context,
            expects_stream: false,
            stop: Default::default(),
            leave: Default::default(),
            deadline: None,
            transport: Transport::usual(),
        }
    }

    /// Returns the body, as it was before masking, if the answer was one whole body.
    pub async fn run(mut self, sink: &impl FrameSink) -> Option<Bytes> {
        if header(&self.request.headers, "user-agent").is_none() {
            self.request.headers.push(("user-agent".into(), USER_AGENT.into()));
        }
        let body = Bytes::from(std::mem::take(&mut self.request.body));
        let head = RequestHead {
            method: self.request.method.into(),
            url: self.request.url.to_string(),
            headers: self.request.headers.clone(),
            context: RequestContext {
                certificate: self.transport.certificate.clone(),
                insecure: self.transport.insecure,
                ..self.context.clone()
            },
        };
        sink.deliver(vec![self.frame(FrameKind::Request(head.into()), body.clone())]).await;

        let mut reading = Reading::new(self.number, self.context.purpose);
        let ending = self.receive(body, &mut reading, sink).await.unwrap_or_else(|failure| failure);
        let last = reading.end(ending, now());
        let whole_body = last.iter().find(|frame| frame.kind == FrameKind::Body).map(|frame| frame.bytes.clone());
        sink.deliver(last).await;
        whole_body
    }

    fn frame(&self, kind: FrameKind, bytes: Bytes) -> Frame {
        Frame::new(self.number, now(), kind, bytes)
    }

    /// Only waiting for the agent is interrupted, never the delivery of what has arrived.
    async fn wait_for_agent<T>(&self, wait: impl Future<Output = reqwest::Result<T>>) -> Result<T, Ending> {
        let time_up = async {
            match self.deadline {
                Some(deadline) => tokio::time::sleep_until(deadline).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            () = self.stop.cancelled() => Err(Ending::new(EndReason::Stopped, "")),
            () = self.leave.cancelled() => Err(Ending::new(EndReason::Left, "")),
            () = time_up => Err(Ending::new(EndReason::TimedOut, "")),
            result = wait => result.map_err(|error| failure::ending(&error)),
        }
    }

    async fn receive(&self, body: Bytes, reading: &mut Reading, sink: &impl FrameSink) -> Result<Ending, Ending> {
        let WireRequest { method, url, headers, .. } = &self.request;
        let method = method.parse().expect("methods are constants");
        let mut request = self.transport.pool(url, is_grpc(headers))?.request(method, url.clone());
        for (name, value) in headers {
            request = request.header(name, value);
        }
        if !body.is_empty() {
            request = request.body(body);
        }
        let (parts, mut body) = http::Response::from(self.wait_for_agent(request.send()).await?).into_parts();
        let head = ResponseHead { status: parts.status.as_u16(), headers: headers_of(&parts.headers) };
        let may_stream = self.context.purpose.is_none().then_some(self.expects_stream);
        sink.deliver(vec![reading.head(head, may_stream, now())]).await;

        let mut ending = Ending::new(EndReason::Closed, "");
        while let Some(piece) = self.wait_for_agent(async { body.frame().await.transpose() }).await? {
            ending.trailers.extend(piece.trailers_ref().map(headers_of).unwrap_or_default());
            let events = reading.bytes(piece.data_ref().map(|data| &data[..]).unwrap_or_default(), now());
            if !events.is_empty() {
                sink.deliver(events).await;
            }
            if reading.is_too_large() {
                return Err(Ending::new(EndReason::TooLarge, ""));
            }
        }
        Ok(ending)
    }
}
