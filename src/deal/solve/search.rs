//! Local search: fill an open cell, and open those in its way. It finds most deals, and proves nothing.

use crate::deal::board::Board;
use crate::deal::puzzle::{AWAY, Cell, OPEN};
use crate::random::Random;
use crate::work::Budget;

/// For this many moves a cell does not take back the item that it lost.
const TABU_MOVES: u32 = 8;

/// The cells that must be opened first.
type Blockers = [Option<Cell>; 3];

struct Search<'a> {
    board: Board,
    holes: Vec<Cell>,
    /// For each cell, the item that it last lost, and at which move.
    lost: Vec<(u32, u32)>,
    moves: u32,
    random: &'a mut Random,
    budget: Budget<'a>,
}

pub(super) fn complete(board: Board, random: &mut Random, budget: Budget<'_>) -> Option<Vec<u32>> {
    let mut holes = board.puzzle.open_cells();
    holes.retain(|&cell| board.get(cell) == OPEN);
    let lost = vec![(OPEN, 0); board.cells.len()];
    let mut search = Search { board, holes, lost, moves: 0, random, budget };
    loop {
        while !search.holes.is_empty() {
            search.step()?;
        }
        if search.board.puzzle.switches.one_loop {
            (0..search.board.puzzle.rounds).try_for_each(|round| search.join_circles(round))?;
        }
        if search.holes.is_empty() {
            return Some(search.board.cells);
        }
    }
}

impl Search<'_> {
    fn step(&mut self) -> Option<()> {
        self.moves = self.moves.wrapping_add(1);
        let cell = self.holes.swap_remove(self.random.index(self.holes.len()));
        let choices = self.board.puzzle.choices();
        let (lost, when) = self.lost[self.board.puzzle.index(cell)];
        let tabu = (self.moves.wrapping_sub(when) <= TABU_MOVES).then_some(lost);
        // Now and then a worse move gets the search out of a rut.
        let is_careless = self.random.below(4 * u64::from(choices) + 8) == 0;
        let first = self.random.below(choices.into()) as u32;
        let (mut best, mut least, mut equals, mut looked) = (None, usize::MAX, 0, 4);
        for item in (first..choices).chain(0..first) {
            looked += 1;
            let Some(blockers) = self.blockers(cell, item) else { continue };
            let cost = 2 * blockers.iter().flatten().count() + 3 * usize::from(tabu == Some(item));
            if cost < least {
                (least, equals) = (cost, 0);
            }
            equals += u64::from(cost == least);
            if cost == least && (equals == 1 || self.random.below(equals) == 0) {
                best = Some((item, blockers));
            }
            if cost == 0 || is_careless {
                break;
            }
        }
        match best {
            Some((item, blockers)) => {
                blockers.into_iter().flatten().for_each(|blocker| self.open(blocker));
                self.board.place(cell, item);
            }
            None => self.holes.push(cell),
        }
        self.budget.spend(looked)
    }

    fn open(&mut self, cell: Cell) {
        if self.board.get(cell) != OPEN {
            self.lost[self.board.puzzle.index(cell)] = (self.board.take(cell), self.moves);
            self.holes.push(cell);
        }
    }

    /// `None` if the item is banned, or a given cell is in its way.
    #[inline(always)]
    fn blockers(&mut self, cell: Cell, item: u32) -> Option<Blockers> {
        let (board, puzzle) = (&self.board, &self.board.puzzle);
        let places = Some(puzzle.places_for(cell.round, item)).filter(|&places| places > 0)?;
        puzzle.allows(cell.player, item).then_some(())?;
        let holder = (board.taken(cell.round, item) == places).then(|| {
            let nth = if places > 1 { self.random.below(places.into()) as u32 } else { 0 };
            board.holder(cell.round, item, nth)
        });
        let blockers = if item != puzzle.off() {
            [holder, board.cell_with(cell.player, item), board.mirror(cell, item)]
        } else if board.may_sit_out(cell.player) || self.frees_an_extra(cell.player, holder) {
            [holder, None, None]
        } else {
            [holder, Some(self.turn_off_to_give_up(cell.player)?), None]
        };
        blockers
            .iter()
            .flatten()
            .all(|&blocker| self.board.puzzle.is_open(blocker))
            .then_some(blockers)
    }

    fn may_take_an_extra(&self, player: u32) -> bool {
        let offs = self.board.puzzle.offs.as_ref();
        offs.is_some_and(|offs| offs.may_have_extra[player as usize])
            && !self.board.has_extra(player)
    }

    fn frees_an_extra(&self, player: u32, holder: Option<Cell>) -> bool {
        self.may_take_an_extra(player)
            && holder.is_some_and(|holder| self.board.has_extra(holder.player))
    }

    /// One of the player's own, or one of somebody who has the extra that they could have.
    fn turn_off_to_give_up(&mut self, player: u32) -> Option<Cell> {
        let other = self.random.below(self.board.puzzle.players.into()) as u32;
        let is_theirs = self.may_take_an_extra(player) && self.board.has_extra(other);
        let player = if is_theirs { other } else { player };
        let nth = self.random.index(self.board.offs(player).max(1) as usize);
        let mut offs =
            (0..).zip(self.board.row(player)).filter(|&(_, &item)| item == self.board.puzzle.off());
        offs.nth(nth).map(|(round, _)| Cell { round, player })
    }

    /// Two players of different circles join them by swapping whom they draw. A circle that cannot
    /// be joined to another is broken open.
    fn join_circles(&mut self, round: u32) -> Option<()> {
        let players = self.board.puzzle.players;
        let mut circles = self.board.circles(round);
        let mut circle_of = vec![usize::MAX; players as usize];
        for (number, circle) in circles.iter().enumerate() {
            circle.iter().for_each(|&member| circle_of[member as usize] = number);
        }
        self.budget.spend(2 * players as usize)?;
        let mut buffer = Vec::new();
        for number in 0..circles.len().saturating_sub(1) {
            let mut circle = std::mem::take(&mut circles[number]);
            self.random.shuffle(&mut circle);
            let first = self.random.below(players.into()) as u32;
            let others = (first..players).chain(0..first);
            let mut joined = None;
            for (ours, theirs) in
                circle.iter().flat_map(|&ours| others.clone().map(move |theirs| (ours, theirs)))
            {
                self.budget.spend(2)?;
                let [a, b] = [ours, theirs].map(|player| Cell { round, player });
                let swap = [(a, self.board.get(b)), (b, self.board.get(a))];
                let is_other = circle_of[theirs as usize] != number && swap[0].1 != AWAY;
                if is_other && self.board.try_changes(&swap, &mut buffer, |_| true) {
                    joined = Some(circle_of[theirs as usize]);
                    break;
                }
            }
            let Some(joined) = joined else {
                let mut cells = circle.iter().map(|&player| Cell { round, player });
                self.open(cells.find(|&cell| self.board.puzzle.is_open(cell))?);
                return Some(());
            };
            circle.iter().for_each(|&member| circle_of[member as usize] = joined);
            circles[joined].append(&mut circle);
        }
        Some(())
    }
}
