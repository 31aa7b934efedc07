//! What the demo agent says, and at what pace.

use std::time::Duration;

use lens_protocol::model::{Artifact, ArtifactUpdate, Part, PartContent, TaskState};
use serde_json::json;
use tokio::time::sleep;

use super::pdf;
use super::sales::{REGIONS, Region};
use crate::host::tasks::Run;

const STEP_PAUSE: Duration = Duration::from_millis(350);
const WORD_PAUSE: Duration = Duration::from_millis(22);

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

fn attachments(region: &Region, base_url: &str) -> [Part; 4] {
    let markets: serde_json::Map<_, _> =
        region.markets.iter().map(|&(market, growth)| (market.into(), json!(f64::from(growth) / 100.0))).collect();
    let data = json!({ "region": region.name, "growth": markets });
    let data = PartContent::Data(serde_json::value::to_raw_value(&data).expect("JSON has only string keys"));
    let link = Part::new(PartContent::Url(format!("{base_url}/files/sales.csv")));
    [
        Part::file("chart.png", "image/png", region.chart),
        Part::file("report.pdf", "application/pdf", pdf::pdf(region)),
        Part { media_type: Some("application/json".into()), ..Part::new(data) },
        Part { filename: Some("sales.csv".into()), media_type: Some("text/csv".into()), ..link },
    ]
}

fn chunk(part: Part, last_chunk: bool) -> ArtifactUpdate {
    let name = "market-report";
    let artifact = Artifact { id: name.into(), name: Some(name.into()), parts: vec![part], ..Artifact::default() };
    ArtifactUpdate { artifact, append: true, last_chunk, ..ArtifactUpdate::default() }
}

/// Plays one turn. It ends early, with none, if the task is canceled.
pub async fn play(run: Run, text: String, is_answer: bool, base_url: String) -> Option<()> {
    if !is_answer {
        sleep(STEP_PAUSE / 3).await;
    }
    run.status(TaskState::Working, None)?;
    sleep(STEP_PAUSE).await;
    let named = Region::named_in(&text);
    if named.is_none() && !is_answer {
        return run.status(
            TaskState::InputRequired,
            Some("Which region should it cover: Asia-Pacific, Europe or the Americas?"),
        );
    }
    let region = named.unwrap_or(&REGIONS[0]);
    let apology = if named.is_none() { "I have no figures for that, so I will take another region. " } else { "" };
    run.status(TaskState::Working, Some(&format!("{apology}Reading the sales figures for {}.", region.name)))?;
    sleep(STEP_PAUSE).await;
    for word in markdown(region).split_inclusive(' ') {
        run.add(chunk(Part { media_type: Some("text/markdown".into()), ..Part::text(word) }, false))?;
        sleep(WORD_PAUSE).await;
    }
    let parts = attachments(region, &base_url);
    let count = parts.len();
    for (index, part) in parts.into_iter().enumerate() {
        sleep(STEP_PAUSE / 2).await;
        run.add(chunk(part, index + 1 == count))?;
    }
    run.status(TaskState::Completed, None)
}
