//! Sheets that have the rounds or the items down the side.
//!
//! They are rearranged to have a row for each player, dealt, and put back as they were. The rounds
//! run one way. Each *line* that runs the other way is a player's, and holds items, or it is an
//! item's, and holds players:
//!
//! ```text
//! Date,Ann,Bo          Week,Dishes,Bins     Chore,Week 1
//! 4 Jan,Dishes,Bins    1,Ann,Bo             Dishes,Ann
//! ```

mod by_item;
mod grid;
mod subject;

use std::sync::Arc;

use self::by_item::ItemLines;
use self::grid::Grid;
use self::subject::Subject;
use super::header::{Side, is_headed};
use super::headings::{Heading, counts_rounds, is_remark};
use super::{Position, Row, Sheet};
use crate::deal::options::Options;
use crate::error::{Cause, Result};
use crate::limits::{Limit, SHEET_CELLS};
use crate::text::{listed, printable};

/// A rearranged sheet has its headings in row 1, and the names in its first column.
const FIRST_PLAYER_ROW: usize = 2;

#[derive(Debug)]
pub(in crate::deal) struct Layout {
    grid: Grid,
    /// For each column of the rearranged sheet after the names, its slot in the grid.
    slots: Vec<usize>,
    lines: Lines,
    /// The headings that rearranging has left out, which stay as they are.
    left_out: Vec<String>,
    /// How it was read, in sentences.
    pub(in crate::deal) notes: Vec<String>,
}

#[derive(Debug)]
enum Lines {
    /// For each row of the rearranged sheet, its line in the grid.
    Players(Vec<usize>),
    Items(ItemLines),
}

/// The sheet with a row for each player.
pub(in crate::deal) fn by_player(sheet: Sheet, options: &Options) -> Result<Sheet> {
    if sheet.side == Side::Players || options.columns.name.is_some() {
        return Ok(sheet);
    }
    let (source, side, grid) = (sheet.source.clone(), sheet.side, Grid::new(sheet));
    if grid.lines().len().saturating_mul(grid.slots().len()) > SHEET_CELLS {
        return Err(Limit::SheetCells.into_error());
    }
    let (asides, lines): (Vec<usize>, Vec<usize>) =
        grid.lines().partition(|&it| is_aside(&grid, it, options));
    let subject = match side {
        Side::Items => Subject::Items,
        _ => subject::of(&grid, &lines, options)?,
    };
    if subject != Subject::Items && !grid.has_rounds_down {
        return Ok(Sheet { side: Side::Players, ..grid.sheet });
    }
    source.require_values(|_| true)?;
    let mut left_out: Vec<String> =
        asides.iter().map(|&it| grid.line_label(it).to_owned()).collect();
    let mut notes = vec![subject.note(grid.has_rounds_down)];
    let (slots, lines, rows) = if subject == Subject::Items {
        let (slots, items, rows) = by_item::read(&grid, &lines, options)?;
        let others = grid.slots().filter(|slot| slots.binary_search(slot).is_err());
        left_out.extend(others.map(|slot| grid.slot_label(slot).to_owned()));
        let labels =
            items.with_places.iter().map(|it| printable(it.strip_suffix("*1").unwrap_or(it)));
        notes.extend(options.items.is_none().then(|| format!("Items: {}.", listed(labels, "and"))));
        let names = rows.iter().skip(1).map(|cells| printable(&cells[0]));
        notes.extend(
            options
                .players
                .is_none()
                .then(|| format!("Players, as the sheet names them: {}.", listed(names, "and"))),
        );
        (slots, Lines::Items(items), rows)
    } else {
        let headings =
            ["name".to_owned()].into_iter().chain(grid.slots().map(|it| grid.heading(it)));
        let row = |&line: &usize| {
            let cells = grid.slots().map(|slot| grid.get(line, slot));
            [grid.line_label(line)].into_iter().chain(cells).map(str::to_owned).collect()
        };
        let rows = [headings.collect()].into_iter().chain(lines.iter().map(row)).collect();
        (grid.slots().collect(), Lines::Players(lines), rows)
    };
    let mut rows: Vec<Row> = (1..).zip(rows).map(|(number, cells)| Row { number, cells }).collect();
    left_out.retain(|label| !label.is_empty());
    let layout = Some(Arc::new(Layout { grid, slots, lines, left_out, notes }));
    Ok(Sheet { headings: rows.remove(0), rows, source, layout, ..Sheet::empty() })
}

/// Whether a line is neither a player's nor an item's. `Day` and `Phone` can be duties, so it goes
/// by what they hold.
fn is_aside(grid: &Grid, line: usize, options: &Options) -> bool {
    let label = grid.line_label(line);
    let is_among = |names: &Vec<String>| names.iter().any(|name| is_headed(label, name));
    let cells = || grid.slots().map(|slot| grid.get(line, slot)).filter(|cell| !cell.is_empty());
    let holds = |is_fit: fn(&str) -> bool| {
        grid.has_rounds_down && cells().count() > 0 && cells().all(is_fit)
    };
    match Heading::of(label) {
        _ if is_among(&options.columns.kept) => true,
        _ if options.items.iter().chain(&options.players).any(is_among) => false,
        Heading::Blank => cells().count() == 0,
        _ if is_remark(label) => true,
        Heading::Aside => holds(|cell| cell.contains(|c: char| c.is_ascii_digit() || c == '@')),
        _ => counts_rounds(label) && holds(|cell| Heading::of(cell) == Heading::Time),
    }
}

/// The sheet the way round that it was read. Only the cells of its `rounds` can have changed.
pub(in crate::deal) fn as_it_was(sheet: Sheet, rounds: &[usize]) -> Sheet {
    let Some(layout) = &sheet.layout else { return sheet };
    let mut grid = layout.grid.clone();
    let mut columns = rounds.to_vec();
    columns.sort_unstable();
    let slot_for = |column: usize| {
        let slot = layout.slots.get(column - 1).copied();
        (column, slot.unwrap_or_else(|| grid.add_slot(sheet.headings.cell(column))))
    };
    let slots: Vec<(usize, usize)> = columns.into_iter().map(slot_for).collect();
    match &layout.lines {
        Lines::Items(items) => items.write(&sheet, &slots, &mut grid),
        Lines::Players(lines) => {
            for (at, row) in sheet.rows.iter().enumerate() {
                let line = lines.get(at).copied().unwrap_or_else(|| grid.add_line(row.cell(0)));
                slots.iter().for_each(|&(column, slot)| grid.set(line, slot, row.cell(column)));
            }
        }
    }
    grid.into_sheet()
}

impl Layout {
    pub(super) fn has_rounds_down(&self) -> bool {
        self.grid.has_rounds_down
    }

    pub(in crate::deal) fn as_read(&self) -> &Sheet {
        &self.grid.sheet
    }

    /// What each row of that is.
    pub(in crate::deal) fn row_noun(&self) -> &'static str {
        if self.grid.has_rounds_down { "a round" } else { "an item" }
    }

    /// The items that the lines stand for, as in `Dishes*2`.
    pub(super) fn items(&self) -> Option<&[String]> {
        if let Lines::Items(items) = &self.lines { Some(&items.with_places) } else { None }
    }

    pub(in crate::deal) fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// Where the file has a cell of the rearranged sheet. One that it lacks is put at the heading
    /// of its round, or at the corner.
    pub(super) fn position(&self, at: Position) -> Position {
        let slot = at.column.checked_sub(1).and_then(|column| self.slots.get(column)).copied();
        let Some(player) = at.row.checked_sub(FIRST_PLAYER_ROW) else {
            return self.grid.position(None, slot);
        };
        match &self.lines {
            Lines::Players(lines) => self.grid.position(lines.get(player).copied(), slot),
            Lines::Items(items) => {
                let found = items.cells.get(&(player, at.column)).copied();
                found.unwrap_or_else(|| self.grid.position(None, slot))
            }
        }
    }
}
