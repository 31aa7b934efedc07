//! What can be done with an agent's tasks, beyond sending to them.

use std::sync::Arc;

use lens_protocol::decode::Reply;
use lens_protocol::encode::{Call, ListFilter};
use lens_protocol::model::{Part, PushConfig, Role, Task};
use lens_protocol::problem::{Problem, ProblemKind};

use super::Lens;
use super::messages::follow_in_background;
use crate::compose;
use crate::jobs::Job;
use crate::link::Link;
use crate::session::Session;
use crate::types::{ListedTask, RecordingId, TaskListing};

/// A task of a recording, ready to be called about.
struct Reached {
    session: Arc<Session>,
    link: Arc<Link>,
    id: String,
}

impl Reached {
    async fn push_configs(&self, call: Call) -> Result<Vec<PushConfig>, Problem> {
        let reply = self.link.call(&Job::start(&self.session, None), &call).await?.reply;
        Ok(if let Some(Reply::PushConfigs(configs)) = reply.map(|reply| *reply) { configs } else { Vec::new() })
    }
}

fn listed(task: Task) -> ListedTask {
    let asked = task.history.iter().find(|message| message.role == Role::User);
    let title = asked.or(task.status.message.as_ref()).and_then(|message| message.parts.iter().find_map(Part::as_text));
    ListedTask {
        title: title.map(|text| text.chars().take(200).collect()),
        id: task.ids.task,
        context_id: task.ids.context,
        state: task.status.state,
        changed: task.status.timestamp,
    }
}

impl Lens {
    async fn reach(&self, recording: &RecordingId, task: u32) -> Result<Reached, Problem> {
        let session = self.session(recording)?;
        let found = session.view(None, |moment| moment.task_ref(task));
        let found = found.ok_or_else(|| Problem::new(ProblemKind::Input, "That task is not in the recording"))?;
        Ok(Reached { link: self.link(&session, &found.address).await?, session, id: found.id })
    }

    pub async fn cancel_task(&self, recording: &RecordingId, task: u32) -> Result<(), Problem> {
        self.call_about(recording, task, |task| Call::Cancel { task }).await
    }

    pub async fn refresh_task(&self, recording: &RecordingId, task: u32) -> Result<(), Problem> {
        self.call_about(recording, task, |task| Call::Get { task, history_length: None }).await
    }

    /// Makes the call, then follows the task if it goes on and nothing is following it yet.
    async fn call_about(&self, recording: &RecordingId, task: u32, call: fn(String) -> Call) -> Result<(), Problem> {
        let Reached { session, link, id } = self.reach(recording, task).await?;
        if session.jobs_on(Some(task)).is_empty() {
            follow_in_background(&session, link, call(id));
        } else {
            link.attempt(&Job::start(&session, None), &call(id)).await?;
        }
        Ok(())
    }

    /// Follows the task by a stream, in place of whatever was following it.
    pub async fn subscribe_task(&self, recording: &RecordingId, task: u32) -> Result<(), Problem> {
        let Reached { session, link, id } = self.reach(recording, task).await?;
        session.stop(Some(task));
        follow_in_background(&session, link, Call::Subscribe { task: id });
        Ok(())
    }

    /// Brings any task of the agent into the conversation.
    pub async fn open_task(&self, recording: &RecordingId, address: &str, id: &str) -> Result<Option<u32>, Problem> {
        let session = self.session(recording)?;
        let call = Call::Get { task: id.trim().into(), history_length: None };
        Ok(self.link(&session, address).await?.call(&Job::start(&session, None), &call).await?.task)
    }

    pub async fn list_tasks(
        &self,
        recording: &RecordingId,
        address: &str,
        mut filter: ListFilter,
    ) -> Result<TaskListing, Problem> {
        filter.changed_after = filter.changed_after.as_deref().map(compose::point_in_time).transpose()?;
        let session = self.session(recording)?;
        let reply =
            self.link(&session, address).await?.call(&Job::start(&session, None), &Call::List(filter)).await?.reply;
        let list = if let Some(Reply::Tasks(list)) = reply.map(|reply| *reply) { list } else { Default::default() };
        Ok(TaskListing {
            tasks: list.tasks.into_iter().map(listed).collect(),
            next_page_token: list.next_page_token,
            total: list.total,
        })
    }

    /// All of the task's configs, or the one with this id. A2A 0.1 has only the latter.
    pub async fn push_configs(
        &self,
        recording: &RecordingId,
        task: u32,
        config: Option<String>,
    ) -> Result<Vec<PushConfig>, Problem> {
        let reached = self.reach(recording, task).await?;
        let (task, list) = (reached.id.clone(), Call::PushList { task: reached.id.clone() });
        let is_listed = config.is_none() && reached.link.check(&list).is_ok();
        reached
            .push_configs(if is_listed { list } else { Call::PushGet { config: config.unwrap_or(task.clone()), task } })
            .await
    }

    /// Without a config, the agent is told to notify the app's own receiver.
    pub async fn set_push_config(
        &self,
        recording: &RecordingId,
        task: u32,
        config: Option<PushConfig>,
    ) -> Result<(), Problem> {
        let reached = self.reach(recording, task).await?;
        let config = match config {
            Some(config) => compose::push_config(config)?,
            None => self.receiver()?.hook(&reached.session, &reached.link).await?,
        };
        reached.push_configs(Call::PushSet { task: reached.id.clone(), config }).await.map(drop)
    }

    pub async fn delete_push_config(&self, recording: &RecordingId, task: u32, config: String) -> Result<(), Problem> {
        let reached = self.reach(recording, task).await?;
        reached.push_configs(Call::PushDelete { task: reached.id.clone(), config }).await.map(drop)
    }
}
