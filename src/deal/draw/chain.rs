//! A Metropolis chain over the solutions of any instance.
//!
//! It takes one solution, and gives the one that is reached after a number of random moves. Every
//! move is proposed as often as the move that undoes it, and one that breaks a rule is rejected. The
//! number of moves is fixed beforehand. So the uniform distribution is stationary, but it is not
//! proven that the chain comes near it in that time, or can reach every solution.

use std::sync::Arc;

use crate::deal::model::{Board, Cell, Instance};
use crate::error::Result;
use crate::random::Random;
use crate::work::{Control, Stage};

/// A sweep proposes a few moves for each open cell.
const LEAST_SWEEPS: usize = 12;
/// Small instances are cheap, so they get enough sweeps to cover this many cells, up to a point.
const LEAST_CELLS: usize = 60_000;
const MOST_SWEEPS: usize = 200;
const LONGEST_PATH: usize = 24;
/// Alternating paths are for tight lists of allowed items. They cost too much to try one for each
/// cell of a large instance, so a sweep has about this many.
const MOST_PATHS: usize = 2_000;
/// Up to this many players, a move may be checked for `one_loop` by walking round the cycle.
const SHORT_CYCLE: u32 = 300;

struct DealChain<'a> {
    instance: &'a Instance,
    board: Board,
    random: &'a mut Random,
    /// The move that is being proposed: cells, and their new items.
    changes: Vec<(Cell, u32)>,
    /// Buffers, for [`switch`](Self::switch) and for [`Board::try_changes`].
    places: Vec<u32>,
    buffer: Vec<u32>,
}

pub(super) fn metropolis(
    instance: &Arc<Instance>,
    start: &[u32],
    random: &mut Random,
    control: &Control,
) -> Result<Vec<u32>> {
    let mut board = Board::new(instance);
    board.fill(start);
    let (changes, places, buffer) = Default::default();
    let mut chain = DealChain { instance, board, random, changes, places, buffer };
    let open: Vec<Vec<Cell>> =
        (0..instance.rounds).map(|round| instance.open_in(round).collect()).collect();
    let cells = open.iter().map(Vec::len).sum::<usize>().max(1);
    let sweeps = (LEAST_CELLS / cells).clamp(LEAST_SWEEPS, MOST_SWEEPS) as u64;
    for sweep in 0..sweeps {
        control.report(Stage::Mixing, sweep, sweeps);
        for cells in &open {
            chain.sweep_round(cells, MOST_PATHS / open.len() + 1);
            control.check_cancelled()?;
        }
        if instance.rounds > 1 && chain.can_check_any_move() {
            (0..instance.rounds).for_each(|_| chain.switch_rounds());
            (0..instance.players).for_each(|_| chain.switch_players());
        }
    }
    Ok(chain.board.cells)
}

impl DealChain<'_> {
    /// If not, only the move that is sure to keep one cycle is used.
    fn can_check_any_move(&self) -> bool {
        !self.instance.constraints.one_loop || self.instance.players <= SHORT_CYCLE
    }

    /// The moves within one round, whose open cells these are.
    fn sweep_round(&mut self, cells: &[Cell], paths: usize) {
        let Some(first) = cells.first() else { return };
        let has_spares = !self.instance.constraints.each_other
            && self.instance.all_places() > self.instance.present[first.round as usize].into();
        for &cell in cells {
            if self.instance.constraints.one_loop {
                self.trade_places(cell, cells);
            }
            if self.can_check_any_move() {
                self.rotate(cell, cells);
            }
            if has_spares {
                self.changes.push((cell, self.random.below(self.instance.items().into()) as u32));
                self.propose();
            }
        }
        if self.can_check_any_move() {
            (0..paths.min(cells.len().div_ceil(2))).for_each(|_| self.alternating_path(cells));
        }
    }

    fn any_of(&mut self, cells: &[Cell]) -> Cell {
        cells[self.random.index(cells.len())]
    }

    /// Makes the changes if they break no rule.
    fn propose(&mut self) {
        let Self { instance, board, changes, buffer, .. } = self;
        let keeps_one_cycle = |board: &Board| {
            let is_whole = |Cell { round, player }| {
                board.path_from(round, player).count() == instance.present[round as usize] as usize
            };
            !instance.constraints.one_loop
                || changes.chunk_by(|a, b| a.0.round == b.0.round).all(|run| is_whole(run[0].0))
        };
        board.try_changes(changes, buffer, keeps_one_cycle);
        changes.clear();
    }

    /// Two or three players of one round pass their items on.
    fn rotate(&mut self, first: Cell, cells: &[Cell]) {
        let ring = [first, self.any_of(cells), self.any_of(cells)];
        // A swap would always cut a cycle in two.
        let ring = &ring
            [..if self.instance.constraints.one_loop || self.random.below(4) == 0 { 3 } else { 2 }];
        let pairs = ring.iter().zip(ring.iter().cycle().skip(1));
        if pairs.clone().all(|(a, b)| a != b) {
            self.changes.extend(pairs.map(|(&taker, &giver)| (taker, self.board.get(giver))));
            self.propose();
        }
    }

    /// Two players change places in the cycle, which keeps it whole.
    fn trade_places(&mut self, a: Cell, cells: &[Cell]) {
        let b = self.any_of(cells);
        let traded = |player: u32| {
            if player == a.player {
                b.player
            } else if player == b.player {
                a.player
            } else {
                player
            }
        };
        for cell in
            [a, b, self.board.holder(a.round, a.player, 0), self.board.holder(a.round, b.player, 0)]
        {
            let change =
                (Cell { player: traded(cell.player), ..cell }, traded(self.board.get(cell)));
            if !self.changes.contains(&change) {
                self.changes.push(change);
            }
        }
        self.board.try_changes(&self.changes, &mut self.buffer, |_| true);
        self.changes.clear();
    }

    /// A player takes any item that is allowed them, a holder of that does the same, and so on,
    /// until the first player's item or a free place is taken. The reverse move goes through the
    /// same players and the same full items, so it is as likely.
    fn alternating_path(&mut self, cells: &[Cell]) {
        let first = self.any_of(cells);
        let (mut cell, freed) = (first, self.board.get(first));
        while self.changes.len() < LONGEST_PATH && self.instance.is_open(cell) {
            let item = loop {
                let item = self.random.below(self.instance.choices().into()) as u32;
                if self.instance.allows(cell.player, item) {
                    break item;
                }
            };
            let places = self.instance.places_for(cell.round, item);
            if places == 0 || self.changes.iter().any(|&(_, earlier)| earlier == item) {
                break;
            }
            self.changes.push((cell, item));
            if self.board.free_places(cell.round, item) > 0 {
                return self.propose();
            }
            cell = self.board.holder(cell.round, item, self.random.below(places.into()) as u32);
            if cell == first {
                return self.propose();
            } else if item == freed {
                break;
            }
        }
        self.changes.clear();
    }

    /// A player swaps their items of two rounds, and so do all whom that forces to.
    fn switch_rounds(&mut self) {
        let rounds = [(); 2].map(|()| self.random.below(self.instance.rounds.into()) as u32);
        let start = self.random.below(self.instance.players.into()) as u32;
        let next = |board: &Board, player: u32, [from, to]: [u32; 2]| {
            let item = board.get(Cell { round: from, player });
            // Which holder of several would have to move is not forced.
            let is_single =
                item < board.instance.off() && board.instance.places[item as usize] == 1;
            (is_single && board.taken(to, item) > 0).then(|| board.holder(to, item, 0).player)
        };
        self.switch(rounds, start, next, |round, player| Cell { round, player });
    }

    /// Two players swap their items of a round, and of all the rounds that that forces them to.
    fn switch_players(&mut self) {
        let players = [(); 2].map(|()| self.random.below(self.instance.players.into()) as u32);
        let start = self.random.below(self.instance.rounds.into()) as u32;
        let next = |board: &Board, round: u32, [from, to]: [u32; 2]| {
            let item = Some(board.get(Cell { round, player: from }))
                .filter(|&item| item < board.instance.off());
            Some(board.cell_with(to, item?)?.round)
        };
        self.switch(players, start, next, |player, round| Cell { round, player });
    }

    /// A cycle switch between two lines, which are both rounds or both players. Swapping their items
    /// at `start` forces a swap at the `next` place, and so on, along a path in both directions or
    /// round a cycle. The same switch undoes it. `cell` takes a line and a place.
    fn switch(
        &mut self,
        [a, b]: [u32; 2],
        start: u32,
        next: impl Fn(&Board, u32, [u32; 2]) -> Option<u32>,
        cell: impl Fn(u32, u32) -> Cell,
    ) {
        if a == b {
            return;
        }
        let Self { board, places, .. } = self;
        places.clear();
        places.push(start);
        for direction in [[a, b], [b, a]] {
            let mut place = next(board, start, direction);
            while let Some(further) = place.filter(|&place| place != start) {
                places.push(further);
                place = next(board, further, direction);
            }
            if place == Some(start) {
                break;
            }
        }
        for [to, from] in [[a, b], [b, a]] {
            self.changes.extend(
                places.iter().map(|&place| (cell(to, place), board.get(cell(from, place)))),
            );
        }
        self.propose();
    }
}
