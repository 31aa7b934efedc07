//! Reads a call in any binding, and answers in the version and binding that it came in.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http_body_util::StreamBody;
use hyper::body::Frame;
use lens_client::headers_of;
use lens_protocol::decode::{error_named, recognise};
use lens_protocol::dialect::{Binding, Operation, Shape, Version};
use lens_protocol::encode::Writer;
use lens_protocol::frame::RequestHead;
use lens_protocol::grpc::{self, Direction};
use lens_protocol::json::Json;
use lens_protocol::limits::MAX_FRAME_BYTES;
use lens_protocol::model::RawJson;
use lens_protocol::trace::TraceParent;
use serde_json::json;

use super::operations::{Answer, perform};
use super::tasks::{Refusal, refusal};
use super::{Arrival, Host, base_url};

/// What the answer to one call has to keep to.
struct Form {
    binding: Binding,
    version: Version,
    operation: Operation,
    id: RawJson,
}

pub async fn answer(State(host): State<Arc<Host>>, request: Request) -> Response {
    let (base_url, headers) = (base_url(&request), headers_of(request.headers()));
    let arrival = Arrival { trace: TraceParent::of(&headers), base_url };
    let (parts, body) = request.into_parts();
    let Ok(body) = axum::body::to_bytes(body, MAX_FRAME_BYTES).await else {
        return StatusCode::PAYLOAD_TOO_LARGE.into_response();
    };
    let head =
        RequestHead { method: parts.method.to_string(), url: parts.uri.to_string(), headers, ..Default::default() };
    let call = recognise(&head, &body);
    let binding = match call.binding {
        Some(binding) => binding,
        None if grpc::is_grpc(&head.headers) => Binding::Grpc,
        None if head.method == "POST" && parts.uri.path() == "/" => Binding::JsonRpc,
        None => return StatusCode::NOT_FOUND.into_response(),
    };
    let version = call.version.unwrap_or(Version::V1_0);
    let text = match binding {
        Binding::Grpc => grpc::to_json(version, call.operation, Direction::Request, &body).unwrap_or_default().into(),
        Binding::Rest if body.is_empty() => query_as_json(parts.uri.query().unwrap_or_default()),
        _ => body,
    };
    let request = Json::parse(&text);
    let id = request.as_ref().ok().and_then(|request| request.get("id")).unwrap_or(&Json::Null).to_raw();
    let form = Form { binding, version, operation: call.operation, id };
    let answered = match &request {
        Err(_) if binding != Binding::Grpc => Err(refusal(-32700, "Invalid JSON")),
        Ok(request) if call.version > Some(Version::V0_1) => {
            let params =
                if binding == Binding::JsonRpc { request.get("params").unwrap_or(&Json::Null) } else { request };
            perform(&host, call, params, arrival).await
        }
        _ => Err(refusal(-32601, "Method not found")),
    };
    match answered {
        Ok(answer) => form.answer(answer),
        Err(refusal) => form.refuse(refusal),
    }
}

fn query_as_json(query: &str) -> Bytes {
    let pairs: serde_json::Map<_, _> =
        url::form_urlencoded::parse(query.as_bytes()).map(|(name, value)| (name.into(), value.into())).collect();
    json!(pairs).to_string().into()
}

fn grpc_status(status: u32, message: &str) -> HeaderMap {
    let message: String = url::form_urlencoded::byte_serialize(message.as_bytes()).collect();
    let fields = [("grpc-status", status.to_string()), ("grpc-message", message.replace('+', "%20"))];
    fields.into_iter().filter_map(|(name, value)| Some((name.parse().ok()?, value.parse().ok()?))).collect()
}

impl Form {
    fn envelope(&self, member: &str, value: Json<'_>) -> Vec<u8> {
        Json::object([("jsonrpc", "2.0".into()), ("id", (&self.id).into()), (member, value)]).to_vec()
    }

    fn piece(&self, result: Json<'_>) -> Bytes {
        let json = if self.binding == Binding::JsonRpc { self.envelope("result", result) } else { result.to_vec() };
        match self.binding {
            // What protobuf cannot hold was not valid A2A when it was recorded, and is left out.
            Binding::Grpc => {
                grpc::from_json(self.version, self.operation, Direction::Response, &json).unwrap_or_default().into()
            }
            // In JSON a line break can only be white space, and in an event it would end the field.
            _ if self.operation.streams() => b"data: "
                .iter()
                .chain(json.iter().filter(|byte| !b"\r\n".contains(byte)))
                .chain(b"\n\n")
                .copied()
                .collect(),
            _ => json.into(),
        }
    }

    fn answer(self, answer: Answer) -> Response {
        let (writer, is_grpc) = (Writer::new(Shape::of(self.version, self.binding)), self.binding == Binding::Grpc);
        let content_type = match self.operation.streams() {
            _ if is_grpc => grpc::CONTENT_TYPE,
            true => "text/event-stream",
            false if (self.version, self.binding) == (Version::V1_0, Binding::Rest) => "application/a2a+json",
            false => "application/json",
        };
        let pieces = match answer {
            Answer::Sent(update) => stream::iter([self.piece(writer.update(&update))]).boxed(),
            Answer::Task(task) => stream::iter([self.piece(writer.task(&task))]).boxed(),
            Answer::Tasks(list, size) => stream::iter([self.piece(writer.task_list(&list, Some(size)))]).boxed(),
            Answer::Stream(mut updates) => stream::poll_fn(move |context| updates.poll_recv(context))
                .map(move |update| self.piece(writer.update(&update)))
                .boxed(),
        };
        let frames = pieces.map(Frame::data).chain(stream::iter(is_grpc.then(|| Frame::trailers(grpc_status(0, "")))));
        ([(header::CONTENT_TYPE, content_type)], Body::new(StreamBody::new(frames.map(Ok::<_, Infallible>))))
            .into_response()
    }

    fn refuse(self, (code, message): Refusal) -> Response {
        let (known, as_json) = (error_named(code), [(header::CONTENT_TYPE, "application/json")]);
        let (reason, http, status) =
            known.map_or(("INTERNAL_ERROR", 500, 13), |known| (known.reason, known.http_status, known.grpc_status));
        match self.binding {
            Binding::JsonRpc => {
                let error = Json::object([("code", Json::Number(code.into())), ("message", message.into())]);
                (as_json, self.envelope("error", error)).into_response()
            }
            Binding::Rest => {
                let detail = json!({ "@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason, "domain": "a2a-protocol.org" });
                let error = json!({ "error": { "code": http, "message": message, "details": [detail] } });
                (
                    StatusCode::from_u16(http).unwrap_or_default(),
                    [(
                        header::CONTENT_TYPE,
                        if self.version == Version::V1_0 { "application/a2a+json" } else { "application/json" },
                    )],
                    error.to_string(),
                )
                    .into_response()
            }
            Binding::Grpc => {
                let mut headers = grpc_status(status, &message);
                headers.extend(
                    grpc::error_details(status, &message, reason)
                        .parse()
                        .ok()
                        .map(|details| (header::HeaderName::from_static("grpc-status-details-bin"), details)),
                );
                ([(header::CONTENT_TYPE, grpc::CONTENT_TYPE)], headers, Body::empty()).into_response()
            }
        }
    }
}
