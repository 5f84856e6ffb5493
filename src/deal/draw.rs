//! One deal at random.

use super::chain;
use super::grid::Grid;
use super::problem::{Deal, Problem};
use crate::error::Result;
use crate::random::Random;

/// Up to this many items, redrawing takes milliseconds, whatever the estimate says.
const ALWAYS_REDRAWN: usize = 5;
/// The most cells that redrawing may be expected to fill.
const REDRAW_CELLS: f64 = 5e7;

/// How evenly a draw is spread over all the valid deals.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Fairness {
    /// Every valid deal is exactly as likely.
    Uniform,
    /// The deal comes from a Markov chain whose stationary law is uniform. How close the chain has
    /// come to that law is not proven.
    Mixed,
}

/// A deal drawn at random. See the [module](super) for an example.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Draw {
    deal: Deal,
    seed: u64,
    fairness: Fairness,
}

impl Draw {
    /// The deal.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The seed that gives this deal again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How evenly it was drawn, which depends on the problem and never on the seed.
    pub fn fairness(&self) -> Fairness {
        self.fairness
    }
}

/// Draws a deal. It never dead-ends, and a seed gives the same deal on every platform.
///
/// # Errors
///
/// None for any [`Problem`] that can be made today.
pub fn draw(problem: &Problem, seed: u64) -> Result<Draw> {
    let (mut grid, mut random) = (Grid::blank(problem), Random::new(seed));
    let fairness = if redrawing_is_affordable(&grid) {
        let mut pool: Vec<u32> = (0..grid.items as u32).collect();
        while !try_to_fill(&mut grid, &mut pool, &mut random) {}
        Fairness::Uniform
    } else {
        chain::start(&mut grid, &mut random);
        chain::mix(&mut grid, &mut random);
        Fairness::Mixed
    };
    Ok(Draw { deal: Deal::new(problem, grid), seed, fairness })
}

/// Estimates the attempts as if each column avoided repeats by itself. It only multiplies and
/// divides, which every platform rounds alike.
fn redrawing_is_affordable(grid: &Grid) -> bool {
    let odds_against = |row: usize| grid.items as f64 / (grid.items - row) as f64;
    let per_column: f64 = (0..grid.rows).map(odds_against).product();
    let cells = (0..grid.columns).fold(grid.cells.len() as f64, |cells, _| cells * per_column);
    grid.items <= ALWAYS_REDRAWN || cells <= REDRAW_CELLS
}

/// Draws each row by itself, and gives up at the first repeat in a column. Every valid grid has the
/// same chance in one attempt, so starting over from nothing keeps the draw uniform.
fn try_to_fill(grid: &mut Grid, pool: &mut [u32], random: &mut Random) -> bool {
    (0..grid.cells.len()).all(|cell| {
        let column = cell % grid.columns;
        pool.swap(column, column + random.index(grid.items - column));
        grid.cells[cell] = pool[column];
        grid.cells[column..cell].iter().step_by(grid.columns).all(|&above| above != pool[column])
    })
}
