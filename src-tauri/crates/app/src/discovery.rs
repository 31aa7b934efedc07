//! Finds an agent's card. Every attempt is an exchange in the recording.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use bytes::Bytes;
use lens_protocol::decode::{Reader, read_card};
use lens_protocol::dialect::{CARD_PATHS, VERSION_HEADER, Version};
use lens_protocol::encode::WireRequest;
use lens_protocol::frame::{EndReason, Purpose, RequestContext};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::Card;
use tokio::time::Instant;
use url::Url;

use crate::address::{Address, web_url};
use crate::calls::MAX_REDIRECTS;
use crate::disk::read_file;
use crate::problems::{stopped, too_many_redirects};

use crate::jobs::Job;
use crate::reference::Reference;

/// For each attempt, unless the user has set a limit.
const TIME_LIMIT: Duration = Duration::from_secs(30);

pub fn check_card(json: &[u8]) -> Result<(), Problem> {
    read_card(&mut Reader::default(), json).map(drop).map_err(|why| {
        Problem::new(ProblemKind::CardInvalid, "This is not an A2A agent card")
            .cause(why)
            .remedy("Give the whole of a card's JSON.")
    })
}

pub struct Found {
    /// As it was before masking, since its URLs are called.
    pub card: Card,
    /// None for a file.
    pub url: Option<Url>,
}

/// The URL as it was typed, if it has a path; then the well-known names under that path, and at the root.
fn candidates(typed: &Url) -> VecDeque<Url> {
    let with_path = |path: String| {
        let mut url = typed.clone();
        url.set_path(&path);
        url
    };
    let path = typed.path().trim_end_matches('/');
    let base = CARD_PATHS.iter().find_map(|name| path.strip_suffix(name)).unwrap_or(path);
    let bases = if base.ends_with(".json") { vec![] } else { vec![base, ""] };
    let guesses = bases.into_iter().flat_map(|base| CARD_PATHS.map(|name| with_path(format!("{base}{name}"))));
    let mut urls = VecDeque::new();
    for url in (!path.is_empty()).then(|| typed.clone()).into_iter().chain(guesses) {
        if !urls.contains(&url) {
            urls.push_back(url);
        }
    }
    urls
}

pub async fn find_card(job: &Job, reference: &Reference) -> Result<Found, Problem> {
    let address = &reference.place;
    let context = RequestContext { address: Some(address.name()), purpose: Some(Purpose::Card), ..Default::default() };
    let found = match address {
        Address::Web(typed) => search(job, typed, reference, context).await?.map(|(json, url)| (json, Some(url))),
        Address::CardFile(path) => Some((read(job, path, context).await?, None)),
    };
    let card = found.and_then(|(json, url)| Some(Found { card: read_card(&mut Reader::default(), &json).ok()?, url }));
    card.ok_or_else(|| job.session.view(None, |moment| moment.agent(&address.name()).problem).unwrap_or_else(stopped))
}

async fn search(
    job: &Job,
    typed: &Url,
    reference: &Reference,
    mut context: RequestContext,
) -> Result<Option<(Bytes, Url)>, Problem> {
    let mut urls = candidates(typed);
    let (mut redirects, mut has_new_token) = (0, false);
    while let Some(url) = urls.pop_front() {
        let mut headers = vec![("accept".into(), "application/json".into())];
        // Some servers keep one card for each version at the same URL.
        if reference.options.version.is_none_or(|version| version == Version::V1_0) {
            headers.push((VERSION_HEADER.into(), "1.0".into()));
        }
        let mut exchange = job.exchange(WireRequest { headers, ..WireRequest::get(url.clone()) }, context.clone());
        reference.authorize_at(typed, job, &mut exchange).await?;
        exchange.deadline.get_or_insert(Instant::now() + TIME_LIMIT);
        let finished = job.session.exchange(exchange).await?;
        context.retries = Some(finished.number);
        let outcome = finished.outcome;
        match (outcome.reason, outcome.problem, outcome.redirect) {
            (EndReason::Closed, None, _) => return Ok(finished.body.map(|json| (json, url))),
            (EndReason::Closed, _, Some((_, location))) if redirects < MAX_REDIRECTS => {
                redirects += 1;
                if let Some(target) = url.join(&location).ok().and_then(|target| web_url(target.as_str()).ok()) {
                    urls.push_front(target);
                }
            }
            (EndReason::Closed, Some(problem), _)
                if problem.http_status() == Some(401) && !has_new_token && reference.credentials.tokens().is_some() =>
            {
                has_new_token = reference.credentials.discard_token().await;
                urls.push_front(url);
            }
            (EndReason::Closed, Some(problem), Some(_)) if urls.is_empty() => return Err(too_many_redirects(problem)),
            (EndReason::Closed, ..) => redirects = 0,
            // Another path on the same host would fare no better.
            _ => break,
        }
    }
    Ok(None)
}

async fn read(job: &Job, path: &Path, context: RequestContext) -> Result<Bytes, Problem> {
    let json = Bytes::from(read_file(path).map_err(|problem| Problem { kind: ProblemKind::CardNotFound, ..problem })?);
    // An opened recording can name any file as its agent's card, so what is no card is not copied into it.
    check_card(&json)?;
    job.session.note_file(job, path, context, json.clone()).await.map(|_| json)
}
