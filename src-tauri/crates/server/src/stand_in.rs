//! Serves a recording as the agent that it recorded.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use lens_protocol::compare::same_json;
use lens_protocol::model::{Message, Part, PartContent, Role, TaskState, Update};
use lens_protocol::query::Turn;
use lens_protocol::view::Card;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};

use crate::host::tasks::{Refusal, Run, Tasks, new_id, refusal};
use crate::host::{self, Agent, Arrival, Response};
use crate::listen::Server;

struct StandIn {
    card: Card,
    /// The turns of each recorded task.
    scripts: Vec<Vec<Arc<Turn>>>,
    instant: bool,
    /// How often each script has been begun, so that a message that was recorded twice gets both answers in turn.
    plays: Mutex<Vec<u32>>,
}

/// Without `instant`, answers come at the recorded pace.
pub async fn serve_stand_in(address: SocketAddr, card: Card, turns: Vec<Turn>, instant: bool) -> io::Result<Server> {
    let (mut scripts, mut script_of) = (Vec::<Vec<_>>::new(), HashMap::new());
    for turn in turns {
        let index = *script_of.entry(turn.thread).or_insert(scripts.len());
        scripts.resize_with(scripts.len().max(index + 1), Vec::new);
        scripts[index].push(Arc::new(turn));
    }
    let plays = Mutex::new(vec![0; scripts.len()]);
    host::serve(address, StandIn { card, scripts, instant, plays }, Router::new()).await
}

/// Names, media types and metadata do not count, nor does white space around a text.
fn says_the_same(own: &Message, theirs: &Message) -> bool {
    let same = |(own, theirs): (&Part, &Part)| match (&own.content, &theirs.content) {
        (PartContent::Text(own), PartContent::Text(theirs)) => own.trim() == theirs.trim(),
        (PartContent::Data(own), PartContent::Data(theirs)) => same_json(own.get(), theirs.get()),
        (left, right) => std::mem::discriminant(left) == std::mem::discriminant(right) && own.bytes() == theirs.bytes(),
    };
    own.parts.len() == theirs.parts.len() && own.parts.iter().zip(&theirs.parts).all(same)
}

fn no_such_turn<'t>(expected: impl Iterator<Item = &'t Arc<Turn>>) -> Refusal {
    let text_of = |turn: &Arc<Turn>| {
        turn.message
            .parts
            .iter()
            .find_map(Part::as_text)
            .map(|text| format!("{:?}", text.chars().take(80).collect::<String>()))
    };
    let mut known: Vec<_> = expected.filter_map(text_of).collect();
    known.sort();
    known.dedup();
    known.truncate(10);
    let hint = if known.is_empty() {
        "Nothing more was recorded here.".into()
    } else {
        format!("Here it knows: {}.", known.join(", "))
    };
    refusal(-32004, format!("This stand-in plays a recording, and the message matches no recorded turn. {hint}"))
}

impl StandIn {
    /// The script and the turn in it. A task goes on in its own script, or in one that began the same way.
    fn turn_for(&self, tasks: &Tasks, message: &Message) -> Result<(usize, usize), Refusal> {
        let place =
            message.task_id.as_deref().map(|id| tasks.find(Some(id)).map(|run| run.place_in_script())).transpose()?;
        let (own, played) = place.unwrap_or_default();
        let before = &self.scripts[own][..played];
        let began_alike = |script: &[Arc<Turn>]| {
            script.iter().zip(before).all(|(own, theirs)| says_the_same(&own.message, &theirs.message))
        };
        let open = (0..self.scripts.len())
            .filter(|&index| self.scripts[index].len() > played && began_alike(&self.scripts[index]));
        // A message that the agent refused left the task as it was, so the one after it is open too.
        let choices = open.flat_map(|index| {
            let refused = self.scripts[index][played..].iter().take_while(|turn| turn.refusal.is_some()).count();
            (played..self.scripts[index].len().min(played + refused + 1)).map(move |turn| (index, turn))
        });
        let turn = |(script, turn): (usize, usize)| &self.scripts[script][turn];
        let mut plays = self.plays.lock();
        let matching = choices.clone().filter(|&choice| says_the_same(&turn(choice).message, message));
        let chosen =
            matching.min_by_key(|&(script, _)| if place.is_some() { u32::from(script != own) } else { plays[script] });
        let chosen = chosen.ok_or_else(|| no_such_turn(choices.map(turn)))?;
        plays[chosen.0] += u32::from(place.is_none());
        Ok(chosen)
    }
}

async fn play(run: Run, turn: Arc<Turn>, instant: bool) -> Option<()> {
    let start = Instant::now();
    let mut has_moved = false;
    for (after, update) in &turn.replies {
        if !instant {
            sleep_until(start + *after).await;
        }
        match update.clone() {
            // The caller canceled it then, and may again.
            Update::Status(update) if update.status.state == TaskState::Canceled && turn.canceled_after.is_some() => {
                return None;
            }
            // The task that begins every stream says this already.
            Update::Status(update)
                if update.status.state == TaskState::Submitted && update.status.message.is_none() && !has_moved => {}
            Update::Status(update) => run.report(update.status.state, update.status.message)?,
            Update::Message(message) => run.report(TaskState::Working, Some(message))?,
            Update::Artifact(update) => run.add(update)?,
            Update::Task(_) => {}
        }
        has_moved = true;
    }
    // The recording may have ended before the task did.
    run.hang_up();
    Some(())
}

impl Agent for StandIn {
    /// Without the security schemes, signatures and extended card, which no longer apply.
    fn card(&self) -> Value {
        let card = &self.card;
        let modes = |modes: &[String]| if modes.is_empty() { json!(["text/plain"]) } else { json!(modes) };
        let skills = card.skills.iter().map(|skill| {
            let mut json = json!(skill);
            json["description"] = skill.description.clone().unwrap_or_default().into();
            json
        });
        let extensions = card.extensions.iter().map(|extension| json!({ "uri": extension.uri, "description": extension.description.as_deref().unwrap_or_default() }));
        let mut json = json!({
            "name": card.name,
            "description": card.description.as_deref().unwrap_or("A stand-in that plays a recording."),
            "version": card.version.as_deref().unwrap_or("0"),
            "capabilities": { "extensions": extensions.collect::<Value>() },
            "defaultInputModes": modes(&card.input_modes),
            "defaultOutputModes": modes(&card.output_modes),
            "skills": skills.collect::<Value>(),
        });
        let provider =
            card.provider.as_ref().filter(|provider| provider.organization.is_some() && provider.url.is_some());
        for (name, value) in [
            ("provider", json!(provider)),
            ("documentationUrl", json!(card.documentation_url)),
            ("iconUrl", json!(card.icon_url)),
        ] {
            if !value.is_null() {
                json[name] = value;
            }
        }
        json
    }

    fn respond(&self, tasks: &Tasks, message: Message, _: Arrival) -> Result<Response, Refusal> {
        let (script, index) = self.turn_for(tasks, &message)?;
        let turn = self.scripts[script][index].clone();
        if let Some(error) = &turn.refusal {
            return Err(refusal(error.code.unwrap_or(-32603), &error.message));
        }
        if let (None, Some((after, Update::Message(last)))) = (&turn.task, turn.replies.last()) {
            // A2A allows one bare message, so several that were recorded become its parts.
            let said = turn.replies.iter().filter_map(|(_, update)| {
                if let Update::Message(said) = update { Some(said.parts.clone()) } else { None }
            });
            let (id, context_id) = (Some(new_id()), message.context_id.or_else(|| Some(new_id())));
            let reply = Message { id, context_id, role: Role::Agent, parts: said.flatten().collect(), ..last.clone() };
            return Ok(Response::Message(if self.instant { Duration::ZERO } else { *after }, reply.into()));
        }
        let run = tasks.accept(message)?;
        run.set_place_in_script((script, index + 1));
        Ok(Response::Task(run.clone(), Box::pin(play(run, turn, self.instant))))
    }
}
