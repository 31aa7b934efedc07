//! One call to an agent, tried again another way only where the agent cannot have acted on it.

use std::sync::atomic::Ordering;
use std::time::Duration;

use lens_client::Exchange;
use lens_protocol::dialect::{Binding, Operation, Version};
use lens_protocol::encode::{Call, Route, Variants};
use lens_protocol::frame::{EndReason, RequestContext};
use lens_protocol::model::TaskState;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::query::Outcome;
use lens_protocol::trace::TraceParent;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::jobs::Job;
use crate::link::Link;
use crate::problems::{stopped, too_many_redirects};
use crate::session::Finished;

pub const MAX_REDIRECTS: u32 = 5;
/// A stream whose turn has ended is left after a silence of between once and twice this.
const LINGER: Duration = Duration::from_secs(1);
const PATIENT_LINGER: Duration = Duration::from_secs(15);

/// Whether the agent said that it does not know the method or the version.
fn is_other_dialect(problem: &Problem, route: &Route) -> bool {
    match problem.error_code() {
        Some(-32601) => true,
        // In 0.1 this code meant that the task was in the wrong state.
        Some(-32009) => route.version != Version::V0_1 || problem.cause.to_ascii_lowercase().contains("version"),
        // The SDKs of that time call an unknown method an invalid request.
        Some(-32600) => route.binding == Binding::JsonRpc,
        Some(_) => false,
        None => route.binding == Binding::Rest && problem.http_status() == Some(404),
    }
}

/// The other dialects of the route's binding, in the order to try them.
fn other_dialects(route: &Route, operation: Operation) -> Vec<Route> {
    let with = |version, article_methods| Route {
        version,
        variants: Variants { article_methods, ..route.variants },
        ..route.clone()
    };
    let order = match route.version {
        Version::V1_0 => [Version::V0_3, Version::V0_1],
        Version::V0_3 => [Version::V1_0, Version::V0_1],
        Version::V0_2 => [Version::V0_1, Version::V1_0],
        Version::V0_1 => [Version::V0_3, Version::V1_0],
    };
    let name = |route: &Route| operation.names().and_then(|names| names.name(route.version, route.binding));
    let mut routes: Vec<_> = order.into_iter().map(|version| with(version, false)).collect();
    // A gRPC method can keep its name from version to version, since the service's changes.
    routes.retain(|other| name(other).is_some() && (name(other) != name(route) || route.binding == Binding::Grpc));
    routes.dedup_by_key(|route| name(route));
    if route.binding == Binding::JsonRpc && operation.sends_message() {
        routes.push(with(Version::V0_1, true));
    }
    routes
}

/// The same call in the other form that servers of this dialect are known to want.
fn other_form(route: &Route, operation: Operation, problem: &Problem) -> Option<Route> {
    let mut variants = route.variants;
    match (route.binding, operation, problem.http_status()?) {
        (Binding::Rest, Operation::Subscribe, 404 | 405) if problem.error_code().is_none() => {
            variants.subscribe_by_post = true
        }
        (Binding::Rest, Operation::PushSet, 400 | 422) if route.version != Version::V1_0 => {
            variants.bare_push_config = true
        }
        _ => {}
    }
    (variants != route.variants).then(|| Route { variants, ..route.clone() })
}

impl Link {
    /// Fails as soon as the call would: before anything is sent.
    pub fn check(&self, call: &Call) -> Result<(), Problem> {
        let route = self.route.lock().clone();
        // Only gRPC can fail in the encoding, which is otherwise not worth doing twice.
        if route.binding == Binding::Grpc { route.request(call, 0).map(drop) } else { route.check(call) }
    }

    /// Fails only if the call could not be made or recorded; how the agent took it is in the outcome.
    pub(crate) async fn attempt(&self, job: &Job, call: &Call) -> Result<Finished, Problem> {
        let operation = call.operation();
        let mut route = self.route.lock().clone();
        let may_switch = !self.proven.load(Ordering::Relaxed);
        let mut dialects = other_dialects(&route, operation);
        dialects
            .retain(|other| may_switch && self.reference.options.version.is_none_or(|asked| asked == other.version));
        let (mut dialects, mut has_new_token) = (dialects.into_iter(), false);
        let (mut retries, mut redirected, mut redirects, mut first_refusal) = (None, None, 0, None);
        loop {
            let (mut finished, url) = self.exchange(job, call, &route, redirected.take(), retries).await?;
            retries = Some(finished.number);
            self.is_down.store(
                finished.outcome.problem.as_ref().is_some_and(|problem| problem.kind == ProblemKind::Unreachable),
                Ordering::Relaxed,
            );
            let Some(problem) = finished.outcome.problem.clone().filter(|_| !finished.outcome.answered) else {
                if finished.outcome.answered {
                    self.proven.fetch_or(operation.sends_message(), Ordering::Relaxed);
                    *self.route.lock() = route;
                }
                return Ok(finished);
            };
            if let Some(target) = same_origin_redirect(&finished.outcome, &url).filter(|_| redirects < MAX_REDIRECTS) {
                redirects += 1;
                match route.binding {
                    Binding::JsonRpc => route.url = target,
                    _ => redirected = Some(target),
                }
            } else if same_origin_redirect(&finished.outcome, &url).is_some() {
                finished.outcome.problem = Some(too_many_redirects(problem));
                return Ok(finished);
            } else if problem.kind == ProblemKind::SignInRefused
                && !finished.outcome.is_forbidden
                && !has_new_token
                && self.reference.credentials.discard_token().await
            {
                has_new_token = true;
            } else if let Some(other) = other_form(&route, operation, &problem) {
                route = other;
            } else if !is_other_dialect(&problem, &route) {
                return Ok(finished);
            } else if let Some(other) = dialects.next() {
                first_refusal.get_or_insert(problem);
                route = Route { url: route.url, ..other };
            } else {
                finished.outcome.problem = first_refusal.or(Some(problem));
                return Ok(finished);
            }
        }
    }

    /// Makes the call, and fails if the agent did not take it.
    pub async fn call(&self, job: &Job, call: &Call) -> Result<Outcome, Problem> {
        succeeded(self.attempt(job, call).await?.outcome)
    }

    async fn exchange(
        &self,
        job: &Job,
        call: &Call,
        route: &Route,
        redirected: Option<Url>,
        retries: Option<u32>,
    ) -> Result<(Finished, Url), Problem> {
        let number = job.session.next_exchange(job);
        let mut request = route.request(call, number)?;
        request.url = redirected.unwrap_or(request.url);
        job.probe.into_iter().for_each(|probe| probe.alter(&mut request));
        let url = request.url.clone();
        request.headers.push(TraceParent::within(job.progress.trace, uuid::Uuid::new_v4().as_u128()).header());

        let context = RequestContext {
            address: Some(self.reference.address()),
            version: Some(route.version),
            retries,
            probe: job.probe,
            ..Default::default()
        };
        let (expects_stream, leave) = (call.operation().streams(), CancellationToken::new());
        let mut exchange = Exchange { expects_stream, leave: leave.clone(), ..job.numbered(number, request, context) };
        self.reference.authorize(job, &mut exchange, self.card.as_ref()).await?;
        let running = job.session.exchange(exchange);
        let close_when_idle = async {
            if expects_stream {
                lingers(job, number).await;
                leave.cancel();
            }
            std::future::pending().await
        };
        tokio::select! {
            finished = running => Ok((finished?, url)),
            never = close_when_idle => never,
        }
    }
}

pub(crate) fn succeeded(outcome: Outcome) -> Result<Outcome, Problem> {
    match &outcome.problem {
        Some(problem) => Err(problem.clone()),
        None if outcome.reason == EndReason::Stopped && !outcome.answered => Err(stopped()),
        None => Ok(outcome),
    }
}

/// Only 307 and 308 promise that the request was not acted on and may be repeated as it was.
fn same_origin_redirect(outcome: &Outcome, url: &Url) -> Option<Url> {
    let (_, location) = outcome.redirect.as_ref().filter(|(status, _)| matches!(status, 307 | 308))?;
    url.join(location).ok().filter(|target| target.origin() == url.origin())
}

/// Returns once the stream's turn has been over, and the stream silent, for a while: some servers never close it.
async fn lingers(job: &Job, exchange: u32) {
    let mut seen = None;
    loop {
        tokio::time::sleep(if job.is_patient { PATIENT_LINGER } else { LINGER }).await;
        let source = job.session.store.source.get().copied().unwrap_or_default();
        let at_rest = job.session.view(None, |moment| moment.turn_at_rest(source, exchange));
        let at_rest = at_rest.filter(|task| !(job.is_patient && task.state == TaskState::AuthRequired));
        if at_rest.is_some() && at_rest == seen {
            return;
        }
        seen = at_rest;
    }
}
