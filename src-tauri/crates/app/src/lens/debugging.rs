//! Putting an agent to the test: with a request that the user has edited, or with a whole check.

use lens_client::Exchange;
use lens_protocol::decode::recognise;
use lens_protocol::encode::WireRequest;
use lens_protocol::frame::{Purpose, RequestContext, RequestHead};
use lens_protocol::grpc::{self, Direction};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::RequestDraft;

use super::Lens;
use crate::address::web_url;
use crate::check;
use crate::credentials::{self, may_follow};
use crate::jobs::Job;
use crate::types::{Connected, RecordingId};

const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

fn request_of(draft: RequestDraft) -> Result<WireRequest, Problem> {
    let method =
        METHODS.into_iter().find(|method| method.eq_ignore_ascii_case(draft.method.trim())).ok_or_else(|| {
            Problem::new(ProblemKind::Input, "That is not an HTTP method")
                .remedy(format!("Use one of {}.", METHODS.join(", ")))
        })?;
    let headers = draft
        .headers
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(credentials::header)
        .collect::<Result<_, _>>()?;
    let mut request = WireRequest { method, url: web_url(&draft.url)?, headers, body: draft.body.into() };
    if grpc::is_grpc(&request.headers) {
        let call = recognise(
            &RequestHead { url: request.url.to_string(), headers: request.headers.clone(), ..Default::default() },
            b"",
        );
        // What protobuf cannot hold goes as it was typed, which is as invalid as it was meant to be.
        let encoded = call
            .version
            .and_then(|version| grpc::from_json(version, call.operation, Direction::Request, &request.body).ok());
        request.body = encoded.unwrap_or(request.body);
    }
    Ok(request)
}

impl Lens {
    /// Sends an edited copy of the exchange's request, as it is, and returns once it is on its way.
    pub async fn send_edited(
        &self,
        recording: &RecordingId,
        exchange: u32,
        draft: RequestDraft,
    ) -> Result<(), Problem> {
        let session = self.session(recording)?;
        let (RequestHead { context, .. }, with_credentials) = (session.request(exchange)?.1, draft.with_credentials);
        let request = request_of(draft)?;
        let purpose = context.purpose.filter(|purpose| *purpose != Purpose::Keys);
        let context =
            RequestContext { address: context.address, purpose, part_url: context.part_url, ..Default::default() };
        let head = RequestHead {
            method: request.method.into(),
            url: request.url.to_string(),
            headers: request.headers.clone(),
            context: context.clone(),
        };
        let (job, expects_stream) = (Job::start(&session, None), recognise(&head, &request.body).operation.streams());
        let mut exchange = Exchange { expects_stream, ..job.exchange(request, context) };
        if let Some(address) = &head.context.address {
            self.recall_sign_in(address).await;
            let (reference, link) = (self.reference(address)?, session.links.lock().get(address).cloned());
            let homes = [reference.home()].into_iter().chain(link.as_ref().map(|link| link.route.lock().url.clone()));
            match (homes.into_iter().any(|home| may_follow(&home, &exchange.request.url)), with_credentials) {
                (true, true) => {
                    reference.authorize(&job, &mut exchange, link.as_ref().and_then(|link| link.card.as_ref())).await?
                }
                (true, false) => exchange.transport = reference.transport,
                (false, true) => {
                    return Err(Problem::new(ProblemKind::SignIn, "Your credentials are not for that address")
                        .cause(format!("You gave them for {address}. Nothing was sent."))
                        .remedy("Send it without them, or type a header of your own."));
                }
                (false, false) => {}
            }
        }
        session.check_writable()?;
        // How it goes is in the recording.
        tokio::spawn(async move { job.session.exchange(exchange).await.map(drop) });
        Ok(())
    }

    /// Checks the agent into a new recording. Returns once it has connected.
    pub async fn check_agent(&self, address: &str, text: Option<String>) -> Result<Connected, Problem> {
        let connected = self.connect(None, address).await?;
        if connected.problem.is_none() {
            let session = self.session(&connected.recording)?;
            self.rename(&connected.recording, &format!("Check of {}", session.title()))?;
            let (link, job) = (self.link(&session, &connected.address).await?, Job::start(&session, None));
            tokio::spawn(async move { check::run(&link, &job, text.as_deref()).await });
        }
        Ok(connected)
    }
}
