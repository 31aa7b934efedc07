//! The JSON-RPC endpoint. It answers in the version that it was called in.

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
use lens_protocol::model::{RawJson, Task, TaskState, Update};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::tasks::{Refusal, refusal};
use super::{Host, Response as Responded, base_url};

enum Answer {
    /// Wrapped, as the result of a send.
    Sent(Update),
    Task(Task),
    Stream(UnboundedReceiver<Update>),
}

fn envelope(id: &RawJson, member: &str, value: Json<'_>) -> String {
    Json::object([("jsonrpc", "2.0".into()), ("id", id.into()), (member, value)]).to_raw().get().into()
}

fn json_response(body: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body).into_response()
}

pub async fn answer(State(host): State<Arc<Host>>, headers: HeaderMap, body: Bytes) -> Response {
    let request = Json::parse(&body);
    let id = request.as_ref().ok().and_then(|request| request.get("id")).unwrap_or(&Json::Null).to_raw();
    let call = recognise(&RequestHead::default(), &body);
    let writer = call.shape().filter(|_| call.version > Some(Version::V0_1)).map(Writer::new);
    let answered = match (&request, writer) {
        (Err(_), _) => Err(refusal(-32700, "Invalid JSON")),
        (Ok(_), None) => Err(refusal(-32601, "Method not found")),
        (Ok(request), Some(writer)) => {
            let params = request.get("params").unwrap_or(&Json::Null);
            perform(&host, call, params, base_url(&headers)).await.map(|answer| (writer, answer))
        }
    };
    match answered {
        Err((code, message)) => json_response(envelope(
            &id,
            "error",
            Json::object([("code", Json::Number(code.into())), ("message", message.into())]),
        )),
        Ok((writer, Answer::Sent(update))) => json_response(envelope(&id, "result", writer.update(&update))),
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

async fn perform(host: &Host, call: Recognised, params: &Json<'_>, base_url: String) -> Result<Answer, Refusal> {
    let named = || host.tasks.find(call.task_id.as_deref());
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
                .ok_or(refusal(-32602, "A message with parts is required"))?;
            let (run, work) = match host.agent.respond(&host.tasks, message, base_url)? {
                Responded::Task(run, work) => (run, work),
                Responded::Message(after, message) => {
                    tokio::time::sleep(after).await;
                    let (sender, only) = unbounded_channel();
                    return Ok(match call.operation {
                        Operation::Stream if sender.send(Update::Message((*message).clone())).is_ok() => {
                            Answer::Stream(only)
                        }
                        _ => Answer::Sent(Update::Message(*message)),
                    });
                }
            };
            let mut updates = run.follow();
            tokio::spawn(work);
            if call.operation == Operation::Stream {
                return Ok(Answer::Stream(updates));
            }
            let at_once = matches!(configuration.get("returnImmediately"), Some(Json::Bool(true)))
                || matches!(configuration.get("blocking"), Some(Json::Bool(false)));
            while !at_once && updates.recv().await.is_some() {}
            Ok(Answer::Sent(Update::Task(trimmed(run.snapshot()))))
        }
        Operation::Get => Ok(Answer::Task(trimmed(named()?.snapshot()))),
        Operation::Cancel => {
            let run = named()?;
            run.status(TaskState::Canceled, None).ok_or(refusal(-32002, "The task has ended already"))?;
            Ok(Answer::Task(run.snapshot()))
        }
        Operation::Subscribe if named()?.snapshot().status.state.is_final() => {
            Err(refusal(-32004, "The task has ended already"))
        }
        Operation::Subscribe => Ok(Answer::Stream(named()?.follow())),
        Operation::List | Operation::ExtendedCard => Err(refusal(-32004, "This agent does not support this operation")),
        _ => Err(refusal(-32003, "This agent sends no push notifications")),
    }
}
