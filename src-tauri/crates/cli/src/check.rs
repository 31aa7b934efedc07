//! `check`: the findings of a file, or of a live agent.

use lens_app::{Link, Session, check, open_any};
use lens_protocol::problem::Problem;
use lens_protocol::rules::Severity;
use lens_protocol::view::VerdictResult;
use serde_json::json;

use crate::args::{Check, Format};
use crate::printer::Printer;
use crate::text::{Page, print_json};
use crate::{calls, show};

/// Returns whether there is an error among the findings.
fn report(session: &Session, first: u32, format: Format) -> bool {
    let (mut findings, mut verdicts) = session.view(None, |moment| (moment.finding_lines(first), moment.verdicts()));
    verdicts.retain(|verdict| verdict.position >= first);
    findings.sort_by_key(|line| line.finding.severity);
    let count = |severity| findings.iter().filter(|line| line.finding.severity == severity).count();
    if format == Format::Json {
        print_json(&json!({ "findings": findings, "verdicts": verdicts }));
        return count(Severity::Error) > 0;
    }
    let mut page = Page::default();
    for group in verdicts.chunk_by(|own, next| own.interface == next.interface) {
        page.field("Interface", &group[0].interface);
        for verdict in group {
            match verdict.result {
                VerdictResult::Passed => page.field("  Passed", &verdict.title),
                VerdictResult::Failed => {
                    page.field("  Failed", format!("{} (frame {})", verdict.title, verdict.position))
                }
                _ => page.field("  Unknown", format!("{}. {}", verdict.title, verdict.detail)),
            }
        }
        page.gap();
    }
    findings.iter().for_each(|line| show::finding(&mut page, line));
    for (label, severity) in [("Errors", Severity::Error), ("Warnings", Severity::Warning), ("Notes", Severity::Note)] {
        page.field(label, count(severity));
    }
    page.print();
    count(Severity::Error) > 0
}

pub async fn check(Check { file, text, agent }: Check, format: Format) -> Result<bool, Problem> {
    if let Some(file) = file {
        return Ok(report(&*open_any(&file).await?, 1, format));
    }
    let mut notice = Page::default();
    notice.field("Note", check::CHECK_NOTICE);
    notice.eprint();
    let mut has_errors = false;
    calls::recorded(&agent, &Printer::silent(), async |job, reference| {
        let first = job.session().view(None, |moment| moment.position()) + 1;
        check::run(&*Link::connect(job, reference).await?, job, text.as_deref()).await?;
        has_errors = report(job.session(), first, format);
        Ok(())
    })
    .await?;
    Ok(has_errors)
}
