//! Connections onward from a tap or a proxy. The client library is used bare, since it must add nothing of its own.

use std::error::Error;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use axum::body::Body;
use axum::http::Uri;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::Tunnel;
use hyper_util::client::proxy::matcher::Matcher;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use lens_protocol::endpoint::is_loopback;
use tokio::net::TcpStream;
use tower::ServiceExt;
use tower::util::BoxCloneSyncService;

type Failure = Box<dyn Error + Send + Sync>;
type Dialer = BoxCloneSyncService<Uri, TokioIo<TcpStream>, Failure>;

/// Goes by way of the proxy that this process was given, if any.
pub async fn dial(target: Uri) -> Result<TokioIo<TcpStream>, Failure> {
    static PROXIES: LazyLock<Matcher> = LazyLock::new(Matcher::from_system);
    let mut direct = HttpConnector::new();
    direct.enforce_http(false);
    direct.set_nodelay(true);
    direct.set_connect_timeout(Some(Duration::from_secs(10)));
    let is_local = url::Url::parse(&target.to_string()).is_ok_and(|url| is_loopback(&url));
    let Some(proxy) = PROXIES.intercept(&target).filter(|_| !is_local) else {
        return Ok(direct.oneshot(target).await?);
    };
    let tunnel = Tunnel::new(proxy.uri().clone(), direct);
    let tunnel =
        proxy.basic_auth().into_iter().fold(tunnel, |tunnel, credentials| tunnel.with_auth(credentials.clone()));
    let port = target.port_u16().unwrap_or(if target.scheme_str() == Some("https") { 443 } else { 80 });
    Ok(tunnel.oneshot(format!("http://{}:{port}", target.host().unwrap_or_default()).parse()?).await?)
}

pub fn client(http2: bool) -> &'static Client<HttpsConnector<Dialer>, Body> {
    static CLIENTS: [OnceLock<Client<HttpsConnector<Dialer>, Body>>; 2] = [const { OnceLock::new() }; 2];
    CLIENTS[usize::from(http2)].get_or_init(|| {
        let provider = rustls::crypto::aws_lc_rs::default_provider();
        let tls = HttpsConnectorBuilder::new()
            .with_provider_and_platform_verifier(provider)
            .unwrap_or_else(|_| without_roots());
        let (tls, dialer) = (tls.https_or_http(), Dialer::new(tower::service_fn(dial)));
        Client::builder(TokioExecutor::new())
            .http2_only(http2)
            .http2_initial_stream_window_size(lens_client::STREAM_WINDOW)
            .http2_initial_connection_window_size(lens_client::CONNECTION_WINDOW)
            .http1_preserve_header_case(true)
            // Under the five seconds after which uvicorn and Node close an idle connection, perhaps as a request leaves.
            .pool_idle_timeout(Duration::from_secs(3))
            .pool_timer(TokioTimer::new())
            .build(if http2 {
                tls.enable_http2().wrap_connector(dialer)
            } else {
                tls.enable_http1().wrap_connector(dialer)
            })
    })
}

/// On a machine that trusts nobody, plain HTTP still works.
fn without_roots() -> HttpsConnectorBuilder<hyper_rustls::builderstates::WantsSchemes> {
    let config = rustls::ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .expect("the default provider has them")
        .with_root_certificates(rustls::RootCertStore::empty());
    HttpsConnectorBuilder::new().with_tls_config(config.with_no_client_auth())
}
