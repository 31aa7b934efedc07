//! Reading, fetching and saving the bytes that a recording holds.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;
use lens_protocol::encode::WireRequest;
use lens_protocol::frame::{Frame, Purpose, RequestContext};
use lens_protocol::json_tree;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::query::{ContentSource, SavedPart};
use lens_protocol::view::{BodyAt, Content, FrameView, HexRow, JsonRow, Page, Table, TextPage, Window};

use url::Url;

use crate::address::web_url;
use crate::calls::MAX_REDIRECTS;
use crate::problems::{stopped, storage_problem, too_many_redirects};

use crate::jobs::Job;
use crate::reference::Reference;
use crate::session::Session;

const TEXT_PAGE_BYTES: usize = 32 << 10;

fn not_recorded(what: impl std::fmt::Display) -> Problem {
    Problem::new(ProblemKind::Input, "That is not in the recording").cause(format!("It has no {what}."))
}

impl Session {
    pub(crate) fn frame(&self, position: u32) -> Result<Frame, Problem> {
        let frame =
            self.store.file.lock().frame(position).map_err(|error| self.store.problem("read the recording", error))?;
        frame.ok_or_else(|| not_recorded(format!("frame {position}")))
    }

    pub fn frame_view(&self, at: Option<u32>, position: u32) -> Result<FrameView, Problem> {
        let frame = self.frame(position)?;
        self.view(at, |moment| moment.frame(&frame)).ok_or_else(|| not_recorded(format!("frame {position}")))
    }

    pub fn content(&self, content: &Content) -> Result<Bytes, Problem> {
        match self.view(None, |moment| moment.content(content)).ok_or_else(|| not_recorded(&content.0))? {
            ContentSource::Here(bytes) => Ok(bytes),
            ContentSource::Frame(position) => Ok(self.frame(position)?.bytes),
            ContentSource::PayloadOfFrame(position) => {
                let frame = self.frame(position)?;
                Ok(match self.view(None, |moment| moment.payload(&frame)).unwrap_or_default() {
                    std::borrow::Cow::Borrowed(within) => frame.bytes.slice_ref(within),
                    std::borrow::Cow::Owned(bytes) => bytes.into(),
                })
            }
        }
    }

    pub fn json_rows(&self, content: &Content, toggled: &[u32], window: Window) -> Result<Page<JsonRow>, Problem> {
        json_tree::rows(&self.content(content)?, toggled, window).map_err(|error| {
            Problem::new(ProblemKind::BadResponse, "This is not valid JSON")
                .cause(error)
                .remedy("Save it to look at it as text.")
        })
    }

    pub fn table_rows(&self, content: &Content, window: Window) -> Result<Table, Problem> {
        Ok(lens_protocol::table::rows(&self.content(content)?, window))
    }

    pub fn hex_rows(&self, content: &Content, window: Window) -> Result<Page<HexRow>, Problem> {
        let bytes = self.content(content)?;
        let total = bytes.len().div_ceil(16) as u32;
        let range = window.within(total);
        let row = |(index, line): (u32, &[u8])| HexRow {
            offset: format!("{:08x}", index as usize * 16),
            hex: line.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" "),
            text: line
                .iter()
                .map(|&byte| if byte.is_ascii_graphic() || byte == b' ' { char::from(byte) } else { '.' })
                .collect(),
        };
        Ok(Page {
            total,
            first: range.start,
            items: range.clone().zip(bytes.chunks(16).skip(range.start as usize)).map(row).collect(),
        })
    }

    pub fn text_page(&self, content: &Content, page: u32) -> Result<TextPage, Problem> {
        let bytes = self.content(content)?;
        let page_count = bytes.len().div_ceil(TEXT_PAGE_BYTES).max(1) as u32;
        let page = page.min(page_count - 1);
        // A page starts after any bytes that continue the last character of the one before.
        let start_of = |page: u32| {
            let offset = (page as usize * TEXT_PAGE_BYTES).min(bytes.len());
            offset + bytes[offset..].iter().take(3).take_while(|&&byte| page > 0 && byte & 0xC0 == 0x80).count()
        };
        Ok(TextPage {
            text: String::from_utf8_lossy(&bytes[start_of(page)..start_of(page + 1)]).into_owned(),
            page,
            page_count,
        })
    }

    /// Fetches a URL part into the recording. `owner` is the agent on whose server it is, if any.
    pub async fn download(self: Arc<Self>, url: &str, owner: Option<&Reference>) -> Result<Content, Problem> {
        let context =
            RequestContext { purpose: Some(Purpose::Download), part_url: Some(url.into()), ..Default::default() };
        let url_of_part = web_url(url)?;
        match fetch(&Job::start(&self, None), url_of_part.clone(), context, owner.map(|owner| (owner, url_of_part)))
            .await?
        {
            Some(problem) => Err(Problem { title: "Could not fetch the file".into(), ..problem }),
            None => self.view(None, |moment| moment.downloaded(url)).ok_or_else(stopped),
        }
    }

    pub fn save_content(&self, content: &Content, path: &Path) -> Result<(), Problem> {
        fs::write(path, self.content(content)?).map_err(|error| storage_problem("save the file", path, error))
    }

    /// Never overwrites: a name that is taken gets a number.
    pub fn save_all(&self, body: BodyAt, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        self.view(None, |moment| moment.saved_parts(body)).iter().map(|part| save_new(part, folder)).collect()
    }
}

fn save_new(part: &SavedPart, folder: &Path) -> Result<PathBuf, Problem> {
    let (stem, extension) = part.filename.split_at(part.filename.rfind('.').unwrap_or(part.filename.len()));
    let (mut path, mut number) = (folder.join(&part.filename), 1);
    while let Err(error) = File::create_new(&path).and_then(|mut file| file.write_all(&part.bytes)) {
        if error.kind() != ErrorKind::AlreadyExists {
            return Err(storage_problem("save the file", &path, error));
        }
        number += 1;
        path = folder.join(format!("{stem} ({number}){extension}"));
    }
    Ok(path)
}

/// Follows redirects, and returns why the last answer is of no use. The owner's credentials go to one server only.
pub(crate) async fn fetch(
    job: &Job,
    mut url: Url,
    mut context: RequestContext,
    owner: Option<(&Reference, Url)>,
) -> Result<Option<Problem>, Problem> {
    let mut redirects = 0;
    loop {
        let mut exchange = job.exchange(WireRequest::get(url.clone()), context.clone());
        if let Some((owner, home)) = &owner {
            owner.authorize_at(home, job, &mut exchange).await?;
        }
        let finished = job.session.exchange(exchange).await?;
        let Some(target) = finished.outcome.redirect.and_then(|(_, location)| url.join(&location).ok()) else {
            return Ok(finished.outcome.problem);
        };
        if redirects == MAX_REDIRECTS {
            return Ok(finished.outcome.problem.map(too_many_redirects));
        }
        (url, context.retries, redirects) = (web_url(target.as_str())?, Some(finished.number), redirects + 1);
    }
}
