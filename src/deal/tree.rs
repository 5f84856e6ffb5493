//! Counts a small puzzle's deals exactly, and picks one by its rank.
//!
//! The cells are filled a line at a time: player by player, or round by round if there are more
//! rounds. After a line, what is left to do depends on little of what was done, so its count is
//! remembered under just that.

use std::sync::Arc;

use super::board::Board;
use super::puzzle::{AWAY, Cell, OPEN, Puzzle};
use crate::collections::Interner;
use crate::work::Budget;

/// The search recurses once for each cell.
const MOST_CELLS: usize = 600;
const MOST_BYTES: usize = 1 << 30;

#[derive(Debug)]
pub(super) struct Tree {
    given: Board,
    cells: Vec<Cell>,
    by_player: bool,
    keys: Interner<u64>,
    /// The count for each key.
    counts: Vec<u128>,
    pub(super) total: u128,
}

impl Tree {
    /// `None` if it takes more than the budget, or there are 2^128 deals or more.
    pub(super) fn new(puzzle: &Arc<Puzzle>, budget: &mut Budget<'_>) -> Option<Self> {
        (puzzle.cells.iter().filter(|&&cell| cell == OPEN).count() <= MOST_CELLS).then_some(())?;
        let (mut cells, by_player) = (puzzle.open_cells(), puzzle.rounds <= puzzle.players);
        if by_player {
            cells.sort_by_key(|cell| cell.player);
        }
        let mut board = Board::new(puzzle);
        let (keys, counts) = Default::default();
        let mut tree = Self { given: board.clone(), cells, by_player, keys, counts, total: 0 };
        tree.total = tree.count(&mut board, 0, budget, &mut Vec::new())?;
        Some(tree)
    }

    fn count(
        &mut self,
        board: &mut Board,
        at: usize,
        budget: &mut Budget<'_>,
        key: &mut Vec<u64>,
    ) -> Option<u128> {
        let Some(&cell) = self.cells.get(at) else { return Some(1) };
        let mut entry = None;
        if self.write_key(board, at, key) {
            budget.spend(16 + self.key_cost())?;
            let (number, is_new) = self.keys.intern(key);
            if !is_new {
                return Some(self.counts[number as usize]);
            }
            (self.keys.bytes() + size_of_val(&self.counts[..]) <= MOST_BYTES).then_some(())?;
            self.counts.push(0);
            entry = Some(number as usize);
        }
        budget.spend(4 + board.puzzle.choices() as usize)?;
        let mut total = 0u128;
        for item in 0..board.puzzle.choices() {
            if board.admits(cell, item) {
                board.place(cell, item);
                total = total.checked_add(self.count(board, at + 1, budget, key)?)?;
                board.take(cell);
            }
        }
        entry.inspect(|&entry| self.counts[entry] = total);
        Some(total)
    }

    /// The deal with this rank, which is below the total.
    pub(super) fn pick(&self, mut rank: u128) -> Vec<u32> {
        let mut board = self.given.clone();
        self.descend(&mut board, 0, &mut rank, &mut Vec::new());
        board.cells
    }

    /// Leaves the deal on the board if it lies below, and otherwise takes those below off the rank.
    fn descend(&self, board: &mut Board, at: usize, rank: &mut u128, key: &mut Vec<u64>) -> bool {
        let known = match self.cells.get(at) {
            None => Some(1),
            Some(_) if self.write_key(board, at, key) => {
                self.keys.find(key).map(|entry| self.counts[entry as usize])
            }
            Some(_) => None,
        };
        if let Some(rest) = known.and_then(|below| rank.checked_sub(below)) {
            *rank = rest;
            return false;
        }
        let Some(&cell) = self.cells.get(at) else { return true };
        (0..board.puzzle.choices()).any(|item| {
            board.admits(cell, item) && {
                board.place(cell, item);
                self.descend(board, at + 1, rank, key) || {
                    board.take(cell);
                    false
                }
            }
        })
    }

    fn key_cost(&self) -> usize {
        let puzzle = &self.given.puzzle;
        puzzle.choices() as usize
            * if self.by_player { puzzle.rounds } else { puzzle.players } as usize
            / 2
    }

    /// If a line begins at the cell, writes all that the rest depends on.
    fn write_key(&self, board: &Board, at: usize, words: &mut Vec<u64>) -> bool {
        let line = |cell: Cell| if self.by_player { cell.player } else { cell.round };
        if at > 0 && line(self.cells[at - 1]) == line(self.cells[at]) {
            return false;
        }
        let puzzle = &*board.puzzle;
        words.clear();
        let mut key = Key { words, free_bits: 0 };
        key.push(at as u32, MOST_CELLS as u32);
        key.push(board.extras(), puzzle.players);
        if self.by_player {
            (0..puzzle.rounds).for_each(|round| key.push_round(board, round));
            return true;
        }
        for player in 0..puzzle.players {
            (0..puzzle.items())
                .for_each(|item| key.push(board.cell_with(player, item).is_some().into(), 1));
            key.push(board.offs(player), puzzle.rounds);
        }
        true
    }
}

struct Key<'w> {
    words: &'w mut Vec<u64>,
    free_bits: u32,
}

impl Key<'_> {
    #[inline(always)]
    fn push(&mut self, value: u32, most: u32) {
        let bits = u32::BITS - most.leading_zeros();
        if self.free_bits < bits {
            self.words.push(0);
            self.free_bits = u64::BITS;
        }
        self.free_bits -= bits;
        self.words.last_mut().into_iter().for_each(|word| *word = *word << bits | u64::from(value));
    }

    fn push_round(&mut self, board: &Board, round: u32) {
        let puzzle = &*board.puzzle;
        (0..puzzle.choices())
            .for_each(|item| self.push(board.taken(round, item), puzzle.places_for(round, item)));
        if !puzzle.bans_pairs(round) {
            return;
        }
        // Those whom nobody has drawn yet: to whom, still to draw, each of them leads.
        for start in (0..puzzle.players).filter(|&item| board.room(round, item) > 0) {
            let drawn = board.get(Cell { round, player: start });
            let end = match puzzle.switches.one_loop {
                true => board.onward(round, start).last(),
                false => Some(drawn).filter(|&drawn| {
                    drawn < AWAY && board.get(Cell { round, player: drawn }) == OPEN
                }),
            };
            self.push(end.unwrap_or(start), puzzle.players);
        }
    }
}
