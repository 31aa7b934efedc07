//! The way to one agent: its card, and the route that calls take.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lens_protocol::dialect::Shape;
use lens_protocol::encode::Route;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{Card, Interface};
use parking_lot::Mutex;

use crate::discovery::{Found, find_card};
use crate::jobs::Job;
use crate::reference::Reference;
use crate::routing;

pub struct Link {
    pub(crate) reference: Reference,
    pub(crate) card: Option<Card>,
    /// None for a card from a file.
    pub(crate) card_url: Option<url::Url>,
    pub(crate) route: Mutex<Route>,
    /// The agent has understood a message in this dialect, so "method not found" now means just that.
    pub(crate) proven: AtomicBool,
    /// Its latest call did not get through.
    pub(crate) is_down: AtomicBool,
}

impl Link {
    /// Chooses the route, and calls nobody.
    pub(crate) fn new(reference: Reference, found: Option<Found>) -> Result<Self, Problem> {
        let route = Mutex::new(routing::choose(&reference, found.as_ref())?);
        let (card, card_url) = found.map_or((None, None), |found| (Some(found.card), found.url));
        Ok(Self { reference, card, card_url, route, proven: AtomicBool::new(false), is_down: AtomicBool::new(false) })
    }

    pub async fn connect(job: &Job, reference: &Reference) -> Result<Arc<Self>, Problem> {
        let found = if reference.options.without_card { None } else { Some(find_card(job, reference).await?) };
        let link = Arc::new(Self::new(reference.clone(), found)?);
        job.session.links.lock().insert(reference.address(), link.clone());
        Ok(link)
    }

    /// Without a card, the agent is given the benefit of the doubt.
    pub fn can_stream(&self) -> bool {
        self.card.as_ref().is_none_or(|card| card.capabilities.streaming)
    }

    /// Refuses references that the user gave, if this interface would drop them.
    pub fn check_references(&self, task_ids: &[String]) -> Result<(), Problem> {
        let route = self.route.lock();
        if task_ids.is_empty() || Shape::of(route.version, route.binding).has_references() {
            return Ok(());
        }
        Err(Problem::new(ProblemKind::Input, "This interface cannot refer to tasks")
            .cause(format!("{} has no field for them.", route.label()))
            .remedy("Leave them out, or use JSON-RPC or A2A 1.0."))
    }

    pub fn interface(&self) -> Interface {
        self.route.lock().interface()
    }
}
