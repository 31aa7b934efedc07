//! Sending a message. How it goes is told by the recording, not by what this returns.

use std::sync::Arc;

use lens_protocol::encode::{Call, SendOptions};
use lens_protocol::model::{Message, Part};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::TargetKind;

use super::Lens;
use crate::compose;
use crate::jobs::Job;
use crate::link::Link;
use crate::session::Session;
use crate::turn::Follow;
use crate::types::{Delivery, Draft, DraftPart, RecordingId};

pub(super) fn follow_in_background(session: &Arc<Session>, link: Arc<Link>, call: Call) {
    let mut job = Job::start(session, None);
    job.is_patient = true;
    // Every failure from here on is a row in the conversation, or the recording's own failure.
    tokio::spawn(async move { link.turn(&job, &call, Follow::default()).await });
}

impl Lens {
    fn message(&self, draft: &Draft) -> Result<Message, Problem> {
        let part = |part: &DraftPart| match part {
            DraftPart::Text { text } => Ok(Part::text(text)),
            DraftPart::Data { json } => compose::data_part("the data", json.as_bytes()),
            DraftPart::Url { url } => compose::url_part(url),
            DraftPart::File { attachment } => self.attachments.part(*attachment),
        };
        let parts = draft.parts.iter().map(part).collect::<Result<_, _>>()?;
        let mut message = compose::message(parts, draft.metadata.as_deref())?;
        let (task, context) = (draft.target.task_id.clone(), draft.target.context_id.clone());
        match draft.target.kind {
            TargetKind::Answer => (message.task_id, message.context_id) = (task, context),
            TargetKind::FollowUp => {
                (message.reference_task_ids, message.context_id) = (task.into_iter().collect(), context)
            }
            TargetKind::Fresh => {}
        }
        let more = draft.options.reference_task_ids.iter().filter(|id| !message.reference_task_ids.contains(id));
        message.reference_task_ids.extend(more.cloned().collect::<Vec<_>>());
        Ok(message)
    }

    pub async fn send(&self, recording: &RecordingId, address: &str, draft: Draft) -> Result<(), Problem> {
        let message = self.message(&draft)?;
        let session = self.session(recording)?;
        session.check_writable()?;
        let link = self.link(&session, address).await?;
        link.check_references(&draft.options.reference_task_ids)?;
        let options = SendOptions {
            stream: draft.delivery == Delivery::Stream && link.can_stream(),
            blocking: draft.delivery == Delivery::Blocking,
            accepted_output_modes: draft.options.accepted_output_modes.clone(),
            history_length: draft.options.history_length,
            push: if draft.delivery == Delivery::Push {
                Some(self.receiver()?.hook(&session, &link).await?)
            } else {
                None
            },
        };
        let call = Call::Send { message: message.into(), options };
        link.check(&call)?;
        follow_in_background(&session, link, call);
        for part in draft.parts {
            if let DraftPart::File { attachment } = part {
                self.attachments.remove(attachment);
            }
        }
        Ok(())
    }

    /// Sends again a message whose call failed, at this position, before it reached the agent.
    pub async fn resend(&self, recording: &RecordingId, position: u32) -> Result<(), Problem> {
        let session = self.session(recording)?;
        let unsent = session.view(None, |moment| moment.unsent_message(position));
        let (address, message, stream) =
            unsent.ok_or_else(|| Problem::new(ProblemKind::Input, "That message may have reached the agent"))?;
        let link = self.link(&session, &address).await?;
        let message = Message { id: Some(compose::new_id()), ..message }.into();
        follow_in_background(
            &session,
            link,
            Call::Send { message, options: SendOptions { stream, ..SendOptions::default() } },
        );
        Ok(())
    }
}
