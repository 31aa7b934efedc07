//! Finds the process at the other end of a local connection, and the ports that it listens on. Those say which
//! agent it is, with no help from the agent.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use lens_protocol::frame::Caller;
use listeners::{Listener, Protocol, SocketState};
use tokio::sync::Mutex;

/// Reading the system's sockets takes milliseconds. This many in a row are allowed, then one in each `REFILL`, so
/// that a flood of connections is not slowed.
const BURST: u32 = 40;
const REFILL: Duration = Duration::from_millis(250);

struct Sockets {
    all: HashSet<Listener>,
    read: Instant,
    /// When the allowance will be whole again.
    rested: Instant,
}

static SOCKETS: LazyLock<Mutex<Option<Sockets>>> = LazyLock::new(Mutex::default);

/// A name for this machine that does not give its host name away at a glance.
pub static MACHINE: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    gethostname::gethostname().hash(&mut hasher);
    format!("{:08x}", hasher.finish() as u32)
});

pub async fn caller_at(peer: SocketAddr) -> Option<Caller> {
    let (asked, ip) = (Instant::now(), Some(peer.ip().to_canonical()).filter(|ip| ip.is_loopback())?);
    let mut sockets = SOCKETS.lock().await;
    // Connections that came in together share one reading.
    if sockets.as_ref().is_none_or(|sockets| sockets.read < asked) {
        let rested = sockets.as_ref().map_or(asked, |sockets| sockets.rested.max(asked)) + REFILL;
        if rested > asked + BURST * REFILL {
            return None;
        }
        let read = Instant::now();
        let all = tokio::task::spawn_blocking(|| listeners::get_all().ok()).await.ok()??;
        *sockets = Some(Sockets { all, read, rested });
    }
    let tcp = sockets.as_ref()?.all.iter().filter(|socket| socket.protocol == Protocol::TCP);
    let process =
        &tcp.clone().find(|own| (own.socket.ip().to_canonical(), own.socket.port()) == (ip, peer.port()))?.process;
    let listening = tcp.filter(|socket| socket.process.pid == process.pid && socket.state == SocketState::Listen);
    let mut ports: Vec<_> = listening.map(|socket| socket.socket.port()).collect();
    ports.sort_unstable();
    ports.dedup();
    Some(Caller { pid: process.pid, name: process.name.clone(), ports: Some(ports) })
}
