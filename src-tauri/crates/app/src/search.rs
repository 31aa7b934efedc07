//! Searches the text of recordings, as it is shown: chunks joined and escapes undone, in any script.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lens_protocol::fold::Fold;
use lens_protocol::query::{PASSAGE_END, SearchText};
use lens_recording::{Error, Recording};
use parking_lot::{Mutex, RwLock};
use regex::Regex;

use crate::types::SearchHit;

const CONTEXT_BYTES: usize = 60;

/// Folding fewer takes too little time to be worth the room in the file.
const FRAMES_WORTH_CACHING: u32 = 10_000;

/// The text of each recording that has been searched, so that it is read once and not for every key press.
#[derive(Default)]
pub struct SearchIndex(Mutex<HashMap<PathBuf, Arc<SearchText>>>);

pub struct Query(Regex);

pub fn fold_of(file: &Recording) -> Result<Fold, Error> {
    let mut fold = Fold::default();
    file.read(1, u32::MAX, |frame| fold.push(&frame, &mut |_| {}))?;
    Ok(fold)
}

impl Query {
    /// The phrase, in any case and with any white space between its words. None if it is blank.
    pub fn new(phrase: &str) -> Option<Self> {
        let words: Vec<_> = phrase.split_whitespace().map(regex::escape).collect();
        Regex::new(&format!("(?i){}", words.join(r"\s+"))).ok().filter(|_| !words.is_empty()).map(Self)
    }

    pub fn find(&self, text: &str, position_of: impl FnOnce(usize) -> Option<u32>) -> Option<SearchHit> {
        let found = self.0.find(text)?;
        let start = text.ceil_char_boundary(found.start().saturating_sub(CONTEXT_BYTES));
        let end = text.floor_char_boundary(found.end() + 2 * CONTEXT_BYTES);
        let (before, after) = (&text[start..found.start()], &text[found.end()..end]);
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        Some(SearchHit {
            before: before
                .rsplit_once(PASSAGE_END)
                .map_or_else(|| [ellipsis(start > 0), before].concat(), |(_, own)| own.into()),
            found: found.as_str().into(),
            after: after
                .split_once(PASSAGE_END)
                .map_or_else(|| [after, ellipsis(end < text.len())].concat(), |(own, _)| own.into()),
            position: position_of(found.end()),
        })
    }
}

/// Leaves a long recording's text in its file, so that a search need not fold it.
pub fn cache_search_text(file: &Recording, fold: &Fold) -> Result<(), Error> {
    if fold.position() < FRAMES_WORTH_CACHING { Ok(()) } else { file.set_search_text(fold.at(u32::MAX).search_text()) }
}

impl SearchIndex {
    pub fn forget(&self, path: &Path) {
        self.0.lock().remove(path);
    }

    /// `open` is the recording as it is in memory, if it is.
    pub fn find(&self, path: &Path, open: Option<&RwLock<Fold>>, query: &Query) -> Result<Option<SearchHit>, Error> {
        let file = Recording::open(path)?;
        let frames = file.last_frame()?.map_or(0, |(position, _)| position);
        let known = self.0.lock().get(path).filter(|known| known.frames == frames).cloned();
        let text = known.map_or_else(|| read_text(&file, frames, open).map(Arc::new), Ok)?;
        self.0.lock().insert(path.into(), text.clone());
        let in_notes = file.notes()?.into_iter().find_map(|(position, note)| query.find(&note, |_| Some(position)));
        Ok(query.find(&text.text, |offset| text.position_of(offset)).or(in_notes))
    }
}

fn read_text(file: &Recording, frames: u32, open: Option<&RwLock<Fold>>) -> Result<SearchText, Error> {
    if let Some(fold) = open {
        return Ok(fold.read().at(u32::MAX).search_text());
    }
    match file.search_text()? {
        Some(cached) if cached.frames == frames => Ok(cached),
        _ => Ok(fold_of(file)?.at(u32::MAX).search_text()),
    }
}

#[cfg(test)]
mod tests {
    use lens_protocol::frame::{Frame, FrameKind};
    use serde_json::json;

    use super::*;
    use crate::{Folders, Lens};

    fn chunk(text: &str) -> String {
        let artifact = json!({ "artifactId": "a", "name": "Counting", "parts": [{ "text": text }] });
        json!({ "artifactUpdate": { "taskId": "t", "contextId": "c", "append": true, "artifact": artifact } })
            .to_string()
    }

    fn hit(path: &Path, phrase: &str) -> Option<SearchHit> {
        SearchIndex::default().find(path, None, &Query::new(phrase).unwrap()).unwrap()
    }

    #[test]
    fn a_long_recording_keeps_its_text_which_is_used_only_while_no_frame_is_added() {
        let home = tempfile::tempdir().unwrap();
        let lens = Lens::new(Folders { settings: home.path().into(), recordings: home.path().join("recordings") });
        let events: Vec<_> = (1..=FRAMES_WORTH_CACHING).map(|number| chunk(&format!("<{number}> "))).collect();
        std::fs::write(home.path().join("events.jsonl"), events.join("\n")).unwrap();
        let id = lens.open_file(&home.path().join("events.jsonl")).unwrap().recording;
        let path = home.path().join("recordings").join(id.0);

        let mut file = Recording::open(&path).unwrap();
        assert_eq!(file.search_text().unwrap(), Some(fold_of(&file).unwrap().at(u32::MAX).search_text()));
        let (first, last) = (hit(&path, "<1> <2>").unwrap(), hit(&path, "<10000>").unwrap());
        assert_eq!((first.before.as_str(), last.after.as_str()), ("", " "));
        assert!(first.after.ends_with('…') && last.before.starts_with('…'));
        assert_eq!(last.position.unwrap() - first.position.unwrap(), FRAMES_WORTH_CACHING - 2);
        assert!(hit(&path, "Counting").is_some() && hit(&path, "Counting <1>").is_none());

        let request = file.frame(1).unwrap().unwrap();
        let later =
            Frame::new(request.exchange, request.time, FrameKind::Event, format!("{}\n", chunk("at last")).into());
        file.append(&mut [request, later]).unwrap();
        assert_eq!(hit(&path, "at last").unwrap().position, file.last_frame().unwrap().map(|(position, _)| position));
    }
}
