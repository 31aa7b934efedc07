//! What the conversation folds away: thoughts, uses of tools, and runs of progress messages.

use super::Moment;
use crate::convention::Convention;
use crate::fold::records::PieceAt;
use crate::shorten::{clip, preview};
use crate::view::{Block, FrameRow, Page, Size, ToolUse, Window};

impl Moment<'_> {
    pub(super) fn aside(&self, body: usize, piece: usize) -> Block {
        let record = &self.fold.bodies[body].pieces[piece];
        let Some(Convention::Tool { name, is_result, .. }) = record.convention.as_deref() else {
            let text = &record.part.as_text().unwrap_or_default()[..record.length_at(self.position)];
            return Block::Thought { start: clip(text.trim()), part: self.part_view(body, piece, "thought") };
        };
        let part = Some(self.part_view(body, piece, name.as_deref().unwrap_or("tool")));
        let (call, result) = if *is_result { (None, part) } else { (part, None) };
        Block::Tool(ToolUse { name: name.clone(), call, result, took: None }.into())
    }

    /// The aside, with the other half of a tool's use if that is known.
    pub(super) fn paired(&self, agent: usize, body: usize, piece: usize) -> Block {
        let id = match self.fold.bodies[body].pieces[piece].convention.as_deref() {
            Some(Convention::Tool { id, .. }) => id.clone(),
            _ => None,
        };
        let known = |half: Option<PieceAt>| half.filter(|half| half.position <= self.position);
        let pair = id
            .and_then(|id| self.fold.tools.get(&(agent, id)))
            .and_then(|[call, result]| known(*call).zip(known(*result)));
        match pair.map(|(call, result)| (self.aside(call.body, call.piece), call, result)) {
            Some((Block::Tool(mut tool), call, result)) => {
                tool.result = Some(self.part_view(result.body, result.piece, tool.name.as_deref().unwrap_or("tool")));
                tool.took = Some(self.between(call.position, result.position));
                Block::Tool(tool)
            }
            _ => self.aside(body, piece),
        }
    }

    pub fn run_messages(&self, run: u32, window: Window) -> Page<FrameRow> {
        let messages =
            self.fold.runs.get(run as usize).map(|run| run.messages.until(self.position)).unwrap_or_default();
        Page::of(messages, window, |&(position, message)| {
            let body = &self.fold.bodies[self.fold.messages[message].body];
            FrameRow {
                position,
                label: "status message".into(),
                after: self.between(messages[0].0, position),
                size: Size(body.size),
                severity: self.severity_at(position),
                preview: preview(body.only_text().unwrap_or_default().as_bytes()),
            }
        })
    }
}
