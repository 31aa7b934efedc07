//! Runs a router until its handle is dropped.

use std::io;
use std::net::{IpAddr, SocketAddr};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header, uri::Authority};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

pub struct Listening {
    pub address: SocketAddr,
    _server: AbortOnDropHandle<()>,
}

/// On loopback it answers only to local names, and to `public_host`.
pub async fn listen(address: SocketAddr, mut router: Router, public_host: Option<String>) -> io::Result<Listening> {
    let listener = TcpListener::bind(address).await?;
    let address = listener.local_addr()?;
    if address.ip().is_loopback() {
        router = router.layer(middleware::from_fn_with_state(public_host, refuse_web_pages));
    }
    // Without this, small events wait for each other; failing to set it costs only that.
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let server = tokio::spawn(async move { axum::serve(listener, router).await.unwrap_or_default() });
    Ok(Listening { address, _server: AbortOnDropHandle::new(server) })
}

/// A web page can reach loopback, directly or by a name that it points there.
async fn refuse_web_pages(State(public_host): State<Option<String>>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_local = |host: &str| {
        host == "localhost"
            || Some(host) == public_host.as_deref()
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    };
    if request.headers().contains_key(header::ORIGIN) || !host.is_some_and(|host| is_local(host.host())) {
        return (StatusCode::FORBIDDEN, "This server answers only programs on this machine.").into_response();
    }
    next.run(request).await
}
