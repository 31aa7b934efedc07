//! Why an exchange failed, once its ending is known, and what could be done about it.

use url::Url;

use super::Fold;
use super::records::Exchange;
use crate::dialect::{Binding, Operation, Shape};
use crate::frame::{EndReason, Ending, header};
use crate::model::PartContent;
use crate::problem::{Fix, Problem, ProblemKind};
use crate::{endpoint, explain, grpc};

fn with_scheme(mut url: Url, scheme: &str) -> String {
    // Both are web schemes, between which a URL can always change.
    let _ = url.set_scheme(scheme);
    url.into()
}

impl Fold {
    pub(super) fn failure(&mut self, index: usize, ending: &Ending) -> Option<Problem> {
        let fault = self.exchanges[index].fault.take();
        let exchange = &self.exchanges[index];
        let mut problem = self.why_it_failed(exchange, ending, fault)?;
        if problem.kind == ProblemKind::SignIn && !exchange.credentials.is_empty() {
            problem.kind = ProblemKind::SignInRefused;
            problem.title = "The credentials were not accepted".into();
        }
        let fixes = self.fixes(exchange, ending, &problem);
        if fixes.contains(&Fix::DoubleBase64) {
            problem.remedy = "Version 0.3 of the Python SDK wants files encoded twice on this binding. Switch that on, and send again.".into();
        }
        Some(problem.fixes(fixes))
    }

    fn why_it_failed(&self, exchange: &Exchange, ending: &Ending, fault: Option<Problem>) -> Option<Problem> {
        let position = self.position();
        let (status, operation) = (exchange.status(), exchange.call.operation);
        let here = |problem: Problem| Some(problem.seen_at(position, status, b""));
        if let Some((status, error)) = exchange.grpc_error() {
            return here(match status {
                grpc::UNAUTHENTICATED | grpc::PERMISSION_DENIED => {
                    let challenge = [&ending.trailers, &exchange.head().headers]
                        .into_iter()
                        .find_map(|headers| header(headers, "www-authenticate").map(String::from));
                    // gRPC refuses under HTTP 200, which says nothing.
                    return Some(
                        explain::sign_in(&format!("It answered: {}.", error.message), challenge.as_deref())
                            .seen_at(position, None, b""),
                    );
                }
                _ => explain::refusal(&error, exchange.call.version, operation),
            });
        }
        if fault.as_ref().is_some_and(|fault| fault.kind == ProblemKind::Refused) {
            return fault;
        }
        if matches!(ending.reason, EndReason::Stopped | EndReason::Left | EndReason::CallerLeft) {
            return None;
        }
        let is_over = matches!(ending.reason, EndReason::Closed | EndReason::Broken);
        if is_over && exchange.streamed && exchange.answered {
            let (changed, state) = self.tasks[exchange.task?].states.0.last().copied().unwrap_or_default();
            // A stream that answers a question can begin with the task still waiting, so that alone settles nothing.
            let waits = state.is_waiting() && (changed > exchange.since || ending.reason == EndReason::Closed);
            let seconds_since = |then| self.time_of(position).saturating_sub(self.time_of(then)) as f64 / 1e6;
            let last_event = self.threads[exchange.thread?].events.0.last()?.0;
            return if state.is_final() || waits {
                None
            } else {
                here(explain::cut(ending, state, seconds_since(exchange.since), seconds_since(last_event)))
            };
        }
        if let Some(problem) = explain::ending(ending, &exchange.request.url) {
            let evidence = fault.and_then(|fault| fault.evidence);
            return if evidence.is_some() { Some(Problem { evidence, ..problem }) } else { here(problem) };
        }
        let succeeded = status.map_or(exchange.download.is_some(), |status| status < 300);
        match operation {
            _ if fault.is_some() || exchange.answered => fault,
            Operation::PushDelete | Operation::Download if succeeded => None,
            Operation::Stream | Operation::Subscribe if succeeded => here(explain::empty_stream()),
            _ => here(explain::response(&exchange.head(), b"", "", operation)),
        }
    }

    fn fixes(&self, exchange: &Exchange, ending: &Ending, problem: &Problem) -> Vec<Fix> {
        let Ok(url) = Url::parse(&exchange.request.url) else { return Vec::new() };
        let is_login_page =
            problem.kind == ProblemKind::SignIn && problem.http_status().is_some_and(|status| status < 300);
        let is_plain_http =
            ending.reason == EndReason::Tls && !ending.detail.to_ascii_lowercase().contains("certificate");
        match exchange.call.operation {
            Operation::Download | Operation::Webhook => Vec::new(),
            _ if exchange.request.context.capture.is_some() => Vec::new(),
            _ if is_login_page => vec![Fix::Browse { url: url.into() }],
            _ if ending.reason != EndReason::Closed && problem.to_string().contains("certificate") => {
                vec![Fix::Certificates]
            }
            _ if problem.kind.is_sign_in() => vec![Fix::SignIn],
            Operation::Card => {
                let typed = exchange.request.context.address.as_deref().and_then(|typed| Url::parse(typed).ok());
                let under = |scheme| typed.clone().map(|typed| Fix::Address { address: with_scheme(typed, scheme) });
                match (ending.reason, problem.kind) {
                    _ if is_plain_http => under("http").into_iter().collect(),
                    (EndReason::NotHttp | EndReason::Broken, _) if exchange.response.is_none() => {
                        let secure = under("https").filter(|_| url.scheme() == "http");
                        [Fix::WithoutCard { binding: Binding::Grpc }].into_iter().chain(secure).collect()
                    }
                    (_, ProblemKind::CardNotFound) => vec![Fix::WithoutCard { binding: Binding::JsonRpc }],
                    _ => Vec::new(),
                }
            }
            _ if ending.reason == EndReason::NotHttp
                && exchange.call.binding != Some(Binding::Grpc)
                && exchange.agent.is_some_and(|agent| self.agents[agent].cards.0.is_empty()) =>
            {
                vec![Fix::WithoutCard { binding: Binding::Grpc }]
            }
            _ => self.fix_for_call(exchange, problem, is_plain_http).into_iter().collect(),
        }
    }

    fn fix_for_call(&self, exchange: &Exchange, problem: &Problem, is_plain_http: bool) -> Option<Fix> {
        let endpoint = Url::parse(&exchange.call.endpoint).ok()?;
        let card = self.agents[exchange.agent?].cards.0.first().map(|(_, card)| &self.cards[*card]);
        let message = exchange.message.map(|message| &self.bodies[self.messages[message].body]);
        let sent_file = message
            .is_some_and(|body| body.pieces.iter().any(|piece| matches!(piece.part.content, PartContent::File(_))));
        let is_declared = card.is_none_or(|record| {
            record
                .card
                .interfaces
                .iter()
                .any(|entry| (entry.version, entry.binding) == (exchange.call.version, exchange.call.binding))
        });
        match (problem.kind, problem.http_status(), problem.error_code()) {
            _ if is_plain_http => Some(Fix::Endpoint { url: with_scheme(endpoint, "http") }),
            (_, Some(300..400), _) => {
                let target = endpoint.join(header(&exchange.head().headers, "location")?).ok()?;
                let operation_path = exchange.request.url.strip_prefix(&exchange.call.endpoint).unwrap_or_default();
                let url = target.as_str().strip_suffix(operation_path).unwrap_or(target.as_str()).into();
                matches!(target.scheme(), "http" | "https").then_some(Fix::Endpoint { url })
            }
            (.., Some(-32601 | -32600 | -32009)) if !is_declared => Some(Fix::FollowCard),
            (ProblemKind::Refused, _, None | Some(-32602 | -32603))
                if sent_file && exchange.call.shape() == Some(Shape::Proto0_3) =>
            {
                Some(Fix::DoubleBase64)
            }
            (ProblemKind::Unreachable, ..) | (ProblemKind::BadResponse, Some(404 | 405), _) => {
                let card_url = Url::parse(&self.exchanges[card?.exchange].request.url).ok().filter(Url::has_host)?;
                let mut nearby = endpoint::beside_card(&endpoint, exchange.call.binding, Some(&card_url));
                if nearby == endpoint && problem.kind == ProblemKind::BadResponse {
                    // The path is what is wrong, so try the one that the card is under.
                    nearby
                        .set_path(card_url.path().split_inclusive("/.well-known").next()?.strip_suffix(".well-known")?);
                }
                (nearby != endpoint).then(|| Fix::Endpoint { url: nearby.into() })
            }
            _ => None,
        }
    }
}
