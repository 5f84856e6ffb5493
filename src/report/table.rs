//! Rows of cells, lined up for reading or written as CSV.

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Right,
}

/// Columns past the end of `aligns` are aligned left, and empty columns take no room.
pub(super) fn lined_up(rows: &[Vec<String>], aligns: &[Align]) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    let mut text = String::new();
    for row in rows {
        for (column, cell) in row.iter().enumerate().filter(|&(column, _)| widths[column] > 0) {
            let padding = " ".repeat(widths[column] - cell.width());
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
    const IN_MEMORY: &str = "writing text to memory cannot fail";
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        row.into_iter().for_each(|cell| writer.write_field(cell.as_ref()).expect(IN_MEMORY));
        writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
    }
    String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
}

/// A user's text as a cell that no spreadsheet runs as a formula.
pub(super) fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}
