//! Push delivery: a receiver that starts when it is first needed, and whose deliveries go into recordings.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use bytes::Bytes;
use lens_protocol::dialect::Version;
use lens_protocol::endpoint::is_loopback;
use lens_protocol::frame::{EndReason, Ending, FrameKind, Purpose, RequestContext, RequestHead, ResponseHead};
use lens_protocol::model::PushConfig;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_server::push::{Delivery, PushReceiver};
use tokio::sync::OnceCell;
use url::Url;

use crate::address::web_url;
use crate::link::Link;
use crate::session::Session;
use crate::types::ReceiverSettings;

pub struct Receiver {
    host: IpAddr,
    port: u16,
    public_url: Option<Url>,
    server: OnceCell<PushReceiver>,
}

impl Receiver {
    pub fn new(settings: &ReceiverSettings) -> Result<Self, Problem> {
        let host = settings.host.as_deref().map(|host| host.trim().parse()).transpose().map_err(|error| {
            Problem::new(ProblemKind::Input, "That is not an address to listen on")
                .cause(error)
                .remedy("Give one of this machine's IP addresses, or 0.0.0.0 for all of them.")
        })?;
        Ok(Self {
            host: host.unwrap_or(Ipv4Addr::LOCALHOST.into()),
            port: settings.port.unwrap_or_default(),
            public_url: settings.public_url.as_deref().map(web_url).transpose()?,
            server: OnceCell::new(),
        })
    }

    /// Where it listens, once it does.
    pub fn address(&self) -> Option<String> {
        self.server.get().map(|server| format!("http://{}", server.address()))
    }

    async fn server(&self) -> Result<&PushReceiver, Problem> {
        let public_host = self.public_url.as_ref().and_then(Url::host_str).map(String::from);
        self.server.get_or_try_init(|| PushReceiver::start((self.host, self.port).into(), public_host)).await.map_err(
            |error| {
                Problem::new(ProblemKind::Storage, "Could not start the push receiver")
                    .cause(format!("{}:{}: {error}", self.host, self.port))
                    .remedy("Choose another port for it.")
            },
        )
    }

    /// A config that has the link's agent notify this recording.
    pub async fn hook(&self, session: &Arc<Session>, link: &Link) -> Result<PushConfig, Problem> {
        let route = link.route.lock().clone();
        let is_private_to_us = self.host.is_loopback() || self.host.is_unspecified();
        if self.public_url.is_none() && is_private_to_us && !is_loopback(&route.url) {
            return Err(Problem::new(ProblemKind::Input, "The agent could not reach the push receiver")
                .cause("The agent is on another machine, and the receiver has no address that leads here from there.")
                .remedy("Give the receiver a port and a public URL that forwards to it, such as a tunnel's; or stream or poll."));
        }
        let server = self.server().await?;
        let mut hook = server.add_hook(route.version != Version::V0_1);
        let base = self.public_url.as_ref().map_or_else(|| format!("http://{}", server.address()), Url::to_string);
        let url = format!("{}{}", base.trim_end_matches('/'), hook.path);
        session.store.masker.lock().add_secret(hook.path.rsplit('/').next().unwrap_or_default());
        session.store.masker.lock().add_secret(&hook.token);
        let (session, hook_url) = (session.clone(), url.clone());
        let context = RequestContext {
            address: Some(link.reference.address()),
            version: Some(route.version),
            ..Default::default()
        };
        tokio::spawn(async move {
            // The receiver outlives a recording that is closed, and must not keep it in memory.
            while let Some(Some(delivery)) = session.store.halt.run_until_cancelled(hook.deliveries.recv()).await {
                record(&session, context.clone(), &hook_url, delivery).await;
            }
        });
        // Some servers send only the token and some only the authentication, so both are set.
        crate::compose::push_config(PushConfig {
            id: None,
            url,
            token: Some(hook.token.clone()),
            auth_scheme: Some("Bearer".into()),
            auth_credentials: Some(hook.token),
        })
    }
}

async fn record(session: &Session, context: RequestContext, url: &str, delivery: Delivery) {
    let Delivery { headers, body, token_is_right, stored } = delivery;
    let purpose = if token_is_right { Purpose::Webhook } else { Purpose::RefusedWebhook };
    let context = RequestContext { purpose: Some(purpose), ..context };
    let request = RequestHead { method: "POST".into(), url: url.into(), headers, context };
    let response = ResponseHead { status: if token_is_right { 200 } else { 401 }, headers: Vec::new() };
    let frames = vec![
        (FrameKind::Request(request.into()), body),
        (FrameKind::Response(response.into()), Bytes::new()),
        (FrameKind::End(Ending::new(EndReason::Closed, "").into()), Bytes::new()),
    ];
    if !session.store.halt.is_cancelled() && session.note_exchange(session.next_number(), frames).await.is_ok() {
        // The agent may have hung up.
        let _ = stored.send(());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::AgentOptions;
    use crate::{Job, Reference};

    #[tokio::test]
    async fn a_hook_lets_go_of_its_recording_once_that_is_closed() {
        let (session, receiver) = (Session::scratch().unwrap(), Receiver::new(&Default::default()).unwrap());
        let options = AgentOptions { without_card: true, ..Default::default() };
        let never_called = Reference::new("localhost", options, Default::default()).unwrap();
        let link = Link::connect(&Job::start(&session, None), &never_called).await.unwrap();
        receiver.hook(&session, &link).await.unwrap();
        assert_eq!(Arc::strong_count(&session), 2);
        session.close().await;
        tokio::task::yield_now().await;
        assert_eq!(Arc::strong_count(&session), 1);
    }
}
