//! The agents that the demo's lead calls, each on a version and a binding of its own.

use std::time::Duration;

use lens_protocol::dialect::{Binding, Version};
use lens_protocol::model::{Message, Part, TaskState};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::sales::{REGIONS, Region};
use super::{card, chunk, data_part, text_of};
use crate::host::tasks::{Refusal, Run, Tasks};
use crate::host::{Agent, Arrival, Response};

#[derive(Clone, Copy)]
pub enum Colleague {
    Researcher,
    ChartMaker,
    Reviewer,
}

impl Colleague {
    pub const ALL: [Self; 3] = [Self::Researcher, Self::ChartMaker, Self::Reviewer];

    pub fn interface(self) -> (Version, Binding) {
        match self {
            Self::Researcher => (Version::V0_3, Binding::JsonRpc),
            Self::ChartMaker => (Version::V1_0, Binding::Grpc),
            Self::Reviewer => (Version::V1_0, Binding::Rest),
        }
    }

    async fn work(self, run: Run, region: &Region, is_second_try: bool) -> Option<()> {
        run.status(TaskState::Working, None)?;
        sleep(Duration::from_millis(if matches!(self, Self::Researcher) { 600 } else { 380 })).await;
        let (name, part) = match self {
            Self::Researcher => {
                let markets =
                    region.markets.iter().map(|(market, growth)| ((*market).into(), format!("+{growth}%").into()));
                let revenue = format!("${} million", region.revenue[3]);
                ("sales-figures", data_part(&json!({ "Revenue": revenue, "Growth": Value::Object(markets.collect()) })))
            }
            Self::ChartMaker if !is_second_try => {
                return run.status(TaskState::Failed, Some("The drawing service is busy. Please try again."));
            }
            Self::ChartMaker => ("chart", Part::file("chart.png", "image/png", region.chart)),
            Self::Reviewer => ("review", Part::text("The claims match the figures. **Approved.**")),
        };
        run.add(chunk(name, part, true))?;
        run.status(TaskState::Completed, None)
    }
}

impl Agent for Colleague {
    fn card(&self) -> Value {
        let (name, job, mode) = match self {
            Self::Researcher => ("Researcher", "Finds sales figures", "application/json"),
            Self::ChartMaker => ("Chart Maker", "Draws charts", "image/png"),
            Self::Reviewer => ("Reviewer", "Checks the claims", "text/plain"),
        };
        let skill = json!({ "id": "help", "name": job, "description": job, "tags": ["scripted"] });
        card(name, &format!("{job} (scripted)"), &[mode], skill)
    }

    fn interfaces(&self) -> Vec<(Version, Binding)> {
        vec![self.interface()]
    }

    fn respond(&self, tasks: &Tasks, message: Message, _: Arrival) -> Result<Response, Refusal> {
        let region = Region::named_in(&text_of(&message)).unwrap_or(&REGIONS[0]);
        let is_second_try = message.reference_task_ids.iter().any(|id| tasks.find(Some(id)).is_ok());
        let run = tasks.accept(message)?;
        Ok(Response::Task(run.clone(), Box::pin(self.work(run, region, is_second_try))))
    }
}
