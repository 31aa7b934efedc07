//! The wire as the window asks for it: searched, previewed, copied and edited.

use std::sync::Arc;

use lens_protocol::curl;
use lens_protocol::frame::{Frame, FrameKind, Headers, RequestHead};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::shorten::preview;
use lens_protocol::view::{ExchangeRow, FrameRow, Page, RequestDraft, Window, WireFilter};
use regex::bytes::Regex;

use crate::session::Session;

/// The latest search, which a live recording only has to go on with.
#[derive(Default)]
pub struct WireSearch {
    text: String,
    searched: u32,
    hits: Arc<Vec<u32>>,
}

/// Also finds what a writer such as Python's has put as `\\u` escapes.
fn pattern(text: &str) -> Option<Regex> {
    let text = Some(text.trim()).filter(|text| !text.is_empty())?;
    let escaped: String = text
        .encode_utf16()
        .map(|unit| char::from_u32(unit.into()).filter(char::is_ascii).map_or(format!("\\u{unit:04x}"), String::from))
        .collect();
    Regex::new(&format!("(?i){}|{}", regex::escape(text), regex::escape(&escaped))).ok()
}

fn lines(headers: &Headers) -> String {
    headers.iter().map(|(name, value)| format!("{name}: {value}\n")).collect()
}

fn head_text(frame: &Frame) -> String {
    match &frame.kind {
        FrameKind::Request(head) => format!("{} {}\n{}", head.method, head.url, lines(&head.headers)),
        FrameKind::Response(head) => format!("HTTP {}\n{}", head.status, lines(&head.headers)),
        FrameKind::End(ending) => format!("{} {}\n{}", ending.reason.label(), ending.detail, lines(&ending.trailers)),
        FrameKind::Body | FrameKind::Event => String::new(),
    }
}

impl Session {
    fn hits(&self, text: &str) -> Result<Option<Arc<Vec<u32>>>, Problem> {
        let Some(pattern) = pattern(text) else { return Ok(None) };
        let (mut search, last) = (self.wire_search.lock(), self.view(None, |moment| moment.position()));
        if search.text != text {
            *search = WireSearch { text: text.into(), ..WireSearch::default() };
        }
        let (first, hits) = (search.searched + 1, Arc::make_mut(&mut search.hits));
        let look = |frame: Frame| {
            hits.extend(
                (pattern.is_match(&frame.bytes) || pattern.is_match(head_text(&frame).as_bytes()))
                    .then_some(frame.position),
            )
        };
        self.store
            .file
            .lock()
            .read(first, last, look)
            .map_err(|error| self.store.problem("read the recording", error))?;
        search.searched = last;
        Ok(Some(search.hits.clone()))
    }

    pub fn exchanges(
        &self,
        at: Option<u32>,
        filter: &WireFilter,
        window: Window,
    ) -> Result<Page<ExchangeRow>, Problem> {
        let hits = self.hits(&filter.text)?;
        Ok(self.view(at, |moment| moment.exchanges(filter, hits.as_deref().map(Vec::as_slice), window)))
    }

    pub fn exchange_frames(
        &self,
        at: Option<u32>,
        exchange: u32,
        text: &str,
        window: Window,
    ) -> Result<Page<FrameRow>, Problem> {
        let hits = self.hits(text)?;
        let mut page =
            self.view(at, |moment| moment.exchange_frames(exchange, hits.as_deref().map(Vec::as_slice), window));
        let sought = pattern(text);
        for row in &mut page.items {
            let frame = self.frame(row.position)?;
            let plain = if frame.bytes.is_empty() {
                head_text(&frame).lines().next().unwrap_or_default().trim().into()
            } else {
                preview(frame.bytes.trim_ascii())
            };
            let gist = self.view(None, |moment| moment.gist(&frame)).unwrap_or(plain);
            let hit = sought
                .as_ref()
                .filter(|sought| !sought.is_match(gist.as_bytes()))
                .and_then(|sought| sought.find(&frame.bytes));
            row.preview = hit.map_or(gist, |hit| format!("…{}", preview(&frame.bytes[hit.start()..])));
        }
        Ok(page)
    }

    pub(crate) fn request(&self, exchange: u32) -> Result<(Frame, RequestHead), Problem> {
        let frame = self.frame(self.view(None, |moment| moment.request_position(exchange)).unwrap_or_default())?;
        match frame.kind.clone() {
            FrameKind::Request(head) => Ok((frame, *head)),
            _ => Err(Problem::new(ProblemKind::Input, "That is not a request")),
        }
    }

    pub fn curl(&self, exchange: u32) -> Result<String, Problem> {
        self.request(exchange).map(|(frame, head)| curl::command(&frame, &head))
    }

    pub fn request_draft(&self, exchange: u32) -> Result<RequestDraft, Problem> {
        let (frame, mut head) = self.request(exchange)?;
        let is_masked = |name: &str| frame.masks.iter().any(|mask| mask.place.strip_prefix("header:") == Some(name));
        head.headers.retain(|(name, _)| {
            !is_masked(name) && !curl::DERIVED_HEADERS.contains(&name.as_str()) && name != lens_protocol::trace::HEADER
        });
        let (path, query) = head.url.split_once('?').unwrap_or((&head.url, ""));
        let query: Vec<_> = query.split('&').filter(|pair| !pair.is_empty() && !pair.ends_with('*')).collect();
        let payload =
            self.view(None, |moment| moment.payload(&frame).map(|payload| payload.into_owned())).unwrap_or_default();
        Ok(RequestDraft {
            url: [path, &query.join("&")].join("?").trim_end_matches('?').into(),
            headers: lines(&head.headers),
            body: lens_protocol::json::pretty(&payload)
                .unwrap_or_else(|| String::from_utf8_lossy(&payload).into_owned()),
            with_credentials: frame.masks.iter().any(|mask| mask.place != "bytes"),
            method: head.method,
        })
    }
}
