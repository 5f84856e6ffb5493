//! Exact counting and unranking, by dynamic programming over partial solutions.
//!
//! It takes a small instance with any rules. It gives the number of solutions, and the solution
//! with any *rank*, which is its place in the order of a depth-first search. A random rank is
//! therefore an exactly uniform draw.
//!
//! The cells are filled a line at a time: player by player, or round by round if there are more
//! rounds. After a line, what is left to do depends on little of what was done. After two players,
//! it matters which items are taken in each round, but not by which of them. So the count of the
//! rest is remembered under a key that holds just that.
//!
//! The steps that are charged decide whether a draw uses this, so seeded deals depend on them.

use std::sync::Arc;

use super::model::{AWAY, Board, Cell, Instance, OPEN};
use crate::collections::Interner;
use crate::work::Budget;

/// The search recurses once for each cell.
const MOST_CELLS: usize = 600;
const MOST_BYTES: usize = 1 << 30;

/// The solutions of an instance, numbered from 0.
#[derive(Debug)]
pub(super) struct Ranking {
    /// Only the given cells.
    given: Board,
    /// The open cells, line by line.
    cells: Vec<Cell>,
    /// Whether a line is a player, or else a round.
    by_player: bool,
    keys: Interner<u64>,
    /// For each key, the ways to fill the remaining lines.
    counts: Vec<u128>,
    pub(super) total: u128,
}

impl Ranking {
    /// `None` if it takes more than the budget, or there are 2^128 solutions or more.
    pub(super) fn new(instance: &Arc<Instance>, budget: &mut Budget<'_>) -> Option<Self> {
        if instance.open_count() > MOST_CELLS {
            return None;
        }
        let (mut cells, by_player) = (instance.open_cells(), instance.rounds <= instance.players);
        if by_player {
            cells.sort_by_key(|cell| cell.player);
        }
        let mut board = Board::new(instance);
        let (keys, counts) = Default::default();
        let mut ranking = Self { given: board.clone(), cells, by_player, keys, counts, total: 0 };
        ranking.total = ranking.count(&mut board, 0, budget, &mut Vec::new())?;
        Some(ranking)
    }

    /// The ways to fill the cells from `at` on. `key` is a buffer.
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
            } else if self.keys.bytes() + size_of_val(&self.counts[..]) > MOST_BYTES {
                return None;
            }
            self.counts.push(0);
            entry = Some(number as usize);
        }
        budget.spend(4 + board.instance.choices() as usize)?;
        let mut total = 0u128;
        for item in 0..board.instance.choices() {
            if board.admits(cell, item) {
                board.place(cell, item);
                total = total.checked_add(self.count(board, at + 1, budget, key)?)?;
                board.take(cell);
            }
        }
        if let Some(entry) = entry {
            self.counts[entry] = total;
        }
        Some(total)
    }

    /// The solution with this rank, which is below the total.
    pub(super) fn unrank(&self, mut rank: u128) -> Vec<u32> {
        let mut board = self.given.clone();
        self.descend(&mut board, 0, &mut rank, &mut Vec::new());
        board.cells
    }

    /// If the wanted solution extends the board, leaves it there and gives true. Otherwise it takes
    /// the number of those that do extend the board off the rank.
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
        for item in 0..board.instance.choices() {
            if board.admits(cell, item) {
                board.place(cell, item);
                if self.descend(board, at + 1, rank, key) {
                    return true;
                }
                board.take(cell);
            }
        }
        false
    }

    /// About the steps that it takes to write a key.
    fn key_cost(&self) -> usize {
        let instance = &self.given.instance;
        let line_length = if self.by_player { instance.rounds } else { instance.players };
        instance.choices() as usize * line_length as usize / 2
    }

    /// If a line begins at the cell, writes all that the rest depends on, and gives true.
    fn write_key(&self, board: &Board, at: usize, words: &mut Vec<u64>) -> bool {
        let line = |cell: Cell| if self.by_player { cell.player } else { cell.round };
        if at > 0 && line(self.cells[at - 1]) == line(self.cells[at]) {
            return false;
        }
        let instance = &*board.instance;
        words.clear();
        let mut key = KeyWriter { words, free_bits: 0 };
        key.push(at as u32, MOST_CELLS as u32);
        key.push(board.extras(), instance.players);
        if self.by_player {
            (0..instance.rounds).for_each(|round| key.push_round(board, round));
        } else {
            (0..instance.players).for_each(|player| key.push_player(board, player));
        }
        true
    }
}

/// Packs small numbers into words.
struct KeyWriter<'w> {
    words: &'w mut Vec<u64>,
    free_bits: u32,
}

impl KeyWriter<'_> {
    /// Adds a value, in as many bits as `most` needs.
    #[inline(always)]
    fn push(&mut self, value: u32, most: u32) {
        let bits = u32::BITS - most.leading_zeros();
        if self.free_bits < bits {
            self.words.push(0);
            self.free_bits = u64::BITS;
        }
        self.free_bits -= bits;
        if let Some(word) = self.words.last_mut() {
            *word = *word << bits | u64::from(value);
        }
    }

    /// What later rounds need to know of a player: which items they have had, and their turns off.
    fn push_player(&mut self, board: &Board, player: u32) {
        for item in 0..board.instance.items() {
            self.push(board.cell_with(player, item).is_some().into(), 1);
        }
        self.push(board.offs(player), board.instance.rounds);
    }

    /// What later players need to know of a round: which places are taken, and which draws would
    /// close a cycle that is banned.
    fn push_round(&mut self, board: &Board, round: u32) {
        let instance = &*board.instance;
        for item in 0..instance.choices() {
            self.push(board.taken(round, item), instance.places_for(round, item));
        }
        if !instance.bans_mutual(round) {
            return;
        }
        // For each player whom nobody has drawn yet: who, by drawing them, would close such a cycle.
        for start in (0..instance.players).filter(|&item| board.free_places(round, item) > 0) {
            let drawn = board.get(Cell { round, player: start });
            let end = match instance.constraints.one_loop {
                true => board.path_from(round, start).last(),
                false => Some(drawn).filter(|&drawn| {
                    drawn < AWAY && board.get(Cell { round, player: drawn }) == OPEN
                }),
            };
            self.push(end.unwrap_or(start), instance.players);
        }
    }
}
