//! Every deal, one after another.
//!
//! The search goes cell by cell, and always holds one way to finish the row in hand. A cell takes an
//! item only if that way can be mended, so the search never strays into a row that has no end.

use std::iter::FusedIterator;

use super::grid::Grid;
use super::problem::{Deal, Problem};
use crate::collections::{Map, Set};
use crate::error::Result;

/// The deals of a problem, in a fixed order. It holds one deal at a time, however many there are.
#[derive(Clone, Debug)]
pub struct Deals {
    problem: Problem,
    grid: Grid,
    /// The cell to change next, or `None` when all deals are listed.
    at: Option<usize>,
    /// For each cell up to that one, how many items it has tried.
    tried: Vec<u32>,
    /// The column that has each item in each row that is begun.
    column_of: Map<(usize, u32), usize>,
    /// The items that each column has above the row in hand.
    above: Set<(usize, u32)>,
}

/// Lists every deal once. See the [module](super) for an example.
///
/// # Errors
///
/// None for any [`Problem`] that can be made today.
pub fn list(problem: &Problem) -> Result<Deals> {
    let grid = Grid::blank(problem);
    let mut deals = Deals {
        problem: problem.clone(),
        at: Some(0),
        tried: vec![0; grid.cells.len()],
        grid,
        column_of: Map::default(),
        above: Set::default(),
    };
    deals.begin_row(0);
    Ok(deals)
}

impl Iterator for Deals {
    type Item = Deal;

    fn next(&mut self) -> Option<Deal> {
        loop {
            let cell = self.at?;
            let (row, column) = (cell / self.grid.columns, cell % self.grid.columns);
            if !self.try_next_item(row, column) {
                self.tried[cell] = 0;
                self.at = cell.checked_sub(1);
                if column == 0 && row > 0 {
                    self.abandon_row(row, self.grid.columns);
                }
            } else if cell + 1 == self.grid.cells.len() {
                return Some(Deal::new(&self.problem, self.grid.clone()));
            } else if column + 1 < self.grid.columns || self.begin_row(row + 1) {
                self.at = Some(cell + 1);
            }
        }
    }
}

impl FusedIterator for Deals {}

impl Deals {
    fn cell(&mut self, row: usize, column: usize) -> &mut u32 {
        &mut self.grid.cells[row * self.grid.columns + column]
    }

    /// Each cell starts one item further on, so the first deal is cyclic and needs no search.
    fn nth_item(&self, row: usize, column: usize, tried: u32) -> u32 {
        ((row + column + tried as usize) % self.grid.items) as u32
    }

    /// Finds some way to fill the row, if there is one.
    fn begin_row(&mut self, row: usize) -> bool {
        if let Some(above) = row.checked_sub(1) {
            let items = &self.grid.cells[above * self.grid.columns..][..self.grid.columns];
            self.above.extend(items.iter().copied().enumerate());
        }
        let stuck = (0..self.grid.columns).find(|&column| !self.find_item(row, column, 0));
        stuck.map(|filled| self.abandon_row(row, filled)).is_none()
    }

    fn abandon_row(&mut self, row: usize, filled: usize) {
        for column in 0..self.grid.columns {
            let (item, item_above) = (*self.cell(row, column), *self.cell(row - 1, column));
            self.above.remove(&(column, item_above));
            if column < filled {
                self.column_of.remove(&(row, item));
            }
        }
    }

    fn try_next_item(&mut self, row: usize, column: usize) -> bool {
        let cell = row * self.grid.columns + column;
        while (self.tried[cell] as usize) < self.grid.items {
            let item = self.nth_item(row, column, self.tried[cell]);
            self.tried[cell] += 1;
            if !self.above.contains(&(column, item)) && self.take(row, column, item) {
                return true;
            }
        }
        false
    }

    /// Gives the cell the item, if the cells after it in the row can make do without.
    fn take(&mut self, row: usize, column: usize, item: u32) -> bool {
        let holder = self.column_of.get(&(row, item)).copied();
        if let Some(holder) = holder.filter(|&holder| holder <= column) {
            return holder == column;
        }
        let old = *self.cell(row, column);
        self.column_of.remove(&(row, old));
        self.place(row, column, item);
        match holder {
            Some(holder) if !self.find_item(row, holder, column + 1) => {
                self.place(row, column, old);
                self.place(row, holder, item);
                false
            }
            _ => true,
        }
    }

    fn place(&mut self, row: usize, column: usize, item: u32) {
        self.column_of.insert((row, item), column);
        *self.cell(row, column) = item;
    }

    /// Finds `needy` an item along an augmenting path, moving only columns from `first_free` on.
    fn find_item(&mut self, row: usize, needy: usize, first_free: usize) -> bool {
        // Each column reached, and the entry of the column that wants its item.
        let mut reached = vec![(needy, 0)];
        let mut seen = Set::default();
        let mut entry = 0;
        while let Some(&(column, _)) = reached.get(entry) {
            for tried in 0..self.grid.items as u32 {
                let item = self.nth_item(row, column, tried);
                if self.above.contains(&(column, item)) {
                    continue;
                }
                let Some(&holder) = self.column_of.get(&(row, item)) else {
                    self.shift(row, item, entry, &reached);
                    return true;
                };
                if holder >= first_free && seen.insert(holder) {
                    reached.push((holder, entry));
                }
            }
            entry += 1;
        }
        false
    }

    /// Hands items back along the path, from the free `item` to the first entry.
    fn shift(&mut self, row: usize, mut item: u32, mut entry: usize, reached: &[(usize, usize)]) {
        loop {
            let (column, wanted_by) = reached[entry];
            let given_up = *self.cell(row, column);
            self.place(row, column, item);
            if entry == 0 {
                return;
            }
            (item, entry) = (given_up, wanted_by);
        }
    }
}
