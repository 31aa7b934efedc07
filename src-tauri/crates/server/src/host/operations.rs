//! What each operation does, whichever binding it came by.

use lens_protocol::decode::Recognised;
use lens_protocol::dialect::{Operation, Version};
use lens_protocol::json::Json;
use lens_protocol::model::{Task, TaskList, TaskState, Update};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::tasks::{Refusal, refusal};
use super::{Arrival, Host, Response as Responded};

pub enum Answer {
    /// Wrapped, as the result of a send.
    Sent(Update),
    Task(Task),
    /// A page, and its size.
    Tasks(TaskList, u32),
    Stream(UnboundedReceiver<Update>),
}

pub async fn perform(host: &Host, call: Recognised, params: &Json<'_>, arrival: Arrival) -> Result<Answer, Refusal> {
    let named = || host.tasks.find(call.task_id.as_deref());
    let configuration = params.get("configuration").unwrap_or(params);
    let trimmed = |mut task: Task| {
        let kept = call.asked.history_length.and_then(|length| usize::try_from(length).ok());
        task.history.drain(..task.history.len().saturating_sub(kept.unwrap_or(usize::MAX)));
        task
    };
    if call.asked.version.as_ref().is_some_and(|asked| !asked.is_empty() && Version::parse(asked).is_none()) {
        return Err(refusal(-32009, "This agent speaks A2A 1.0 and 0.3"));
    }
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
            let at_once =
                call.asked.returns_at_once || matches!(configuration.get("blocking"), Some(Json::Bool(false)));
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
        Operation::List => {
            let given = |name| params.str_at(name).filter(|value| !value.is_empty());
            let number = |name| params.get(name).and_then(Json::as_i64).and_then(|number| usize::try_from(number).ok());
            let mut tasks = host.tasks.all();
            tasks.retain(|task| {
                given("contextId").is_none_or(|id| task.ids.context.as_deref() == Some(id))
                    && given("status").and_then(TaskState::parse).is_none_or(|state| state == task.status.state)
            });
            let (first, size, total) =
                (number("pageToken").unwrap_or_default(), number("pageSize").unwrap_or(50).clamp(1, 100), tasks.len());
            let listed = |task: Task| {
                trimmed(if call.asked.includes_artifacts { task } else { Task { artifacts: Vec::new(), ..task } })
            };
            let next_page_token =
                Some(first.saturating_add(size)).filter(|next| *next < total).map(|next| next.to_string());
            Ok(Answer::Tasks(
                TaskList {
                    tasks: tasks.into_iter().skip(first).take(size).map(listed).collect(),
                    next_page_token,
                    total: Some(total as u32),
                },
                size as u32,
            ))
        }
        Operation::ExtendedCard => Err(refusal(-32004, "This agent does not support this operation")),
        _ => Err(refusal(-32003, "This agent sends no push notifications")),
    }
}
