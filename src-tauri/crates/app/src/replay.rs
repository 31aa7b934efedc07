//! Putting a recording to work: sending its turns again, comparing it with another, and serving it as an agent.

use std::collections::HashMap;
use std::net::SocketAddr;

use lens_protocol::compare::Comparable;
use lens_protocol::encode::{Call, SendOptions};
use lens_protocol::model::Message;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::query::Turn;
use lens_protocol::view::{Card, ComparedRow};
use lens_server::{Server, serve_stand_in};

use crate::compose::new_id;
use crate::jobs::Job;
use crate::link::Link;
use crate::problems::cannot_listen;
use crate::session::Session;
use crate::turn::Follow;

/// What the user said to one agent in a recording, and what it answered.
pub struct Script {
    card: Card,
    turns: Vec<Turn>,
}

impl Session {
    /// `agent` is a name or an address, and is needed only if the user talked to several.
    pub fn script(&self, agent: Option<&str>) -> Result<Script, Problem> {
        self.view(Some(u32::MAX), |moment| {
            let mut spoken: Vec<_> =
                moment.overview().agents.into_iter().map(|known| (moment.turns(&known.address), known)).collect();
            spoken.retain(|(turns, _)| !turns.is_empty());
            let names = spoken
                .iter()
                .map(|(_, known)| format!("{} ({})", known.name, known.address))
                .collect::<Vec<_>>()
                .join(", ");
            spoken.retain(|(_, known)| {
                agent.is_none_or(|wanted| wanted == known.name || moment.is_same_agent(wanted, &known.address))
            });
            let (Some((turns, known)), None) = (spoken.pop(), spoken.pop()) else {
                return Err(match names.is_empty() {
                    true => Problem::new(ProblemKind::Input, "The recording has no turns")
                        .cause("It holds no message of a user's that an agent answered.")
                        .remedy("Choose another recording."),
                    false => Problem::new(ProblemKind::Input, "Say which of the recording's agents is meant")
                        .cause(format!("It has turns with {names}."))
                        .remedy("Name one: on the command line, with --from."),
                });
            };
            let card = moment
                .agent(&known.address)
                .card
                .map_or(Card { name: known.name, ..Card::default() }, |found| found.card);
            Ok(Script { card, turns })
        })
    }

    pub fn compare(&self, other: &Self) -> Vec<ComparedRow> {
        let [own, theirs] = [self, other].map(|session| session.view(Some(u32::MAX), |moment| Comparable::of(&moment)));
        own.compare(&theirs)
    }
}

impl Script {
    pub fn turn_count(&self) -> usize {
        self.turns.len()
    }

    /// Without `instant`, answers come at the recorded pace.
    pub async fn serve(self, address: SocketAddr, instant: bool) -> Result<Server, Problem> {
        serve_stand_in(address, self.card, self.turns, instant).await.map_err(|error| cannot_listen(address, error))
    }

    /// Sends the turns one after another. An error from the agent is an outcome like any other, and the run goes on.
    pub async fn rerun(self, link: &Link, job: &Job, follow: Follow) -> Result<(), Problem> {
        let (mut tasks, mut contexts) = (HashMap::<String, String>::new(), HashMap::<String, String>::new());
        for turn in self.turns {
            // By the task that it ended up in: an answer need not have named it, and in 0.1 a first message does.
            let task_id = turn.task.as_ref().or(turn.message.task_id.as_ref()).and_then(|id| tasks.get(id)).cloned();
            let context = turn.message.context_id.as_ref().or(turn.context.as_ref().filter(|_| task_id.is_some()));
            let message = Message {
                id: Some(new_id()),
                context_id: context.map(|id| contexts.entry(id.clone()).or_insert_with(new_id).clone()),
                task_id,
                reference_task_ids: turn
                    .message
                    .reference_task_ids
                    .iter()
                    .filter_map(|id| tasks.get(id))
                    .cloned()
                    .collect(),
                ..turn.message
            };
            let stream = turn.streamed && link.can_stream();
            let options =
                SendOptions { stream, blocking: !stream && turn.canceled_after.is_none(), ..SendOptions::default() };
            let call = Call::Send { message: message.into(), options };
            let cancel = async {
                if let Some(after) = turn.canceled_after {
                    tokio::time::sleep(after).await;
                    cancel_when_known(link, job).await;
                }
                std::future::pending().await
            };
            let outcome = tokio::select! {
                outcome = link.turn(job, &call, follow) => outcome,
                never = cancel => never,
            };
            outcome
                .map(drop)
                .or_else(|problem| if problem.kind == ProblemKind::Refused { Ok(()) } else { Err(problem) })?;
            let (task, context) = job.session.view(None, |moment| moment.latest_turn_ids());
            tasks.extend(turn.task.zip(task));
            contexts.extend(turn.context.zip(context));
        }
        Ok(())
    }
}

/// Cancels the latest message's task in the background, so that the call is recorded whole even if the turn ends first.
async fn cancel_when_known(link: &Link, job: &Job) {
    let task = loop {
        let news = job.session.store.folded.notified();
        match job.session.view(None, |moment| moment.latest_turn_ids().0) {
            Some(task) => break task,
            None => news.await,
        }
    };
    let (link, job) =
        (job.session.links.lock().get(&link.reference.address()).cloned(), Job::start(&job.session, None));
    // A refusal is a row in the recording.
    tokio::spawn(async move { link?.call(&job, &Call::Cancel { task }).await.ok() });
}
