//! Counts plain deals, which are rectangles with no repeat in a row or a column.
//!
//! The grid is filled column by column, cell by cell. What is left to do depends only on which rows
//! each item is already in, and items in the same rows are interchangeable, as are the rows. So one
//! state stands for many grids, and carries their number.

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::collections::Map;
use crate::deal::puzzle::Puzzle;
use crate::work::Budget;

/// With more rows than this, or more states, it would not end in time.
const MOST_ROWS: usize = 8;
const MOST_STATES: usize = 1_500_000;
/// Marks the items that the column being filled already has.
const IN_COLUMN: u32 = 1 << 31;

/// For each set of rows, as bits, how many items are in just those. Sorted.
type State = Vec<(u32, u32)>;

/// `None` if it takes more than the budget.
pub(super) fn count(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Option<UBig> {
    let (short, long) = (puzzle.players.min(puzzle.rounds), puzzle.players.max(puzzle.rounds));
    // Near a full square, lines that hold every item leave fewer states, since all items stay in step.
    let is_nearly_square = long == puzzle.items() && long <= short + 3 && short >= 5;
    let (rows, columns) =
        if is_nearly_square { (long as usize, short) } else { (short as usize, long) };
    let items = Some(puzzle.items()).filter(|_| rows <= MOST_ROWS)?;
    let mut states: Map<State, UBig> = [(vec![(0, items)], UBig::ONE)].into_iter().collect();
    for _ in 0..columns {
        for row in 0..rows {
            states = fill_cell(states, 1 << row, budget)?;
        }
        let mut merged: Map<State, UBig> = Map::default();
        for (state, grids) in states {
            *merged.entry(close_column(state, rows)).or_default() += grids;
        }
        states = merged;
    }
    Some(states.into_values().sum())
}

fn fill_cell(
    states: Map<State, UBig>,
    row: u32,
    budget: &mut Budget<'_>,
) -> Option<Map<State, UBig>> {
    let mut next: Map<State, UBig> = Map::default();
    for (state, grids) in states {
        for (class, &(rows, items)) in state.iter().enumerate() {
            if rows & (row | IN_COLUMN) != 0 {
                continue;
            }
            budget.spend(4 * (16 + state.len()) + grids.bit_len() / 128)?;
            (next.len() <= MOST_STATES).then_some(())?;
            let mut after = Vec::with_capacity(state.len() + 1);
            after.extend_from_slice(&state);
            after[class].1 -= 1;
            after.push((rows | row | IN_COLUMN, 1));
            tidy(&mut after);
            *next.entry(after).or_default() += &grids * items;
        }
    }
    Some(next)
}

fn tidy(state: &mut State) {
    state.retain(|&(_, items)| items > 0);
    state.sort_unstable();
    state.dedup_by(|(rows, items), (kept_rows, kept)| {
        let alike = rows == kept_rows;
        *kept += if alike { *items } else { 0 };
        alike
    });
}

/// Sorts the rows and the items in turn. Any renumbering of the rows is sound, and this one brings
/// most states that differ only by one together.
fn close_column(mut state: State, rows: usize) -> State {
    state.iter_mut().for_each(|(rows, _)| *rows &= !IN_COLUMN);
    for _ in 0..rows {
        tidy(&mut state);
        let mut order: Vec<usize> = (0..rows).collect();
        let items_of = |row: usize| state.iter().rev().map(move |(rows, _)| rows >> row & 1);
        order.sort_by(|&a, &b| items_of(a).cmp(items_of(b)));
        if order.is_sorted() {
            return state;
        }
        for (rows, _) in &mut state {
            *rows = order.iter().enumerate().map(|(new, old)| (*rows >> old & 1) << new).sum();
        }
    }
    tidy(&mut state);
    state
}
