//! Rejection: deal each round blindly, and start over from nothing at the first broken rule.
//!
//! Every valid deal has the same chance in one attempt, so the draw is uniform.

use std::sync::Arc;

use crate::deal::board::Board;
use crate::deal::puzzle::{Cell, Puzzle};
use crate::error::Result;
use crate::random::Random;
use crate::work::Budget;
use crate::work::Control;

/// A trial must succeed this often, so that a lucky one does not commit every draw to a long wait.
const SUCCESSES: usize = 4;
/// A trial is hopeless if none of this many attempts fills even this part of the cells.
const HOPELESS_ATTEMPTS: usize = 100_000;
const HOPELESS_PART: usize = 16;

#[derive(Clone, Debug)]
struct Round {
    cells: Vec<Cell>,
    /// An entry for each free place.
    pool: Vec<u32>,
    /// The factors, in rising order, of the most orders that the places left empty can have.
    most_orders: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Redraw {
    board: Board,
    rounds: Vec<Round>,
}

impl Redraw {
    /// `None` unless attempts succeed often enough within the budget.
    pub(super) fn tried(puzzle: &Arc<Puzzle>, budget: &mut Budget<'_>) -> Option<Self> {
        budget.spend(
            ((puzzle.all_places() + u64::from(puzzle.players)) * u64::from(puzzle.rounds) / 4)
                .min(u32::MAX.into()) as usize,
        )?;
        let board = Board::new(puzzle);
        let rounds = (0..puzzle.rounds).map(|round| Round::new(&board, round)).collect();
        let redraw = Self { board, rounds };
        let (mut trial, mut random, mut successes) = (redraw.clone(), Random::new(0), 0);
        let cells: usize = redraw.rounds.iter().map(|round| round.cells.len()).sum();
        let (mut attempts, mut furthest) = (0, 0);
        while successes < SUCCESSES {
            let (is_valid, placed) = trial.attempt(&mut random);
            trial.clear(placed);
            successes += usize::from(is_valid);
            budget.spend(placed + 1)?;
            (attempts, furthest) = (attempts + 1, furthest.max(placed));
            if attempts == HOPELESS_ATTEMPTS && furthest < cells / HOPELESS_PART {
                return None;
            }
        }
        Some(redraw)
    }

    pub(super) fn draw(&self, random: &mut Random, control: &Control) -> Result<Vec<u32>> {
        let mut work = self.clone();
        while let (false, placed) = work.attempt(random) {
            work.clear(placed);
            control.check(0)?;
        }
        Ok(work.board.cells)
    }

    /// Gives whether it made a deal, and how many cells it filled.
    fn attempt(&mut self, random: &mut Random) -> (bool, usize) {
        let mut placed = 0;
        for Round { cells, pool, most_orders } in &mut self.rounds {
            for (at, &cell) in cells.iter().enumerate() {
                let other = at + random.index(pool.len() - at);
                pool.swap(at, other);
                if !self.board.admits(cell, pool[at]) {
                    return (false, placed);
                }
                self.board.place(cell, pool[at]);
                placed += 1;
            }
            if !most_orders.is_empty() && !evens_out(&mut pool[cells.len()..], most_orders, random)
            {
                return (false, placed);
            }
        }
        (true, placed)
    }

    fn clear(&mut self, placed: usize) {
        self.rounds
            .iter()
            .flat_map(|round| &round.cells)
            .take(placed)
            .for_each(|&cell| _ = self.board.take(cell));
    }
}

impl Round {
    fn new(board: &Board, round: u32) -> Self {
        let cells: Vec<Cell> = board.puzzle.open_in(round).collect();
        let mut rooms: Vec<u32> = (0..board.puzzle.choices())
            .map(|item| board.room(round, item).min(cells.len() as u32))
            .collect();
        let pool: Vec<u32> = (0..)
            .zip(&rooms)
            .flat_map(|(item, &room)| std::iter::repeat_n(item, room as usize))
            .collect();
        rooms.sort_unstable();
        let mut most_orders: Vec<u32> =
            rooms.iter().rev().flat_map(|&room| 1..=room).take(pool.len() - cells.len()).collect();
        most_orders.sort_unstable();
        if most_orders.last() == Some(&1) {
            most_orders.clear();
        }
        Self { cells, pool, most_orders }
    }
}

/// Shuffled places favour the rounds that spread their empty places over many items, by the product
/// of the factorials of each item's empty places. This accepts in proportion to that product.
fn evens_out(empty: &mut [u32], most_orders: &[u32], random: &mut Random) -> bool {
    empty.sort_unstable();
    let mut orders: Vec<u32> =
        empty.chunk_by(u32::eq).flat_map(|alike| 1..=alike.len() as u32).collect();
    orders.sort_unstable();
    orders.iter().zip(most_orders).all(|(&factor, &most)| random.below(most.into()) < factor.into())
}
