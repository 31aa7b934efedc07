//! The webhook receiver. Each hook has a path that cannot be guessed and a token that each delivery must bear.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::extract::{Path, Query, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::routing::get;
use bytes::Bytes;
use lens_protocol::frame::Headers;
use lens_protocol::limits::{MAX_DELIVERIES_PER_SECOND, MAX_FRAME_BYTES};
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use crate::listen::{Guests, Server};

type Hooks = Arc<Mutex<HashMap<String, Hook>>>;

#[derive(Clone)]
struct Hook {
    token: String,
    token_required: bool,
    deliveries: mpsc::Sender<Delivery>,
    /// When the current second began, and how many deliveries it has had.
    second: (Instant, u32),
}

/// What to give the agent, and where its deliveries come out.
pub struct NewHook {
    pub path: String,
    pub token: String,
    pub deliveries: mpsc::Receiver<Delivery>,
}

pub struct Delivery {
    pub headers: Headers,
    pub body: Bytes,
    pub token_is_right: bool,
    /// The agent is answered only once the delivery is stored.
    pub stored: oneshot::Sender<()>,
}

/// Stops when it is dropped.
pub struct PushReceiver {
    listening: Server,
    hooks: Hooks,
}

impl PushReceiver {
    /// `public_host` is the name under which a tunnel or proxy forwards to it.
    pub async fn start(address: SocketAddr, public_host: Option<String>) -> io::Result<Self> {
        let hooks = Hooks::default();
        let router = Router::new().route("/push/{hook}", get(confirm).post(receive)).with_state(hooks.clone());
        Ok(Self {
            listening: Server::route(address, router, Guests { public_host, ..Guests::default() }).await?,
            hooks,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.listening.socket
    }

    /// Servers of A2A 0.1 never send the token, so for them the path alone has to do.
    pub fn add_hook(&self, token_required: bool) -> NewHook {
        let [name, token] = [(); 2].map(|()| uuid::Uuid::new_v4().simple().to_string());
        let (sender, deliveries) = mpsc::channel(4);
        self.hooks.lock().insert(
            name.clone(),
            Hook { token: token.clone(), token_required, deliveries: sender, second: (Instant::now(), 0) },
        );
        NewHook { path: format!("/push/{name}"), token, deliveries }
    }
}

/// Some agents check that a webhook is wanted before they use it.
async fn confirm(
    State(hooks): State<Hooks>,
    Path(name): Path<String>,
    Query(mut query): Query<HashMap<String, String>>,
) -> Result<String, StatusCode> {
    query.remove("validationToken").filter(|_| hooks.lock().contains_key(&name)).ok_or(StatusCode::NOT_FOUND)
}

impl Hook {
    fn count(&mut self) -> Self {
        let (began, count) = self.second;
        self.second = if began.elapsed().as_secs() > 0 { (Instant::now(), 1) } else { (began, count + 1) };
        self.clone()
    }

    /// SDKs put the token in one header or the other.
    fn accepts(&self, headers: &HeaderMap) -> bool {
        let own = headers.get("x-a2a-notification-token").map(|value| value.as_bytes());
        let bearer =
            headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().rsplit(|byte| *byte == b' ').next());
        match own {
            Some(token) => token == self.token.as_bytes(),
            None => bearer == Some(self.token.as_bytes()) || !self.token_required,
        }
    }
}

async fn receive(State(hooks): State<Hooks>, Path(name): Path<String>, request: Request) -> axum::response::Result<()> {
    let hook = hooks.lock().get_mut(&name).map(Hook::count).ok_or(StatusCode::NOT_FOUND)?;
    if hook.second.1 > MAX_DELIVERIES_PER_SECOND {
        let why = format!("A webhook takes at most {MAX_DELIVERIES_PER_SECOND} deliveries a second.");
        return Err((StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, "1")], why).into());
    }
    let (head, body) = request.into_parts();
    let body = axum::body::to_bytes(body, MAX_FRAME_BYTES).await.or(Err(StatusCode::PAYLOAD_TOO_LARGE))?;
    let token_is_right = hook.accepts(&head.headers);
    let (stored, done) = oneshot::channel();
    let delivery = Delivery { headers: lens_client::headers_of(&head.headers), body, token_is_right, stored };
    hook.deliveries.send(delivery).await.or(Err(StatusCode::GONE))?;
    done.await.or(Err(StatusCode::SERVICE_UNAVAILABLE))?;
    if token_is_right { Ok(()) } else { Err(StatusCode::UNAUTHORIZED.into()) }
}
