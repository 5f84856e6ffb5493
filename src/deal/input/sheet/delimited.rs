//! CSV and TSV, as editors and spreadsheets save them.

use csv::StringRecord;
use csv_core::ReadFieldResult;

use super::table::{Address, ROWS_AT_THE_TOP, RawTable, SheetRow};
use crate::error::{Cause, Result};
use crate::file::delimited::{is_a_number, unguarded};
use crate::limits::{Limit, SHEET_CELLS, SHEET_ROWS};
use crate::wording::Message;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The separator is told from this many bytes at most.
const SAMPLE: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("a quote that opens in row {row} of `{file}` is never closed")]
struct OpenQuote {
    file: String,
    row: usize,
}

impl Cause for OpenQuote {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some("close it, or take it out".to_owned())
    }
}

/// The separator is told by the `merit` of the cells that it gives as headings.
pub(crate) fn read(file: &str, text: &str, merit: impl Fn(&str) -> u8) -> Result<RawTable> {
    // Excel names the separator on a first line of its own.
    let named =
        SEPARATORS.into_iter().find(|&it| text.starts_with(&format!("sep={}\n", char::from(it))));
    let separator = named.unwrap_or_else(|| likeliest_separator(text, merit));
    if has_too_many_cells(text.as_bytes(), separator) {
        return Err(Limit::SheetCells.into_error());
    }
    let (mut table, mut number) = (RawTable::default(), usize::from(named.is_some()));
    table.provenance.dialect.has_semicolons = separator == b';';
    for record in records(text, separator).skip(number) {
        // Rows are numbered as a spreadsheet would, blank lines included.
        let rest = &text[record.position().map_or(0, |position| position.byte() as usize)..];
        number += 1 + rest.bytes().take_while(|&byte| byte == b'\n').count();
        // An open quote swallows the rest of the file, and the parser takes that in silence.
        if record.iter().next_back().is_some_and(|last| last.contains('\n') && text.ends_with(last))
            && rest.matches('"').count() % 2 == 1
        {
            return Err(OpenQuote { file: file.to_owned(), row: number }.into_error());
        }
        // Text that is copied from a chat or a web page may come between Markdown fences.
        let is_fence = record.get(0).is_some_and(|first| first.starts_with("```"));
        if record.iter().filter(|cell| !cell.trim().is_empty()).nth(is_fence.into()).is_some() {
            if table.rows.len() == SHEET_ROWS {
                return Err(Limit::SheetRows.into_error());
            }
            let cells = record.iter().map(|cell| unguarded(cell).to_owned()).collect();
            table.rows.push(SheetRow { number, cells });
            let guarded = record.iter().enumerate();
            let guarded =
                guarded.filter(|(_, cell)| cell.strip_prefix('\'').is_some_and(is_a_number));
            table
                .provenance
                .guarded_numbers
                .extend(guarded.map(|(column, _)| Address { row: number, column }));
        }
    }
    Ok(table)
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // Text in memory, of any shape, cannot fail to be read.
    reader.into_records().map_while(Result::ok)
}

/// Counts the cells without keeping them, since one row of them could fill the memory.
fn has_too_many_cells(mut text: &[u8], separator: u8) -> bool {
    if text.iter().filter(|&&byte| byte == separator || byte == b'\n').count() < SHEET_CELLS {
        return false;
    }
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let (mut cells, mut buffer) = (0, [0; 1 << 12]);
    while cells <= SHEET_CELLS {
        let (found, read, _) = reader.read_field(text, &mut buffer);
        text = &text[read..];
        match found {
            ReadFieldResult::Field { .. } => cells += 1,
            ReadFieldResult::End => return false,
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
        }
    }
    true
}

/// The one that gives the widest row of headings, or with no headings the widest row.
fn likeliest_separator(text: &str, merit: impl Fn(&str) -> u8) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let of_row = |row: StringRecord| {
        let best = row.iter().filter(|cell| !cell.is_empty()).map(&merit).max();
        (best.unwrap_or(0), row.len())
    };
    let of_separator =
        |&separator: &u8| records(sample, separator).take(ROWS_AT_THE_TOP).map(of_row).max();
    SEPARATORS.into_iter().rev().max_by_key(of_separator).unwrap_or(b',')
}
