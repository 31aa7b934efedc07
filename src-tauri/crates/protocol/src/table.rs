//! Reads delimited text, or a JSON array of records, as a table.

use serde_json::value::RawValue;

use crate::json::{lossy_string, raw_members, without_bom};
use crate::shorten::start_of;
use crate::view::{Page, Table, Window};

const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
const MAX_COLUMNS: usize = 200;
const CELL_BYTES: usize = 500;
/// The columns of records are those that this many of the first have.
const SAMPLED_RECORDS: usize = 1000;

fn reader(text: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

/// The one that cuts the first lines into the same number of cells, and into most; with how many lines agree.
fn delimiter(text: &[u8]) -> (u8, usize) {
    let agreement = |delimiter: u8| {
        let widths: Vec<_> =
            reader(text, delimiter).into_byte_records().take(5).flatten().map(|record| record.len()).collect();
        let first = widths.first().copied().unwrap_or_default();
        (widths.iter().take_while(|&&width| width == first && width > 1).count(), first)
    };
    let best = DELIMITERS.into_iter().rev().max_by_key(|&delimiter| agreement(delimiter)).unwrap_or(b',');
    (best, agreement(best).0)
}

pub fn looks_delimited(start: &[u8]) -> bool {
    delimiter(start).1 >= 3 && !start.windows(2).any(|pair| pair == b", ")
}

/// An array of objects, perhaps as the first member of an object, since before 1.0 a data part had to be one.
pub fn looks_like_records(start: &[u8]) -> bool {
    let mut marks = start
        .iter()
        .filter(|byte| b"{}[],".contains(byte))
        .skip_while(|byte| **byte == b'{' && start.first() == Some(&b'{'));
    (marks.next(), marks.next()) == (Some(&b'['), Some(&b'{'))
}

fn records(text: &str, window: Window) -> Option<Table> {
    let array = raw_members(text).first().map_or(text, |(_, first)| first.get());
    let records: Vec<&RawValue> = serde_json::from_str(array).ok()?;
    let mut columns: Vec<String> = Vec::new();
    for (name, _) in records.iter().take(SAMPLED_RECORDS).flat_map(|record| raw_members(record.get())) {
        if columns.len() <= MAX_COLUMNS && !columns.iter().any(|known| *known == name) {
            columns.push(name.into_owned());
        }
    }
    let mut has_more_columns = columns.len() > MAX_COLUMNS;
    columns.truncate(MAX_COLUMNS);
    let rows = Page::of(&records, window, |record| {
        let members = raw_members(record.get());
        has_more_columns |= members.iter().any(|(name, _)| !columns.iter().any(|known| known == name));
        let cell = |column: &String| {
            members
                .iter()
                .find(|(name, _)| name == column)
                .map(|(_, value)| lossy_string(value).unwrap_or_else(|| value.get().into()))
        };
        columns.iter().map(|column| start_of(&cell(column).unwrap_or_default(), CELL_BYTES)).collect()
    });
    (!columns.is_empty()).then_some(Table { columns, rows, has_more_columns })
}

pub fn rows(bytes: &[u8], window: Window) -> Table {
    let text = without_bom(bytes);
    if let Some(table) = str::from_utf8(text)
        .ok()
        .filter(|text| text.trim_start().starts_with(['[', '{']))
        .and_then(|text| records(text, window))
    {
        return table;
    }
    // Excel names the delimiter on a line of its own.
    let (delimiter, text) = match text {
        [b's', b'e', b'p', b'=', named, rest @ ..] => (*named, rest),
        _ => (delimiter(text).0, text),
    };
    let (mut lines, mut record, mut starts, mut width) =
        (reader(text, delimiter), csv::ByteRecord::new(), Vec::new(), 0);
    while let (start, Ok(true)) = (lines.position().byte() as usize, lines.read_byte_record(&mut record)) {
        starts.push(start);
        width = width.max(record.len());
    }
    let cells = |&start: &usize| {
        let record = reader(&text[start..], delimiter).into_byte_records().flatten().next().unwrap_or_default();
        (0..width.min(MAX_COLUMNS))
            .map(|column| start_of(&String::from_utf8_lossy(record.get(column).unwrap_or_default()), CELL_BYTES))
            .collect()
    };
    let rows = Page::of(starts.get(1..).unwrap_or_default(), window, cells);
    Table { columns: starts.first().map(cells).unwrap_or_default(), rows, has_more_columns: width > MAX_COLUMNS }
}
