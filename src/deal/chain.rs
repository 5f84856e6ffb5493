//! A random deal of any size: a start that cannot dead-end, then a Markov chain.
//!
//! Every move of the chain is as likely as the move that undoes it, and the number of moves is
//! fixed beforehand, so the uniform law is stationary.

use super::grid::Grid;
use crate::collections::Set;
use crate::random::Random;

const SWEEPS: usize = 8;
const NOWHERE: u32 = u32::MAX;

/// Fills the grid row by row, padded to as many columns as there are items in use.
///
/// Padding is what rules out dead ends: every column then has equally many items left and every
/// item equally many columns, so by Hall's theorem another row exists.
pub(super) fn start(grid: &mut Grid, random: &mut Random) {
    let side = grid.items.min(grid.columns + grid.rows);
    let mut items: Vec<u32> = (0..grid.items as u32).collect();
    random.shuffle(&mut items);
    let mut in_column = Set::default();
    let mut column_of = vec![NOWHERE; side];
    for row in grid.cells.chunks_mut(grid.columns) {
        column_of.fill(NOWHERE);
        for mut column in 0..side as u32 {
            // A column takes an item at random, and the column that had it tries again.
            while column != NOWHERE {
                let item = random.index(side);
                if !in_column.contains(&(column, item as u32)) {
                    std::mem::swap(&mut column, &mut column_of[item]);
                }
            }
        }
        for (item, &column) in (0..).zip(&column_of) {
            in_column.insert((column, item));
            if let Some(cell) = row.get_mut(column as usize) {
                *cell = items[item as usize];
            }
        }
    }
}

pub(super) fn mix(grid: &mut Grid, random: &mut Random) {
    let Grid { rows, columns, .. } = *grid;
    let mut place_of = vec![NOWHERE; grid.items];
    for _ in 0..SWEEPS {
        for _ in 0..rows {
            let starts = [(); 2].map(|()| random.index(rows) * columns);
            switch(&mut grid.cells, Lines { starts, step: 1, len: columns }, &mut place_of, random);
        }
        for _ in 0..columns {
            let starts = [(); 2].map(|()| random.index(columns));
            switch(
                &mut grid.cells,
                Lines { starts, step: columns, len: rows },
                &mut place_of,
                random,
            );
        }
        if grid.items > columns {
            bring_in_spares(grid, random);
        }
    }
}

/// Two rows, or two columns.
#[derive(Clone, Copy)]
struct Lines {
    starts: [usize; 2],
    step: usize,
    len: usize,
}

/// Swapping the two lines' items at one place forces swaps along a path or a cycle of places.
/// This makes the swaps of each path and cycle, or leaves them, at the toss of a coin.
fn switch(cells: &mut [u32], lines: Lines, place_of: &mut [u32], random: &mut Random) {
    let cell = |line: usize, place: usize| lines.starts[line] + place * lines.step;
    let places = || 0..lines.len;
    places().for_each(|place| place_of[cells[cell(0, place)] as usize] = place as u32);
    let forced: Vec<u32> = places().map(|place| place_of[cells[cell(1, place)] as usize]).collect();
    places().for_each(|place| place_of[cells[cell(0, place)] as usize] = NOWHERE);

    let mut starts_a_path = vec![true; lines.len];
    for &place in forced.iter().filter(|&&place| place != NOWHERE) {
        starts_a_path[place as usize] = false;
    }
    let mut seen = vec![false; lines.len];
    for mut place in places().filter(|&place| starts_a_path[place]).chain(places()) {
        let swaps = !seen[place] && random.coin();
        while let Some(seen @ false) = seen.get_mut(place) {
            *seen = true;
            if swaps {
                cells.swap(cell(0, place), cell(1, place));
            }
            place = forced[place] as usize;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collections::Map;
    use crate::deal::{Problem, list};

    /// These sizes are drawn by redrawing, so only a test from inside can reach the chain here.
    #[test]
    fn the_chain_draws_small_deals_evenly() {
        const EACH: usize = 40;
        for (players, items, rounds) in [(4, 4, 4), (4, 4, 2), (2, 4, 2), (2, 3, 3)] {
            let problem = Problem::numbered(players, items, rounds).unwrap();
            let deals = list(&problem).unwrap().count();
            let (mut grid, mut random) = (Grid::blank(&problem), Random::new(5));
            let mut seen: Map<Vec<u32>, usize> = Map::default();
            for _ in 0..EACH * deals {
                start(&mut grid, &mut random);
                mix(&mut grid, &mut random);
                *seen.entry(grid.cells.clone()).or_default() += 1;
            }
            assert_eq!(seen.len(), deals);
            let squares: usize = seen.values().map(|count| count.abs_diff(EACH).pow(2)).sum();
            let (chi_square, freedom) = (squares as f64 / EACH as f64, deals as f64 - 1.0);
            assert!(
                chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(),
                "{chi_square} of {freedom}"
            );
        }
    }
}
