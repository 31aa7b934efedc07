//! What each operation does, whichever binding it came by.

use lens_protocol::decode::Recognised;
use lens_protocol::dialect::Operation;
use lens_protocol::json::Json;
use lens_protocol::model::{Task, TaskState, Update};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::tasks::{Refusal, refusal};
use super::{Arrival, Host, Response as Responded};

pub enum Answer {
    /// Wrapped, as the result of a send.
    Sent(Update),
    Task(Task),
    Stream(UnboundedReceiver<Update>),
}

pub async fn perform(host: &Host, call: Recognised, params: &Json<'_>, arrival: Arrival) -> Result<Answer, Refusal> {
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
            let (run, work) = match host.agent.respond(&host.tasks, message, arrival)? {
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
