//! Prints an agent's replies: each as it is stored, or only the last.
//!
//! JSON is in the form of A2A 1.0 whatever was spoken, so that a script works with any agent. A well-formed 1.0 reply
//! is passed on as it was written.

use std::sync::Arc;

use lens_app::Listener;
use lens_protocol::decode::{Reply, result_json};
use lens_protocol::dialect::{Operation, Shape};
use lens_protocol::encode::Writer;
use lens_protocol::fold::Heard;
use lens_protocol::json::{Json, raw_member};
use lens_protocol::model::{Artifact, Part, PushConfig, Status, Task, TaskIds, TaskList, Update};
use lens_protocol::query::PartLine;
use parking_lot::Mutex;

use crate::args::Format;
use crate::text::{Page, print};

#[derive(Clone)]
pub struct Printer(Arc<Mutex<State>>);

struct State {
    format: Option<Format>,
    streams: bool,
    /// Whether a task is printed inside `{"task": …}`, as a send's result and every event is.
    wraps: bool,
    page: Page,
    /// Whether the last reply says everything, as a task or a message does and an update does not.
    is_whole: bool,
    /// The artifact whose text is being printed, and that text's first part without its content.
    open_text: Option<(String, Part)>,
    ids: Option<TaskIds>,
}

impl Printer {
    /// With no format, it prints nothing.
    pub fn new(format: impl Into<Option<Format>>, streams: bool, wraps: bool) -> Self {
        let state = State {
            format: format.into(),
            streams,
            wraps,
            page: Page::default(),
            is_whole: false,
            open_text: None,
            ids: None,
        };
        Self(Arc::new(Mutex::new(state)))
    }

    pub fn silent() -> Self {
        Self::new(None, false, false)
    }

    /// Whether there is nothing yet that could stand as the one result.
    pub fn lacks_result(&self) -> bool {
        let state = self.0.lock();
        !state.streams && !state.is_whole
    }

    pub fn task_ids(&self) -> Option<TaskIds> {
        self.0.lock().ids.clone()
    }

    /// Prints what was held back, unless the command failed.
    pub fn finish(&self, succeeded: bool) {
        let mut state = self.0.lock();
        if succeeded || state.streams {
            state.page.print();
        }
    }
}

impl Listener for Printer {
    fn hear(&mut self, heard: Heard<'_>) {
        let mut state = self.0.lock();
        if matches!(heard.reply, Reply::Error(_)) {
            return;
        }
        if !state.streams {
            (state.page, state.open_text) = (Page::default(), None);
        }
        state.is_whole = true;
        if let Reply::Update(update) = heard.reply {
            match &**update {
                Update::Task(task) => state.ids = Some(task.ids.clone()),
                Update::Status(update) => (state.ids, state.is_whole) = (Some(update.ids.clone()), false),
                Update::Artifact(_) => state.is_whole = false,
                Update::Message(_) => {}
            }
        }
        match state.format {
            Some(Format::Json) => state.json(&heard),
            Some(Format::Text) => state.text(heard.reply),
            None => {}
        }
    }

    fn pause(&mut self) {
        let mut state = self.0.lock();
        if state.streams {
            print(std::mem::take(&mut state.page.text).as_bytes());
        }
    }
}

impl State {
    fn json(&mut self, heard: &Heard<'_>) {
        let writer = Writer::new(Shape::V1_0);
        let came_wrapped =
            heard.operation.streams() || heard.operation.sends_message() || heard.operation == Operation::Webhook;
        let as_written = || result_json(heard.payload);
        let rewritten = match heard.reply {
            Reply::Deleted | Reply::Error(_) => Json::Object(Vec::new()),
            Reply::Card(_) => return self.line(&[as_written()]),
            Reply::Update(_) if heard.shape == Some(Shape::V1_0) && self.wraps && !came_wrapped => {
                return self.line(&["{\"task\":", as_written(), "}"]);
            }
            Reply::Update(_) if heard.shape == Some(Shape::V1_0) && !self.wraps && came_wrapped => {
                return self.line(&[raw_member(as_written(), "task").map_or(as_written(), |task| task.get())]);
            }
            _ if heard.shape == Some(Shape::V1_0) => return self.line(&[as_written()]),
            Reply::Update(update) => match &**update {
                Update::Task(task) if !self.wraps => writer.task(task),
                update => writer.update(update),
            },
            Reply::Tasks(list) => writer.task_list(list, None),
            Reply::PushConfigs(configs) => {
                let mut configs = configs.iter().map(|config| writer.push_config(config, heard.task_id));
                match heard.operation {
                    Operation::PushList => Json::object([("configs", Json::Array(configs.collect()))]),
                    _ => configs.next().unwrap_or(Json::Object(Vec::new())),
                }
            }
        };
        self.line(&[rewritten.to_raw().get()]);
    }

    /// In JSON a line break can only be white space, so dropping it changes nothing.
    fn line(&mut self, pieces: &[&str]) {
        for piece in pieces {
            self.page.text.extend(piece.split('\n').map(|line| line.trim_end_matches('\r')));
        }
        self.page.text.push('\n');
    }

    fn text(&mut self, reply: &Reply) {
        let open_text = self.open_text.take();
        match reply {
            Reply::Update(update) => match &**update {
                Update::Task(task) => self.task(task),
                Update::Message(message) => {
                    self.page.optional("Context ID", message.context_id.as_ref());
                    self.page.message(message.role, &message.parts);
                }
                Update::Status(update) => self.status(&update.ids, &update.status),
                Update::Artifact(update) => self.artifact(&update.artifact, open_text.filter(|_| update.append)),
            },
            Reply::Tasks(list) => self.task_list(list),
            Reply::PushConfigs(configs) => self.push_configs(configs),
            Reply::Card(card) => self.page.card(card, None),
            Reply::Deleted => self.page.field("Deleted", "yes"),
            Reply::Error(_) => {}
        }
    }

    fn status(&mut self, ids: &TaskIds, status: &Status) {
        self.page.field("Task ID", &ids.task);
        self.page.optional("Context ID", ids.context.as_ref());
        self.page.field("State", status.state.name());
        status.message.iter().for_each(|message| self.page.message(message.role, &message.parts));
    }

    fn task(&mut self, task: &Task) {
        self.status(&task.ids, &task.status);
        let current = task.status.message.as_ref().and_then(|message| message.id.as_ref());
        for message in task.history.iter().filter(|message| message.id.is_none() || message.id.as_ref() != current) {
            self.page.field("History", message.role.name());
            message.parts.iter().for_each(|part| self.page.part(&PartLine::of(part)));
        }
        task.artifacts.iter().for_each(|artifact| self.artifact(artifact, None));
    }

    fn artifact(&mut self, artifact: &Artifact, open_text: Option<(String, Part)>) {
        self.open_text = open_text.filter(|(id, _)| *id == artifact.id);
        if self.open_text.is_none() {
            self.page.field("Artifact", artifact.name.as_ref().unwrap_or(&artifact.id));
        }
        for part in &artifact.parts {
            if self.open_text.as_ref().is_some_and(|(_, first)| part.continues(first)) {
                self.page.continue_block(part.as_text().unwrap_or_default());
                continue;
            }
            self.page.part(&PartLine::of(part));
            let first =
                || Part { filename: part.filename.clone(), media_type: part.media_type.clone(), ..Part::text("") };
            self.open_text = part.as_text().map(|_| (artifact.id.clone(), first()));
        }
    }

    fn task_list(&mut self, list: &TaskList) {
        self.page.field("Tasks", list.total.unwrap_or(list.tasks.len() as u32));
        self.page.optional("Next page token", list.next_page_token.as_ref());
        for task in &list.tasks {
            self.page.gap();
            self.task(task);
        }
    }

    fn push_configs(&mut self, configs: &[PushConfig]) {
        self.page.field("Configs", configs.len());
        for config in configs {
            self.page.optional("Config ID", config.id.as_ref());
            self.page.field("URL", &config.url);
            self.page.optional("Token", config.token.as_ref().map(|_| "set"));
            self.page.optional("Authentication", config.auth_scheme.as_ref());
        }
    }
}
