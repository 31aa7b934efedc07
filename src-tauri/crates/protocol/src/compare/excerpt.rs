//! Shortens two texts around the stretch in which they differ.

use crate::shorten::{end_of, shared_bytes, start_of};
use crate::view::Excerpt;

const CONTEXT_BYTES: usize = 120;
const SHOWN_BYTES: usize = 600;

pub fn excerpts(sides: [Option<(u32, String)>; 2], differs: bool) -> [Option<Excerpt>; 2] {
    let [left, right] = sides.each_ref().map(|side| side.as_ref().map_or("", |(_, text)| text));
    let is_in_word = |mark: char| mark.is_ascii_alphanumeric();
    // Whole words are marked, since half of one is hard to read.
    let start = left[..shared_bytes(left.chars().zip(right.chars()))].trim_end_matches(is_in_word).len();
    let shared_end = shared_bytes(left[start..].chars().rev().zip(right[start..].chars().rev()));
    let end = left[left.len() - shared_end..].trim_start_matches(is_in_word).len();
    sides.map(|side| {
        side.map(|(position, text)| match differs {
            true => Excerpt {
                before: end_of(&text[..start], CONTEXT_BYTES),
                changed: start_of(&text[start..text.len() - end], SHOWN_BYTES),
                after: start_of(&text[text.len() - end..], CONTEXT_BYTES),
                position,
            },
            false => Excerpt { before: start_of(&text, SHOWN_BYTES), position, ..Excerpt::default() },
        })
    })
}
