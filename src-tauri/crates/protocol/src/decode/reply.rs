//! A response's payload: its envelope, then the result or the error.

use super::{Reader, Recognised};
use crate::dialect::{Binding, Operation, Version};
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

#[derive(Debug, Clone, PartialEq)]
pub struct AgentError {
    /// The JSON-RPC code, whichever binding the error came by.
    pub code: Option<i32>,
    pub message: String,
    /// Whether an `ErrorInfo` came with it.
    pub has_info: bool,
}

/// An error as each binding spells it.
pub struct KnownError {
    pub code: i32,
    pub name: &'static str,
    pub reason: &'static str,
    pub http_status: u16,
    pub grpc_status: u32,
}

impl KnownError {
    /// Whether it is A2A's own, not JSON-RPC's.
    pub fn is_a2a(&self) -> bool {
        self.code > -32100
    }
}

const fn known(code: i32, name: &'static str, reason: &'static str, http_status: u16, grpc_status: u32) -> KnownError {
    KnownError { code, name, reason, http_status, grpc_status }
}

static ERRORS: [KnownError; 14] = [
    known(-32001, "TaskNotFoundError", "TASK_NOT_FOUND", 404, 5),
    known(-32002, "TaskNotCancelableError", "TASK_NOT_CANCELABLE", 400, 9),
    known(-32003, "PushNotificationNotSupportedError", "PUSH_NOTIFICATION_NOT_SUPPORTED", 400, 9),
    known(-32004, "UnsupportedOperationError", "UNSUPPORTED_OPERATION", 400, 9),
    known(-32005, "ContentTypeNotSupportedError", "CONTENT_TYPE_NOT_SUPPORTED", 400, 3),
    known(-32006, "InvalidAgentResponseError", "INVALID_AGENT_RESPONSE", 500, 13),
    known(-32007, "ExtendedAgentCardNotConfiguredError", "EXTENDED_AGENT_CARD_NOT_CONFIGURED", 400, 9),
    known(-32008, "ExtensionSupportRequiredError", "EXTENSION_SUPPORT_REQUIRED", 400, 9),
    known(-32009, "VersionNotSupportedError", "VERSION_NOT_SUPPORTED", 400, 9),
    known(-32700, "JSONParseError", "PARSE_ERROR", 400, 3),
    known(-32600, "InvalidRequestError", "INVALID_REQUEST", 400, 3),
    known(-32601, "MethodNotFoundError", "METHOD_NOT_FOUND", 404, 12),
    known(-32602, "InvalidParamsError", "INVALID_PARAMS", 400, 3),
    known(-32603, "InternalError", "INTERNAL_ERROR", 500, 13),
];

pub fn error_named(code: i32) -> Option<&'static KnownError> {
    ERRORS.iter().find(|known| known.code == code)
}

/// 0.1 gave the codes from -32006 other meanings.
pub fn error_name(code: i32, version: Option<Version>) -> Option<&'static str> {
    let is_reused = version == Some(Version::V0_1) && (-32011..=-32006).contains(&code);
    error_named(code).filter(|_| !is_reused).map(|known| known.name)
}

/// The code of the error that a text names, by its reason or by the class name that Python's SDK puts first.
pub(crate) fn error_code_in(text: &str) -> Option<i32> {
    ERRORS.iter().find(|known| text.starts_with(known.name) || text.contains(known.reason)).map(|known| known.code)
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

fn agent_error(json: &Json<'_>, http_status: u16) -> AgentError {
    let text = json.as_str().or_else(|| ["message", "detail", "title"].iter().find_map(|name| json.str_at(name)));
    let message = text.map_or_else(|| json.to_raw().get().to_owned(), String::from);
    let rpc_code = json.get("code").and_then(Json::as_i64).filter(|code| !(100..600).contains(code));
    let details = json.items_at("details");
    // HTTP+JSON in 0.3 has no error body of its own, so Python's SDK says it with the status alone.
    let by_status = match http_status {
        404 if message.to_ascii_lowercase().contains("task") => Some(-32001),
        409 => Some(-32002),
        415 => Some(-32005),
        422 => Some(-32602),
        501 => Some(-32004),
        _ => None,
    };
    let code = rpc_code
        .and_then(|code| i32::try_from(code).ok())
        .or_else(|| details.iter().find_map(|detail| error_code_in(detail.str_at("reason")?)))
        .or(by_status);
    AgentError { code, message, has_info: details.iter().any(|detail| detail.has("reason") && detail.has("domain")) }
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
