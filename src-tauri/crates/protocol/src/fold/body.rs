//! The parts of one message, or of one revision of an artifact, as they grew.

use super::records::History;
use super::text::{Cut, cuts_within, extend_cuts};
use crate::compare::same_json;
use crate::convention::Convention;
use crate::model::{Part, PartContent};
use crate::shorten::clip;

const TILES_PER_ROW: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Body {
    pub pieces: Vec<Piece>,
    /// How many chunks had arrived.
    pub chunks: History<u32>,
    pub size: usize,
}

/// A part, with any chunks of text that continued it joined on.
#[derive(Debug, Clone)]
pub struct Piece {
    pub part: Part,
    /// Its length in bytes.
    pub lengths: History<usize>,
    pub cuts: Vec<Cut>,
    pub convention: Option<Box<Convention>>,
}

/// What one row of the conversation draws.
#[derive(Debug, Clone, PartialEq)]
pub enum Segment {
    Text {
        piece: usize,
        block: usize,
    },
    Tiles(std::ops::Range<usize>),
    /// A piece that follows a [`Convention`].
    Aside(usize),
}

impl Piece {
    pub fn since(&self) -> u32 {
        self.lengths.0[0].0
    }

    pub fn length_at(&self, position: u32) -> usize {
        self.lengths.at(position).copied().unwrap_or_default()
    }

    pub fn cuts_at(&self, position: u32) -> &[Cut] {
        cuts_within(&self.cuts, self.length_at(position))
    }

    /// The frame that brought the byte at this offset.
    pub fn position_of(&self, offset: usize) -> u32 {
        let marks = &self.lengths.0;
        if offset == 0 { marks[0].0 } else { marks[marks.partition_point(|(_, length)| *length <= offset)].0 }
    }
}

impl Body {
    /// A message's parts stay apart, as its sender made them.
    pub fn of_message(position: u32, parts: Vec<Part>) -> Self {
        let mut body = Self { pieces: Vec::with_capacity(parts.len()), ..Self::default() };
        parts.into_iter().for_each(|part| body.add(position, part, false));
        body
    }

    pub fn of_chunk(position: u32, parts: Vec<Part>) -> Self {
        let mut body = Self::default();
        body.append(position, parts);
        body
    }

    pub fn append(&mut self, position: u32, parts: Vec<Part>) {
        self.chunks.push(position, self.chunks.latest().map_or(1, |count| count + 1));
        parts.into_iter().for_each(|part| self.add(position, part, true));
    }

    fn add(&mut self, position: u32, part: Part, joins: bool) {
        let added = part.bytes().len();
        self.size += added;
        let convention = Convention::of(&part).map(Box::new);
        match self.pieces.last_mut() {
            Some(last) if joins && part.continues(&last.part) && last.convention == convention => {
                if let (PartContent::Text(text), Some(more)) = (&mut last.part.content, part.as_text()) {
                    text.push_str(more);
                }
                last.lengths.0.pop_if(|(since, _)| *since == position);
                last.lengths.push(position, last.part.bytes().len());
            }
            _ => {
                let lengths = History::starting(position, part.bytes().len());
                self.pieces.push(Piece { part, lengths, cuts: Vec::new(), convention });
            }
        }
        if let Some(Piece { part, cuts, .. }) = self.pieces.last_mut()
            && let Some(text) = part.as_text()
        {
            extend_cuts(text, text.len() - added, cuts);
        }
    }

    pub fn pieces_at(&self, position: u32) -> &[Piece] {
        &self.pieces[..self.pieces.partition_point(|piece| piece.since() <= position)]
    }

    pub fn segments_at(&self, position: u32) -> Vec<Segment> {
        let mut segments = Vec::new();
        for (index, piece) in self.pieces_at(position).iter().enumerate() {
            if piece.convention.is_some() {
                segments.push(Segment::Aside(index));
            } else if piece.part.as_text().is_some() {
                segments.extend((0..=piece.cuts_at(position).len()).map(|block| Segment::Text { piece: index, block }));
            } else if let Some(Segment::Tiles(tiles)) = segments.last_mut()
                && tiles.len() < TILES_PER_ROW
            {
                tiles.end += 1;
            } else {
                segments.push(Segment::Tiles(index..index + 1));
            }
        }
        segments
    }

    /// A body with no parts still takes a row, to say so.
    pub fn row_count_at(&self, position: u32) -> u32 {
        self.segments_at(position).len().max(1) as u32
    }

    pub fn says_the_same_as(&self, other: &Self) -> bool {
        let same = |(own, theirs): (&Piece, &Piece)| {
            own.part.bytes() == theirs.part.bytes() && own.part.filename == theirs.part.filename
        };
        self.pieces.len() == other.pieces.len() && self.pieces.iter().zip(&other.pieces).all(same)
    }

    /// As a reader would judge it: data may be spelled differently, and a dialect may have no place for file names.
    pub fn holds_the_same_as(&self, other: &Self) -> bool {
        let same = |(own, theirs): (&Piece, &Piece)| {
            own.part.bytes() == theirs.part.bytes()
                || matches!((&own.part.content, &theirs.part.content), (PartContent::Data(own), PartContent::Data(theirs)) if same_json(own.get(), theirs.get()))
        };
        self.pieces.len() == other.pieces.len() && self.pieces.iter().zip(&other.pieces).all(same)
    }

    /// Its text, if that is all that it holds.
    pub fn only_text(&self) -> Option<&str> {
        match &self.pieces[..] {
            [only] if only.convention.is_none() => only.part.as_text(),
            _ => None,
        }
    }

    /// One short line that stands for the whole.
    pub fn summary(&self) -> Option<String> {
        let line = |piece: &Piece| piece.part.as_text()?.lines().map(str::trim).find(|line| !line.is_empty()).map(clip);
        let name = |piece: &Piece| piece.part.filename.as_deref().map(clip);
        self.pieces.iter().find_map(line).or_else(|| self.pieces.iter().find_map(name))
    }
}
