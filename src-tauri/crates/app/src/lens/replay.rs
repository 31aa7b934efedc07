//! Running a recording again, comparing two, and serving one as a stand-in agent.

use lens_protocol::problem::Problem;
use lens_protocol::view::{Comparison, Page, Window};

use super::Lens;
use crate::jobs::Job;
use crate::turn::Follow;
use crate::types::{Connected, RecordingId, StandIn};

impl Lens {
    /// Sends the turns with the agent `from` to the agent `to`, into a new recording. Returns once it has connected.
    pub async fn rerun(&self, recording: &RecordingId, from: Option<&str>, to: &str) -> Result<Connected, Problem> {
        let script = self.session(recording)?.script(from)?;
        let title = format!("{} (again)", self.library.entry(recording).title);
        let connected = self.connect(None, to).await?;
        if connected.problem.is_none() {
            self.rename(&connected.recording, &title)?;
            let session = self.session(&connected.recording)?;
            let (link, job) = (self.link(&session, &connected.address).await?, Job::start(&session, None));
            // Every failure from here on is a row in the new recording.
            tokio::spawn(async move { script.rerun(&link, &job, Follow::default()).await });
        }
        Ok(connected)
    }

    pub fn compare(
        &self,
        left: &RecordingId,
        right: &RecordingId,
        only_differences: bool,
        window: Window,
    ) -> Result<Comparison, Problem> {
        let mut rows = self.session(left)?.compare(&*self.session(right)?);
        let differing: Vec<u32> = rows.iter().filter(|row| row.differs).map(|row| row.group).collect();
        rows.retain(|row| {
            !only_differences || row.differs || row.label == "Task" && differing.binary_search(&row.group).is_ok()
        });
        Ok(Comparison { difference_count: differing.len() as u32, rows: Page::of(&rows, window, Clone::clone) })
    }

    /// Serves it on loopback until it is stopped or the app closes.
    pub async fn serve(
        &self,
        recording: &RecordingId,
        from: Option<&str>,
        port: Option<u16>,
        instant: bool,
    ) -> Result<StandIn, Problem> {
        let script = self.session(recording)?.script(from)?;
        let turn_count = script.turn_count() as u32;
        let server = script.serve(([127, 0, 0, 1], port.unwrap_or_default()).into(), instant).await?;
        let title = self.library.entry(recording).title;
        let stand_in = StandIn { address: server.address(), title, turn_count, instant };
        self.stand_ins.lock().push((stand_in.clone(), server));
        self.library_changed();
        Ok(stand_in)
    }

    pub fn stand_ins(&self) -> Vec<StandIn> {
        self.stand_ins.lock().iter().map(|(stand_in, _)| stand_in.clone()).collect()
    }

    pub fn stop_serving(&self, address: &str) {
        self.stand_ins.lock().retain(|(stand_in, _)| stand_in.address != address);
        self.library_changed();
    }
}
