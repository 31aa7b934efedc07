//! A response's payload: its envelope, then the result or the error.

use super::errors::{AgentError, agent_error};
use super::{Reader, Recognised};
use crate::dialect::{Binding, Operation};
use crate::json::{Json, raw_member, why_unread, without_bom};
use crate::model::{PushConfig, TaskList, Update};
use crate::rules;
use crate::view::Card;

#[derive(Debug, Clone)]
pub enum Reply {
    Update(Box<Update>),
    Tasks(TaskList),
    PushConfigs(Vec<PushConfig>),
    Card(Box<Card>),
    Deleted,
    Error(AgentError),
}

/// The result as it was written, without a JSON-RPC envelope.
pub fn result_json(payload: &[u8]) -> &str {
    let text = str::from_utf8(without_bom(payload)).unwrap_or_default().trim_ascii();
    raw_member(text, "result").map_or(text, |result| result.get())
}

/// The error is a sentence that says why the payload is not a reply.
pub fn read_reply(reader: &mut Reader, payload: &[u8], call: &Recognised, http_status: u16) -> Result<Reply, String> {
    let (operation, binding) = (call.operation, call.binding);
    reader.open(payload);
    let json = Json::parse(payload).map_err(|error| why_unread(&error))?;
    let result = json.member("result").map(|(_, result)| result);
    // A gateway in front of the agent has error bodies of its own.
    let is_agents =
        http_status < 400 || json.has("jsonrpc") || json.get("error").is_some_and(|error| error.has("code"));
    if binding == Some(Binding::JsonRpc) && http_status != 204 && is_agents {
        reader.judge_envelope(&json, call);
    }
    if let Some(error) = json.get("error") {
        if result.is_none_or(Json::is_null) {
            if is_agents {
                reader.judge_error(error, binding, http_status);
            }
            return Ok(Reply::Error(agent_error(error, http_status)));
        }
        reader
            .point_at(&json, "error")
            .note(&rules::RESULT_AND_ERROR, format!("The result is shown; the error is {}.", error.to_raw()));
    }
    if http_status >= 400 {
        let is_error = binding == Some(Binding::Rest) && json.has("message") || json.str_at("title").is_some();
        return if is_error {
            Ok(Reply::Error(agent_error(&json, http_status)))
        } else {
            Err("It is no A2A error.".into())
        };
    }
    let inner = result.unwrap_or(&json);
    let reply = match operation {
        Operation::PushDelete => return Ok(Reply::Deleted),
        Operation::PushSet | Operation::PushGet | Operation::PushList => Reply::PushConfigs(reader.push_configs(inner)),
        Operation::List => Reply::Tasks(reader.task_list(inner)),
        Operation::ExtendedCard => Reply::Card(super::read_card(reader, result_json(payload).as_bytes())?.into()),
        _ => match reader.update(inner) {
            Some(update) => Reply::Update(update.into()),
            None if result.is_none() && json.str_at("message").is_some() => Reply::Error(agent_error(&json, 0)),
            None => return Err("It is JSON, but not a task, a message or an update.".into()),
        },
    };
    match operation {
        Operation::List => reader.judge_list(inner, call),
        Operation::Webhook => reader.judge_delivery(inner),
        _ => reader.judge_kind(inner, &reply, operation),
    }
    Ok(reply)
}

impl Reader {
    fn task_list(&mut self, json: &Json<'_>) -> TaskList {
        let tasks = if json.is_object() { self.list(json, "tasks") } else { json.items() };
        TaskList {
            tasks: tasks.iter().map(|task| self.task(task)).collect(),
            next_page_token: self.string(json, "nextPageToken"),
            total: json.get("totalSize").and_then(Json::as_i64).and_then(|total| total.try_into().ok()),
        }
    }

    fn push_configs(&mut self, json: &Json<'_>) -> Vec<PushConfig> {
        let entries = match json.get("configs").unwrap_or(json) {
            Json::Array(entries) => &entries[..],
            one => std::slice::from_ref(one),
        };
        entries.iter().filter_map(|entry| self.push_config(entry)).collect()
    }

    fn push_config(&mut self, entry: &Json<'_>) -> Option<PushConfig> {
        let json = entry.get("pushNotificationConfig").unwrap_or(entry);
        let authentication = json.get("authentication").unwrap_or(&Json::Null);
        Some(PushConfig {
            id: self.string(json, "id"),
            url: self.string(json, "url")?,
            token: self.string(json, "token"),
            auth_scheme: self
                .string(authentication, "scheme")
                .or_else(|| self.strings(authentication, "schemes").pop()),
            auth_credentials: self.string(authentication, "credentials"),
        })
    }
}
