//! CSV and TSV, as editors and spreadsheets save them.

use super::Row;
use crate::decode::decode_up_to;
use crate::error::{Cause, Result};
use crate::limits::{Limit, SHEET_BYTES, SHEET_CELLS};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The headings are looked for in this many rows.
pub(super) const ROWS_AT_THE_TOP: usize = 50;

#[derive(Debug, thiserror::Error)]
#[error("a quote that opens in row {row} of `{file}` is never closed")]
struct OpenQuote {
    file: String,
    row: usize,
}

impl Cause for OpenQuote {
    fn hint(&self) -> Option<String> {
        Some("close it, or take it out".to_owned())
    }
}

/// How a file was saved, so that it can be written back alike.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) struct Dialect {
    pub(super) separator: u8,
    /// Whether its program needs a byte-order mark to see that text is UTF-8.
    pub(super) needs_mark: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { separator: b',', needs_mark: false }
    }
}

/// `is_heading` knows the heading of the column of names, by which the separator is told.
pub(super) fn read(
    file: &str,
    bytes: &[u8],
    is_heading: impl Fn(&str) -> bool,
) -> Result<(Vec<Row>, Dialect)> {
    let text = decode_up_to(file, bytes, SHEET_BYTES)?;
    // Excel names the separator on a first line of its own.
    let named =
        SEPARATORS.into_iter().find(|&it| text.starts_with(&format!("sep={}\n", char::from(it))));
    let separator = named.unwrap_or_else(|| likeliest_separator(&text, is_heading));
    let (mut found, mut cells) = (Vec::<Row>::new(), 0);
    for (row, start) in rows(&text, separator).skip(named.is_some().into()) {
        cells += row.cells.len();
        if cells > SHEET_CELLS {
            return Err(Limit::SheetCells.into_error());
        }
        // An open quote swallows the rest of the file, and the parser takes that in silence.
        if row.cells.last().is_some_and(|last| last.contains('\n') && text.ends_with(last.as_str()))
            && text[start..].matches('"').count() % 2 == 1
        {
            return Err(OpenQuote { file: file.to_owned(), row: row.number }.into_error());
        }
        // Text that is copied from a chat or a web page may come between Markdown fences.
        if row.filled() > 1 || !row.cell(0).starts_with("```") {
            found.push(row);
        }
    }
    let needs_mark = bytes.starts_with(b"\xef\xbb\xbf") || str::from_utf8(bytes).is_err();
    Ok((found, Dialect { separator, needs_mark }))
}

/// Each row, and where it starts. Rows are numbered as a spreadsheet would, blank lines included.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (Row, usize)> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // Text in memory, of any shape, cannot fail to be read.
    reader.into_records().map_while(Result::ok).scan(0, |number, record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        *number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = record.iter().map(|cell| super::guard::unguarded(cell).to_owned()).collect();
        Some((Row { number: *number, cells }, start))
    })
}

/// The one that gives the widest row of headings, or with no headings the widest row.
fn likeliest_separator(text: &str, is_heading: impl Fn(&str) -> bool) -> u8 {
    let merit = |&separator: &u8| {
        let top = rows(text, separator).take(ROWS_AT_THE_TOP);
        top.map(|(row, _)| (row.cells.iter().any(|cell| is_heading(cell)), row.cells.len())).max()
    };
    SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(b',')
}

pub(super) fn write<C: AsRef<str>>(rows: impl Iterator<Item = Vec<C>>, separator: u8) -> String {
    const IN_MEMORY: &str = "writing text to memory cannot fail";
    let mut writer =
        csv::WriterBuilder::new().flexible(true).delimiter(separator).from_writer(Vec::new());
    rows.for_each(|row| writer.write_record(row.iter().map(AsRef::as_ref)).expect(IN_MEMORY));
    String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
}
