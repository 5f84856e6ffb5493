//! A Markov chain over the deals of any puzzle.
//!
//! Every move is proposed as often as the move that undoes it, one that breaks a rule is dropped,
//! and their number is fixed beforehand. So the uniform law is stationary.

use std::sync::Arc;

use crate::deal::board::Board;
use crate::deal::puzzle::{Cell, Puzzle};
use crate::error::Result;
use crate::random::Random;
use crate::work::{Control, Stage};

const SWEEPS: usize = 12;
/// Small puzzles are cheap, so they get enough sweeps to cover this many cells, up to a point.
const LEAST_CELLS: usize = 60_000;
const MOST_SWEEPS: usize = 200;
const LONGEST_TRAIL: usize = 24;
/// Trails are for tight lists of allowed items, and cost too much for all of a large puzzle's cells.
const MOST_TRAILS: usize = 2_000;
/// Up to this many players, a move may be checked by walking round the circle.
const SMALL_CIRCLE: u32 = 300;

struct Chain<'a> {
    puzzle: &'a Puzzle,
    board: Board,
    random: &'a mut Random,
    changes: Vec<(Cell, u32)>,
    places: Vec<u32>,
    buffer: Vec<u32>,
}

pub(super) fn mix(
    puzzle: &Arc<Puzzle>,
    start: &[u32],
    random: &mut Random,
    control: &Control,
) -> Result<Vec<u32>> {
    let mut board = Board::new(puzzle);
    board.fill(start);
    let mut chain = Chain {
        puzzle,
        board,
        random,
        changes: Vec::new(),
        places: Vec::new(),
        buffer: Vec::new(),
    };
    let open: Vec<Vec<Cell>> =
        (0..puzzle.rounds).map(|round| puzzle.open_in(round).collect()).collect();
    let cells = open.iter().map(Vec::len).sum::<usize>().max(1);
    let sweeps = (LEAST_CELLS / cells).clamp(SWEEPS, MOST_SWEEPS) as u64;
    for sweep in 0..sweeps {
        control.report(Stage::Mixing, sweep, sweeps);
        for cells in &open {
            chain.sweep_round(cells, MOST_TRAILS / open.len() + 1);
            control.check(0)?;
        }
        if puzzle.rounds > 1 && chain.can_check_any_move() {
            (0..puzzle.rounds).for_each(|_| chain.switch_rounds());
            (0..puzzle.players).for_each(|_| chain.switch_players());
        }
    }
    Ok(chain.board.cells)
}

impl Chain<'_> {
    fn can_check_any_move(&self) -> bool {
        !self.puzzle.switches.one_loop || self.puzzle.players <= SMALL_CIRCLE
    }

    fn sweep_round(&mut self, cells: &[Cell], trails: usize) {
        let has_spares = |cell: &Cell| {
            self.puzzle.all_places() > self.puzzle.present[cell.round as usize].into()
        };
        let has_spares = !self.puzzle.switches.each_other && cells.first().is_some_and(has_spares);
        for &cell in cells {
            if self.puzzle.switches.one_loop {
                self.trade_places(cell, cells);
            }
            if self.can_check_any_move() {
                self.rotate(cell, cells);
            }
            if has_spares {
                self.changes.push((cell, self.random.below(self.puzzle.items().into()) as u32));
                self.propose();
            }
        }
        if self.can_check_any_move() {
            (0..trails.min(cells.len().div_ceil(2))).for_each(|_| self.trail(cells));
        }
    }

    fn any_of(&mut self, cells: &[Cell]) -> Cell {
        cells[self.random.index(cells.len())]
    }

    /// Makes the changes if they break no rule.
    fn propose(&mut self) {
        let Self { puzzle, board, changes, buffer, .. } = self;
        let keeps_circles = |board: &Board| {
            let is_whole = |Cell { round, player }| {
                board.onward(round, player).count() == puzzle.present[round as usize] as usize
            };
            !puzzle.switches.one_loop
                || changes.chunk_by(|a, b| a.0.round == b.0.round).all(|run| is_whole(run[0].0))
        };
        board.try_changes(changes, buffer, keeps_circles);
        changes.clear();
    }

    /// Two or three players of one round pass their items on.
    fn rotate(&mut self, first: Cell, cells: &[Cell]) {
        let ring = [first, self.any_of(cells), self.any_of(cells)];
        // A swap would always cut a circle in two.
        let ring =
            &ring[..if self.puzzle.switches.one_loop || self.random.below(4) == 0 { 3 } else { 2 }];
        let pairs = ring.iter().zip(ring.iter().cycle().skip(1));
        if pairs.clone().all(|(a, b)| a != b) {
            self.changes.extend(pairs.map(|(&taker, &giver)| (taker, self.board.get(giver))));
            self.propose();
        }
    }

    /// Two players change places in the circle, which keeps it whole.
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

    /// A player takes any item that is allowed them, its holder does the same, and so on, until the
    /// first item or one with room is taken. The way back has the same players and full items.
    fn trail(&mut self, cells: &[Cell]) {
        let first = self.any_of(cells);
        let (mut cell, freed) = (first, self.board.get(first));
        while self.changes.len() < LONGEST_TRAIL && self.puzzle.is_open(cell) {
            let items =
                std::iter::repeat_with(|| self.random.below(self.puzzle.choices().into()) as u32);
            let item =
                { items }.find(|&item| self.puzzle.allows(cell.player, item)).unwrap_or(freed);
            let places = self.puzzle.places_for(cell.round, item);
            if places == 0 || self.changes.iter().any(|&(_, earlier)| earlier == item) {
                break;
            }
            self.changes.push((cell, item));
            if self.board.room(cell.round, item) > 0 {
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
        let rounds = [(); 2].map(|()| self.random.below(self.puzzle.rounds.into()) as u32);
        let start = self.random.below(self.puzzle.players.into()) as u32;
        let next = |board: &Board, player: u32, [from, to]: [u32; 2]| {
            let item = board.get(Cell { round: from, player });
            // Which holder of several would have to move is not forced.
            let is_single = item < board.puzzle.off() && board.puzzle.places[item as usize] == 1;
            (is_single && board.taken(to, item) > 0).then(|| board.holder(to, item, 0).player)
        };
        self.switch(rounds, start, next, |round, player| Cell { round, player });
    }

    /// Two players swap their items of a round, and of all the rounds that that forces them to.
    fn switch_players(&mut self) {
        let players = [(); 2].map(|()| self.random.below(self.puzzle.players.into()) as u32);
        let start = self.random.below(self.puzzle.rounds.into()) as u32;
        let next = |board: &Board, round: u32, [from, to]: [u32; 2]| {
            let item = Some(board.get(Cell { round, player: from }))
                .filter(|&item| item < board.puzzle.off());
            Some(board.cell_with(to, item?)?.round)
        };
        self.switch(players, start, next, |player, round| Cell { round, player });
    }

    /// Swaps two lines at each place of the path or cycle through `start`. Doing so again undoes it.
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
        for way in [[a, b], [b, a]] {
            let mut place = next(board, start, way);
            while let Some(further) = place.filter(|&place| place != start) {
                places.push(further);
                place = next(board, further, way);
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
