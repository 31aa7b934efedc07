//! Tasks, messages, and the events about them.

use std::collections::HashMap;

use super::Reader;
use crate::dialect::Shape;
use crate::json::Json;
use crate::model::{Artifact, ArtifactUpdate, Message, Role, Status, StatusUpdate, Task, TaskIds, TaskState, Update};
use crate::rules;

const TAGGED: [Shape; 2] = [Shape::Json0_3, Shape::V0_1];
const PROTO: [Shape; 2] = [Shape::V1_0, Shape::Proto0_3];

#[derive(Clone, Copy)]
enum Kind {
    Task,
    Message,
    Status,
    Artifact,
}

/// Each kind with its tag in 0.3 and its wrapper in ProtoJSON.
const KINDS: [(Kind, &str, &str); 4] = [
    (Kind::Artifact, "artifact-update", "artifactUpdate"),
    (Kind::Status, "status-update", "statusUpdate"),
    (Kind::Task, "task", "task"),
    (Kind::Message, "message", "message"),
];

fn kind_by_fields(json: &Json<'_>) -> Option<Kind> {
    let has_any = |names: &[&str]| names.iter().any(|name| json.has(name));
    if json.has("artifact") {
        Some(Kind::Artifact)
    } else if json.has("status") && has_any(&["id", "taskId"]) {
        let is_snapshot = has_any(&["history", "messages", "artifacts", "createdAt"]);
        Some(if !is_snapshot && (json.has("final") || !json.has("id")) { Kind::Status } else { Kind::Task })
    } else {
        (json.has("parts") || json.has("role") && json.has("content")).then_some(Kind::Message)
    }
}

impl Reader {
    /// None if the object is no task, message or update in any dialect.
    pub fn update(&mut self, json: &Json<'_>) -> Option<Update> {
        let tagged = json.str_at("kind").and_then(|tag| KINDS.iter().find(|(_, name, _)| *name == tag));
        let (kind, inner) = if let Some((kind, ..)) = tagged {
            self.spelled_as((json, "kind"), &[Shape::Json0_3], "The \"kind\" tag");
            (*kind, json)
        } else if let Some(kind) = kind_by_fields(json) {
            if self.expected == Some(Shape::Json0_3) {
                self.missing(json, "result", "kind");
            }
            (kind, json)
        } else {
            let (kind, _, wrapper) = KINDS.iter().find(|(.., name)| json.get(name).is_some_and(Json::is_object))?;
            self.spelled_as((json, wrapper), &PROTO, "The wrapper around the result");
            (*kind, self.field(json, wrapper)?)
        };
        Some(match kind {
            Kind::Task => Update::Task(self.task(inner)),
            Kind::Message => Update::Message(self.message(inner)),
            Kind::Status => Update::Status(self.status_update(inner)),
            Kind::Artifact => Update::Artifact(self.artifact_update(inner)?),
        })
    }

    fn ids(&mut self, json: &Json<'_>, task: Option<String>) -> TaskIds {
        if task.is_none() {
            self.missing(json, "task or update", "id");
        }
        let context = self.string(json, "contextId").or_else(|| {
            self.string(json, "sessionId")
                .inspect(|_| self.spelled_as((json, "sessionId"), &[Shape::V0_1], "\"sessionId\""))
        });
        TaskIds { task: task.unwrap_or_default(), context }
    }

    fn ids_of_update(&mut self, json: &Json<'_>) -> TaskIds {
        let task = self.string(json, "taskId").or_else(|| {
            self.string(json, "id").inspect(|_| self.spelled_as((json, "id"), &[Shape::V0_1], "An update's \"id\""))
        });
        if !json.has("contextId")
            && !json.has("sessionId")
            && matches!(self.expected, Some(Shape::Json0_3 | Shape::V1_0))
        {
            self.missing(json, "update", "contextId");
        }
        self.ids(json, task)
    }

    pub(super) fn task(&mut self, json: &Json<'_>) -> Task {
        let id = self.string(json, "id").or_else(|| self.unreleased(json, "taskId", "id")?.as_str().map(String::from));
        if !json.has("contextId") && !json.has("sessionId") && self.expected == Some(Shape::Json0_3) {
            self.missing(json, "task", "contextId");
        }
        let history = match self.unreleased(json, "messages", "history") {
            Some(messages) => messages.items(),
            None => self.list(json, "history"),
        };
        Task {
            ids: self.ids(json, id),
            status: self.status(json),
            artifacts: self.snapshot_artifacts(json),
            history: history.iter().map(|message| self.message(message)).collect(),
            metadata: self.metadata(json),
        }
    }

    /// 0.1 servers store each chunk as an artifact of its own, and give unrelated artifacts the same index.
    fn snapshot_artifacts(&mut self, task: &Json<'_>) -> Vec<Artifact> {
        let mut artifacts: Vec<Artifact> = Vec::new();
        let mut latest_by_id: HashMap<String, usize> = HashMap::new();
        for json in self.list(task, "artifacts") {
            let mut artifact = self.artifact(json);
            let earlier = latest_by_id.get(&artifact.id).copied();
            if let Some(earlier) = earlier.filter(|_| self.flag(json, "append")) {
                artifacts[earlier].parts.append(&mut artifact.parts);
                continue;
            }
            latest_by_id.insert(artifact.id.clone(), artifacts.len());
            if earlier.is_some() {
                artifact.id = format!("{}#{}", artifact.id, artifacts.len() + 1);
            }
            artifacts.push(artifact);
        }
        artifacts
    }

    fn status_update(&mut self, json: &Json<'_>) -> StatusUpdate {
        self.marked_final = self.flag(json, "final");
        if self.expected == Some(Shape::Json0_3) {
            self.require(json, "status update", &["final"]);
        }
        StatusUpdate { ids: self.ids_of_update(json), status: self.status(json), metadata: self.metadata(json) }
    }

    fn artifact_update(&mut self, json: &Json<'_>) -> Option<ArtifactUpdate> {
        let artifact = self.field(json, "artifact")?;
        Some(ArtifactUpdate {
            ids: self.ids_of_update(json),
            artifact: self.artifact(artifact),
            // 0.1 keeps these flags inside the artifact.
            append: self.flag(json, "append") || self.flag(artifact, "append"),
            last_chunk: self.flag(json, "lastChunk") || self.flag(artifact, "lastChunk"),
            metadata: self.metadata(json),
        })
    }

    fn artifact(&mut self, json: &Json<'_>) -> Artifact {
        let name = self.string(json, "name");
        let id = self.string(json, "artifactId").unwrap_or_else(|| {
            let is_0_1 = self.expected.is_none_or(|shape| shape == Shape::V0_1);
            if !is_0_1 {
                self.missing(json, "artifact", "artifactId");
            }
            let index = json.get("index").and_then(Json::as_i64).map(|index| index.to_string());
            let stand_in = json.str_at("id").map(String::from).or(name.clone().filter(|_| !is_0_1));
            index.or(stand_in).unwrap_or_else(|| "0".into())
        });
        self.require(json, "artifact", &["parts"]);
        let (description, parts) = (self.string(json, "description"), self.parts(json, "parts"));
        Artifact { id, name, description, parts, metadata: self.metadata(json) }
    }

    fn status(&mut self, owner: &Json<'_>) -> Status {
        let Some(json) = self.field(owner, "status") else {
            self.missing(owner, "task or update", "status");
            return Status::default();
        };
        if !json.is_object() {
            self.wrong_type("status", "an object with a \"state\"");
            return Status { state: self.state(json), ..Status::default() };
        }
        self.require(json, "status", &["state"]);
        Status {
            state: self.field(json, "state").map(|state| self.state(state)).unwrap_or_default(),
            message: self.field(json, "message").map(|message| self.message(message)),
            timestamp: self.string(json, "timestamp").inspect(|time| self.judge_timestamp(time)),
        }
    }

    fn judge_timestamp(&mut self, time: &str) {
        if time.parse::<jiff::Timestamp>().is_err() && time.parse::<jiff::civil::DateTime>().is_err() {
            self.note(&rules::BAD_TIMESTAMP, "The status's timestamp is not ISO 8601.");
        } else if self.expected == Some(Shape::V1_0) && !time.ends_with('Z') {
            self.note(&rules::BAD_TIMESTAMP, "The status's timestamp does not end in Z.");
        }
    }

    fn state(&mut self, json: &Json<'_>) -> TaskState {
        let known = match json {
            Json::String(spelling) => self.state_named(spelling),
            _ => json.as_i64().and_then(|number| TaskState::ALL.get(usize::try_from(number).ok()?).copied()).inspect(
                |_| {
                    if self.expected == Some(Shape::V1_0) {
                        self.wrong_type("state", "a name")
                    }
                },
            ),
        };
        known.unwrap_or_else(|| {
            self.note(&rules::UNKNOWN_STATE, format!("The state {} is shown as unknown.", json.to_raw()));
            TaskState::Unknown
        })
    }

    fn state_named(&mut self, spelling: &str) -> Option<TaskState> {
        let (state, is_proto) = (TaskState::parse(spelling)?, spelling.starts_with("TASK_STATE_"));
        self.spelled_as((&Json::Null, ""), if is_proto { &PROTO } else { &TAGGED }, "The state's spelling");
        if spelling == "TASK_STATE_CANCELLED" && self.expected == Some(Shape::V1_0) {
            self.spelled_as((&Json::Null, ""), &[Shape::Proto0_3], "CANCELLED with two Ls");
        }
        if !is_proto && spelling != state.name() {
            self.note(&rules::UNRELEASED_SPELLING, format!("\"{spelling}\" was read as \"{}\".", state.name()));
        }
        Some(state)
    }

    pub(super) fn message(&mut self, json: &Json<'_>) -> Message {
        if let Some(text) = json.as_str() {
            self.wrong_type("message", "an object");
            return Message { role: Role::Agent, parts: vec![crate::model::Part::text(text)], ..Message::default() };
        }
        let parts = if json.has("content") && !json.has("parts") {
            self.spelled_as((json, "content"), &[Shape::Proto0_3], "A message's \"content\"");
            self.parts(json, "content")
        } else {
            self.require(json, "message", &["parts"]);
            self.parts(json, "parts")
        };
        if self.expected == Some(Shape::Json0_3) && !json.has("kind") {
            self.missing(json, "message", "kind");
        }
        let id = self.string(json, "messageId");
        if id.is_none() && self.expected.is_some_and(|shape| shape != Shape::V0_1) {
            self.missing(json, "message", "messageId");
        }
        Message {
            id,
            role: self.role(json),
            task_id: self.string(json, "taskId"),
            context_id: self.string(json, "contextId"),
            reference_task_ids: self.strings(json, "referenceTaskIds"),
            extensions: self.strings(json, "extensions"),
            parts,
            metadata: self.metadata(json),
        }
    }

    fn role(&mut self, message: &Json<'_>) -> Role {
        let Some(json) = self.field(message, "role") else {
            self.missing(message, "message", "role");
            return Role::Unknown;
        };
        let (role, shapes) = match (json.as_str(), json.as_i64()) {
            (Some("user"), _) => (Role::User, TAGGED),
            (Some("agent"), _) => (Role::Agent, TAGGED),
            (Some("ROLE_USER"), _) | (_, Some(1)) => (Role::User, PROTO),
            (Some("ROLE_AGENT"), _) | (_, Some(2)) => (Role::Agent, PROTO),
            _ => {
                self.note(&rules::UNKNOWN_ROLE, format!("The role is {}.", json.to_raw()));
                return Role::Unknown;
            }
        };
        self.spelled_as((message, "role"), &shapes, "The role's spelling");
        role
    }
}
