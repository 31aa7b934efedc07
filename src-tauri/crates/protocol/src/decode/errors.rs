//! The errors that A2A defines, and how to tell which one an agent means.

use crate::dialect::Version;
use crate::json::Json;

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

pub(super) fn agent_error(json: &Json<'_>, http_status: u16) -> AgentError {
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
