//! What a response has to keep to around its result: the JSON-RPC envelope, the form of an error, and that of a list.

use super::errors::KnownError;
use super::{Reader, Recognised, Reply, error_code_in, error_named};
use crate::dialect::{Binding, Operation, Shape};
use crate::json::Json;
use crate::model::Update;
use crate::rules;

const WRAPPERS: [&str; 4] = ["task", "message", "statusUpdate", "artifactUpdate"];

impl Reader {
    pub(super) fn judge_rpc_version(&mut self, json: &Json<'_>) {
        if json.str_at("jsonrpc") != Some("2.0") {
            self.point_at(json, "jsonrpc").note(&rules::RPC_VERSION, "\"jsonrpc\" is not \"2.0\".");
        }
    }

    pub(super) fn judge_envelope(&mut self, json: &Json<'_>, call: &Recognised) {
        if json.member("result").is_none() && !json.has("error") {
            return self.point_at(json, "").note(&rules::NO_ENVELOPE, "The response has no \"result\" member.");
        }
        self.judge_rpc_version(json);
        if let Some((name, _)) = json
            .members()
            .iter()
            .find(|(name, value)| value.is_null() && (name == "error" || name == "result" && json.has("error")))
        {
            self.point_at(json, name).note(&rules::NULL_FIELD, format!("\"{name}\" is null, and should be left out."));
        }
        let is_right = match (json.member("id").map(|(_, id)| id), &call.asked.rpc_id) {
            (None, _) => false,
            // An agent that could not read the request cannot know its id.
            (Some(Json::Null), asked) => asked.is_null() || json.has("error"),
            (Some(Json::String(own)), asked) => asked.as_str() == Some(own),
            (Some(Json::Number(own)), asked) => asked.as_f64() == own.as_f64(),
            _ => false,
        };
        if !is_right {
            self.point_at(json, "id").note(
                &rules::RPC_WRONG_ID,
                if json.has("id") { "Its id is not the request's." } else { "It has no id." },
            );
        }
    }

    pub(super) fn judge_error(&mut self, error: &Json<'_>, binding: Option<Binding>, http_status: u16) {
        let is_1_0 = self.expected == Some(Shape::V1_0);
        // Before 1.0, HTTP+JSON had no error body of its own.
        if binding != Some(Binding::JsonRpc) && !is_1_0 {
            return;
        }
        if !matches!(error.get("code"), Some(Json::Number(_))) || error.str_at("message").is_none() {
            self.point_at(error, "code").note(&rules::ERROR_INCOMPLETE, "The error lacks a numeric code or a message.");
        }
        let name = if binding == Some(Binding::Rest) { "details" } else { "data" };
        let Some(raw) = error.get(name).map(Json::to_raw).filter(|_| is_1_0) else { return };
        let details = Json::parse_all(raw.get().as_bytes()).unwrap_or_default();
        if !matches!(&details, Json::Array(items) if items.iter().all(|detail| detail.has("@type"))) {
            self.point_at(error, name)
                .note(&rules::ERROR_DETAIL_UNTYPED, format!("\"{name}\" is not a list of objects with an @type."));
        }
        let named = details.items().iter().find_map(|detail| error_named(error_code_in(detail.str_at("reason")?)?));
        // 1.0.0 gave some errors statuses of their own, which an agent of that release may keep.
        let is_off = |known: &&KnownError| {
            known.is_a2a() && http_status >= 400 && ![known.http_status, 409, 415, 502].contains(&http_status)
        };
        if let Some(known) = named.filter(is_off).filter(|_| binding == Some(Binding::Rest)) {
            self.point_at(error, "code").note(
                &rules::ERROR_WRONG_CODE,
                format!("{} came with HTTP {http_status}, not {}.", known.name, known.http_status),
            );
        }
    }

    pub(super) fn judge_list(&mut self, json: &Json<'_>, call: &Recognised) {
        // Protobuf cannot tell an empty string from none.
        if json.member("nextPageToken").is_none() && call.binding != Some(Binding::Grpc) {
            self.point_at(json, "").note(&rules::LIST_NO_TOKEN, "The list has no nextPageToken.");
        }
        let tasks = json.items_at("tasks");
        // ProtoJSON leaves a zero out.
        if !tasks.is_empty() {
            self.require(json, "list", &["pageSize", "totalSize"]);
        }
        if let Some(task) =
            tasks.iter().find(|task| task.member("artifacts").is_some() && !call.asked.includes_artifacts)
        {
            self.point_at(task, "artifacts").note(&rules::LIST_HAS_ARTIFACTS, "A task has \"artifacts\".");
        }
        let time = |task: &Json<'_>| task.get("status")?.str_at("timestamp")?.parse::<jiff::Timestamp>().ok();
        if let Some(pair) =
            tasks.windows(2).find(|pair| time(&pair[0]).zip(time(&pair[1])).is_some_and(|(first, next)| first < next))
        {
            self.point_at(&pair[1], "status").note(&rules::LIST_UNSORTED, "A task is newer than the one before it.");
        }
    }

    pub(super) fn judge_kind(&mut self, json: &Json<'_>, reply: &Reply, operation: Operation) {
        let (Reply::Update(update), Some(shape)) = (reply, self.expected) else { return };
        let is_wrapped = WRAPPERS.iter().any(|name| json.get(name).is_some_and(Json::is_object)) && !json.has("status");
        let wants_wrapper = operation.streams() || operation == Operation::Send;
        let fault = match (operation, &**update) {
            (Operation::Get | Operation::Cancel, Update::Message(_) | Update::Status(_) | Update::Artifact(_)) => {
                "It is not a task."
            }
            (Operation::Send, Update::Status(_) | Update::Artifact(_)) => {
                "It is an update, which only a stream carries."
            }
            // A result in the shape of another version has a finding of its own.
            _ if !shape.is_proto() || json.has("kind") || is_wrapped == wants_wrapper => return,
            _ if wants_wrapper => "It is not wrapped in a member that names its kind.",
            _ => "It is wrapped, and should be the task itself.",
        };
        self.point_at(json, "").note(&rules::WRONG_RESULT, fault);
    }

    pub(super) fn judge_delivery(&mut self, json: &Json<'_>) {
        if json.has("kind") || WRAPPERS.iter().filter(|name| json.get(name).is_some_and(Json::is_object)).count() != 1 {
            self.point_at(json, "").note(&rules::PUSH_BODY, "The body is not wrapped as one StreamResponse.");
        }
    }
}
