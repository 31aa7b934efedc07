//! A private forward proxy for one program. Plain HTTP is relayed, so that its A2A can be recorded; TLS and all else
//! goes through a tunnel untouched.

use std::io::{self, Cursor};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, OnceLock};

use axum::body::Body;
use axum::http::{Method, Request, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hyper_util::rt::TokioIo;
use lens_protocol::frame::Caller;
use tokio::io::AsyncReadExt;
use tokio::sync::OnceCell;

use super::callers::caller_at;
use super::relay::relay;
use super::upstream::dial;
use super::witness::Witness;
use crate::listen::{Server, serve_http};

/// How a request of HTTP/1 that may be A2A begins, and how any connection of HTTP/2 does.
const PLAIN_STARTS: [&[u8]; 4] = [b"GET /", b"POST /", b"DELETE /", b"PRI * HTTP/2"];

/// Stops when it is dropped.
pub struct Proxy {
    server: Server,
    token: String,
    shared: Arc<Shared>,
}

struct Shared {
    credentials: String,
    program: OnceLock<Caller>,
    witness: Witness,
}

#[derive(Clone)]
struct Connection {
    shared: Arc<Shared>,
    peer: SocketAddr,
    caller: Arc<OnceCell<Option<Caller>>>,
}

impl Proxy {
    pub async fn start(witness: Witness) -> io::Result<Self> {
        let token = uuid::Uuid::new_v4().simple().to_string();
        let shared = Arc::new(Shared {
            credentials: STANDARD.encode(format!("lens:{token}")),
            program: OnceLock::new(),
            witness,
        });
        let for_server = shared.clone();
        let server = Server::accept((Ipv4Addr::LOCALHOST, 0).into(), move |stream, peer| {
            let connection = Connection { shared: for_server.clone(), peer, caller: Arc::default() };
            serve_http(stream, move |request| connection.clone().answer(request))
        });
        Ok(Self { server: server.await?, token, shared })
    }

    /// With its token.
    pub fn url(&self) -> String {
        format!("http://lens:{}@{}", self.token, self.server.socket)
    }

    /// The program that was given the token. A call is put down to it unless the system names another process.
    pub fn serves(&self, pid: u32, name: String) {
        self.shared.program.get_or_init(|| Caller { pid, name, ports: None });
    }
}

impl Connection {
    async fn answer(self, request: Request<Body>) -> io::Result<Response> {
        let offered = request
            .headers()
            .get(header::PROXY_AUTHORIZATION)
            .and_then(|value| value.to_str().ok()?.split(' ').next_back());
        if offered != Some(&self.shared.credentials) {
            let challenge = [(header::PROXY_AUTHENTICATE, "Basic realm=\"A2A Lens\"")];
            return Ok((StatusCode::PROXY_AUTHENTICATION_REQUIRED, challenge, "This proxy serves one program only.")
                .into_response());
        }
        match request.uri().authority().map(ToString::to_string) {
            Some(authority) if request.method() == Method::CONNECT => self.tunnel(request, authority).await,
            Some(_) => {
                let target = request.uri().clone();
                self.relay(request, target).await
            }
            None => Ok((StatusCode::BAD_REQUEST, "A request to a proxy names its host.").into_response()),
        }
    }

    async fn relay(self, request: Request<Body>, target: Uri) -> io::Result<Response> {
        let (found, program) =
            (self.caller.get_or_init(|| caller_at(self.peer)).await.clone(), self.shared.program.get());
        let caller = match (found, program) {
            (Some(found), Some(program)) if found.pid == program.pid => {
                Some(Caller { ports: found.ports, ..program.clone() })
            }
            (found, program) => found.or(program.cloned()),
        };
        relay(request, target, None, caller, &self.shared.witness).await
    }

    /// Node and gRPC ask for a tunnel even for plain HTTP, which shows in its first bytes.
    async fn tunnel(self, request: Request<Body>, authority: String) -> io::Result<Response> {
        let mut onward = match dial(format!("https://{authority}").parse().map_err(io::Error::other)?).await {
            Ok(onward) => onward.into_inner(),
            Err(error) => {
                return Ok(
                    (StatusCode::BAD_GATEWAY, format!("A2A Lens could not reach {authority}: {error}")).into_response()
                );
            }
        };
        tokio::spawn(async move {
            let (mut reading, writing) = tokio::io::split(TokioIo::new(hyper::upgrade::on(request).await.ok()?));
            let mut start = Vec::with_capacity(4096);
            // In some protocols the server speaks first, so the client may never.
            let _ = tokio::time::timeout(std::time::Duration::from_millis(300), reading.read_buf(&mut start)).await;
            let is_plain = PLAIN_STARTS.iter().any(|plain| start.starts_with(plain));
            let mut program = tokio::io::join(Cursor::new(start).chain(reading), writing);
            if !is_plain {
                return tokio::io::copy_bidirectional(&mut program, &mut onward).await.ok().map(drop);
            }
            drop(onward);
            serve_http(program, move |request| {
                let target =
                    format!("http://{authority}{}", request.uri().path_and_query().map_or("/", |path| path.as_str()));
                let connection = self.clone();
                async move { connection.relay(request, target.parse().map_err(io::Error::other)?).await }
            })
            .await;
            Some(())
        });
        Ok(Response::new(Body::empty()))
    }
}
