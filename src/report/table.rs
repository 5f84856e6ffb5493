//! Rows of cells, lined up for reading or written as CSV.

use unicode_width::UnicodeWidthStr;

use crate::file::delimited;

/// Text is lined up in memory, where a cell of a table takes about this much.
pub(super) const BYTES_A_CELL: usize = 100;

/// A wider cell runs over, or one long name would pad every row.
const WIDEST_COLUMN: usize = 120;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Right,
}

/// Columns past the end of `aligns` are aligned left, and empty columns take no room.
pub(super) fn lined_up(rows: &[Vec<String>], aligns: &[Align]) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        widths
            .iter_mut()
            .zip(row)
            .for_each(|(width, cell)| *width = cell.width().clamp(*width, WIDEST_COLUMN));
    }
    let mut text = String::new();
    for row in rows {
        for (column, cell) in row.iter().enumerate().filter(|&(column, _)| widths[column] > 0) {
            let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
            match aligns.get(column) {
                Some(Align::Right) => text.extend([&padding, cell, "  "]),
                _ => text.extend([cell, &padding, "  "]),
            }
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

pub(super) fn csv<C: AsRef<str>>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = C>>,
) -> String {
    delimited::write(rows, b',')
}

/// A user's text as a cell that no spreadsheet runs as a formula.
pub(super) fn inert(text: &str) -> String {
    delimited::guarded(text).into_owned()
}
