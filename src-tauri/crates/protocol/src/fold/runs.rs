//! Gathers what is better read together: progress messages in a row, and a tool call with its result.

use super::Fold;
use super::body::Body;
use super::records::{EntryKind, History, PieceAt, Run};
use crate::convention::Convention;
use crate::model::Part;
use crate::rules;

/// Fewer messages in a row are shown one by one.
const SHORTEST_FOLDED: usize = 3;
/// How many of a run's first messages decide whether it is one text.
const JUDGED_MESSAGES: usize = 16;

impl Run {
    pub(crate) fn is_folded_at(&self, position: u32) -> bool {
        self.messages.0.get(SHORTEST_FOLDED - 1).is_some_and(|(since, _)| *since <= position)
    }
}

impl Fold {
    /// Whether the messages are pieces of one text. Those have white space at an edge, or in scripts without
    /// spaces are very short, whereas a report of progress stands alone or repeats the one before.
    pub(crate) fn is_tokens(&self, run: &Run, position: u32) -> bool {
        let first = run.messages.until(position).iter().take(JUDGED_MESSAGES);
        let texts: Vec<_> =
            first.filter_map(|(_, message)| self.bodies[self.messages[*message].body].only_text()).collect();
        let is_piece =
            |text: &&&str| text.trim().len() != text.len() || !text.is_ascii() && text.chars().nth(3).is_none();
        let grows = texts.windows(2).all(|pair| pair[1].starts_with(pair[0]) && pair[0] != pair[1]);
        !grows && texts.iter().filter(is_piece).count() * 3 >= texts.len()
    }

    /// Adds the latest message to the run that the thread ends with, or begins one.
    pub(super) fn extend_run(&mut self, thread: usize, message: usize) -> Option<u32> {
        let (position, text) = (self.position(), self.bodies[self.messages[message].body].only_text()?.to_owned());
        let open = match self.threads[thread].entries.last().map(|entry| entry.kind) {
            Some(EntryKind::Message { run, .. }) => run,
            _ => None,
        };
        let run = open.unwrap_or_else(|| {
            self.runs.push(Run { messages: History::default(), joined: self.bodies.len() });
            self.bodies.push(Body::default());
            self.runs.len() as u32 - 1
        });
        let record = &mut self.runs[run as usize];
        record.messages.push(position, message);
        let (joined, count) = (record.joined, record.messages.0.len());
        // Past the messages that decide it, the joined text goes on only if it is the one shown.
        let is_tokens = if count > JUDGED_MESSAGES + 1 {
            self.bodies[joined].chunks.latest() == Some(&(count as u32 - 1))
        } else {
            self.is_tokens(&self.runs[run as usize], position)
        };
        if count <= JUDGED_MESSAGES || is_tokens {
            self.bodies[joined].append(position, vec![Part::text(text)]);
        }
        if count == JUDGED_MESSAGES && is_tokens {
            self.find(rules::TOKENS_AS_STATUS.broken("The status messages are pieces of one text.").on("message"));
        }
        Some(run)
    }

    /// Notes the tool calls and results among the body's pieces from `first` on. Returns whether all of those
    /// pieces are results, each of which is now shown with its call.
    pub(super) fn index_tools(&mut self, thread: usize, body: usize, first: usize) -> bool {
        let (position, agent, pieces) = (self.position(), self.threads[thread].agent, &self.bodies[body].pieces);
        let mut paired = 0;
        for (piece, found) in pieces.iter().enumerate().skip(first) {
            if let Some(Convention::Tool { id: Some(id), is_result, .. }) = found.convention.as_deref() {
                let pair = self.tools.entry((agent, id.clone())).or_default();
                paired += usize::from(*is_result && pair[0].is_some() && pair[1].is_none());
                pair[usize::from(*is_result)].get_or_insert(PieceAt { position, body, piece });
            }
        }
        paired > 0 && paired == pieces.len() - first
    }
}
