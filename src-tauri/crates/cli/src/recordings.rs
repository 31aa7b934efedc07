//! The commands that compare, import, export and serve recordings.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lens_app::{Folders, Session};
use lens_protocol::problem::Problem;
use lens_protocol::view::Excerpt;
use serde_json::json;

use crate::args::Format;
use crate::text::{Page, print};

pub fn open(file: &Path) -> Result<Arc<Session>, Problem> {
    Session::open(file, &[], Arc::default())
}

/// Returns whether there are any differences.
pub fn diff(left: &Path, right: &Path, format: Format) -> Result<bool, Problem> {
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
        Format::Json => print(format!("{}\n", json!({ "differences": differences, "timings": timings })).as_bytes()),
        Format::Text => page.print(),
    }
    Ok(!differences.is_empty())
}

pub fn import(paths: &[PathBuf], record: &Path, format: Format) -> Result<(), Problem> {
    let key = Folders::for_this_user().map_or_else(|_| Folders::random_key(), |folders| folders.fingerprint_key());
    let report = lens_app::import(paths, record, &key)?;
    let mut page = Page::default();
    if format == Format::Json {
        print(format!("{}\n", json!(report)).as_bytes());
        return Ok(());
    }
    page.field("Exchanges", report.exchanges);
    page.field("Skipped", format!("{} that are not A2A", report.skipped));
    page.optional("Without a response body", Some(report.without_body).filter(|count| *count > 0));
    page.print();
    Ok(())
}

pub async fn serve(file: &Path, from: Option<&str>, address: SocketAddr, instant: bool) -> Result<(), Problem> {
    let script = open(file)?.script(from)?;
    crate::listen_until_interrupted(script.serve(address, instant)).await
}
