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

use self::by_item::ItemLines;
use self::grid::RoundGrid;
use self::subject::Subject;
use super::header::{HeadedTable, Side, is_headed};
use super::headings::{Heading, counts_rounds, is_remark};
use super::table::{Address, Provenance, SheetRow};
use crate::deal::input::options::Options;
use crate::error::{Cause, Result};
use crate::limits::{Limit, SHEET_CELLS};
use crate::text::{listed, printable};
use crate::wording::Message;

/// A rearranged sheet has its headings in row 1, and the names in its first column.
const FIRST_PLAYER_ROW: usize = 2;

/// The way back from a rearranged sheet to the file's.
#[derive(Debug)]
pub(crate) struct Rearrangement {
    /// The table as the file has it.
    grid: RoundGrid,
    /// For each column of the rearranged sheet after the names, its slot in the grid.
    slots: Vec<usize>,
    /// Those of the rearranged sheet, as it was made.
    headings: Vec<String>,
    lines: Lines,
    /// The headings that rearranging has left out, which stay as they are.
    left_out: Vec<String>,
    /// How it was read, in sentences.
    pub(crate) notes: Vec<Message>,
}

#[derive(Debug)]
enum Lines {
    /// For each row of the rearranged sheet, its line in the grid.
    Players(Vec<usize>),
    Items(ItemLines),
}

/// The table with a row for each player, and the way back unless it turns out to be so already.
pub(super) fn rearrange(
    table: HeadedTable,
    provenance: &Provenance,
    options: &Options,
) -> Result<(HeadedTable, Option<Rearrangement>)> {
    let (side, grid) = (table.side, RoundGrid::new(table));
    if grid.lines().len().saturating_mul(grid.slots().len()) > SHEET_CELLS {
        return Err(Limit::SheetCells.into_error());
    }
    let (asides, lines): (Vec<usize>, Vec<usize>) =
        grid.lines().partition(|&line| is_aside(&grid, line, options));
    let subject = match side {
        Side::Items => Subject::Items,
        _ => subject::of(&grid, &lines, options)?,
    };
    if subject != Subject::Items && !grid.has_rounds_down {
        return Ok((HeadedTable { side: Side::Players, ..grid.table }, None));
    }
    provenance.require_values(|_| true)?;
    let mut left_out: Vec<String> =
        asides.iter().map(|&line| grid.line_label(line).to_owned()).collect();
    let mut notes = vec![subject.note(grid.has_rounds_down)];
    let (slots, lines, rows) = if subject == Subject::Items {
        let (slots, items, rows) = by_item::read(&grid, &lines, options)?;
        let others = grid.slots().filter(|slot| slots.binary_search(slot).is_err());
        left_out.extend(others.map(|slot| grid.slot_label(slot).to_owned()));
        notes.extend(names_found(&items, &rows[1..], options));
        (slots, Lines::Items(items), rows)
    } else {
        let rows = transposed(&grid, &lines);
        (grid.slots().collect(), Lines::Players(lines), rows)
    };
    left_out.retain(|label| !label.is_empty());
    let headings = rows[0].clone();
    let mut rows =
        Vec::from_iter((1..).zip(rows).map(|(number, cells)| SheetRow { number, cells }));
    let table = HeadedTable::of_players(rows.remove(0), rows);
    Ok((table, Some(Rearrangement { grid, slots, headings, lines, left_out, notes })))
}

/// The headings, and a row for each of the `lines`, which are players.
fn transposed(grid: &RoundGrid, lines: &[usize]) -> Vec<Vec<String>> {
    let headings = ["name".to_owned()].into_iter().chain(grid.slots().map(|it| grid.heading(it)));
    let row = |&line: &usize| {
        let cells = grid.slots().map(|slot| grid.get(line, slot));
        [grid.line_label(line)].into_iter().chain(cells).map(str::to_owned).collect()
    };
    [headings.collect()].into_iter().chain(lines.iter().map(row)).collect()
}

/// Notes that list the items and the players, unless the user has named them.
fn names_found(items: &ItemLines, rows: &[Vec<String>], options: &Options) -> Vec<Message> {
    let mut notes = Vec::new();
    if options.items.is_none() {
        let items =
            items.with_places.iter().map(|it| printable(it.strip_suffix("*1").unwrap_or(it)));
        notes.push(format!("Items: {}.", listed(items, "and")).into());
    }
    if options.players.is_none() {
        let names = listed(rows.iter().map(|cells| printable(&cells[0])), "and");
        notes.push(format!("Players, as the sheet names them: {names}.").into());
    }
    notes
}

/// Whether a line is neither a player's nor an item's, as `Notes` is. `Day` and `Phone` can be
/// duties too, so for those it goes by what the cells hold.
fn is_aside(grid: &RoundGrid, line: usize, options: &Options) -> bool {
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

impl Rearrangement {
    /// The file's table, with what the rearranged sheet now has in the columns of its `rounds`.
    pub(super) fn undo(
        &self,
        headings: &SheetRow,
        rows: &[SheetRow],
        rounds: &[usize],
    ) -> HeadedTable {
        let mut grid = self.grid.clone();
        let mut columns = rounds.to_vec();
        columns.sort_unstable();
        let slot_for = |column: usize| {
            let (slot, heading) = (self.slots.get(column - 1).copied(), headings.cell(column));
            // A round may have been given a date.
            if let Some(slot) = slot.filter(|_| heading != self.headings[column]) {
                grid.rename_slot(slot, heading);
            }
            (column, slot.unwrap_or_else(|| grid.add_slot(heading)))
        };
        let slots: Vec<(usize, usize)> = columns.into_iter().map(slot_for).collect();
        match &self.lines {
            Lines::Items(items) => items.write(rows, &slots, &mut grid),
            Lines::Players(lines) => {
                for (at, row) in rows.iter().enumerate() {
                    let line = lines.get(at).copied().unwrap_or_else(|| grid.add_line(row.cell(0)));
                    slots.iter().for_each(|&(column, slot)| grid.set(line, slot, row.cell(column)));
                }
            }
        }
        grid.into_table()
    }

    pub(super) fn has_rounds_down(&self) -> bool {
        self.grid.has_rounds_down
    }

    /// The table as the file has it.
    pub(crate) fn original(&self) -> &HeadedTable {
        &self.grid.table
    }

    /// What each row of that is.
    pub(crate) fn row_noun(&self) -> &'static str {
        if self.grid.has_rounds_down { "a round" } else { "an item" }
    }

    /// The items that the lines stand for, as in `Dishes*2`.
    pub(super) fn items(&self) -> Option<&[String]> {
        if let Lines::Items(items) = &self.lines { Some(&items.with_places) } else { None }
    }

    pub(crate) fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// Where the file has a cell of the rearranged sheet. One that it lacks is put at the heading
    /// of its round, or at the corner.
    pub(super) fn address(&self, at: Address) -> Address {
        let slot = at.column.checked_sub(1).and_then(|column| self.slots.get(column)).copied();
        let Some(player) = at.row.checked_sub(FIRST_PLAYER_ROW) else {
            return self.grid.address(None, slot);
        };
        match &self.lines {
            Lines::Players(lines) => self.grid.address(lines.get(player).copied(), slot),
            Lines::Items(items) => {
                let found = items.cells.get(&(player, at.column)).copied();
                found.unwrap_or_else(|| self.grid.address(None, slot))
            }
        }
    }
}
