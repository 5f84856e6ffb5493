//! Rejection sampling.
//!
//! It takes an instance with any rules, and gives an exactly uniform solution. An attempt shuffles
//! each round's free places among its open cells, and is thrown away whole at the first broken
//! rule. Every solution has the same chance in one attempt. Keeping the rounds that went well would
//! be quicker, but would favour the beginnings that have few endings.

use std::sync::Arc;

use crate::deal::model::{Board, Cell, Instance};
use crate::error::Result;
use crate::random::Random;
use crate::work::{Budget, Control};

/// A trial must succeed this often, so that a lucky one does not commit every draw to a long wait.
const SUCCESSES: usize = 4;
/// A trial is hopeless if none of this many attempts fills even this part of the cells.
const HOPELESS_ATTEMPTS: usize = 100_000;
const HOPELESS_PART: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct RejectionSampler {
    board: Board,
    rounds: Vec<RoundPool>,
}

/// One round's open cells, and what they draw from.
#[derive(Clone, Debug)]
struct RoundPool {
    cells: Vec<Cell>,
    /// An item for each free place. It stays shuffled from one attempt to the next.
    pool: Vec<u32>,
    /// The factors, in rising order, of the largest weight that [`corrects_bias`] can meet. Empty
    /// if every weight is 1.
    largest_weight: Vec<u32>,
}

impl RejectionSampler {
    /// `None` unless attempts succeed often enough within the budget.
    pub(super) fn after_trial(instance: &Arc<Instance>, budget: &mut Budget<'_>) -> Option<Self> {
        let pools =
            (instance.all_places() + u64::from(instance.players)) * u64::from(instance.rounds);
        budget.spend((pools / 4).min(u32::MAX.into()) as usize)?;
        let board = Board::new(instance);
        let rounds = (0..instance.rounds).map(|round| RoundPool::new(&board, round)).collect();
        let sampler = Self { board, rounds };
        let cells: usize = sampler.rounds.iter().map(|round| round.cells.len()).sum();
        let (mut trial, mut random) = (sampler.clone(), Random::new(0));
        let (mut attempts, mut successes, mut furthest) = (0, 0, 0);
        while successes < SUCCESSES {
            let (is_valid, placed) = trial.attempt(&mut random);
            trial.clear(placed);
            budget.spend(placed + 1)?;
            attempts += 1;
            successes += usize::from(is_valid);
            furthest = furthest.max(placed);
            if attempts == HOPELESS_ATTEMPTS && furthest < cells / HOPELESS_PART {
                return None;
            }
        }
        Some(sampler)
    }

    pub(super) fn draw(&self, random: &mut Random, control: &Control) -> Result<Vec<u32>> {
        let mut work = self.clone();
        while let (false, placed) = work.attempt(random) {
            work.clear(placed);
            control.check_cancelled()?;
        }
        Ok(work.board.cells)
    }

    /// Gives whether it made a solution, and how many cells it filled.
    fn attempt(&mut self, random: &mut Random) -> (bool, usize) {
        let mut placed = 0;
        for RoundPool { cells, pool, largest_weight } in &mut self.rounds {
            // A Fisher-Yates shuffle that stops at the first broken rule.
            for (at, &cell) in cells.iter().enumerate() {
                let other = at + random.index(pool.len() - at);
                pool.swap(at, other);
                if !self.board.admits(cell, pool[at]) {
                    return (false, placed);
                }
                self.board.place(cell, pool[at]);
                placed += 1;
            }
            let empty = &mut pool[cells.len()..];
            if !largest_weight.is_empty() && !corrects_bias(empty, largest_weight, random) {
                return (false, placed);
            }
        }
        (true, placed)
    }

    /// Opens the cells that an attempt has filled.
    fn clear(&mut self, placed: usize) {
        for &cell in self.rounds.iter().flat_map(|round| &round.cells).take(placed) {
            self.board.take(cell);
        }
    }
}

impl RoundPool {
    fn new(board: &Board, round: u32) -> Self {
        let cells: Vec<Cell> = board.instance.open_in(round).collect();
        let mut places: Vec<u32> = (0..board.instance.choices())
            .map(|item| board.free_places(round, item).min(cells.len() as u32))
            .collect();
        let pool: Vec<u32> = (0..)
            .zip(&places)
            .flat_map(|(item, &places)| std::iter::repeat_n(item, places as usize))
            .collect();
        // The weight is largest when the empty places are those of the largest items.
        places.sort_unstable();
        let factors = places.iter().rev().flat_map(|&places| 1..=places);
        let mut largest_weight: Vec<u32> = factors.take(pool.len() - cells.len()).collect();
        largest_weight.sort_unstable();
        if largest_weight.last() == Some(&1) {
            largest_weight.clear();
        }
        Self { cells, pool, largest_weight }
    }
}

/// Whether to accept a round that leaves the `empty` places.
///
/// A shuffle tells an item's places apart, and a deal does not. With places `a a b` and one player,
/// a shuffle gives `a` twice as often as `b`. In general a round comes up in inverse proportion to
/// its *weight*: the product of the factorials of each item's empty places. So it is accepted with
/// the chance `weight / largest_weight`, a factor at a time, since the products can be huge.
fn corrects_bias(empty: &mut [u32], largest_weight: &[u32], random: &mut Random) -> bool {
    empty.sort_unstable();
    let mut weight: Vec<u32> =
        empty.chunk_by(u32::eq).flat_map(|alike| 1..=alike.len() as u32).collect();
    weight.sort_unstable();
    let mut factors = weight.iter().zip(largest_weight);
    factors.all(|(&factor, &largest)| random.below(largest.into()) < factor.into())
}
