//! `show`: what a recording holds.

use std::path::Path;

use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::query::{FindingLine, MessageLine, Summary};

use crate::args::Format;
use crate::text::{Page, print_json};
use crate::{failure, recordings};

pub fn show(file: &Path, at: Option<u32>, format: Format) -> Result<(), Problem> {
    let session = recordings::open(file)?;
    session.view(at, |moment| {
        let summary = moment.summary();
        if at.is_some_and(|asked| asked > summary.position) {
            return Err(Problem::new(ProblemKind::Input, "--at is past the end of the recording")
                .cause(format!("It has {} frames.", summary.position))
                .remedy("Leave --at out to see the end."));
        }
        match format {
            Format::Json => print_json(&summary),
            Format::Text => describe(&summary).print(),
        }
        Ok(())
    })
}

pub fn finding(page: &mut Page, FindingLine { finding, count }: &FindingLine) {
    let severity = finding.severity.name();
    let repeats = if *count > 1 { format!(", {count} times") } else { String::new() };
    let about = format!("{severity} {} at frame {}{repeats}", finding.rule, finding.position);
    page.field("Finding", format!("{about}: {} {}", finding.message, finding.remedy));
}

fn describe(summary: &Summary<'_>) -> Page {
    let mut page = Page::default();
    page.field("Position", summary.position);
    summary.agents.iter().for_each(|agent| page.field("Agent", format!("{} at {}", agent.name, agent.url)));
    page.field("Exchanges", summary.exchanges.len());
    let mut by_task = std::collections::HashMap::<_, Vec<&MessageLine<'_>>>::new();
    summary.messages.iter().for_each(|message| by_task.entry(message.task_id).or_default().push(message));
    let mut messages_of = |page: &mut Page, task| {
        for message in by_task.remove(&task).unwrap_or_default() {
            page.field("Message", message.role.name());
            message.parts.iter().for_each(|part| page.part(part));
        }
    };
    for task in &summary.tasks {
        page.gap();
        page.field("Task ID", task.id);
        page.optional("Context ID", task.context_id);
        page.field("State", task.state.name());
        page.field("States", task.states.iter().map(|state| state.name()).collect::<Vec<_>>().join(", "));
        messages_of(&mut page, Some(task.id));
        for artifact in &task.artifacts {
            page.field("Artifact", artifact.name.map_or(artifact.id, String::as_str));
            artifact.parts.iter().for_each(|part| page.part(part));
        }
    }
    if summary.messages.iter().any(|message| message.task_id.is_none()) {
        page.gap();
        page.field("Task ID", "none");
        messages_of(&mut page, None);
    }
    if !summary.hops.is_empty() {
        page.gap();
    }
    for hop in &summary.hops {
        let (evidence, doubt) = (serde_json::json!(hop.evidence), if hop.guess { ", a guess" } else { "" });
        page.field("Hop", format!("{} to {} (by {}{doubt})", hop.from, hop.to, evidence.as_str().unwrap_or_default()));
    }
    for problem in &summary.problems {
        page.gap();
        failure::describe(&mut page, "Problem", problem);
    }
    summary.findings.iter().for_each(|line| finding(&mut page, line));
    page
}
