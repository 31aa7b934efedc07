//! Cuts a growing text into blocks small enough to draw at once.
//!
//! A cut depends only on the text before its limit, so it never moves when more arrives.

/// The most bytes in a block.
const BLOCK_BYTES: usize = 6 << 10;
/// A block of Markdown can be five screens tall, and is laid out whole. So once a text has to be cut at all, it is cut
/// within this many bytes wherever that changes nothing.
const SHORT_BLOCK_BYTES: usize = 2 << 10;
/// A table header or fence longer than this is not repeated on every block.
const MAX_CARRY_BYTES: usize = 1 << 10;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cut {
    /// Where the next block starts.
    pub offset: usize,
    /// The Markdown that reopens a code fence or table that is open there.
    pub carry: String,
    /// The cut was made once the text was longer than this.
    limit: usize,
}

/// Adds the cuts that the text has become long enough for since it had `earlier_length`.
pub fn extend_cuts(text: &str, mut earlier_length: usize, cuts: &mut Vec<Cut>) {
    loop {
        let first = Cut::default();
        let last = cuts.last().unwrap_or(&first);
        let passed = |bytes: usize| {
            let limit = last.offset + bytes;
            (earlier_length..text.len())
                .contains(&limit)
                .then(|| (limit, &text[last.offset..text.floor_char_boundary(limit)]))
        };
        let short = || {
            let (limit, window) = passed(SHORT_BLOCK_BYTES).filter(|_| !cuts.is_empty())?;
            Some((limit, (Breaks::of(&last.carry, window).clean?, String::new())))
        };
        let long = || passed(BLOCK_BYTES).map(|(limit, window)| (limit, best_cut(&last.carry, window)));
        let Some((limit, (length, carry))) = short().or_else(long) else { return };
        cuts.push(Cut { offset: last.offset + length, carry, limit: limit.max(last.limit) });
        // The next block has not been looked at.
        earlier_length = 0;
    }
}

/// The cuts that there were when the text had this length.
pub fn cuts_within(cuts: &[Cut], length: usize) -> &[Cut] {
    &cuts[..cuts.partition_point(|cut| cut.limit < length)]
}

fn best_cut(carry: &str, window: &str) -> (usize, String) {
    let Breaks { clean, after_paragraph, after_line, open } = Breaks::of(carry, window);
    if let Some(length) = clean.or(after_paragraph) {
        return (length, String::new());
    }
    let after_word = || window.rfind(' ').map(|space| space + 1);
    (after_line.or_else(after_word).unwrap_or(window.len()), open.carry())
}

/// The last place of each kind at which a text can be cut.
#[derive(Default)]
struct Breaks<'a> {
    /// Before a heading or a paragraph that cannot be part of a list or a quote above it.
    clean: Option<usize>,
    after_paragraph: Option<usize>,
    after_line: Option<usize>,
    open: Open<'a>,
}

impl<'a> Breaks<'a> {
    fn of(carry: &'a str, window: &'a str) -> Self {
        let (mut breaks, mut length) = (Self::default(), 0);
        carry.split_inclusive('\n').for_each(|line| breaks.open.read(line));
        for line in window.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
            breaks.open.read(line);
            length += line.len();
            breaks.after_line = Some(length);
            if line.trim().is_empty() && breaks.open.fence.is_none() {
                breaks.after_paragraph = Some(length);
                if window[length..].starts_with(|first: char| first == '#' || first.is_alphabetic()) {
                    breaks.clean = Some(length);
                }
            }
        }
        breaks
    }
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
