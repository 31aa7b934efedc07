//! The demo agent's JSON-RPC endpoint. It answers in the version that it was called in.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use lens_protocol::decode::{Recognised, recognise};
use lens_protocol::dialect::{Operation, Version};
use lens_protocol::encode::Writer;
use lens_protocol::frame::RequestHead;
use lens_protocol::json::Json;
use lens_protocol::model::{Part, RawJson, Task, TaskState, Update};
use tokio::sync::mpsc::UnboundedReceiver;

use super::tasks::{Refusal, Tasks};
use super::{base_url, script};

enum Answer {
    /// Wrapped, as the result of a send.
    Sent(Task),
    Task(Task),
    Stream(UnboundedReceiver<Update>),
}

fn envelope(id: &RawJson, member: &str, value: Json<'_>) -> String {
    Json::object([("jsonrpc", "2.0".into()), ("id", id.into()), (member, value)]).to_raw().get().into()
}

fn json_response(body: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body).into_response()
}

pub async fn answer(State(tasks): State<Arc<Tasks>>, headers: HeaderMap, body: Bytes) -> Response {
    let request = Json::parse(&body);
    let id = request.as_ref().ok().and_then(|request| request.get("id")).unwrap_or(&Json::Null).to_raw();
    let call = recognise(&RequestHead::default(), &body);
    let writer = call.shape().filter(|_| call.version > Some(Version::V0_1)).map(Writer::new);
    let answered = match (&request, writer) {
        (Err(_), _) => Err((-32700, "Invalid JSON")),
        (Ok(_), None) => Err((-32601, "Method not found")),
        (Ok(request), Some(writer)) => {
            let params = request.get("params").unwrap_or(&Json::Null);
            perform(&tasks, call, params, base_url(&headers)).await.map(|answer| (writer, answer))
        }
    };
    match answered {
        Err((code, message)) => json_response(envelope(
            &id,
            "error",
            Json::object([("code", Json::Number(code.into())), ("message", message.into())]),
        )),
        Ok((writer, Answer::Sent(task))) => json_response(envelope(&id, "result", writer.update(&Update::Task(task)))),
        Ok((writer, Answer::Task(task))) => json_response(envelope(&id, "result", writer.task(&task))),
        Ok((writer, Answer::Stream(mut updates))) => {
            let event = move |update: Update| {
                Ok::<_, Infallible>(Event::default().data(envelope(&id, "result", writer.update(&update))))
            };
            Sse::new(futures_util::stream::poll_fn(move |context| {
                updates.poll_recv(context).map(|next| next.map(&event))
            }))
            .into_response()
        }
    }
}

async fn perform(tasks: &Tasks, call: Recognised, params: &Json<'_>, base_url: String) -> Result<Answer, Refusal> {
    let named = || tasks.find(call.task_id.as_deref());
    let configuration = params.get("configuration").unwrap_or(params);
    let trimmed = |mut task: Task| {
        let kept =
            configuration.get("historyLength").and_then(Json::as_i64).and_then(|length| usize::try_from(length).ok());
        task.history.drain(..task.history.len().saturating_sub(kept.unwrap_or(usize::MAX)));
        task
    };
    match call.operation {
        Operation::Send | Operation::Stream => {
            let message = call
                .message
                .filter(|message| !message.parts.is_empty())
                .ok_or((-32602, "A message with parts is required"))?;
            let (text, is_answer) =
                (message.parts.iter().filter_map(Part::as_text).collect(), message.task_id.is_some());
            let run = tasks.accept(message)?;
            let mut updates = run.follow();
            tokio::spawn(script::play(run.clone(), text, is_answer, base_url));
            if call.operation == Operation::Stream {
                return Ok(Answer::Stream(updates));
            }
            let at_once = matches!(configuration.get("returnImmediately"), Some(Json::Bool(true)))
                || matches!(configuration.get("blocking"), Some(Json::Bool(false)));
            while !at_once && updates.recv().await.is_some() {}
            Ok(Answer::Sent(trimmed(run.snapshot())))
        }
        Operation::Get => Ok(Answer::Task(trimmed(named()?.snapshot()))),
        Operation::Cancel => {
            let run = named()?;
            run.status(TaskState::Canceled, None).ok_or((-32002, "The task has ended already"))?;
            Ok(Answer::Task(run.snapshot()))
        }
        Operation::Subscribe if named()?.snapshot().status.state.is_final() => {
            Err((-32004, "The task has ended already"))
        }
        Operation::Subscribe => Ok(Answer::Stream(named()?.follow())),
        Operation::List | Operation::ExtendedCard => Err((-32004, "The demo agent does not support this operation")),
        _ => Err((-32003, "The demo agent sends no push notifications")),
    }
}
