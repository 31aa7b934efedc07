//! Searches the text of recordings, as it is shown: chunks joined and escapes undone, in any script.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lens_protocol::fold::Fold;
use lens_protocol::query::Passage;
use lens_recording::{Error, Recording};
use parking_lot::Mutex;
use regex::Regex;

use crate::types::SearchHit;

const CONTEXT_BYTES: usize = 60;

/// A recording's text, and how many frames it had when that was read.
type Indexed = (u32, Arc<Vec<Passage>>);

/// The text of each recording that has been searched, so that it is folded once and not for every key press.
#[derive(Default)]
pub struct SearchIndex(Mutex<HashMap<PathBuf, Indexed>>);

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
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        Some(SearchHit {
            before: format!("{}{}", ellipsis(start > 0), &text[start..found.start()]),
            found: found.as_str().into(),
            after: format!("{}{}", &text[found.end()..end], ellipsis(end < text.len())),
            position: position_of(found.end()),
        })
    }
}

impl SearchIndex {
    pub fn find(&self, path: &Path, query: &Query) -> Result<Option<SearchHit>, Error> {
        let file = Recording::open(path)?;
        let length = file.last_frame()?.map_or(0, |(position, _)| position);
        let known = self.0.lock().get(path).filter(|(known, _)| *known == length).map(|(_, passages)| passages.clone());
        let passages = known.map_or_else(|| fold_of(&file).map(|fold| Arc::new(fold.at(u32::MAX).passages())), Ok)?;
        self.0.lock().insert(path.into(), (length, passages.clone()));
        let in_text =
            passages.iter().find_map(|passage| query.find(&passage.text, |offset| Some(passage.position_of(offset))));
        let in_notes = file.notes()?.into_iter().find_map(|(position, note)| query.find(&note, |_| Some(position)));
        Ok(in_text.or(in_notes))
    }
}
