//! Recording other programs' calls: with a tap in front of an agent, or a proxy behind a program.

use std::collections::HashMap;
use std::ffi::OsString;
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use lens_client::{FrameSink, PROXY_LOOPBACK_VARIABLE};
use lens_protocol::frame::{Frame, FrameKind, RequestHead};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_server::capture::{Notebook, Proxy, TapSettings, Witness, serve_tap};
use lens_server::{Server, serve_demo};
use parking_lot::Mutex;
use tokio::process::{Child, Command};
use url::Url;

use crate::address::{Address, web_url};
use crate::problems::cannot_listen;
use crate::session::Session;

const PROXY_VARIABLES: [&str; 5] = ["HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "grpc_proxy"];

/// Writes each exchange into the recording that `choose` picks for it.
struct Notes<F> {
    choose: F,
    /// How many exchanges were admitted, and the recording of each that is open, with its number there.
    open: Mutex<(u32, HashMap<u32, Destination>)>,
}

type Destination = (Arc<Session>, u32);

impl<F: Fn(&RequestHead) -> Option<Arc<Session>> + Send + Sync + 'static> Notebook for Notes<F> {
    fn admit(&self, head: &RequestHead) -> Option<u32> {
        let (session, (count, open)) = ((self.choose)(head)?, &mut *self.open.lock());
        *count += 1;
        let number = session.next_number();
        open.insert(*count, (session, number));
        Some(*count)
    }
}

impl<F: Sync> FrameSink for Notes<F> {
    async fn deliver(&self, frames: Vec<Frame>) {
        let mut batches: Vec<(Arc<Session>, Vec<Frame>)> = Vec::new();
        for frame in frames {
            let (_, open) = &mut *self.open.lock();
            let found = match frame.kind {
                FrameKind::End(_) => open.remove(&frame.exchange),
                _ => open.get(&frame.exchange).cloned(),
            };
            let Some((session, exchange)) = found else { continue };
            match batches.last_mut().filter(|(own, _)| Arc::ptr_eq(own, &session)) {
                Some((_, batch)) => batch.push(Frame { exchange, ..frame }),
                None => batches.push((session, vec![Frame { exchange, ..frame }])),
            }
        }
        for (session, batch) in batches {
            session.recorder.deliver(batch).await;
        }
    }
}

/// Where to put a tap, as the user gave it.
pub struct TapRequest {
    pub upstream: String,
    pub address: SocketAddr,
    pub public_url: Option<String>,
    pub origins: Vec<String>,
}

/// Takes down what its taps and proxies see.
#[derive(Clone)]
pub struct Capture(Witness);

impl Capture {
    /// What `choose` finds no recording for passes unrecorded.
    pub fn sorting(choose: impl Fn(&RequestHead) -> Option<Arc<Session>> + Send + Sync + 'static) -> Self {
        Self(Witness::start(Notes { choose, open: Mutex::default() }))
    }

    pub fn into_recording(session: Arc<Session>) -> Self {
        Self::sorting(move |_| Some(session.clone()))
    }

    /// Ends the exchanges that are open, and hands all of it to the recording.
    pub async fn finish(&self) {
        self.0.finish().await;
    }

    pub async fn tap(&self, request: TapRequest) -> Result<Server, Problem> {
        let TapRequest { upstream, address, public_url, origins } = request;
        let (upstream, credentials) = Address::parse_url(&upstream)?;
        let refused = |why: &str, remedy: &str| {
            Err(Problem::new(ProblemKind::Input, "A tap cannot forward there").cause(why).remedy(remedy))
        };
        if !credentials.is_empty() {
            return refused(
                "The address holds credentials, and a tap adds nothing to a call.",
                "Have the caller send them.",
            );
        }
        if lens_protocol::endpoint::is_loopback(&upstream) && upstream.port_or_known_default() == Some(address.port()) {
            return refused("That is the tap's own port.", "Give the tap another port than the agent's.");
        }
        let public_url: Option<Url> = public_url.as_deref().map(web_url).transpose()?;
        let settings = TapSettings { upstream, address, public_url, origins };
        serve_tap(settings, self.0.clone()).await.map_err(|error| cannot_listen(address, error))
    }

    pub async fn demo(&self, address: SocketAddr, taps_lead: bool) -> Result<Server, Problem> {
        serve_demo(address, self.0.clone(), taps_lead).await.map_err(|error| cannot_listen(address, error))
    }

    /// Starts the command behind a proxy of its own, which must be kept for as long as it runs.
    pub async fn run(&self, command: &mut Command) -> Result<(Child, Proxy), Problem> {
        let proxy =
            Proxy::start(self.0.clone()).await.map_err(|error| cannot_listen(([127, 0, 0, 1], 0).into(), error))?;
        let bypassed = ["no_proxy", "NO_PROXY"].iter().find_map(|name| std::env::var(name).ok());
        let bypassed = without_loopback(&bypassed.unwrap_or_default());
        command.envs(PROXY_VARIABLES.map(|name| (name, proxy.url())));
        command.envs(["NO_PROXY", "no_proxy", "no_grpc_proxy"].map(|name| (name, &bypassed)));
        command.envs([PROXY_LOOPBACK_VARIABLE, "NODE_USE_ENV_PROXY"].map(|name| (name, "1")));
        let program: OsString = command.as_std().get_program().into();
        let child = command.spawn().map_err(|error| {
            Problem::new(ProblemKind::Input, "Could not start the program")
                .cause(format!("{}: {error}", program.display()))
                .remedy("Check its name and its folder. It is run as it is, with no shell.")
        })?;
        let name = Path::new(&program).file_name().unwrap_or(&program).to_string_lossy().into_owned();
        proxy.serves(child.id().unwrap_or_default(), name);
        Ok((child, proxy))
    }
}

/// A `NO_PROXY` list without what would let a call to this machine go round the proxy.
fn without_loopback(list: &str) -> String {
    let covers_loopback = |entry: &str| {
        let name = entry.split('/').next().unwrap_or_default().trim_start_matches(['*', '.']).to_ascii_lowercase();
        let host =
            name.parse::<SocketAddr>().map(|socket| socket.ip()).or(name.trim_matches(['[', ']']).parse::<IpAddr>());
        host.map_or(name.is_empty() || name.starts_with("localhost") || name.starts_with("127."), |ip| {
            ip.is_loopback() || ip.is_unspecified()
        })
    };
    list.split([',', ' ']).filter(|entry| !covers_loopback(entry)).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::without_loopback;

    #[test]
    fn only_loopback_leaves_the_bypass_list() {
        let list = "localhost, .corp.example,127.0.0.1:8000,::1,[::1]:80,127.0.0.0/8,10.0.0.0/8,*,*.localhost,0.0.0.0";
        assert_eq!(without_loopback(list), ".corp.example,10.0.0.0/8");
    }
}
