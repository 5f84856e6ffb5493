//! Counts Latin rectangles exactly, by dynamic programming over classes of partial rectangles.
//!
//! It takes an instance that [is a Latin rectangle](Instance::is_latin_rectangle), and gives the
//! number of its solutions, which may be far beyond 2^128.
//!
//! The rectangle is filled column by column, cell by cell. What is left to do depends only on which
//! rows each item is already in. Items in the same rows are interchangeable, and between columns
//! so are the rows. So one [`ItemClasses`] stands for many partial rectangles, and carries their
//! number.

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::collections::Map;
use crate::deal::model::Instance;
use crate::work::Budget;

/// With more rows than this, or more states, it would not end in time.
const MOST_ROWS: usize = 8;
const MOST_STATES: usize = 1_500_000;
/// Marks the items that the column being filled already has.
const IN_COLUMN: u32 = 1 << 31;

/// For each set of rows, as bits, how many items are in just those. Sorted.
///
/// With two rows and five items, after one column, it is `[(0b00, 3), (0b01, 1), (0b10, 1)]` for
/// all 20 ways to fill that column.
type ItemClasses = Vec<(u32, u32)>;

/// `None` if it takes more than the budget.
pub(super) fn count_by_symmetry(instance: &Instance, budget: &mut Budget<'_>) -> Option<UBig> {
    let (short, long) =
        (instance.players.min(instance.rounds), instance.players.max(instance.rounds));
    // Near a full square, lines that hold every item leave fewer states, since all items stay in step.
    let is_nearly_square = long == instance.items() && long <= short + 3 && short >= 5;
    let (rows, columns) =
        if is_nearly_square { (long as usize, short) } else { (short as usize, long) };
    let items = Some(instance.items()).filter(|_| rows <= MOST_ROWS)?;
    let mut states: Map<ItemClasses, UBig> = [(vec![(0, items)], UBig::ONE)].into_iter().collect();
    for _ in 0..columns {
        for row in 0..rows {
            states = fill_cell(states, 1 << row, budget)?;
        }
        let mut merged: Map<ItemClasses, UBig> = Map::default();
        for (state, rectangles) in states {
            *merged.entry(close_column(state, rows)).or_default() += rectangles;
        }
        states = merged;
    }
    Some(states.into_values().sum())
}

/// Puts an item of each class that may go there in the current column. `row` is that row's bit.
fn fill_cell(
    states: Map<ItemClasses, UBig>,
    row: u32,
    budget: &mut Budget<'_>,
) -> Option<Map<ItemClasses, UBig>> {
    let mut next: Map<ItemClasses, UBig> = Map::default();
    for (state, rectangles) in states {
        for (class, &(rows, items)) in state.iter().enumerate() {
            if rows & (row | IN_COLUMN) != 0 {
                continue;
            }
            budget.spend(4 * (16 + state.len()) + rectangles.bit_len() / 128)?;
            if next.len() > MOST_STATES {
                return None;
            }
            let mut after = Vec::with_capacity(state.len() + 1);
            after.extend_from_slice(&state);
            after[class].1 -= 1;
            after.push((rows | row | IN_COLUMN, 1));
            normalise(&mut after);
            *next.entry(after).or_default() += &rectangles * items;
        }
    }
    Some(next)
}

/// Drops empty classes, and merges equal ones.
fn normalise(state: &mut ItemClasses) {
    state.retain(|&(_, items)| items > 0);
    state.sort_unstable();
    state.dedup_by(|(rows, items), (kept_rows, kept)| {
        let alike = rows == kept_rows;
        *kept += if alike { *items } else { 0 };
        alike
    });
}

/// Ends a column, and brings the state near a canonical form by sorting the rows and the classes in
/// turn. Any renumbering of the rows is sound. One that is not quite canonical only costs states.
fn close_column(mut state: ItemClasses, rows: usize) -> ItemClasses {
    state.iter_mut().for_each(|(rows, _)| *rows &= !IN_COLUMN);
    for _ in 0..rows {
        normalise(&mut state);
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
    normalise(&mut state);
    state
}
