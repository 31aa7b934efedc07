//! Cuts a growing text into blocks small enough to draw at once.
//!
//! A cut depends only on the text before its limit, so it never moves when more arrives.

/// The most bytes in a block.
pub const BLOCK_BYTES: usize = 6 << 10;
/// A table header or fence longer than this is not repeated on every block.
const MAX_CARRY_BYTES: usize = 1 << 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Cut {
    /// Where the next block starts.
    pub offset: usize,
    /// The Markdown that reopens a code fence or table that is open there.
    pub carry: String,
}

/// Adds the cuts that the text has become long enough for.
pub fn extend_cuts(text: &str, cuts: &mut Vec<Cut>) {
    loop {
        let (start, carry) = cuts.last().map_or((0, ""), |cut| (cut.offset, cut.carry.as_str()));
        if text.len() <= start + BLOCK_BYTES {
            return;
        }
        let (length, carry) = cut(carry, &text[start..text.floor_char_boundary(start + BLOCK_BYTES)]);
        cuts.push(Cut { offset: start + length, carry });
    }
}

/// How many cuts there were when the text had this length.
pub fn cuts_within(cuts: &[Cut], length: usize) -> &[Cut] {
    // A cut is made once the text passes the limit of the block before it.
    let blocks_passed = 1 + cuts.partition_point(|cut| cut.offset + BLOCK_BYTES < length);
    &cuts[..if length > BLOCK_BYTES { blocks_passed.min(cuts.len()) } else { 0 }]
}

fn cut(carry: &str, window: &str) -> (usize, String) {
    let mut open = Open::default();
    carry.split_inclusive('\n').for_each(|line| open.read(line));
    let (mut after_paragraph, mut after_line, mut length) = (None, None, 0);
    for line in window.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        open.read(line);
        length += line.len();
        after_line = Some(length);
        if line.trim().is_empty() && open.fence.is_none() {
            after_paragraph = Some(length);
        }
    }
    if let Some(length) = after_paragraph {
        return (length, String::new());
    }
    let after_word = || window.rfind(' ').map(|space| space + 1);
    (after_line.or_else(after_word).unwrap_or(window.len()), open.carry())
}

/// The constructs that a cut between lines can go through.
#[derive(Default)]
struct Open<'a> {
    fence: Option<&'a str>,
    table_head: Option<[&'a str; 2]>,
    previous: &'a str,
}

impl<'a> Open<'a> {
    fn read(&mut self, line: &'a str) {
        let bare = line.trim();
        let marker = |line: &str| {
            let line = line.trim();
            let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
            Some((mark, line.len() - line.trim_start_matches(mark).len())).filter(|(_, count)| *count >= 3)
        };
        match (self.fence.and_then(marker), marker(line)) {
            (Some((open, least)), Some((mark, count))) if mark == open && count >= least && count == bare.len() => {
                self.fence = None;
            }
            (Some(_), _) => {}
            (None, Some((mark, count))) if !bare[count..].contains(mark) => self.fence = Some(line),
            _ if bare.is_empty() => self.table_head = None,
            _ if self.table_head.is_none() && is_table_rule(bare) => self.table_head = Some([self.previous, line]),
            _ => {}
        }
        self.previous = line;
    }

    fn carry(&self) -> String {
        let carry = self.fence.map(String::from).or(self.table_head.map(|head| head.concat()));
        carry.filter(|carry| carry.len() <= MAX_CARRY_BYTES).unwrap_or_default()
    }
}

fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|mark| matches!(mark, '|' | '-' | ':' | ' '))
}
