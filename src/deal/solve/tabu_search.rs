//! Tabu search (Glover) over partial solutions.
//!
//! It takes a board that is partly filled, and gives a solution, unless the budget runs out first.
//! It finds most solutions that exist, and proves nothing when it fails.
//!
//! A move fills a random open cell with the item that is in conflict with the fewest other cells,
//! and opens those. So the board breaks no rule at any time, but for `one_loop`, which is seen to
//! once it is full. Seeded deals depend on every call to [`Random`] here, and on the steps charged.

use crate::deal::model::{AWAY, Board, Cell, OPEN};
use crate::random::Random;
use crate::work::Budget;

/// For this many moves a cell is slow to take back the item that it lost.
const TABU_MOVES: u32 = 8;

/// The cells that must be opened before a cell can take an item: a holder of the item in that round,
/// the player's own cell that has it, and the cell that would make a mutual draw.
type Blockers = [Option<Cell>; 3];

struct TabuSearch<'a> {
    board: Board,
    unfilled: Vec<Cell>,
    /// For each cell, the item that it last lost, and at which move.
    lost: Vec<(u32, u32)>,
    moves: u32,
    random: &'a mut Random,
    budget: Budget<'a>,
}

pub(super) fn tabu_search(
    board: Board,
    random: &mut Random,
    budget: Budget<'_>,
) -> Option<Vec<u32>> {
    let mut unfilled = board.instance.open_cells();
    unfilled.retain(|&cell| board.get(cell) == OPEN);
    let lost = vec![(OPEN, 0); board.cells.len()];
    let mut search = TabuSearch { board, unfilled, lost, moves: 0, random, budget };
    loop {
        while !search.unfilled.is_empty() {
            search.step()?;
        }
        if search.board.instance.constraints.one_loop {
            (0..search.board.instance.rounds).try_for_each(|round| search.join_cycles(round))?;
        }
        if search.unfilled.is_empty() {
            return Some(search.board.cells);
        }
    }
}

impl TabuSearch<'_> {
    /// One move. `None` once the budget is spent.
    fn step(&mut self) -> Option<()> {
        self.moves = self.moves.wrapping_add(1);
        let cell = self.unfilled.swap_remove(self.random.index(self.unfilled.len()));
        let choices = self.board.instance.choices();
        let (lost, when) = self.lost[self.board.instance.index(cell)];
        let tabu = (self.moves.wrapping_sub(when) <= TABU_MOVES).then_some(lost);
        // Now and then the first item is taken at any cost, to get out of a local minimum.
        let is_random_walk = self.random.below(4 * u64::from(choices) + 8) == 0;
        let first = self.random.below(choices.into()) as u32;
        let (mut best, mut least, mut equals, mut looked) = (None, usize::MAX, 0, 4);
        for item in (first..choices).chain(0..first) {
            looked += 1;
            let Some(blockers) = self.blockers(cell, item) else { continue };
            let cost = 2 * blockers.iter().flatten().count() + 3 * usize::from(tabu == Some(item));
            if cost < least {
                (least, equals) = (cost, 0);
            }
            // Reservoir sampling: each of the cheapest items is as likely to be kept.
            equals += u64::from(cost == least);
            if cost == least && (equals == 1 || self.random.below(equals) == 0) {
                best = Some((item, blockers));
            }
            if cost == 0 || is_random_walk {
                break;
            }
        }
        match best {
            Some((item, blockers)) => {
                blockers.into_iter().flatten().for_each(|blocker| self.open(blocker));
                self.board.place(cell, item);
            }
            None => self.unfilled.push(cell),
        }
        self.budget.spend(looked)
    }

    /// A cell can block in two ways at once, so it may be open already.
    fn open(&mut self, cell: Cell) {
        if self.board.get(cell) != OPEN {
            self.lost[self.board.instance.index(cell)] = (self.board.take(cell), self.moves);
            self.unfilled.push(cell);
        }
    }

    /// `None` if the item is banned, or a given cell is in its way.
    #[inline(always)]
    fn blockers(&mut self, cell: Cell, item: u32) -> Option<Blockers> {
        let (board, instance) = (&self.board, &self.board.instance);
        let places = Some(instance.places_for(cell.round, item)).filter(|&places| places > 0)?;
        instance.allows(cell.player, item).then_some(())?;
        let holder = (board.taken(cell.round, item) == places).then(|| {
            let nth = if places > 1 { self.random.below(places.into()) as u32 } else { 0 };
            board.holder(cell.round, item, nth)
        });
        let blockers = if item != instance.off() {
            [holder, board.cell_with(cell.player, item), board.mutual_cell(cell, item)]
        } else if board.may_sit_out(cell.player) || self.frees_an_extra(cell.player, holder) {
            [holder, None, None]
        } else {
            [holder, Some(self.turn_off_to_give_up(cell.player)?), None]
        };
        blockers
            .iter()
            .flatten()
            .all(|&blocker| self.board.instance.is_open(blocker))
            .then_some(blockers)
    }

    fn may_take_an_extra(&self, player: u32) -> bool {
        let quotas = self.board.instance.quotas.as_ref();
        quotas.is_some_and(|quotas| quotas.may_have_extra[player as usize])
            && !self.board.has_extra(player)
    }

    /// Whether opening the `holder` of a turn off leaves an extra one that the player may take.
    fn frees_an_extra(&self, player: u32, holder: Option<Cell>) -> bool {
        self.may_take_an_extra(player)
            && holder.is_some_and(|holder| self.board.has_extra(holder.player))
    }

    /// A turn off to open so that the quotas allow the player another: one of their own, or one of
    /// a random player who has an extra that they could have.
    fn turn_off_to_give_up(&mut self, player: u32) -> Option<Cell> {
        let other = self.random.below(self.board.instance.players.into()) as u32;
        let is_theirs = self.may_take_an_extra(player) && self.board.has_extra(other);
        let player = if is_theirs { other } else { player };
        let nth = self.random.index(self.board.offs(player).max(1) as usize);
        let mut offs = (0..)
            .zip(self.board.row(player))
            .filter(|&(_, &item)| item == self.board.instance.off());
        offs.nth(nth).map(|(round, _)| Cell { round, player })
    }

    /// Patches a full round into one cycle. Two players of different cycles join them by swapping
    /// whom they draw. A cycle that cannot be joined to another is broken open for more moves.
    fn join_cycles(&mut self, round: u32) -> Option<()> {
        let players = self.board.instance.players;
        let mut cycles = self.board.cycles(round);
        let mut cycle_of = vec![usize::MAX; players as usize];
        for (number, cycle) in cycles.iter().enumerate() {
            cycle.iter().for_each(|&member| cycle_of[member as usize] = number);
        }
        self.budget.spend(2 * players as usize)?;
        let mut buffer = Vec::new();
        for number in 0..cycles.len().saturating_sub(1) {
            let mut cycle = std::mem::take(&mut cycles[number]);
            self.random.shuffle(&mut cycle);
            let first = self.random.below(players.into()) as u32;
            let others = (first..players).chain(0..first);
            let mut joined = None;
            for (ours, theirs) in
                cycle.iter().flat_map(|&ours| others.clone().map(move |theirs| (ours, theirs)))
            {
                self.budget.spend(2)?;
                let [a, b] = [ours, theirs].map(|player| Cell { round, player });
                let swap = [(a, self.board.get(b)), (b, self.board.get(a))];
                let is_other = cycle_of[theirs as usize] != number && swap[0].1 != AWAY;
                if is_other && self.board.try_changes(&swap, &mut buffer, |_| true) {
                    joined = Some(cycle_of[theirs as usize]);
                    break;
                }
            }
            let Some(joined) = joined else {
                let mut cells = cycle.iter().map(|&player| Cell { round, player });
                self.open(cells.find(|&cell| self.board.instance.is_open(cell))?);
                return Some(());
            };
            cycle.iter().for_each(|&member| cycle_of[member as usize] = joined);
            cycles[joined].append(&mut cycle);
        }
        Some(())
    }
}
