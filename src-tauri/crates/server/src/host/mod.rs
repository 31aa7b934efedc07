//! Serves a scripted agent over A2A 1.0 and 0.3, on all three bindings and one port: its card, tasks and streams.

mod bindings;
mod operations;
pub mod tasks;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use lens_protocol::dialect::{Binding, CARD_PATHS, Version};
use lens_protocol::model::Message;
use lens_protocol::trace::TraceParent;
use serde_json::{Value, json};
use tasks::{Refusal, Run, Tasks};

use crate::listen::{Guests, Server, authority_of};

pub trait Agent: Send + Sync + 'static {
    /// The card, but for its interfaces.
    fn card(&self) -> Value;

    /// What its card offers, in order of preference.
    fn interfaces(&self) -> Vec<(Version, Binding)> {
        use Binding::{Grpc, JsonRpc, Rest};
        vec![(Version::V1_0, JsonRpc), (Version::V0_3, JsonRpc), (Version::V1_0, Rest), (Version::V1_0, Grpc)]
    }

    fn respond(&self, tasks: &Tasks, message: Message, arrival: Arrival) -> Result<Response, Refusal>;
}

/// How a message came.
pub struct Arrival {
    /// The address that the caller used, which is right wherever the server is bound.
    pub base_url: String,
    pub trace: Option<TraceParent>,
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

pub async fn serve(address: SocketAddr, agent: impl Agent, files: Router) -> io::Result<Server> {
    let router = CARD_PATHS
        .into_iter()
        .fold(Router::new(), |router, path| router.route(path, get(card)))
        .fallback(bindings::answer)
        .with_state(Arc::new(Host { agent: Box::new(agent), tasks: Tasks::default() }));
    Server::route(address, router.merge(files), Guests::default()).await
}

fn base_url(request: &Request) -> String {
    format!("http://{}", authority_of(request).map_or("127.0.0.1".into(), |named| named.to_string()))
}

/// One card for clients of both versions.
async fn card(State(host): State<Arc<Host>>, request: Request) -> impl IntoResponse {
    let (mut card, base, interfaces) = (host.agent.card(), base_url(&request), host.agent.interfaces());
    let entry = |&(version, binding): &(Version, Binding)| {
        let (url, name) = match binding {
            Binding::JsonRpc => (format!("{base}/"), "JSONRPC"),
            Binding::Rest => (format!("{base}/rest"), "HTTP+JSON"),
            Binding::Grpc => (base.replace("http://", ""), "GRPC"),
        };
        json!({ "url": url, "protocolBinding": name, "protocolVersion": version })
    };
    if interfaces.iter().any(|(version, _)| *version == Version::V1_0) {
        card["supportedInterfaces"] = interfaces.iter().map(entry).collect();
    }
    if interfaces.contains(&(Version::V0_3, Binding::JsonRpc)) {
        (card["url"], card["protocolVersion"], card["preferredTransport"]) =
            (format!("{base}/").into(), "0.3.0".into(), "JSONRPC".into());
    }
    (card["capabilities"]["streaming"], card["capabilities"]["pushNotifications"]) = (true.into(), false.into());
    let mut hasher = DefaultHasher::new();
    card.to_string().hash(&mut hasher);
    // Another recording may be served on this port a moment later.
    ([(header::CACHE_CONTROL, "max-age=1".into()), (header::ETAG, format!("\"{:x}\"", hasher.finish()))], Json(card))
}
