//! How connections are made: whom to trust, which certificate to show, and the pools that go with that.

use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use lens_protocol::endpoint::is_loopback;
use lens_protocol::frame::Ending;
use reqwest::{Certificate, Client, Identity};
use sha2::{Digest, Sha256};
use url::Url;

use crate::failure;

/// HTTP/2's flow control. The library drops a connection whose unread small frames, at 256 bytes each, come to half
/// of its window, as a fast stream of tokens does unless that window is far larger than a stream's.
pub const STREAM_WINDOW: u32 = 1 << 20;
pub const CONNECTION_WINDOW: u32 = 1 << 30;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Set by `a2a-lens run`, whose proxy is to see calls to loopback too.
pub const PROXY_LOOPBACK_VARIABLE: &str = "A2A_LENS_PROXY_LOOPBACK";

#[derive(Default)]
pub struct Transport {
    /// Trusted beside the system's roots.
    authorities: Vec<Certificate>,
    identity: Option<Identity>,
    pub(crate) certificate: Option<String>,
    pub(crate) insecure: bool,
    /// One for each kind of destination, made when first needed.
    pools: [OnceLock<Result<Client, Ending>>; 8],
}

impl Transport {
    pub fn usual() -> Arc<Self> {
        static USUAL: LazyLock<Arc<Transport>> = LazyLock::new(Arc::default);
        USUAL.clone()
    }

    /// All are PEM. The key may be in the certificate's own file. The error is a sentence.
    pub fn new(
        authorities: Option<&[u8]>,
        client: Option<(&[u8], &[u8])>,
        insecure: bool,
    ) -> Result<Arc<Self>, &'static str> {
        if authorities.is_none() && client.is_none() && !insecure {
            return Ok(Self::usual());
        }
        let trusted = |pem| {
            Certificate::from_pem_bundle(pem)
                .ok()
                .filter(|all| !all.is_empty())
                .ok_or("The authority's file holds no PEM certificate.")
        };
        let identity = |(certificate, key): (&[u8], &[u8])| {
            Identity::from_pem(&[certificate, key].join(&b'\n'))
                .or(Err("The client's files do not hold a PEM certificate and an unencrypted private key."))
        };
        let transport = Self {
            authorities: authorities.map(trusted).transpose()?.unwrap_or_default(),
            identity: client.map(identity).transpose()?,
            certificate: client.map(|(certificate, _)| hex::encode(&Sha256::digest(certificate)[..4])),
            insecure,
            ..Self::default()
        };
        let fits =
            |identity: &Identity| Client::builder().tls_certs_only([]).identity(identity.clone()).build().is_ok();
        transport.identity.iter().all(fits).then(|| transport.into()).ok_or("The key is not the client certificate's.")
    }

    /// For another host than the agent's: the same authorities, with no certificate shown and no check skipped.
    pub fn for_others(&self) -> Arc<Self> {
        Arc::new(Self { authorities: self.authorities.clone(), ..Self::default() })
    }

    pub(crate) fn pool(&self, url: &Url, grpc: bool) -> Result<Client, Ending> {
        let (tls, loopback) = (url.scheme() == "https", is_loopback(url));
        let build = || {
            let mut builder = Client::builder()
                .redirect(reqwest::redirect::Policy::none())
                .retry(reqwest::retry::never())
                .connect_timeout(CONNECT_TIMEOUT)
                .http2_initial_stream_window_size(STREAM_WINDOW)
                .http2_initial_connection_window_size(CONNECTION_WINDOW)
                // Under the five seconds after which uvicorn and Node close an idle connection, perhaps as a message leaves.
                .pool_idle_timeout(Duration::from_secs(3));
            builder = match tls {
                true => {
                    builder.tls_certs_merge(self.authorities.clone()).tls_danger_accept_invalid_certs(self.insecure)
                }
                // Reading the system's roots takes longer than a whole call on loopback.
                false => builder.tls_certs_only([]),
            };
            if let Some(identity) = self.identity.clone().filter(|_| tls) {
                builder = builder.identity(identity);
            }
            if grpc {
                builder = builder.http2_prior_knowledge().no_gzip();
            }
            if loopback && std::env::var_os(PROXY_LOOPBACK_VARIABLE).is_none() {
                builder = builder.no_proxy();
            }
            builder.build().map_err(|error| failure::ending(&error))
        };
        self.pools[usize::from(tls) | usize::from(loopback) << 1 | usize::from(grpc) << 2].get_or_init(build).clone()
    }
}
