//! A reverse proxy in front of one agent, for all three bindings on one port.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{HeaderValue, Request, StatusCode, header};
use axum::response::Response;
use bytes::Bytes;
use futures_util::stream;
use http_body_util::{BodyExt, StreamBody};
use hyper::body::{Body as _, Frame};
use lens_client::headers_of;
use lens_protocol::decode::recognise;
use lens_protocol::dialect::{CARD_PATHS, Operation, VERSION_HEADER, Version};
use lens_protocol::endpoint::on_origin;
use lens_protocol::frame::{Caller, RequestHead};
use lens_protocol::grpc::{self, Direction};
use lens_protocol::limits::MAX_FRAME_BYTES;
use parking_lot::RwLock;
use tokio::sync::OnceCell;
use url::Url;

use super::callers::caller_at;
use super::relay::{is_card_path, is_grpc, relay};
use super::routes::Routes;
use super::witness::Witness;
use crate::listen::{Guests, Server, authority_of, serve_http};

/// A JSON-RPC request for the extended card has next to no parameters, so only one this short is looked into.
const SHORT_REQUEST_BYTES: u64 = 256;
/// A JSON answer of at most this length to any GET is held back until it is whole, since it may be a card.
const POSSIBLE_CARD_BYTES: u64 = 256 << 10;

pub struct TapSettings {
    pub upstream: Url,
    pub address: SocketAddr,
    /// What to put in the card, if callers reach the tap by way of something else.
    pub public_url: Option<Url>,
    /// The web pages that may call it.
    pub origins: Vec<String>,
}

struct Tap {
    routes: RwLock<Routes>,
    public_origin: Option<String>,
    witness: Witness,
}

pub async fn serve_tap(settings: TapSettings, witness: Witness) -> io::Result<Server> {
    let TapSettings { upstream, address, public_url, origins } = settings;
    let guests =
        Arc::new(Guests { public_host: public_url.as_ref().and_then(Url::host_str).map(String::from), origins });
    let public_origin = public_url.map(|url| url.origin().ascii_serialization());
    let tap = Arc::new(Tap { routes: Routes::new(upstream).into(), public_origin, witness });
    Server::accept(address, move |stream, peer| {
        let (tap, guests, caller) = (tap.clone(), guests.clone(), Arc::new(OnceCell::new()));
        serve_http(stream, move |request| {
            let (tap, refusal, caller) = (tap.clone(), guests.refusal(address, &request), caller.clone());
            async move {
                match refusal {
                    Some(refusal) => Ok(refusal),
                    None => tap.answer(request, caller.get_or_init(|| caller_at(peer)).await.clone()).await,
                }
            }
        })
    })
    .await
}

impl Tap {
    async fn answer(&self, request: Request<Body>, caller: Option<Caller>) -> io::Result<Response> {
        let named = authority_of(&request).map(|named| format!("http://{named}"));
        let origin = self.public_origin.clone().or(named).unwrap_or_default();
        // Only the card says which port gRPC is on, and a caller that knows the endpoint need not ask for it.
        for path in CARD_PATHS {
            if is_grpc(request.headers()) && !self.routes.read().has_seen_card {
                let ask =
                    Request::get(path).header(VERSION_HEADER, "1.0").body(Body::empty()).map_err(io::Error::other)?;
                // A server of gRPC alone has no card here, and is called at the upstream's own port.
                let _ = self.forward(ask, &origin, None).await;
            }
        }
        self.routes.write().has_seen_card |= is_grpc(request.headers());
        self.forward(request, &origin, caller).await
    }

    async fn forward(&self, request: Request<Body>, origin: &str, caller: Option<Caller>) -> io::Result<Response> {
        let (mut head, mut body) = request.into_parts();
        let mut sent = Bytes::new();
        if body.size_hint().exact().is_some_and(|length| (1..=SHORT_REQUEST_BYTES).contains(&length)) {
            sent = body.collect().await.map_err(io::Error::other)?.to_bytes();
            body = sent.clone().into();
        }
        let path = head.uri.path_and_query().map_or("/", |path| path.as_str());
        let target = self.routes.read().target(path, is_grpc(&head.headers));
        let may_ask_for_card =
            head.method == "GET" || is_grpc(&head.headers) || sent.windows(4).any(|word| word == b"Card");
        let call = may_ask_for_card.then(|| {
            recognise(
                &RequestHead {
                    method: head.method.to_string(),
                    url: target.clone(),
                    headers: headers_of(&head.headers),
                    ..Default::default()
                },
                &sent,
            )
        });
        let asks_for_card = is_card_path(head.uri.path())
            || call.as_ref().is_some_and(|call| call.operation == Operation::ExtendedCard);
        if asks_for_card {
            // The card has to come whole and plain to be rewritten.
            [header::ACCEPT_ENCODING, header::IF_NONE_MATCH, header::IF_MODIFIED_SINCE]
                .iter()
                .for_each(|name| drop(head.headers.remove(name)));
        }
        let is_get = head.method == "GET";
        let target = target.parse().map_err(io::Error::other)?;
        let mut response =
            relay(Request::from_parts(head, body), target, Some(origin.into()), caller, &self.witness).await?;

        let headers = response.headers();
        let text = move |name| headers.get(name).and_then(|value: &HeaderValue| value.to_str().ok());
        let is_short_json = text(header::CONTENT_TYPE).is_some_and(|found| found.contains("json"))
            && text(header::CONTENT_LENGTH)
                .and_then(|length| length.parse::<u64>().ok())
                .is_some_and(|length| length <= POSSIBLE_CARD_BYTES);
        // A redirect to the agent's own address would lead the caller around the tap.
        let inward =
            text(header::LOCATION).filter(|location| on_origin(location, &self.routes.read().origin()) == **location);
        if let Some(location) = inward.and_then(|location| on_origin(location, origin).parse().ok()) {
            response.headers_mut().insert(header::LOCATION, location);
        }
        if response.status() == StatusCode::OK
            && (asks_for_card || is_get && is_short_json)
            && !response.body().is_end_stream()
        {
            let version = call.and_then(|call| call.version).filter(|_| is_grpc(response.headers()));
            return self.with_own_address(response, origin, version).await;
        }
        Ok(response)
    }

    async fn with_own_address(&self, response: Response, origin: &str, grpc: Option<Version>) -> io::Result<Response> {
        let (mut head, body) = response.into_parts();
        let whole = http_body_util::Limited::new(body, MAX_FRAME_BYTES).collect().await.map_err(io::Error::other)?;
        let (trailers, body) = (whole.trailers().cloned(), whole.to_bytes());
        let rewritten = match grpc {
            None => self.routes.write().adopt(&body, origin),
            Some(version) => grpc::to_json(version, Operation::ExtendedCard, Direction::Response, &body)
                .ok()
                .and_then(|json| self.routes.write().adopt(&json, origin))
                .and_then(|json| grpc::from_json(version, Operation::ExtendedCard, Direction::Response, &json).ok()),
        };
        if let Some((length, card)) = head.headers.get_mut(header::CONTENT_LENGTH).zip(rewritten.as_ref()) {
            *length = card.len().into();
        }
        let frames =
            [Frame::data(rewritten.map_or(body, Bytes::from))].into_iter().chain(trailers.map(Frame::trailers));
        Ok(Response::from_parts(head, Body::new(StreamBody::new(stream::iter(frames.map(io::Result::Ok))))))
    }
}
