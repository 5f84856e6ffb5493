//! Estimates the number of solutions by sequential importance sampling (Knuth's estimator).
//!
//! It takes an instance that has a solution, and gives an estimate with a 99% interval.
//!
//! A sample is built at random, cell by cell. It weighs one over the chance of building it, or
//! nothing at a dead end. Each solution then adds 1 to the expected weight, so the mean weight
//! estimates their number. The samples have fixed seeds, so the estimate is the same in every run.

use std::sync::Arc;

use super::bounds;
use crate::deal::model::{Board, Cell, Instance};
use crate::random::Random;
use crate::work::{Control, Stage};

/// Cells times items, over all the samples.
const STEPS: u64 = 400_000_000;
const MOST_SAMPLES: u64 = 200_000;
/// Weights are skewed, so the interval is wider than the normal one of 2.6 standard errors.
const STANDARD_ERRORS: f64 = 4.0;

/// The low end, the best guess and the high end, as natural logarithms.
pub(super) fn estimate(instance: &Arc<Instance>, control: &Control) -> [f64; 3] {
    let (low, high) = bounds::log_bounds(instance);
    let cost = instance.cells.len() as u64 * u64::from(instance.choices().max(instance.players));
    let (given, samples) = (Board::new(instance), (STEPS / cost.max(1)).min(MOST_SAMPLES));
    let weigh = |&number: &u64| {
        control.report(Stage::Counting, number, samples);
        (!control.is_cancelled()).then(|| sample(given.clone(), &mut Random::stream(0, number)))?
    };
    let logs: Vec<f64> = control.pool().map(0..samples, weigh).into_iter().flatten().collect();
    let Some(largest) = logs.iter().copied().reduce(f64::max) else {
        return [low, low.midpoint(high), high];
    };
    // Weights can be beyond a double, so they are summed as fractions of the largest.
    let [sum, squares] =
        [1.0, 2.0].map(|power| logs.iter().map(|log| ((log - largest) * power).exp()).sum::<f64>());
    // The effective sample size: how many samples of equal weight would be as precise.
    let (samples, effective) = (samples as f64, sum * sum / squares);
    let mean = largest + (sum / samples).ln();
    let margin =
        STANDARD_ERRORS * (1.0 / effective - 1.0 / samples).max(0.0).sqrt() + 5.0 / samples;
    // If a few samples outweigh the rest, their spread says little. Markov's inequality still holds.
    let is_steady = effective >= 50.0 && (effective >= 1_000.0 || effective >= samples / 5.0);
    let (below, above) = if is_steady {
        ((1.0 - margin).ln(), margin.ln_1p())
    } else {
        (0.01f64.ln(), f64::INFINITY)
    };
    [mean + below, mean, mean + above].map(|log| log.min(high).max(low))
}

/// The logarithm of one sample's weight, or `None` at a dead end.
fn sample(mut board: Board, random: &mut Random) -> Option<f64> {
    (0..board.instance.rounds).map(|round| sample_round(&mut board, round, random)).sum()
}

/// The same for one round. The cell with the fewest options goes first, and leans to the items that
/// few others can take. Both make dead ends rare and the weights even.
fn sample_round(board: &mut Board, round: u32, random: &mut Random) -> Option<f64> {
    let (cells, choices): (Vec<Cell>, _) =
        (board.instance.open_in(round).collect(), board.instance.choices() as usize);
    // Which items fit which cells at the start. Of those, how many are left for each cell, and how
    // many of the waiting cells could take each item.
    let mut fits = vec![false; cells.len() * choices];
    let (mut options, mut takers) = (vec![0u32; cells.len()], vec![0u32; choices]);
    for (at, (row, &cell)) in fits.chunks_mut(choices).zip(&cells).enumerate() {
        for item in (0..choices).filter(|&item| board.fits(cell, item as u32)) {
            (row[item], options[at], takers[item]) = (true, options[at] + 1, takers[item] + 1);
        }
    }
    let (mut waiting, mut weights, mut log): (Vec<usize>, _, _) =
        ((0..cells.len()).collect(), Vec::new(), 0.0);
    while let Some(next) = (0..waiting.len()).min_by_key(|&place| options[waiting[place]]) {
        let at = waiting.swap_remove(next);
        // Only the last cell may close the cycle.
        let barred = board
            .instance
            .constraints
            .one_loop
            .then(|| board.start_of_path(cells[at]))
            .filter(|_| !waiting.is_empty());
        weights.clear();
        for item in (0..choices as u32).filter(|&item| fits[at * choices + item as usize]) {
            takers[item as usize] -= 1;
            if Some(item) != barred && board.fits(cells[at], item) {
                let (free, others) = (
                    board.free_places(round, item).min(waiting.len() as u32 + 1),
                    takers[item as usize],
                );
                weights.push((
                    item,
                    f64::from(free) / (f64::from(others.saturating_sub(free - 1)) + 0.25),
                ));
            }
        }
        let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
        // A uniform number below the total, from the 53 bits that a double holds.
        let mut ticket = total * (random.next_u64() >> 11) as f64 / (1u64 << 53) as f64;
        let is_hit = |&&(_, weight): &&(u32, f64)| {
            ticket -= weight;
            ticket < 0.0
        };
        let &(item, weight) = weights.iter().find(is_hit).or(weights.last())?;
        board.place(cells[at], item);
        log += (total / weight).ln();
        if board.free_places(round, item) == 0 {
            waiting.iter().for_each(|&other| {
                options[other] -= u32::from(fits[other * choices + item as usize]);
            });
        }
    }
    Some(log)
}
