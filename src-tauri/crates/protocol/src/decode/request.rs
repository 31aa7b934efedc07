//! Tells from a request's bytes which operation it is, in which version and binding.

use percent_encoding::percent_decode_str;

use super::Reader;
use crate::dialect::{Binding, EXTENDED_CARD_PATH_0_2, OPERATIONS, Operation, Shape, VERSION_HEADER, Version};
use crate::frame::{Purpose, RequestHead, header};
use crate::grpc::{self, Direction};
use crate::json::Json;
use crate::model::Message;
use crate::probe::Probe;
use crate::rules::Note;

#[derive(Debug, Clone)]
pub struct Recognised {
    pub operation: Operation,
    pub binding: Option<Binding>,
    pub version: Option<Version>,
    /// The URL without the operation's own path.
    pub endpoint: String,
    pub task_id: Option<String>,
    pub message: Option<Message>,
    pub asked: Asked,
    /// What is wrong with the request.
    pub notes: Vec<Note>,
}

/// What a request says about its answer.
#[derive(Debug, Clone, Default)]
pub struct Asked {
    pub rpc_id: serde_json::Value,
    pub context_id: Option<String>,
    pub history_length: Option<i64>,
    pub returns_at_once: bool,
    pub includes_artifacts: bool,
    /// The `A2A-Version`, as it was written.
    pub version: Option<String>,
}

impl Recognised {
    pub fn shape(&self) -> Option<Shape> {
        Some(Shape::of(self.version?, self.binding?))
    }

    /// For picking A2A out of other traffic. Any to-do list has a `GET /tasks`, and MCP has `tasks/get`, so a name
    /// that is not A2A's alone has to be borne out by the rest.
    pub fn is_a2a(&self, head: &RequestHead, response: &[u8]) -> bool {
        let is_plain_path = self.binding == Some(Binding::Rest)
            && matches!(self.operation, Operation::Get | Operation::List | Operation::ExtendedCard);
        let holds_task = |json: Json<'_>| {
            json.get("status")
                .is_some_and(|status| status.str_at("state").is_some_and(|state| state.starts_with("TASK_STATE_")))
        };
        let borne_out =
            || header(&head.headers, VERSION_HEADER).is_some() || Json::parse(response).is_ok_and(holds_task);
        self.operation != Operation::Other
            && head.method != "OPTIONS"
            && !head.headers.iter().any(|(name, _)| name.starts_with("mcp-"))
            && (!is_plain_path || borne_out())
    }
}

pub fn recognise(head: &RequestHead, body: &[u8]) -> Recognised {
    let path = head.url.split(['?', '#']).next().unwrap_or_default();
    let mut found = Recognised {
        operation: Operation::Other,
        binding: None,
        version: None,
        endpoint: head.url.clone(),
        task_id: None,
        message: None,
        asked: Asked::default(),
        notes: Vec::new(),
    };
    if let Some(purpose) = head.context.purpose {
        found.operation = match purpose {
            Purpose::Card => Operation::Card,
            Purpose::Download | Purpose::Keys => Operation::Download,
            Purpose::SavedStream => Operation::Stream,
            Purpose::Webhook | Purpose::RefusedWebhook => Operation::Webhook,
        };
        found.version = head.context.version;
        return found;
    }
    let is_grpc = grpc::is_grpc(&head.headers);
    let translated = is_grpc.then(|| by_service(&mut found, path, body).unwrap_or_default());
    let document = translated.as_deref().unwrap_or(body);
    let json = Json::parse(document).unwrap_or_default();
    let says_1_0 = header(&head.headers, VERSION_HEADER).and_then(Version::parse) == Some(Version::V1_0);
    let params = match json.str_at("method") {
        _ if is_grpc => &json,
        Some(method) => {
            by_method(&mut found, method, head.context.version);
            json.get("params").unwrap_or(&Json::Null)
        }
        None => {
            by_path(&mut found, &head.method, path, says_1_0);
            &json
        }
    };
    if found.version == Some(Version::V0_3) && head.context.version == Some(Version::V0_2) {
        found.version = Some(Version::V0_2);
    }
    if head.context.probe == Some(Probe::BrokenJson) {
        found.binding = Some(Binding::JsonRpc);
    }
    let mut reader = Reader::expecting(found.shape());
    reader.open(document);
    found.message = params.get("message").map(|message| reader.message(message));
    found.asked = asked(head, &json, params);
    if found.binding == Some(Binding::JsonRpc) {
        reader.judge_rpc_version(&json);
    }
    if found.operation.sends_message() && found.message.is_none() {
        reader.missing(params, "request", "message");
    }
    found.notes = reader.notes;
    let named = ["taskId", "id"].iter().find_map(|name| params.str_at(name)).map(String::from);
    let resource =
        ["name", "parent"].iter().find_map(|name| params.str_at(name)?.strip_prefix("tasks/")?.split('/').next());
    found.task_id = found
        .task_id
        .take()
        .or(named)
        .or(resource.map(String::from))
        .or_else(|| found.message.as_ref()?.task_id.clone());
    if let Some(message) = &mut found.message {
        message.context_id = message.context_id.take().or(params.str_at("sessionId").map(String::from));
    }
    found
}

fn asked(head: &RequestHead, json: &Json<'_>, params: &Json<'_>) -> Asked {
    let query = head.url.split_once('?').map_or("", |(_, query)| query);
    let in_query = |name: &str| {
        url::form_urlencoded::parse(query.as_bytes())
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
    };
    let configuration = params.get("configuration").unwrap_or(params);
    let is_set = |name| {
        matches!(configuration.get(name), Some(Json::Bool(true))) || in_query(name).is_some_and(|value| value == "true")
    };
    Asked {
        rpc_id: serde_json::json!(json.get("id")),
        context_id: params
            .get("message")
            .and_then(|message| message.str_at("contextId"))
            .filter(|id| !id.is_empty())
            .map(String::from),
        history_length: configuration
            .get("historyLength")
            .and_then(Json::as_i64)
            .or_else(|| in_query("historyLength")?.parse().ok()),
        returns_at_once: is_set("returnImmediately"),
        includes_artifacts: is_set("includeArtifacts"),
        version: header(&head.headers, VERSION_HEADER)
            .map(String::from)
            .or_else(|| in_query(VERSION_HEADER).map(String::from)),
    }
}

fn by_method(found: &mut Recognised, method: &str, declared: Option<Version>) {
    found.binding = Some(Binding::JsonRpc);
    for names in &OPERATIONS {
        let is_0_1 = !method.is_empty() && (method == names.rpc_0_1 || method == names.rpc_article);
        let is_0_3 = !method.is_empty() && method == names.rpc_0_3;
        found.version = match (is_0_1, is_0_3) {
            (true, true) if declared == Some(Version::V0_1) => Some(Version::V0_1),
            (_, true) => Some(Version::V0_3),
            (true, _) => Some(Version::V0_1),
            _ if method == names.v1_0 => Some(Version::V1_0),
            _ => continue,
        };
        found.operation = names.operation;
        return;
    }
}

/// Also returns the request as JSON.
fn by_service(found: &mut Recognised, path: &str, body: &[u8]) -> Option<Vec<u8>> {
    let (before, method) = path.rsplit_once('/')?;
    let (endpoint, service) = before.rsplit_once('/')?;
    let version = [Version::V1_0, Version::V0_3].into_iter().find(|version| grpc::service(*version) == service)?;
    let names = OPERATIONS.iter().find(|names| names.name(version, Binding::Grpc) == Some(method))?;
    (found.operation, found.binding, found.version) = (names.operation, Some(Binding::Grpc), Some(version));
    found.endpoint = endpoint.into();
    grpc::to_json(version, names.operation, Direction::Request, body).ok()
}

fn by_path(found: &mut Recognised, verb: &str, path: &str, says_1_0: bool) {
    if let Some(endpoint) = path.strip_suffix(EXTENDED_CARD_PATH_0_2) {
        (found.operation, found.version, found.endpoint) =
            (Operation::ExtendedCard, Some(Version::V0_2), endpoint.into());
        return;
    }
    let versions = if says_1_0 { &[Version::V1_0][..] } else { &[Version::V0_3, Version::V1_0] };
    for (names, &version) in versions.iter().flat_map(|version| OPERATIONS.iter().map(move |names| (names, version))) {
        // The proto says GET for subscribe and the prose says POST.
        let verb_fits = verb == names.rest_verb || names.operation == Operation::Subscribe;
        let matched = names.name(version, Binding::Rest).and_then(|template| match_suffix(path, template));
        if let Some((endpoint, task_id)) = matched.filter(|_| verb_fits) {
            (found.operation, found.binding, found.version) = (names.operation, Some(Binding::Rest), Some(version));
            (found.endpoint, found.task_id) = (endpoint.to_owned(), task_id);
            return;
        }
    }
}

/// What comes before the template in the path, and the task's id in it.
fn match_suffix<'a>(mut path: &'a str, template: &str) -> Option<(&'a str, Option<String>)> {
    let mut task_id = None;
    for pattern in template.rsplit('/').filter(|pattern| !pattern.is_empty()) {
        let (before, segment) = path.rsplit_once('/')?;
        path = before;
        if let Some(verb) = pattern.strip_prefix("{task}") {
            task_id = Some(percent_decode_str(segment.strip_suffix(verb)?).decode_utf8_lossy().into_owned());
        } else if pattern != "{config}" && pattern != segment {
            return None;
        }
    }
    Some((path, task_id))
}
