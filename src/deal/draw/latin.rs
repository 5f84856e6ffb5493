//! A plain deal of any size, from a Markov chain.
//!
//! Every move is as likely as the move that undoes it, and their number is fixed beforehand, so the
//! uniform law is stationary.

use super::grid::Grid;
use super::square;
use crate::collections::Set;
use crate::deal::puzzle::Puzzle;
use crate::error::Result;
use crate::random::Random;
use crate::work::{Control, Stage};

const NOWHERE: u32 = u32::MAX;
/// Small grids are cheap, so they get enough sweeps to cover this many cells.
const LEAST_CELLS: usize = 8_000;

pub(super) fn draw(puzzle: &Puzzle, random: &mut Random, control: &Control) -> Result<Grid> {
    let mut grid = Grid::blank(puzzle);
    let Grid { rows, columns, items, .. } = grid;
    // A rectangle one row short of a square can be finished in exactly one way.
    let is_square = columns == items && rows + 1 >= items;
    grid.rows = if is_square { items } else { rows };
    let [shifts, starts, names] = [(); 3].map(|()| shuffled(items, random));
    let names = &names;
    let row = |&shift: &u32| {
        starts[..columns].iter().map(move |start| names[(start + shift) as usize % items])
    };
    grid.cells = shifts[..grid.rows].iter().flat_map(row).collect();
    if is_square {
        // Switching alone cannot leave a cyclic square of prime order.
        square::mix(&mut grid.cells, items, items + LEAST_CELLS / items / 2, random);
    }
    let mut switcher =
        Switcher { place_of: vec![NOWHERE; items], forced: Vec::new(), is_forced: Vec::new() };
    let sweeps = (8 + columns.ilog2() as usize + LEAST_CELLS / grid.cells.len()) as u64;
    for sweep in 0..sweeps {
        control.report(Stage::Mixing, sweep, sweeps);
        for _ in 0..2 {
            switcher.switch_rows(&mut grid, random);
            grid.transpose();
        }
        if items > columns {
            bring_in_spares(&mut grid, random);
        }
        control.check(0)?;
    }
    grid.rows = rows;
    grid.cells.truncate(rows * columns);
    Ok(grid)
}

fn shuffled(count: usize, random: &mut Random) -> Vec<u32> {
    let mut numbers: Vec<u32> = (0..count as u32).collect();
    random.shuffle(&mut numbers);
    numbers
}

struct Switcher {
    place_of: Vec<u32>,
    forced: Vec<u32>,
    is_forced: Vec<bool>,
}

impl Switcher {
    /// Pairs the rows at random, and switches each pair.
    fn switch_rows(&mut self, grid: &mut Grid, random: &mut Random) {
        self.place_of.fill(NOWHERE);
        let mut rows: Vec<&mut [u32]> = grid.cells.chunks_mut(grid.columns).collect();
        random.shuffle(&mut rows);
        for [upper, lower] in rows.as_chunks_mut().0 {
            self.switch(upper, lower, random);
        }
    }

    /// Swapping the two rows' items at one place forces swaps along a path or a cycle of places.
    /// This makes the swaps of each path and cycle, or leaves them, at the toss of a coin.
    fn switch(&mut self, upper: &mut [u32], lower: &mut [u32], random: &mut Random) {
        const DONE: u32 = NOWHERE - 1;
        let Self { place_of, forced, is_forced } = self;
        (0..).zip(&*upper).for_each(|(place, &item)| place_of[item as usize] = place);
        forced.clear();
        forced.extend(lower.iter().map(|&item| place_of[item as usize]));
        is_forced.clear();
        // If the rows hold every item, there are only cycles.
        if upper.len() < place_of.len() {
            upper.iter().for_each(|&item| place_of[item as usize] = NOWHERE);
            is_forced.resize(upper.len(), false);
            forced
                .iter()
                .filter(|&&place| place != NOWHERE)
                .for_each(|&place| is_forced[place as usize] = true);
        }
        let starts_of_paths = (0..is_forced.len()).filter(|&place| !is_forced[place]);
        for mut place in starts_of_paths.chain(0..upper.len()) {
            let swaps = forced[place] != DONE && random.coin();
            while let Some(next) = forced.get_mut(place).filter(|next| **next != DONE) {
                if swaps {
                    std::mem::swap(&mut upper[place], &mut lower[place]);
                }
                place = std::mem::replace(next, DONE) as usize;
            }
        }
    }
}

/// Offers each cell a random item, which it takes if its row and its column both lack it.
fn bring_in_spares(grid: &mut Grid, random: &mut Random) {
    let columns = (0..grid.columns as u32).cycle();
    let mut in_column: Set<(u32, u32)> = columns.zip(grid.cells.iter().copied()).collect();
    let mut in_row = vec![false; grid.items];
    for row in grid.cells.chunks_mut(grid.columns) {
        row.iter().for_each(|&item| in_row[item as usize] = true);
        for (column, cell) in (0..).zip(row.iter_mut()) {
            let spare = random.index(grid.items);
            if !in_row[spare] && in_column.insert((column, spare as u32)) {
                in_column.remove(&(column, *cell));
                in_row.swap(spare, *cell as usize);
                *cell = spare as u32;
            }
        }
        row.iter().for_each(|&item| in_row[item as usize] = false);
    }
}
