//! The demo team, which starts when it is first needed.

use lens_protocol::encode::{Call, SendOptions};
use lens_protocol::model::{Message, Part};
use lens_protocol::problem::Problem;
use lens_protocol::trace::TraceParent;
use lens_server::{DEMO_ANSWER, DEMO_REQUEST};

use super::Lens;
use crate::capture::Capture;
use crate::compose;
use crate::jobs::Job;
use crate::link::Link;
use crate::turn::Follow;
use crate::types::{Connected, RecordingId};

async fn say(link: &Link, job: &Job, text: &str) -> Result<(), Problem> {
    let (task_id, context_id) = job.session.view(None, |moment| moment.latest_turn_ids());
    let message = Message { task_id, context_id, ..compose::message(vec![Part::text(text)], None)? }.into();
    let call = Call::Send { message, options: SendOptions { stream: true, ..SendOptions::default() } };
    link.turn(job, &call, Follow::default()).await.map(drop)
}

impl Lens {
    pub async fn connect_demo(&self, recording: Option<RecordingId>) -> Result<Connected, Problem> {
        self.connect(recording, &self.start_demo().await?).await
    }

    /// Plays the user's part too, in a new recording. Returns once it has connected.
    pub async fn watch_demo(&self) -> Result<Connected, Problem> {
        let connected = self.connect_demo(None).await?;
        self.rename(&connected.recording, "Q3 market report: four scripted agents, one request")?;
        let session = self.session(&connected.recording)?;
        let (link, job) = (self.link(&session, &connected.address).await?, Job::start(&session, None));
        // Every failure from here on is a row in the recording.
        tokio::spawn(async move {
            say(&link, &job, DEMO_REQUEST).await?;
            job.finish(tokio::time::sleep(std::time::Duration::from_millis(600))).await?;
            say(&link, &job, DEMO_ANSWER).await
        });
        Ok(connected)
    }

    /// The address to use, which is another one if the demo's port has been taken since it was saved.
    pub(super) async fn wake_if_demo(&self, address: String) -> Result<String, Problem> {
        let is_demo = self.saved_agents().iter().any(|agent| agent.demo && agent.address == address);
        if is_demo { self.start_demo().await } else { Ok(address) }
    }

    async fn start_demo(&self) -> Result<String, Problem> {
        let saved = self.saved_agents().into_iter().find(|agent| agent.demo);
        let port = saved.and_then(|agent| url::Url::parse(&agent.address).ok()?.port()).unwrap_or_default();
        let start = || async {
            // The team serves every recording, and each of its calls bears the trace of the message that caused it.
            let sessions = self.sessions.clone();
            let capture = Capture::sorting(move |head| {
                let trace = TraceParent::of(&head.headers)?.trace;
                sessions
                    .lock()
                    .values()
                    .find(|session| session.jobs.lock().iter().any(|job| job.trace == trace))
                    .cloned()
            });
            match capture.demo(([127, 0, 0, 1], port).into(), false).await {
                Err(_) => capture.demo(([127, 0, 0, 1], 0).into(), false).await,
                started => started,
            }
        };
        Ok(self.demo.get_or_try_init(start).await?.address())
    }
}
