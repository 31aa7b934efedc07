//! A scripted agent's tasks, and the streams that follow them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::SystemTime;

use lens_protocol::model::{
    ArtifactUpdate, Message, Part, Role, Status, StatusUpdate, Task, TaskIds, TaskState, Update,
};
use parking_lot::Mutex;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

/// Older tasks are forgotten.
const KEPT_TASKS: usize = 1000;

/// A JSON-RPC error's code and message.
pub type Refusal = (i32, String);

pub fn refusal(code: i32, message: impl Into<String>) -> Refusal {
    (code, message.into())
}

#[derive(Default)]
pub struct Tasks(Mutex<VecDeque<Run>>);

#[derive(Clone)]
pub struct Run(Arc<Mutex<Stored>>);

struct Stored {
    task: Task,
    followers: Vec<UnboundedSender<Update>>,
    place_in_script: (usize, usize),
}

pub fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

fn status_now(state: TaskState, message: Option<Message>) -> Status {
    Status { state, message, timestamp: Some(humantime::format_rfc3339_millis(SystemTime::now()).to_string()) }
}

impl Tasks {
    pub fn find(&self, id: Option<&str>) -> Result<Run, Refusal> {
        self.0
            .lock()
            .iter()
            .find(|run| Some(run.0.lock().task.ids.task.as_str()) == id)
            .cloned()
            .ok_or(refusal(-32001, "Task not found"))
    }

    /// Newest status first.
    pub fn all(&self) -> Vec<Task> {
        let mut tasks: Vec<_> = self.0.lock().iter().map(Run::snapshot).collect();
        tasks.sort_by(|own, other| other.status.timestamp.cmp(&own.status.timestamp));
        tasks
    }

    /// Starts a task with the message, or gives the message to the task that waits for it.
    pub fn accept(&self, mut message: Message) -> Result<Run, Refusal> {
        let run = match &message.task_id {
            Some(id) => self.find(Some(id))?,
            None => self.create(message.context_id.clone()),
        };
        let mut stored = run.0.lock();
        let task = &mut stored.task;
        if message.context_id.is_some() && message.context_id != task.ids.context {
            return Err(refusal(-32602, "The task belongs to another context"));
        }
        if message.task_id.is_some() {
            if !task.status.state.is_waiting() {
                return Err(refusal(-32004, "The task is not waiting for a message"));
            }
            task.history.extend(task.status.message.take());
            task.status = status_now(TaskState::Working, None);
        }
        (message.task_id, message.context_id) = (Some(task.ids.task.clone()), task.ids.context.clone());
        task.history.push(message);
        drop(stored);
        Ok(run)
    }

    fn create(&self, context: Option<String>) -> Run {
        let ids = TaskIds { task: new_id(), context: context.or_else(|| Some(new_id())) };
        let task = Task { ids, status: status_now(TaskState::Submitted, None), ..Task::default() };
        let run = Run(Arc::new(Mutex::new(Stored { task, followers: Vec::new(), place_in_script: (0, 0) })));
        let mut runs = self.0.lock();
        runs.push_front(run.clone());
        runs.truncate(KEPT_TASKS);
        run
    }
}

impl Run {
    pub fn snapshot(&self) -> Task {
        self.0.lock().task.clone()
    }

    /// The task as it is, then its updates until its turn ends.
    pub fn follow(&self) -> UnboundedReceiver<Update> {
        let (sender, receiver) = mpsc::unbounded_channel();
        let mut stored = self.0.lock();
        if sender.send(Update::Task(stored.task.clone())).is_ok() && !stored.task.status.state.ends_turn() {
            stored.followers.push(sender);
        }
        receiver
    }

    /// None if the task has ended.
    fn publish(&self, change: impl FnOnce(&mut Task) -> Update) -> Option<()> {
        let mut stored = self.0.lock();
        if stored.task.status.state.is_final() {
            return None;
        }
        let update = change(&mut stored.task);
        let goes_on = !stored.task.status.state.ends_turn();
        stored.followers.retain(|follower| follower.send(update.clone()).is_ok() && goes_on);
        Some(())
    }

    /// Gives the message fresh ids.
    pub fn report(&self, state: TaskState, message: Option<Message>) -> Option<()> {
        self.publish(|task| {
            let (task_id, context_id) = (Some(task.ids.task.clone()), task.ids.context.clone());
            let message = message.map(|message| Message {
                id: Some(new_id()),
                role: Role::Agent,
                task_id,
                context_id,
                ..message
            });
            task.history.extend(task.status.message.take());
            task.status = status_now(state, message);
            Update::Status(StatusUpdate { ids: task.ids.clone(), status: task.status.clone(), metadata: None })
        })
    }

    pub fn status(&self, state: TaskState, text: Option<&str>) -> Option<()> {
        self.report(state, text.map(|text| Message { parts: vec![Part::text(text)], ..Message::default() }))
    }

    /// An append to an artifact that the task does not have begins it.
    pub fn add(&self, update: ArtifactUpdate) -> Option<()> {
        self.publish(|task| {
            let stored = task.artifacts.iter_mut().find(|stored| stored.id == update.artifact.id);
            let append = update.append && stored.is_some();
            match stored {
                Some(stored) if append => stored.parts.extend(update.artifact.parts.clone()),
                Some(stored) => *stored = update.artifact.clone(),
                None => task.artifacts.push(update.artifact.clone()),
            }
            Update::Artifact(ArtifactUpdate { ids: task.ids.clone(), append, ..update })
        })
    }

    /// Ends the streams that follow it, and leaves it as it is.
    pub fn hang_up(&self) {
        self.0.lock().followers.clear();
    }

    /// Which script it plays, and how many of that script's turns it has played.
    pub fn place_in_script(&self) -> (usize, usize) {
        self.0.lock().place_in_script
    }

    pub fn set_place_in_script(&self, place: (usize, usize)) {
        self.0.lock().place_in_script = place;
    }
}
