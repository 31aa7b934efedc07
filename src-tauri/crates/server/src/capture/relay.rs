//! Passes one request on and its response back, unchanged and unbuffered. Each body is read only as fast as the
//! other side takes it, and when either side hangs up, so does the relay.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::body::Body;
use axum::http::{HeaderMap, HeaderValue, Request, StatusCode, Uri, Version, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::stream;
use http_body_util::{BodyExt, StreamBody};
use hyper::body::{Body as _, Frame};
use hyper_util::rt::TokioIo;
use lens_client::{ending_of, headers_of};
use lens_protocol::frame::{Caller, Capture, EndReason, Ending, Purpose, RequestContext, RequestHead, ResponseHead};
use lens_protocol::grpc;
use parking_lot::Mutex;

use super::callers::MACHINE;
use super::upstream;
use super::witness::{Seen, Watch, Witness};

/// These are about one connection, and do not go past it.
const HOP_BY_HOP: [&str; 4] = ["connection", "keep-alive", "proxy-connection", "proxy-authorization"];

/// Tells how the body, or the wait for it, ended. Unless it is told otherwise, the caller hung up.
struct Outcome {
    watch: Watch,
    last_word: Option<Seen>,
}

impl Drop for Outcome {
    fn drop(&mut self) {
        self.last_word.take().into_iter().for_each(|seen| self.watch.tell_now(seen, None));
    }
}

impl Outcome {
    fn end(&mut self, ending: Ending) {
        if let Some(Seen::End(own)) = &mut self.last_word {
            *own = ending;
        }
    }
}

struct SharedBody(Arc<Mutex<Body>>);

impl hyper::body::Body for SharedBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Pin::new(&mut *self.0.lock()).poll_frame(context)
    }

    fn is_end_stream(&self) -> bool {
        self.0.lock().is_end_stream()
    }
}

/// The same body, of which the witness gets a copy. An empty one stays plainly empty, as gRPC's refusals need.
fn watched(body: Body, mut outcome: Outcome, piece: fn(Bytes) -> Seen) -> Body {
    let closed = |trailers: Option<&HeaderMap>| Ending {
        trailers: trailers.map(headers_of).unwrap_or_default(),
        ..Ending::new(EndReason::Closed, "")
    };
    if body.is_end_stream() {
        outcome.end(closed(None));
        return body;
    }
    let next = move |state: Option<(Body, Outcome)>| async move {
        let (mut body, mut outcome) = state?;
        let frame = body.frame().await;
        if let Some(bytes) = frame.as_ref().and_then(|frame| frame.as_ref().ok()?.data_ref()) {
            outcome.watch.tell(piece(bytes.clone())).await;
        }
        match &frame {
            Some(Ok(frame)) if frame.is_data() && !body.is_end_stream() => {}
            Some(Ok(frame)) => outcome.end(closed(frame.trailers_ref())),
            Some(Err(error)) => {
                outcome.end(ending_of(error, false));
                // What has been handed over is written out only when the body has to be waited for.
                tokio::task::yield_now().await;
            }
            None => outcome.end(closed(None)),
        }
        let goes_on = matches!(&frame, Some(Ok(frame)) if frame.is_data() && !body.is_end_stream());
        Some((frame?, goes_on.then_some((body, outcome))))
    };
    Body::new(StreamBody::new(futures_util::StreamExt::fuse(stream::unfold(Some((body, outcome)), next))))
}

fn drop_hop_by_hop(headers: &mut HeaderMap) {
    let is_upgrade = headers.contains_key(header::UPGRADE);
    HOP_BY_HOP
        .into_iter()
        .filter(|name| !is_upgrade || *name != "connection")
        .for_each(|name| drop(headers.remove(name)));
}

pub fn is_grpc(headers: &HeaderMap) -> bool {
    headers.get(header::CONTENT_TYPE).is_some_and(|found| found.as_bytes().starts_with(grpc::CONTENT_TYPE.as_bytes()))
}

pub fn is_card_path(path: &str) -> bool {
    ["/agent-card.json", "/.well-known/agent.json"].iter().any(|name| path.trim_end_matches('/').ends_with(name))
}

/// `tap` is the tap's origin as the caller named it.
pub async fn relay(
    mut request: Request<Body>,
    target: Uri,
    tap: Option<String>,
    caller: Option<Caller>,
    witness: &Witness,
) -> io::Result<Response> {
    drop_hop_by_hop(request.headers_mut());
    let http2 = request.version() == Version::HTTP_2 && (tap.is_none() || is_grpc(request.headers()));
    if let Some(authority) =
        target.authority().filter(|_| tap.is_some() && request.headers().contains_key(header::HOST))
    {
        request
            .headers_mut()
            .insert(header::HOST, HeaderValue::from_str(authority.as_str()).map_err(io::Error::other)?);
    }
    let context = RequestContext {
        purpose: (request.method() == "GET" && is_card_path(target.path())).then_some(Purpose::Card),
        capture: Some(Capture { tap, machine: MACHINE.clone(), caller }.into()),
        ..Default::default()
    };
    let (method, headers) = (request.method().to_string(), headers_of(request.headers()));
    let watch = witness.watch(RequestHead { method, url: target.to_string(), headers, context });
    let ending_with = |last_word| Outcome { watch: watch.clone(), last_word: Some(last_word) };

    let upgrade = request.headers().contains_key(header::UPGRADE).then(|| hyper::upgrade::on(&mut request));
    let (host, version) = (target.authority().map(ToString::to_string).unwrap_or_default(), request.version());
    (*request.uri_mut(), *request.version_mut()) = (target, if http2 { Version::HTTP_2 } else { Version::HTTP_11 });
    let mut outcome = ending_with(Seen::End(Ending::new(EndReason::CallerLeft, "")));
    let (head, body) = request.into_parts();
    let body = SharedBody(Arc::new(Mutex::new(watched(body, ending_with(Seen::AllSent), Seen::Sent))));
    // If no connection is made, nobody reads the body, which alone says what the call was.
    let mut unsent = SharedBody(body.0.clone());
    let request = Request::from_parts(head, Body::new(body));
    let mut response = match upstream::client(http2).request(request).await {
        Ok(response) => {
            drop(unsent);
            response
        }
        Err(error) => {
            while error.is_connect() && unsent.frame().await.is_some_and(|frame| frame.is_ok()) {}
            drop(unsent);
            let ending = ending_of(&error, error.is_connect());
            let why = format!("A2A Lens could not reach {host}: {}.\n", ending.reason.label());
            outcome.end(ending);
            return if error.is_connect() {
                Ok((StatusCode::BAD_GATEWAY, why).into_response())
            } else {
                Err(io::Error::other(error))
            };
        }
    };

    watch
        .tell(Seen::Response(ResponseHead {
            status: response.status().as_u16(),
            headers: headers_of(response.headers()),
        }))
        .await;
    if let Some(caller) = upgrade.filter(|_| response.status() == StatusCode::SWITCHING_PROTOCOLS) {
        let agent = hyper::upgrade::on(&mut response);
        tokio::spawn(async move {
            let (caller, agent) = tokio::try_join!(caller, agent).ok()?;
            tokio::io::copy_bidirectional(&mut TokioIo::new(caller), &mut TokioIo::new(agent)).await.ok()
        });
    }
    drop_hop_by_hop(response.headers_mut());
    *response.version_mut() = version;
    Ok(response.map(|body| watched(Body::new(body), outcome, Seen::Received)))
}
