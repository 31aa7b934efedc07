//! Putting an agent to the test: with a request that the user has edited, or with a whole check.

use lens_client::Exchange;
use lens_protocol::decode::recognise;
use lens_protocol::encode::WireRequest;
use lens_protocol::frame::{RequestContext, RequestHead};
use lens_protocol::grpc::{self, Direction};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::RequestDraft;

use super::Lens;
use crate::address::{Address, web_url};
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
        let mut request = request_of(draft)?;
        if let Some(address) = context.address.as_deref().filter(|_| with_credentials) {
            let link = self.link(&session, address).await?;
            let home = if let Address::Web(typed) = &link.reference.place {
                typed.clone()
            } else {
                link.route.lock().url.clone()
            };
            if !may_follow(&home, &request.url) && !may_follow(&link.route.lock().url, &request.url) {
                return Err(Problem::new(ProblemKind::SignIn, "Your credentials are not for that address")
                    .cause(format!("You gave them for {address}. Nothing was sent."))
                    .remedy("Send it without them, or type a header of your own."));
            }
            link.reference.credentials.apply(&mut request, link.card.as_ref());
        }
        session.check_writable()?;
        let (job, context) = (
            Job::start(&session, None),
            RequestContext {
                address: context.address,
                purpose: context.purpose,
                part_url: context.part_url,
                ..Default::default()
            },
        );
        let head = RequestHead {
            method: request.method.into(),
            url: request.url.to_string(),
            headers: request.headers.clone(),
            context: context.clone(),
        };
        let expects_stream = recognise(&head, &request.body).operation.streams();
        let (number, stop) = (session.next_exchange(&job), job.progress.stop.clone());
        let exchange =
            Exchange { number, request, context, expects_stream, stop, leave: Default::default(), deadline: None };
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
