//! Accepts HTTP/1 and HTTP/2 connections until its handle is dropped, which closes them too.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::uri::Authority;
use axum::http::{Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;
use tower::ServiceExt;

/// Stops when it is dropped.
pub struct Server {
    pub socket: SocketAddr,
    /// The servers that it cannot do without.
    pub(crate) helpers: Vec<Server>,
    _accepting: AbortOnDropHandle<()>,
}

/// Whom a listener answers, beyond the programs on this machine.
#[derive(Debug, Clone, Default)]
pub struct Guests {
    /// The name under which a tunnel or a proxy forwards to it.
    pub public_host: Option<String>,
    /// The web pages that may call it.
    pub origins: Vec<String>,
}

impl Server {
    /// Port 0 takes any free one.
    pub(crate) async fn accept<F: Future<Output = ()> + Send + 'static>(
        address: SocketAddr,
        serve: impl Fn(TcpStream, SocketAddr) -> F + Send + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind(address).await?;
        let socket = listener.local_addr()?;
        let accepting = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            loop {
                match listener.accept().await {
                    Ok((stream, peer)) => {
                        // Without this, small events wait for each other; failing to set it costs only that.
                        let _ = stream.set_nodelay(true);
                        connections.spawn(serve(stream, peer));
                    }
                    // Out of file descriptors, most likely, which passes as connections close.
                    Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
                }
                while connections.try_join_next().is_some() {}
            }
        });
        Ok(Self { socket, helpers: Vec::new(), _accepting: AbortOnDropHandle::new(accepting) })
    }

    pub(crate) async fn route(address: SocketAddr, router: Router, guests: Guests) -> io::Result<Self> {
        Self::accept(address, move |stream, _| {
            let (router, guests) = (router.clone(), guests.clone());
            serve_http(stream, move |request| {
                let (router, refusal) = (router.clone(), guests.refusal(address, &request));
                async move {
                    match refusal {
                        Some(refusal) => Ok(refusal),
                        None => Ok(router.oneshot(request).await.into_response()),
                    }
                }
            })
        })
        .await
    }

    pub fn address(&self) -> String {
        format!("http://{}", self.socket)
    }
}

/// An error from `answer` drops the connection.
pub(crate) async fn serve_http<F: Future<Output = io::Result<Response>> + Send + 'static>(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    answer: impl Fn(Request<Body>) -> F + Send + 'static,
) {
    let mut builder = auto::Builder::new(TokioExecutor::new());
    builder.http1().preserve_header_case(true).auto_date_header(false);
    builder.http2().auto_date_header(false);
    let service = hyper::service::service_fn(move |request: Request<Incoming>| answer(request.map(Body::new)));
    // How a connection ended is of interest only to the exchanges on it, which see that for themselves.
    let _ = builder.serve_connection_with_upgrades(TokioIo::new(stream), service).await;
}

/// The host and port that the caller used, which HTTP/2 puts in the URI.
pub(crate) fn authority_of<B>(request: &Request<B>) -> Option<Authority> {
    let named = || Authority::try_from(request.headers().get(header::HOST)?.as_bytes()).ok();
    request.uri().authority().cloned().or_else(named)
}

impl Guests {
    /// A web page can reach loopback, directly or by a name that it points there.
    pub(crate) fn refusal<B>(&self, bound: SocketAddr, request: &Request<B>) -> Option<Response> {
        let is_ours = |host: &str| {
            host == "localhost"
                || Some(host) == self.public_host.as_deref()
                || host
                    .trim_matches(['[', ']'])
                    .parse::<IpAddr>()
                    .is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
        };
        let is_for_us = !bound.ip().is_loopback() || authority_of(request).is_some_and(|named| is_ours(named.host()));
        let is_welcome = request
            .headers()
            .get(header::ORIGIN)
            .is_none_or(|origin| self.origins.iter().any(|allowed| origin == allowed));
        let why = if is_for_us {
            "This server does not answer that web page."
        } else {
            "This server does not go by that name."
        };
        (!is_for_us || !is_welcome).then(|| (StatusCode::FORBIDDEN, why).into_response())
    }
}
