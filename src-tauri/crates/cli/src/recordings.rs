//! The commands that compare, import and export recordings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lens_app::page::{PageContents, PageOptions};
use lens_app::{Folders, Permit, Session};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{Diagram, Excerpt};
use serde_json::json;

use crate::args::{Export, ExportFormat, Format};
use crate::text::{Page, print, print_json};

pub fn open(file: &Path) -> Result<Arc<Session>, Problem> {
    Session::open(file, &[], Arc::default())
}

pub fn fingerprint_key() -> Vec<u8> {
    Folders::for_this_user().map_or_else(|_| Folders::random_key(), |folders| folders.fingerprint_key())
}

/// Returns whether there are any differences.
pub fn diff(left: &Path, right: &Path, format: Format) -> Result<bool, Problem> {
    // Exit code 1 says that they differ, so a file that cannot be read must not give it.
    let open = |file| open(file).map_err(|problem| Problem { kind: ProblemKind::Input, ..problem });
    let rows = open(left)?.compare(&*open(right)?);
    let text =
        |side: &Option<Excerpt>| side.as_ref().map(|side| [&side.before[..], &side.changed, &side.after].concat());
    let (mut page, mut differences, mut timings, mut task) = (Page::default(), Vec::new(), Vec::new(), None);
    page.field("Differences", rows.iter().filter(|row| row.differs).count());
    for row in &rows {
        let (left, right) = (text(&row.left), text(&row.right));
        if row.label == "Task" {
            task = left.clone().or(right.clone());
            page.gap();
            page.optional("Task", task.as_ref());
        }
        if row.label == "Time" {
            page.field(
                "Time",
                format!("{} in A, {} in B", left.as_deref().unwrap_or_default(), right.as_deref().unwrap_or_default()),
            );
            timings.push(json!({ "task": task, "a": left, "b": right }));
        } else if row.differs {
            page.field("Differs", &row.label);
            for (label, side) in [("A", &left), ("B", &right)] {
                match side {
                    Some(text) => page.block(label, text),
                    None => page.field(label, "absent"),
                }
            }
            differences.push(json!({ "task": task, "what": row.label, "a": left, "b": right }));
        }
    }
    match format {
        Format::Json => print_json(&json!({ "differences": differences, "timings": timings })),
        Format::Text => page.print(),
    }
    Ok(!differences.is_empty())
}

pub fn import(paths: &[PathBuf], record: &Path, keep_times: bool, format: Format) -> Result<(), Problem> {
    let report = lens_app::import(paths, record, &fingerprint_key(), !keep_times, &Permit::default())?;
    let mut page = Page::default();
    if format == Format::Json {
        print_json(&report);
        return Ok(());
    }
    page.field("Exchanges", report.exchanges);
    page.field("Skipped", format!("{} that are not A2A", report.skipped));
    page.optional("Without a response body", Some(report.without_body).filter(|count| *count > 0));
    report
        .clock_shifts
        .iter()
        .for_each(|shift| page.field("Clock moved", format!("{} by {:+.3} s", shift.file, shift.by.0 / 1000.0)));
    page.print();
    Ok(())
}

pub async fn export(export: Export, page_template: &str) -> Result<(), Problem> {
    let session = open(&export.file)?;
    let bytes = match (export.format, export.out.to_str().filter(|out| out.contains("://"))) {
        (ExportFormat::Otlp, Some(collector)) => return session.send_otlp(collector).await,
        (ExportFormat::Otlp, None) => session.otlp(),
        (ExportFormat::Har, _) => session.har(&Permit::default())?,
        (ExportFormat::Mermaid, _) => {
            let diagram = if export.graph { Diagram::Graph } else { Diagram::Sequence };
            session.view(None, |moment| moment.mermaid(diagram)).into()
        }
        (ExportFormat::Html, _) => {
            let options = PageOptions { frames: export.with_frames, notes: export.with_notes };
            let page = session.web_page(page_template, options, &Permit::default())?;
            describe(&page.contents).eprint();
            page.html.into()
        }
    };
    if export.out == Path::new("-") {
        print(&bytes);
        return Ok(());
    }
    session.export(&export.out, &bytes)
}

fn describe(contents: &PageContents) -> Page {
    let mut page = Page::default();
    contents.agents.iter().for_each(|(name, address)| page.field("Agent", format!("{name} at {address}")));
    page.field("Messages", contents.message_count);
    contents.attachments.iter().for_each(|(name, size)| page.field("Attachment", format!("{name} ({} bytes)", size.0)));
    page.field("Notes", contents.note_count);
    page.field("Frames and headers", contents.frame_count);
    page
}
