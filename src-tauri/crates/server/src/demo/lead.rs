//! What the demo's lead says and does, and at what pace.

use std::sync::Arc;
use std::time::Duration;

use lens_protocol::model::{Message, Part, PartContent, TaskState};
use serde_json::{Value, json};
use tokio::time::sleep;
use url::Url;

use super::colleagues::Colleague;
use super::sales::{REGIONS, Region};
use super::{DEMO_REQUEST, calling, card, chunk, data_part, pdf, text_of};
use crate::host::tasks::{Refusal, Run, Tasks};
use crate::host::{Agent, Arrival, Response};

const STEP_PAUSE: Duration = Duration::from_millis(350);
const WORD_PAUSE: Duration = Duration::from_millis(22);
const REPORT: &str = "market-report";

#[derive(Clone)]
pub struct Lead {
    /// In the order of [`Colleague::ALL`].
    pub taps: Arc<[Url]>,
}

impl Agent for Lead {
    fn card(&self) -> Value {
        let skill = json!({
            "id": REPORT,
            "name": "Market report",
            "description": "Has three scripted colleagues help with a quarterly report on Asia-Pacific, Europe or the \
                Americas, with a table, a chart and a PDF. The figures are invented.",
            "tags": ["report", "chart", "pdf", "scripted"],
            "examples": [DEMO_REQUEST, format!("{DEMO_REQUEST} for Europe")],
        });
        let modes = ["text/markdown", "image/png", "application/pdf", "application/json", "text/csv"];
        card("Market Analyst", "Writes the report (scripted)", &modes, skill)
    }

    fn respond(&self, tasks: &Tasks, message: Message, arrival: Arrival) -> Result<Response, Refusal> {
        let (named, is_answer) = (Region::named_in(&text_of(&message)), message.task_id.is_some());
        let run = tasks.accept(message)?;
        Ok(Response::Task(run.clone(), Box::pin(self.clone().play(run, named, is_answer, arrival))))
    }
}

fn markdown(region: &Region) -> String {
    let [(best, _), (second, _), ..] = region.markets;
    let rows: String = region.markets.iter().map(|(market, growth)| format!("| {market} | {growth}% |\n")).collect();
    format!(
        "## {}, third quarter\n\nRevenue grew **{}%** on the quarter to ${} million, led by {best} and {second}.\n\n\
         | Market | Growth |\n| --- | ---: |\n{rows}",
        region.name,
        region.growth(),
        region.revenue[3],
    )
}

fn appendices(region: &Region, base_url: &str) -> [Part; 3] {
    let markets: serde_json::Map<_, _> =
        region.markets.iter().map(|&(market, growth)| (market.into(), json!(f64::from(growth) / 100.0))).collect();
    let link = Part::new(PartContent::Url(format!("{base_url}/files/sales.csv")));
    [
        Part::file("report.pdf", "application/pdf", pdf::pdf(region)),
        data_part(&json!({ "region": region.name, "growth": markets })),
        Part { filename: Some("sales.csv".into()), media_type: Some("text/csv".into()), ..link },
    ]
}

impl Lead {
    /// Plays one turn. It ends early, with none, if the task is canceled.
    async fn play(self, run: Run, named: Option<&'static Region>, is_answer: bool, arrival: Arrival) -> Option<()> {
        if !is_answer {
            sleep(STEP_PAUSE / 3).await;
        }
        run.status(TaskState::Working, None)?;
        sleep(STEP_PAUSE / 2).await;
        if named.is_none() && !is_answer {
            let question = "Which region should it cover: Asia-Pacific, Europe or the Americas?";
            return run.status(TaskState::InputRequired, Some(question));
        }
        let region = named.unwrap_or(&REGIONS[0]);
        let apology = if named.is_none() { "I have no figures for that, so I will take another region. " } else { "" };
        run.status(TaskState::Working, Some(&format!("{apology}Asking the team about {}.", region.name)))?;
        let trace = arrival.trace.map_or_else(|| uuid::Uuid::new_v4().as_u128(), |parent| parent.trace);
        let Some(chart) = self.consult(&run, region, trace).await else {
            return run.status(TaskState::Failed, Some("A colleague could not be reached."));
        };
        for word in markdown(region).split_inclusive(' ') {
            run.add(chunk(REPORT, Part { media_type: Some("text/markdown".into()), ..Part::text(word) }, false))?;
            sleep(WORD_PAUSE).await;
        }
        let mut parts = chart.into_iter().chain(appendices(region, &arrival.base_url)).peekable();
        while let Some(part) = parts.next() {
            sleep(STEP_PAUSE / 3).await;
            run.add(chunk(REPORT, part, parts.peek().is_none()))?;
        }
        run.status(TaskState::Completed, None)
    }

    /// Has the figures found and the chart drawn side by side, then the claims checked. Returns the chart.
    async fn consult(&self, run: &Run, region: &Region, trace: u128) -> Option<Vec<Part>> {
        let ask = |colleague: Colleague, text: String, earlier: Option<String>| {
            let about = [run.snapshot().ids.task].into_iter().chain(earlier).collect();
            calling::ask(&self.taps[colleague as usize], colleague.interface(), text, about, trace)
        };
        let name = region.name;
        let draw = async {
            sleep(STEP_PAUSE / 4).await;
            let request = format!("Draw the revenue of {name} by quarter");
            let first = ask(Colleague::ChartMaker, request.clone(), None).await;
            sleep(STEP_PAUSE).await;
            ask(Colleague::ChartMaker, request, Some(first.task)).await
        };
        let (figures, chart) =
            tokio::join!(ask(Colleague::Researcher, format!("Find the Q3 sales figures for {name}"), None), draw);
        (figures.completed && chart.completed && !run.snapshot().status.state.is_final()).then_some(())?;
        let claim = format!("Check this claim: revenue in {name} grew {}% in Q3", region.growth());
        ask(Colleague::Reviewer, claim, None).await.completed.then_some(chart.parts)
    }
}
