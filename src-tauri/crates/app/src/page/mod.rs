//! A recording as one web page. The page has no fold: it carries the fold's answers at a number of positions.
//!
//! The template's `<!--recording-->` is replaced by `<script type="application/octet-stream">` elements that hold
//! base64. `#recording` is the gzip of `{"root": index, "pool": […]}` (see [`pool`]), whose root is a [`PageData`].
//! Each `#blob-N` is the bytes of a part or a frame.

mod pool;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;
use lens_protocol::problem::Problem;
use lens_protocol::query::Moment;
use lens_protocol::view::{
    Block, Content, FlowGraph, FlowMessage, FrameView, JsonRow, Overview, PartKind, Row, RowBody, Size, Step, TaskView,
    Timeline, Waterfall, Window,
};
use lens_protocol::{json_tree, media};
use pool::Pool;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use specta::Type;

use crate::long_work::Permit;
use crate::session::Session;
use crate::types::Note;

const MARKER: &str = "<!--recording-->";
/// A recording gets as many stops as fit in this much JSON before it is pooled, within the two bounds.
const STOP_BUDGET_BYTES: usize = 24 << 20;
const STOP_COUNTS: (usize, usize) = (4, 400);
/// A larger JSON document can be saved from the page, and not browsed.
const MAX_JSON_ROWS: usize = 2000;

#[derive(Debug, Clone, Copy, Default, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct PageOptions {
    /// Every frame, with its exchange's headers. Secrets are masked in them.
    pub frames: bool,
    /// The notes and bookmarks on the timeline.
    pub notes: bool,
}

#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct PageData {
    title: String,
    /// In order of position; the last is the end.
    stops: Vec<PageStop>,
    /// Those that are not hidden, each with the graph at its position.
    steps: Vec<(Step, FlowGraph)>,
    notes: Vec<Note>,
    /// By position, from 1; empty unless they were asked for.
    frames: Vec<FrameView>,
    contents: BTreeMap<String, PageContent>,
}

/// The answers to the window's queries at one position, each list whole.
#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
struct PageStop {
    overview: Overview,
    conversation: Vec<Row>,
    timeline: Timeline,
    tasks: Vec<TaskView>,
    graph: FlowGraph,
    sequence: Vec<FlowMessage>,
    waterfall: Waterfall,
    /// Whether a task has changed state since the stop before.
    changes_state: bool,
}

/// The first `length` bytes of a blob.
#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
struct PageContent {
    blob: u32,
    length: Size,
    /// Set only for an image.
    media_type: Option<String>,
    /// For JSON that is not too large: every line as it starts, and its text once toggled.
    json_rows: Option<Vec<(JsonRow, String)>>,
}

/// What goes into a page, for the user to see beforehand.
#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct PageContents {
    /// Each with its address.
    pub agents: Vec<(String, String)>,
    pub message_count: u32,
    pub step_count: u32,
    pub note_count: u32,
    pub frame_count: u32,
    /// The files and data parts.
    pub attachments: Vec<(String, Size)>,
    pub size: Size,
}

pub struct WebPage {
    pub html: String,
    pub contents: PageContents,
}

fn stop(moment: &Moment<'_>, before: u32) -> PageStop {
    let overview = moment.overview();
    let tasks: Vec<_> = (0..overview.task_count).filter_map(|task| moment.task(task)).collect();
    PageStop {
        changes_state: tasks.iter().filter_map(|task| task.path.last()).any(|step| step.position > before),
        conversation: moment.conversation(Window::ALL).items,
        timeline: moment.timeline(Window::ALL),
        graph: moment.flow_graph(),
        sequence: moment.flow_sequence(Window::ALL).items,
        waterfall: moment.flow_waterfall(Window::ALL),
        overview,
        tasks,
    }
}

/// At most `count` of them, evenly spread.
fn spread(all: Vec<u32>, count: usize) -> impl Iterator<Item = u32> {
    let stride = all.len().div_ceil(count.max(1)).max(1);
    all.into_iter().step_by(stride)
}

/// The steps and changes of state come first, and frames at even distances fill what is left.
fn positions(end: &PageStop, steps: &[(Step, FlowGraph)]) -> BTreeSet<u32> {
    let (last, size) = (end.overview.position, json!(end).to_string().len());
    let count = (STOP_BUDGET_BYTES / size).clamp(STOP_COUNTS.0, STOP_COUNTS.1);
    let changes = end.tasks.iter().flat_map(|task| &task.path).map(|step| step.position);
    let marked: BTreeSet<_> = steps.iter().map(|(step, _)| step.message.position).chain(changes).collect();
    let mut chosen: BTreeSet<_> = spread(marked.into_iter().collect(), count).collect();
    chosen.extend(spread((1..last).collect(), count - chosen.len()).chain([last]));
    chosen
}

fn attachments(rows: &[Row]) -> Vec<(String, Size)> {
    let tiles = rows.iter().filter_map(|row| match &row.body {
        RowBody::Content(content) => {
            if let Block::Tiles { parts } = &content.block {
                Some(parts)
            } else {
                None
            }
        }
        _ => None,
    });
    let held = tiles.flatten().filter(|part| part.kind != PartKind::Url || part.content.is_some());
    held.map(|part| (part.save_as.clone(), part.size.unwrap_or_default())).collect()
}

fn script(id: &str, bytes: &[u8]) -> String {
    format!("<script type=\"application/octet-stream\" id=\"{id}\">{}</script>\n", STANDARD.encode(bytes))
}

impl Session {
    /// A text that grew, and a file that was passed on, are each stored once.
    fn blobs(&self, names: Vec<String>) -> Result<(BTreeMap<String, PageContent>, Vec<Bytes>), Problem> {
        let named = names
            .into_iter()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(|name| Ok((self.content(&Content(name.clone()))?, name)));
        let mut named: Vec<_> = named.collect::<Result<_, Problem>>()?;
        // In this order, whatever a text is the start of comes just before it.
        named.sort_by(|(own, _), (other, _)| other.cmp(own));
        let (mut contents, mut blobs) = (BTreeMap::new(), Vec::<Bytes>::new());
        for (bytes, name) in named {
            if !blobs.last().is_some_and(|blob| blob.starts_with(&bytes)) {
                blobs.push(bytes.clone());
            }
            let (media_type, json_rows) =
                (media::image_type(&bytes).map(String::from), json_tree::every_row(&bytes, MAX_JSON_ROWS));
            contents.insert(
                name,
                PageContent { blob: blobs.len() as u32 - 1, length: Size(bytes.len()), media_type, json_rows },
            );
        }
        Ok((contents, blobs))
    }

    pub fn web_page(&self, template: &str, options: PageOptions, permit: &Permit) -> Result<WebPage, Problem> {
        let end = self.view(Some(u32::MAX), |moment| stop(&moment, 0));
        let with_graph = |step: Step| {
            let graph = self.view(Some(step.message.position), |moment| moment.flow_graph());
            permit.check().map(|()| (step, graph))
        };
        let steps: Vec<_> =
            self.presentation(false, Window::ALL)?.items.into_iter().map(with_graph).collect::<Result<_, _>>()?;
        let notes = if options.notes { self.notes()? } else { Vec::new() };
        let frames = (1..=end.overview.position)
            .filter(|_| options.frames)
            .map(|position| permit.check().and_then(|()| self.frame_view(None, position)));
        let frames: Vec<_> = frames.collect::<Result<_, _>>()?;
        let mut contents = PageContents {
            agents: end.overview.agents.iter().map(|agent| (agent.name.clone(), agent.address.clone())).collect(),
            message_count: end.overview.message_count,
            step_count: steps.len() as u32,
            note_count: notes.len() as u32,
            frame_count: frames.len() as u32,
            attachments: attachments(&end.conversation),
            size: Size(0),
        };

        // Each stop is pooled as it is made, so that they are never all in memory.
        let (mut pool, mut before) = (Pool::default(), 0);
        let stop_at = |position| {
            permit.check()?;
            let stop = self.view(Some(position), |moment| stop(&moment, std::mem::replace(&mut before, position)));
            Ok(pool.add(json!(stop)))
        };
        let stops: Vec<_> = positions(&end, &steps).into_iter().map(stop_at).collect::<Result<_, Problem>>()?;
        let data = PageData { title: self.title(), stops: Vec::new(), steps, notes, frames, contents: BTreeMap::new() };
        let Value::Object(members) = json!(data) else { unreachable!("a struct is an object") };
        let mut root: HashMap<_, _> = members.into_iter().map(|(name, value)| (name, pool.add(value))).collect();
        let (named, blobs) = self.blobs(std::mem::take(&mut pool.contents))?;
        root.extend([("stops".into(), pool.add_entry(&json!(stops))), ("contents".into(), pool.add(json!(named)))]);
        let root = pool.add_entry(&json!(root));

        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        let packed = write!(gzip, "{{\"root\":{root},\"pool\":{}}}", pool.into_json()).and_then(|()| gzip.finish());
        let mut scripts = script("recording", &packed.expect("a vector grows"));
        scripts.extend(blobs.iter().enumerate().map(|(index, blob)| script(&format!("blob-{index}"), blob)));
        let html = template.replacen(MARKER, &scripts, 1);
        contents.size = Size(html.len());
        Ok(WebPage { html, contents })
    }
}
