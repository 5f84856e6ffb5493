//! The cells of one tab.

use std::io::Cursor;

use calamine::{DataRef, Dimensions, Xlsx};

use super::error::unreadable;
use super::shown::CellStyle;
use crate::collections::Map;
use crate::deal::input::sheet::table::{Address, NumberCell, SheetRow, Tab};
use crate::error::{Cause, Result};
use crate::limits::{Limit, SHEET_BYTES, SHEET_CELLS, SHEET_ROWS};

type Workbook<'b> = Xlsx<Cursor<&'b [u8]>>;

/// The cells and the text so far. A few bytes of a workbook can stand for very many of either.
#[derive(Default)]
struct Size {
    cells: usize,
    bytes: usize,
}

impl Size {
    fn add(&mut self, cells: usize, bytes: usize) -> Result<()> {
        (self.cells, self.bytes) =
            (self.cells.saturating_add(cells), self.bytes.saturating_add(bytes));
        if self.cells > SHEET_CELLS || self.bytes > SHEET_BYTES {
            return Err(Limit::SheetCells.into_error());
        }
        Ok(())
    }
}

fn address((row, column): (u32, u32)) -> Address {
    Address { row: row as usize + 1, column: column as usize }
}

pub(super) fn read(
    file: &str,
    workbook: &mut Workbook<'_>,
    name: &str,
) -> Result<(Vec<SheetRow>, Tab)> {
    let is_1904 = workbook.has_1904_epoch();
    let mut reader = workbook.worksheet_cells_reader(name).map_err(|it| unreadable(file, it))?;
    let (mut rows, mut size, mut styles) =
        (Vec::<SheetRow>::new(), Size::default(), Map::default());
    let mut tab = Tab { name: name.to_owned(), ..Tab::default() };
    while let Some((cell, id)) =
        reader.next_cell_with_style_id().map_err(|it| unreadable(file, it))?
    {
        let style =
            styles.entry(id).or_insert_with(|| CellStyle::of(reader.styles().get(id), is_1904));
        let (at, (text, value)) = (address(cell.get_position()), style.show(cell.get_value()));
        if text.is_empty() {
            continue;
        } else if rows.last().is_none_or(|last| last.number != at.row) {
            if rows.len() == SHEET_ROWS {
                return Err(Limit::SheetRows.into_error());
            }
            rows.push(SheetRow { number: at.row, cells: Vec::new() });
        }
        let row = rows.last_mut().expect("a row has just been added");
        size.add((at.column + 1).saturating_sub(row.cells.len()), text.len())?;
        row.set(at.column, &text);
        if let Some(value) = value {
            tab.numbers.insert(at, NumberCell { value, format: style.format.clone(), shown: text });
        }
    }
    rows.retain(|row| row.filled() > 0);
    Ok((rows, tab))
}

/// The cells that have a formula, and no value stored for it.
pub(super) fn uncomputed(
    file: &str,
    workbook: &mut Workbook<'_>,
    name: &str,
) -> Result<Vec<Address>> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(|it| unreadable(file, it))?;
    let mut cells = Vec::new();
    while let Some(cell) =
        reader.next_cell_with_formula_metadata().map_err(|it| unreadable(file, it))?
    {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            cells.push(address(cell.pos));
        }
    }
    Ok(cells)
}

/// A merged cell shows in all its rows and columns, but the file holds it only in the first.
pub(super) fn unmerge(rows: &mut [SheetRow], merged: &[Dimensions]) -> Result<()> {
    let mut size = Size::default();
    for &Dimensions { start: (top, left), end: (bottom, right) } in merged {
        let Ok(first) = rows.binary_search_by_key(&(top as usize + 1), |row| row.number) else {
            continue;
        };
        let text = rows[first].cell(left as usize).to_owned();
        for row in rows[first..].iter_mut().take_while(|row| row.number <= bottom as usize + 1) {
            // A name that is merged across is not also the player's first items.
            let right = if left == 0 { left } else { right } as usize;
            size.add(right + 1, text.len().saturating_mul(right))?;
            (left as usize..=right).for_each(|column| row.set(column, &text));
        }
    }
    Ok(())
}
