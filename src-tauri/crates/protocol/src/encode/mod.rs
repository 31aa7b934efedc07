//! Writes the model strictly, in one shape.

mod call;
mod params;
mod route;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub use call::{Call, ListFilter, SendOptions};
pub use route::{Route, Variants, WireRequest};

use crate::dialect::Shape;
use crate::json::{Json, object};
use crate::model::{Artifact, Message, Part, PartContent, PushConfig, Role, Status, Task, TaskList, TaskState, Update};

#[derive(Debug, Clone, Copy)]
pub struct Writer {
    pub shape: Shape,
    /// Encode files twice, as version 0.3 of the Python SDK expects on HTTP+JSON and gRPC.
    pub double_base64: bool,
}

impl Writer {
    pub fn new(shape: Shape) -> Self {
        Self { shape, double_base64: false }
    }

    fn kind(self, kind: &'static str) -> Option<&'static str> {
        (self.shape == Shape::Json0_3).then_some(kind)
    }

    fn since_0_2<T>(self, value: Option<T>) -> Option<T> {
        value.filter(|_| self.shape != Shape::V0_1)
    }

    /// As a stream or a send carries it.
    pub fn update<'a>(self, update: &'a Update) -> Json<'a> {
        let (wrapper, json) = match update {
            Update::Task(task) => ("task", self.task(task)),
            Update::Message(message) => ("message", self.message(message)),
            Update::Status(update) => {
                let json = object! {
                    "kind" => self.kind("status-update"),
                    "taskId" => &update.ids.task,
                    "contextId" => update.ids.context.as_ref(),
                    "status" => self.status(&update.status),
                    "final" => (self.shape != Shape::V1_0).then(|| update.status.state.ends_turn()),
                    "metadata" => update.metadata.as_ref(),
                };
                ("statusUpdate", json)
            }
            Update::Artifact(update) => {
                let json = object! {
                    "kind" => self.kind("artifact-update"),
                    "taskId" => &update.ids.task,
                    "contextId" => update.ids.context.as_ref(),
                    "artifact" => self.artifact(&update.artifact),
                    "append" => update.append.then_some(true),
                    "lastChunk" => update.last_chunk.then_some(true),
                    "metadata" => update.metadata.as_ref(),
                };
                ("artifactUpdate", json)
            }
        };
        if self.shape.is_proto() {
            object! { wrapper => json }
        } else {
            json
        }
    }

    pub fn task<'a>(self, task: &'a Task) -> Json<'a> {
        object! {
            "kind" => self.kind("task"),
            "id" => &task.ids.task,
            "contextId" => task.ids.context.as_ref(),
            "status" => self.status(&task.status),
            "artifacts" => Json::list(task.artifacts.iter().map(|artifact| self.artifact(artifact))),
            "history" => Json::list(task.history.iter().map(|message| self.message(message))),
            "metadata" => task.metadata.as_ref(),
        }
    }

    pub fn task_list<'a>(self, list: &'a TaskList, page_size: Option<u32>) -> Json<'a> {
        object! {
            "tasks" => Json::Array(list.tasks.iter().map(|task| self.task(task)).collect()),
            "nextPageToken" => list.next_page_token.as_deref().unwrap_or_default(),
            "pageSize" => page_size,
            "totalSize" => list.total,
        }
    }

    pub fn push_config<'a>(self, config: &'a PushConfig, task: Option<&'a str>) -> Json<'a> {
        let authentication = config.auth_scheme.as_ref().map(|scheme| {
            let credentials = config.auth_credentials.as_ref();
            match self.shape {
                Shape::V1_0 => object! { "scheme" => scheme, "credentials" => credentials },
                _ => object! { "schemes" => Json::list([scheme]), "credentials" => credentials },
            }
        });
        object! {
            "taskId" => task,
            "id" => self.since_0_2(config.id.as_ref()),
            "url" => &config.url,
            "token" => config.token.as_ref(),
            "authentication" => authentication,
        }
    }

    fn status<'a>(self, status: &'a Status) -> Json<'a> {
        object! {
            "state" => self.state(status.state),
            "message" => status.message.as_ref().map(|message| self.message(message)),
            "timestamp" => status.timestamp.as_ref(),
        }
    }

    pub fn state(self, state: TaskState) -> String {
        match state {
            _ if !self.shape.is_proto() => state.name().into(),
            TaskState::Unknown => "TASK_STATE_UNSPECIFIED".into(),
            TaskState::Canceled if self.shape == Shape::Proto0_3 => "TASK_STATE_CANCELLED".into(),
            _ => format!("TASK_STATE_{}", state.name().to_ascii_uppercase().replace('-', "_")),
        }
    }

    fn artifact<'a>(self, artifact: &'a Artifact) -> Json<'a> {
        object! {
            "artifactId" => &artifact.id,
            "name" => artifact.name.as_ref(),
            "description" => artifact.description.as_ref(),
            "parts" => self.parts(&artifact.parts),
            "metadata" => artifact.metadata.as_ref(),
        }
    }

    pub fn message<'a>(self, message: &'a Message) -> Json<'a> {
        let role = match (message.role, self.shape.is_proto()) {
            (Role::User, false) => "user",
            (_, false) => "agent",
            (Role::User, true) => "ROLE_USER",
            (Role::Agent, true) => "ROLE_AGENT",
            (Role::Unknown, true) => "ROLE_UNSPECIFIED",
        };
        object! {
            "kind" => self.kind("message"),
            "messageId" => self.since_0_2(message.id.as_ref()),
            "contextId" => self.since_0_2(message.context_id.as_ref()),
            "taskId" => self.since_0_2(message.task_id.as_ref()),
            "role" => role,
            if self.shape == Shape::Proto0_3 { "content" } else { "parts" } => self.parts(&message.parts),
            "referenceTaskIds" => self.shape.has_references().then(|| Json::list(&message.reference_task_ids)),
            "extensions" => self.since_0_2(Some(Json::list(&message.extensions))),
            "metadata" => message.metadata.as_ref(),
        }
    }

    fn parts<'a>(self, parts: &'a [Part]) -> Json<'a> {
        Json::Array(parts.iter().map(|part| self.part(part)).collect())
    }

    fn part<'a>(self, part: &'a Part) -> Json<'a> {
        let (filename, media_type) = (part.filename.as_ref(), part.media_type.as_ref());
        let is_proto = self.shape.is_proto();
        let (name, value): (_, Json<'a>) = match &part.content {
            PartContent::Unknown(json) => return json.into(),
            PartContent::Text(text) => ("text", text.into()),
            PartContent::Data(json) if self.shape == Shape::Proto0_3 => ("data", object! { "data" => json }),
            PartContent::Data(json) => ("data", json.into()),
            PartContent::File(bytes) if self.shape == Shape::V1_0 => ("raw", STANDARD.encode(bytes).into()),
            PartContent::Url(url) if self.shape == Shape::V1_0 => ("url", url.into()),
            PartContent::File(bytes) => {
                let once = STANDARD.encode(bytes);
                let encoded = if self.double_base64 && is_proto { STANDARD.encode(once) } else { once };
                let field = if is_proto { "fileWithBytes" } else { "bytes" };
                ("file", object! { field => encoded, "name" => filename, "mimeType" => media_type })
            }
            PartContent::Url(url) => {
                let field = if is_proto { "fileWithUri" } else { "uri" };
                ("file", object! { field => url, "name" => filename, "mimeType" => media_type })
            }
        };
        let is_flat = self.shape == Shape::V1_0;
        object! {
            if self.shape == Shape::V0_1 { "type" } else { "kind" } => (!is_proto).then_some(name),
            name => value,
            "filename" => filename.filter(|_| is_flat),
            "mediaType" => media_type.filter(|_| is_flat),
            "metadata" => part.metadata.as_ref(),
        }
    }
}
