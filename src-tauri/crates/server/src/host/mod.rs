//! Serves a scripted agent over A2A 1.0 and 0.3 by JSON-RPC: its card, its tasks and their streams.

mod rpc;
pub mod tasks;

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderMap, header};
use axum::routing::{get, post};
use axum::{Json, Router};
use lens_protocol::frame::MAX_FRAME_BYTES;
use lens_protocol::model::Message;
use serde_json::{Value, json};
use tasks::{Refusal, Run, Tasks};

use crate::listen::{Listening, listen};

pub trait Agent: Send + Sync + 'static {
    /// The card, but for its interfaces.
    fn card(&self) -> Value;
    fn respond(&self, tasks: &Tasks, message: Message, base_url: String) -> Result<Response, Refusal>;
}

pub enum Response {
    /// The task, and the work that plays its turn.
    Task(Run, Pin<Box<dyn Future<Output = Option<()>> + Send>>),
    /// A bare message, after a wait.
    Message(Duration, Box<Message>),
}

struct Host {
    agent: Box<dyn Agent>,
    tasks: Tasks,
}

/// Stops when it is dropped.
pub struct Server(Listening);

impl Server {
    /// Port 0 takes any free one.
    pub(crate) async fn start(address: SocketAddr, agent: impl Agent, files: Router) -> io::Result<Self> {
        let router = Router::new()
            .route("/", post(rpc::answer))
            .route("/.well-known/agent-card.json", get(card))
            .route("/.well-known/agent.json", get(card))
            .layer(DefaultBodyLimit::max(MAX_FRAME_BYTES))
            .with_state(Arc::new(Host { agent: Box::new(agent), tasks: Tasks::default() }));
        listen(address, router.merge(files), None).await.map(Self)
    }

    pub fn address(&self) -> String {
        format!("http://{}", self.0.address)
    }
}

/// The address that the caller used, which is right wherever the server is bound.
fn base_url(headers: &HeaderMap) -> String {
    format!("http://{}", headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("127.0.0.1"))
}

/// One card for clients of both versions.
async fn card(State(host): State<Arc<Host>>, headers: HeaderMap) -> Json<Value> {
    let (mut card, url) = (host.agent.card(), format!("{}/", base_url(&headers)));
    card["supportedInterfaces"] = ["1.0", "0.3"]
        .map(|version| json!({ "url": url, "protocolBinding": "JSONRPC", "protocolVersion": version }))
        .into();
    (card["url"], card["protocolVersion"], card["preferredTransport"]) = (url.into(), "0.3.0".into(), "JSONRPC".into());
    (card["capabilities"]["streaming"], card["capabilities"]["pushNotifications"]) = (true.into(), false.into());
    Json(card)
}
