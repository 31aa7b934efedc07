//! Checks an agent by calling each of its interfaces. It makes tasks of its own, and names no other that exists.
//! This only makes the calls: the fold judges them, so the verdicts are there for whoever opens the recording.

use std::time::Duration;

use lens_protocol::dialect::{Binding, Version};
use lens_protocol::encode::{Call, ListFilter, SendOptions};
use lens_protocol::model::{Message, Part, PushConfig, TaskState};
use lens_protocol::probe::Probe;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::query::Outcome;
use lens_protocol::view::Capabilities;
use url::Url;

use crate::compose::{self, new_id};
use crate::jobs::Job;
use crate::link::Link;
use crate::push::Receiver;
use crate::types::AgentOptions;

/// What the user is told before a check.
pub const CHECK_NOTICE: &str = "The check sends up to six short messages on each interface. They create tasks at the agent, which may cost money. It gets, cancels and configures only those tasks.";
/// A skill's example could set real work going.
pub const CHECK_TEXT: &str = "Hello. This is a protocol check by A2A Lens; no action is needed.";

const CALL_LIMIT: Duration = Duration::from_secs(60);
const DELIVERY_WAIT: Duration = Duration::from_secs(5);
/// For an agent that could not reach a receiver here. The name is reserved, and leads nowhere.
const NO_WEBHOOK: &str = "https://webhook.invalid/a2a-lens";

struct Prober<'a> {
    link: Link,
    job: &'a Job,
    text: &'a str,
    version: Version,
    binding: Binding,
    can: Capabilities,
}

#[derive(Clone)]
struct OwnTask {
    index: u32,
    id: String,
    context: Option<String>,
    state: TaskState,
}

/// Probes each interface of the card that the link's options allow, or else the link's own.
pub async fn run(link: &Link, job: &Job, text: Option<&str>) -> Result<(), Problem> {
    let asked = &link.reference.options;
    let declared = link
        .card
        .iter()
        .flat_map(|card| &card.interfaces)
        .filter_map(|interface| interface.version.zip(interface.binding));
    let is_asked_for = |(version, binding): &(Version, Binding)| {
        asked.version.is_none_or(|asked| asked == *version)
            && (asked.bindings.is_empty() || asked.bindings.contains(binding))
    };
    let mut dialects: Vec<_> = declared.filter(is_asked_for).filter(|_| asked.endpoint.is_none()).collect();
    if dialects.is_empty() {
        dialects.extend(link.interface().version.zip(link.interface().binding));
    }
    link.verify_own_signature(job).await?;
    let mut first_tasks: Vec<(Version, String)> = Vec::new();
    let (mut excuses, mut seen) = (Vec::new(), std::collections::HashSet::new());
    dialects.retain(|(version, binding)| seen.insert((version.name(), binding.name())));
    for &(version, binding) in &dialects {
        // What a card that names no version speaks, only a first call can tell.
        let is_guess = link.card.as_ref().is_none_or(|card| !card.states_version);
        let options = AgentOptions {
            bindings: vec![binding],
            version: Some(version).filter(|_| !is_guess).or(asked.version),
            ..asked.clone()
        };
        let link = link.with_options(options)?;
        let can =
            link.card.as_ref().map_or(Capabilities { streaming: true, ..Default::default() }, |card| card.capabilities);
        let mut prober = Prober { link, job, text: text.unwrap_or(CHECK_TEXT), version, binding, can };
        let elsewhere = first_tasks.iter().find(|(own, _)| *own == version).map(|(_, id)| id.clone());
        let first = prober.probe(Probe::Send, prober.send(None, None, SendOptions::default())?).await?;
        let failure = first.as_ref().and_then(|outcome| outcome.problem.clone());
        match failure {
            Some(problem)
                if matches!(problem.kind, ProblemKind::SignIn | ProblemKind::SignInRefused | ProblemKind::Timeout) =>
            {
                excuses.push(problem)
            }
            Some(problem) if problem.kind != ProblemKind::Refused => {}
            _ => first_tasks.extend(prober.interface(first, elsewhere).await?.map(|id| (version, id))),
        }
    }
    // An agent that let nothing be checked has not passed.
    excuses.pop().filter(|_| excuses.len() + 1 == dialects.len()).map_or(Ok(()), Err)
}

impl Link {
    /// Only with a key from the card's own server: a check calls nobody else.
    async fn verify_own_signature(&self, job: &Job) -> Result<(), Problem> {
        let named = job.session.view(None, |moment| moment.agent(&self.reference.address()).card?.signature.key_url);
        let is_own = named
            .and_then(|url| Url::parse(&url).ok())
            .zip(self.card_url.as_ref())
            .is_some_and(|(keys, card)| crate::credentials::is_same_server(card, &keys));
        if is_own { self.reference.verify_card(job, None).await.map(drop) } else { Ok(()) }
    }

    fn with_options(&self, options: AgentOptions) -> Result<Self, Problem> {
        let reference = crate::Reference { options, ..self.reference.clone() };
        let found = self.card.clone().map(|card| crate::discovery::Found { card, url: self.card_url.clone() });
        Self::new(reference, found)
    }
}

impl Prober<'_> {
    /// None if the dialect has no such call.
    async fn probe(&self, probe: Probe, call: Call) -> Result<Option<Outcome>, Problem> {
        if self.job.progress.stop.is_cancelled() {
            return Err(crate::problems::stopped());
        }
        if self.link.check(&call).is_err() {
            return Ok(None);
        }
        let mut job = Job::start(&self.job.session, Some(CALL_LIMIT));
        (job.probe, job.deadline) = (Some(probe), job.deadline.into_iter().chain(self.job.deadline).min());
        Ok(Some(self.link.attempt(&job, &call).await?.outcome))
    }

    fn send(&self, task_id: Option<&str>, context_id: Option<String>, options: SendOptions) -> Result<Call, Problem> {
        let message = Message {
            task_id: task_id.map(String::from),
            context_id,
            ..compose::message(vec![Part::text(self.text)], None)?
        };
        Ok(Call::Send { message: message.into(), options: SendOptions { blocking: true, ..options } })
    }

    fn task_of(&self, outcome: Option<&Outcome>) -> Option<OwnTask> {
        let index = outcome?.task?;
        let view = self.job.session.view(None, |moment| moment.task(index))?;
        Some(OwnTask { index, id: view.id, context: view.context_id, state: view.state })
    }

    /// Goes on from the first message, and returns the id of its task. `elsewhere` is that of another binding's.
    async fn interface(
        &mut self,
        first: Option<Outcome>,
        elsewhere: Option<String>,
    ) -> Result<Option<String>, Problem> {
        self.version = self.link.route.lock().version;
        self.link.reference.options.version = Some(self.version);
        let task = self.task_of(first.as_ref());
        if let Some(task) = elsewhere {
            self.probe(Probe::GetAcross, Call::Get { task, history_length: None }).await?;
        }
        self.bad_calls().await?;
        if first.is_some_and(|outcome| outcome.problem.is_some()) {
            return Ok(None);
        }
        let streamed = self
            .probe(Probe::Stream, self.send(None, None, SendOptions { stream: true, ..Default::default() })?)
            .await?;
        if let Some(task) = &task {
            self.push(task).await?;
            self.own_task(task).await?;
        }
        self.tidy_up(self.task_of(streamed.as_ref())).await?;
        if self.can.extended_card || self.version == Version::V1_0 {
            self.probe(Probe::ExtendedCard, Call::ExtendedCard).await?;
        }
        Ok(task.map(|task| task.id))
    }

    async fn tidy_up(&self, task: Option<OwnTask>) -> Result<(), Problem> {
        match task.filter(|task| !task.state.is_final()) {
            Some(task) => self.probe(Probe::Cancel, Call::Cancel { task: task.id }).await.map(drop),
            None => Ok(()),
        }
    }

    async fn bad_calls(&self) -> Result<(), Problem> {
        let get_unknown = || Call::Get { task: new_id(), history_length: None };
        self.probe(Probe::GetUnknown, get_unknown()).await?;
        self.probe(Probe::CancelUnknown, Call::Cancel { task: new_id() }).await?;
        if self.binding == Binding::JsonRpc {
            self.probe(Probe::UnknownMethod, get_unknown()).await?;
            self.probe(Probe::BrokenJson, get_unknown()).await?;
        }
        if self.version == Version::V1_0 {
            self.probe(Probe::UnknownVersion, get_unknown()).await?;
            let wrongly_made =
                self.probe(Probe::SendToUnknown, self.send(Some(&new_id()), None, SendOptions::default())?).await?;
            self.tidy_up(self.task_of(wrongly_made.as_ref())).await?;
        }
        Ok(())
    }

    async fn own_task(&self, task: &OwnTask) -> Result<(), Problem> {
        let (id, is_1_0) = (task.id.clone(), self.version == Version::V1_0);
        let get = || Call::Get { task: id.clone(), history_length: Some(1) };
        self.probe(Probe::Get, get()).await?;
        if is_1_0 && self.binding == Binding::JsonRpc {
            self.probe(Probe::UnknownField, get()).await?;
        }
        if is_1_0 && task.context.is_some() {
            self.probe(Probe::List, Call::List(ListFilter { context_id: task.context.clone(), ..Default::default() }))
                .await?;
        }
        if !task.state.is_final() {
            if is_1_0 {
                self.probe(Probe::WrongContext, self.send(Some(&id), Some(new_id()), SendOptions::default())?).await?;
            }
            let answer = self.send(
                Some(&id),
                task.context.clone(),
                SendOptions { stream: self.can.streaming, ..Default::default() },
            )?;
            let answered =
                if task.state == TaskState::InputRequired { self.probe(Probe::Answer, answer).await? } else { None };
            return self.tidy_up(self.task_of(answered.as_ref()).or(Some(task.clone()))).await;
        }
        if is_1_0 && self.can.streaming {
            self.probe(Probe::SubscribeFinished, Call::Subscribe { task: id.clone() }).await?;
        }
        if self.version > Version::V0_1 {
            self.probe(Probe::SendToFinished, self.send(Some(&id), task.context.clone(), SendOptions::default())?)
                .await?;
        }
        self.probe(Probe::CancelFinished, Call::Cancel { task: id }).await.map(drop)
    }

    async fn push(&self, task: &OwnTask) -> Result<(), Problem> {
        let (id, receiver) = (task.id.clone(), Receiver::new(&Default::default())?);
        let endpoint: Url = self.link.route.lock().url.clone();
        let can_reach_us = self.can.push_notifications && lens_protocol::endpoint::is_loopback(&endpoint);
        let config = match can_reach_us {
            true => receiver.hook(&self.job.session, &self.link).await?,
            false => compose::push_config(PushConfig { url: NO_WEBHOOK.into(), ..Default::default() })?,
        };
        let name = config.id.clone().unwrap_or_default();
        let set = self.probe(Probe::PushSet, Call::PushSet { task: id.clone(), config: config.clone() }).await?;
        if set.is_some_and(|outcome| outcome.problem.is_none()) {
            let delete = || Call::PushDelete { task: id.clone(), config: name.clone() };
            self.probe(Probe::PushGet, Call::PushGet { task: id.clone(), config: name.clone() }).await?;
            self.probe(Probe::PushList, Call::PushList { task: id.clone() }).await?;
            self.probe(Probe::PushDelete, delete()).await?;
            if self.version == Version::V1_0 {
                self.probe(Probe::PushDeleteAgain, delete()).await?;
            }
        }
        if can_reach_us { self.delivery(config).await } else { Ok(()) }
    }

    async fn delivery(&self, config: PushConfig) -> Result<(), Problem> {
        let sent = self
            .probe(Probe::PushSend, self.send(None, None, SendOptions { push: Some(config), ..Default::default() })?)
            .await?;
        let Some(task) = self.task_of(sent.as_ref()) else { return Ok(()) };
        let delivered = async {
            loop {
                let news = self.job.session.store.folded.notified();
                if self.job.session.view(None, |moment| moment.was_pushed_to_rest(task.index)) {
                    return;
                }
                news.await;
            }
        };
        self.job.finish(tokio::time::timeout(DELIVERY_WAIT, delivered)).await?.unwrap_or_default();
        self.probe(Probe::PushDelivered, Call::Get { task: task.id.clone(), history_length: None }).await?;
        self.tidy_up(Some(task)).await
    }
}
