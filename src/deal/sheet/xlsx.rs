//! Excel workbooks. Only the cells' values are read, and every cell is written as text.

use std::io::Cursor;

use calamine::{DataRef, Dimensions, Reader, Xlsx, XlsxError};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook};

use super::Row;
use crate::error::{Cause, Result};
use crate::limits::{Limit, SHEET_BYTES, SHEET_CELLS};

#[derive(Debug, thiserror::Error)]
enum WorkbookError {
    #[error("`{0}` is not a workbook that can be read: {1}")]
    Unreadable(String, XlsxError),
    #[error("the sheet does not fit in a workbook: {0}")]
    Unwritable(rust_xlsxwriter::XlsxError),
}

impl Cause for WorkbookError {
    fn hint(&self) -> Option<String> {
        Some("save it as CSV".to_owned())
    }
}

/// The rows of the first worksheet that has a `heading_row`, or failing that of the last.
pub(super) fn read(
    file: &str,
    bytes: &[u8],
    heading_row: impl Fn(&[Row]) -> Option<usize>,
) -> Result<Vec<Row>> {
    let unreadable = |error| WorkbookError::Unreadable(file.to_owned(), error).into_error();
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut rows, mut cells, mut text_bytes) = (Vec::<Row>::new(), 0, 0);
    for name in workbook.sheet_names() {
        // A tab that is a chart has no cells.
        let Ok(mut reader) = workbook.worksheet_cells_reader(&name) else { continue };
        rows.clear();
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            let (number, column, text) =
                (row as usize + 1, column as usize, shown(cell.get_value()));
            if text.is_empty() {
                continue;
            } else if rows.last().is_none_or(|last| last.number != number) {
                rows.push(Row { number, cells: Vec::new() });
            }
            let row = rows.last_mut().expect("a row has just been added");
            (cells, text_bytes) =
                (cells + (column + 1).saturating_sub(row.cells.len()), text_bytes + text.len());
            if cells > SHEET_CELLS || text_bytes > SHEET_BYTES {
                return Err(Limit::SheetCells.into_error());
            }
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
        }
        drop(reader);
        if let Some(at) = heading_row(&rows) {
            let merged = workbook.merge_cells_by_sheet_name(&name).map_err(unreadable)?;
            unmerge(&mut rows[at + 1..], &merged)?;
            break;
        }
    }
    Ok(rows)
}

/// A merged cell shows in all its rows and columns, but the file holds it only in the first.
fn unmerge(rows: &mut [Row], merged: &[Dimensions]) -> Result<()> {
    let (mut cells, mut text_bytes) = (0, 0);
    for &Dimensions { start: (top, left), end: (bottom, right) } in merged {
        let Ok(first) = rows.binary_search_by_key(&(top as usize + 1), |row| row.number) else {
            continue;
        };
        let text = rows[first].cell(left as usize).to_owned();
        for row in rows[first..].iter_mut().take_while(|row| row.number <= bottom as usize + 1) {
            // A name that is merged across is not also the player's first items.
            let right = if left == 0 { left } else { right } as usize;
            (cells, text_bytes) = (cells + right + 1, text_bytes + text.len() * right);
            if cells > SHEET_CELLS || text_bytes > SHEET_BYTES {
                return Err(Limit::SheetCells.into_error());
            }
            (left as usize..=right).for_each(|column| row.set(column, &text));
        }
    }
    Ok(())
}

fn shown(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(moment)
            if moment.is_duration() || !(0.0..3e6).contains(&moment.as_f64()) =>
        {
            moment.as_f64().to_string()
        }
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if moment.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
    }
}

pub(super) fn write<'a>(
    rows: impl Iterator<Item = &'a [String]>,
    heading_row: usize,
) -> Result<Vec<u8>> {
    let build = || {
        let mut workbook = Workbook::new();
        // A fixed date, so that one deal always gives the same bytes.
        let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
        let (worksheet, plain, bold) =
            (workbook.add_worksheet(), Format::new(), Format::new().set_bold());
        for (row, cells) in rows.enumerate() {
            let format = if row == heading_row { &bold } else { &plain };
            for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
                worksheet.write_string_with_format(
                    row as u32,
                    column.try_into().unwrap_or(u16::MAX),
                    cell,
                    format,
                )?;
            }
        }
        worksheet.autofit();
        workbook.save_to_buffer()
    };
    build().map_err(|error| WorkbookError::Unwritable(error).into_error())
}
