//! How the demo's lead calls a colleague: as any client would, passing its caller's trace on.

use lens_client::{Exchange, FrameSink};
use lens_protocol::decode::Reply;
use lens_protocol::dialect::{Binding, CARD_PATHS, Version};
use lens_protocol::encode::{Call, Route, SendOptions, WireRequest};
use lens_protocol::fold::Fold;
use lens_protocol::frame::{Frame, RequestContext};
use lens_protocol::model::{Message, Part, Role, TaskState, Update};
use lens_protocol::trace::TraceParent;
use parking_lot::Mutex;
use url::Url;

use crate::host::tasks::new_id;

/// What came of a call.
#[derive(Default)]
pub struct Errand {
    pub task: String,
    pub completed: bool,
    pub parts: Vec<Part>,
}

#[derive(Default)]
struct Listening(Mutex<(Fold, Errand)>);

impl FrameSink for Listening {
    async fn deliver(&self, frames: Vec<Frame>) {
        let (fold, errand) = &mut *self.0.lock();
        for frame in frames {
            fold.push(&frame, &mut |heard| {
                let Reply::Update(update) = heard.reply else { return };
                match &**update {
                    Update::Task(task) => errand.task.clone_from(&task.ids.task),
                    Update::Status(update) => errand.completed = update.status.state == TaskState::Completed,
                    Update::Artifact(update) => errand.parts.extend(update.artifact.parts.clone()),
                    Update::Message(_) => {}
                }
            });
        }
    }
}

async fn exchange(mut request: WireRequest, trace: u128) -> Errand {
    request.headers.push(("user-agent".into(), "market-analyst (scripted)".into()));
    request.headers.push(TraceParent::within(trace, uuid::Uuid::new_v4().as_u128()).header());
    let (listening, expects_stream) = (Listening::default(), request.method == "POST");
    Exchange { expects_stream, ..Exchange::new(1, request, RequestContext::default()) }.run(&listening).await;
    listening.0.into_inner().1
}

pub async fn ask(
    base: &Url,
    (version, binding): (Version, Binding),
    text: String,
    about: Vec<String>,
    trace: u128,
) -> Errand {
    let at = |path| base.join(path).expect("a path joins");
    exchange(WireRequest::get(at(CARD_PATHS[0])), trace).await;
    let url = at(if binding == Binding::Rest { "/rest" } else { "/" });
    let route = Route { url, binding, version, tenant: None, extensions: Vec::new(), variants: Default::default() };
    let parts = vec![Part::text(text)];
    let message =
        Message { id: Some(new_id()), role: Role::User, parts, reference_task_ids: about, ..Message::default() };
    let call = Call::Send { message: message.into(), options: SendOptions { stream: true, ..SendOptions::default() } };
    exchange(route.request(&call, 1).expect("any dialect can carry a text"), trace).await
}
