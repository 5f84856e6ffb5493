//! A Markov chain of cycle switches, over Latin rectangles of any size.
//!
//! It takes the sizes, and gives the rectangle that is reached from a shuffled cyclic one. A sweep
//! switches cycles between pairs of rows, then between pairs of columns, and then brings in items
//! that are not in use. Every move is as likely as the move that undoes it, and their number is
//! fixed beforehand, so the uniform distribution is stationary.

use super::jacobson_matthews::jacobson_matthews;
use super::rectangle::Rectangle;
use crate::collections::Set;
use crate::deal::model::Instance;
use crate::error::Result;
use crate::random::Random;
use crate::work::{Control, Stage};

const NOWHERE: u32 = u32::MAX;
/// Small rectangles are cheap, so they get enough sweeps to cover this many cells.
const LEAST_CELLS: usize = 8_000;

pub(crate) fn switching_chain(
    instance: &Instance,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<u32>> {
    let mut rectangle = Rectangle::blank(instance);
    let Rectangle { rows, columns, items, .. } = rectangle;
    // A rectangle one row short of a square can be finished in exactly one way, so it is drawn
    // as a square and cut down.
    let is_square = columns == items && rows + 1 >= items;
    rectangle.rows = if is_square { items } else { rows };
    let [shifts, starts, names] = [(); 3].map(|()| shuffled(items, random));
    let names = &names;
    let row = |&shift: &u32| {
        starts[..columns].iter().map(move |start| names[(start + shift) as usize % items])
    };
    rectangle.cells = shifts[..rectangle.rows].iter().flat_map(row).collect();
    if is_square {
        // Switching alone cannot leave a cyclic square of prime order.
        jacobson_matthews(&mut rectangle.cells, items, items + LEAST_CELLS / items / 2, random);
    }
    let mut switcher =
        Switcher { place_of: vec![NOWHERE; items], forced: Vec::new(), is_forced: Vec::new() };
    let sweeps = (8 + columns.ilog2() as usize + LEAST_CELLS / rectangle.cells.len()) as u64;
    for sweep in 0..sweeps {
        control.report(Stage::Mixing, sweep, sweeps);
        // The rows, and then the columns.
        for _ in 0..2 {
            switcher.switch_rows(&mut rectangle, random);
            rectangle.transpose();
        }
        if items > columns {
            bring_in_spares(&mut rectangle, random);
        }
        control.check_cancelled()?;
    }
    rectangle.rows = rows;
    rectangle.cells.truncate(rows * columns);
    Ok(rectangle.into_cells())
}

fn shuffled(count: usize, random: &mut Random) -> Vec<u32> {
    let mut numbers: Vec<u32> = (0..count as u32).collect();
    random.shuffle(&mut numbers);
    numbers
}

/// Buffers for switching two rows.
struct Switcher {
    /// For each item, its place in the upper row.
    place_of: Vec<u32>,
    /// For each place, the one that must be swapped if it is: where the upper row has its lower item.
    forced: Vec<u32>,
    /// For each place, whether another forces it. Those that none does begin a path.
    is_forced: Vec<bool>,
}

impl Switcher {
    /// Pairs the rows at random, and switches each pair.
    fn switch_rows(&mut self, rectangle: &mut Rectangle, random: &mut Random) {
        self.place_of.fill(NOWHERE);
        let mut rows: Vec<&mut [u32]> = rectangle.cells.chunks_mut(rectangle.columns).collect();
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
fn bring_in_spares(rectangle: &mut Rectangle, random: &mut Random) {
    let columns = (0..rectangle.columns as u32).cycle();
    let mut in_column: Set<(u32, u32)> = columns.zip(rectangle.cells.iter().copied()).collect();
    let mut in_row = vec![false; rectangle.items];
    for row in rectangle.cells.chunks_mut(rectangle.columns) {
        row.iter().for_each(|&item| in_row[item as usize] = true);
        for (column, cell) in (0..).zip(row.iter_mut()) {
            let spare = random.index(rectangle.items);
            if !in_row[spare] && in_column.insert((column, spare as u32)) {
                in_column.remove(&(column, *cell));
                in_row.swap(spare, *cell as usize);
                *cell = spare as u32;
            }
        }
        row.iter().for_each(|&item| in_row[item as usize] = false);
    }
}
