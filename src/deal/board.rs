//! A deal in the making, which knows at once what else fits.

use std::sync::Arc;

use super::lookup::{Lookup, NONE};
use super::puzzle::{AWAY, Cell, OPEN, Puzzle};

/// A row this short is searched, which is quicker than keeping an index of it.
const SHORT_ROW: u32 = 64;

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub(super) puzzle: Arc<Puzzle>,
    /// Laid out as the puzzle's.
    pub(super) cells: Vec<u32>,
    /// For each round, who has each place. An item's places are filled from its first on.
    holders: Lookup,
    /// `None` if every item has one place.
    shared: Option<Shared>,
    /// For each player, the round in which they have each item.
    rounds_of: Option<Lookup>,
    offs: Vec<u32>,
    extras: u32,
}

#[derive(Clone, Debug)]
struct Shared {
    first_places: Vec<u32>,
    /// For each round and item, the last place that is taken.
    last_taken: Lookup,
    /// For each cell, its place.
    places: Vec<u32>,
}

impl Board {
    /// Holds the cells that are given, which must break no rule.
    pub(super) fn new(puzzle: &Arc<Puzzle>) -> Self {
        let [players, rounds, choices] =
            [puzzle.players, puzzle.rounds, puzzle.choices()].map(|n| n as usize);
        let (size, mut places) = (puzzle.cells.len(), 0);
        let first_places =
            (puzzle.places.iter().chain(puzzle.offs.as_ref().map(|_| &puzzle.players)))
                .map(|&more| {
                    places += more;
                    places - more
                })
                .collect();
        let shared = (places as usize > choices).then(|| Shared {
            first_places,
            last_taken: Lookup::new(rounds, choices, size),
            places: vec![0; size],
        });
        let mut board = Self {
            puzzle: Arc::clone(puzzle),
            cells: puzzle
                .cells
                .iter()
                .map(|&cell| if cell == AWAY { AWAY } else { OPEN })
                .collect(),
            holders: Lookup::new(rounds, places as usize, size),
            shared,
            rounds_of: (puzzle.rounds > SHORT_ROW).then(|| Lookup::new(players, choices, size)),
            offs: vec![0; if puzzle.offs.is_some() { players } else { 0 }],
            extras: 0,
        };
        board.fill(&puzzle.cells);
        board
    }

    /// Gives each open cell its item from a deal.
    pub(super) fn fill(&mut self, cells: &[u32]) {
        for (at, &item) in (0..).zip(cells).filter(|&(_, &item)| item < AWAY) {
            if self.cells[at as usize] == OPEN {
                self.place(
                    Cell { round: at % self.puzzle.rounds, player: at / self.puzzle.rounds },
                    item,
                );
            }
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> u32 {
        self.cells[self.puzzle.index(cell)]
    }

    pub(super) fn row(&self, player: u32) -> &[u32] {
        &self.cells[self.puzzle.index(Cell { round: 0, player })..][..self.puzzle.rounds as usize]
    }

    #[inline(always)]
    pub(super) fn taken(&self, round: u32, item: u32) -> u32 {
        match &self.shared {
            None => (self.holders.get(round, item) != NONE).into(),
            Some(shared) => shared.last_taken.get(round, item).wrapping_add(1),
        }
    }

    #[inline(always)]
    pub(super) fn room(&self, round: u32, item: u32) -> u32 {
        self.puzzle.places_for(round, item) - self.taken(round, item)
    }

    /// One of those who have the item, counted from 0.
    #[inline(always)]
    pub(super) fn holder(&self, round: u32, item: u32, nth: u32) -> Cell {
        let place =
            self.shared.as_ref().map_or(item, |shared| shared.first_places[item as usize] + nth);
        Cell { round, player: self.holders.get(round, place) }
    }

    /// Where the player has the item, which is not a turn off.
    #[inline(always)]
    pub(super) fn cell_with(&self, player: u32, item: u32) -> Option<Cell> {
        let round = match &self.rounds_of {
            Some(rounds) => Some(rounds.get(player, item)).filter(|&round| round != NONE),
            // Mostly it is not there, which a scan with no early exit tells soonest.
            None if !self.row(player).iter().fold(false, |has, &had| has | (had == item)) => None,
            None => self.row(player).iter().position(|&had| had == item).map(|at| at as u32),
        };
        round.map(|round| Cell { round, player })
    }

    pub(super) fn offs(&self, player: u32) -> u32 {
        self.offs.get(player as usize).copied().unwrap_or(0)
    }

    /// How many players have more than their least turns off.
    pub(super) fn extras(&self) -> u32 {
        self.extras
    }

    pub(super) fn has_extra(&self, player: u32) -> bool {
        self.puzzle
            .offs
            .as_ref()
            .is_some_and(|offs| self.offs(player) > offs.least[player as usize])
    }

    pub(super) fn may_sit_out(&self, player: u32) -> bool {
        self.puzzle.offs.as_ref().is_some_and(|offs| {
            let (had, least) = (self.offs(player), offs.least[player as usize]);
            had < least
                || (had == least
                    && offs.may_have_extra[player as usize]
                    && self.extras < offs.extras)
        })
    }

    /// The cell of the player who is drawn, if they draw this one back and must not.
    #[inline(always)]
    pub(super) fn mirror(&self, Cell { round, player }: Cell, item: u32) -> Option<Cell> {
        let other = Cell { round, player: item };
        (self.puzzle.bans_pairs(round) && self.get(other) == player).then_some(other)
    }

    /// Whether the open cell can take the item under every rule but that of one circle.
    #[inline(always)]
    pub(super) fn fits(&self, cell: Cell, item: u32) -> bool {
        if item == self.puzzle.off() {
            return self.room(cell.round, item) > 0 && self.may_sit_out(cell.player);
        }
        self.room(cell.round, item) > 0
            && self.puzzle.bans.allow(cell.player, item)
            && self.cell_with(cell.player, item).is_none()
            && self.mirror(cell, item).is_none()
    }

    /// The same under every rule.
    #[inline(always)]
    pub(super) fn admits(&self, cell: Cell, item: u32) -> bool {
        self.fits(cell, item) && !(self.puzzle.switches.one_loop && self.closes_early(cell, item))
    }

    fn closes_early(&self, cell: Cell, item: u32) -> bool {
        let (length, last) = (1..).zip(self.onward(cell.round, item)).last().unwrap_or((1, item));
        last == cell.player && length < self.puzzle.present[cell.round as usize]
    }

    /// The one whom nobody has drawn yet, and who leads to the open cell.
    pub(super) fn start_of_path(&self, Cell { round, player }: Cell) -> u32 {
        let drawer = |&drawn: &u32| {
            (self.taken(round, drawn) > 0).then(|| self.holder(round, drawn, 0).player)
        };
        std::iter::successors(Some(player), drawer).last().unwrap_or(player)
    }

    /// The player, whom they draw, and so on, to an open cell or once round a circle.
    pub(super) fn onward(&self, round: u32, from: u32) -> impl Iterator<Item = u32> {
        let drawn = move |&player: &u32| {
            Some(self.get(Cell { round, player })).filter(|&next| next < AWAY && next != from)
        };
        std::iter::successors(Some(from), drawn)
    }

    #[inline(always)]
    pub(super) fn place(&mut self, cell: Cell, item: u32) {
        let (Cell { round, player }, at, mut place) = (cell, self.puzzle.index(cell), item);
        self.cells[at] = item;
        if let Some(shared) = &mut self.shared {
            let nth = shared.last_taken.get(round, item).wrapping_add(1);
            shared.last_taken.set(round, item, nth);
            place = shared.first_places[item as usize] + nth;
            shared.places[at] = place;
        }
        self.holders.set(round, place, player);
        if item == self.puzzle.off() {
            self.offs[player as usize] += 1;
            self.extras += u32::from(self.has_extra(player));
        } else if let Some(rounds) = &mut self.rounds_of {
            rounds.set(player, item, round);
        }
    }

    /// Opens a filled cell, and gives what it held.
    #[inline(always)]
    pub(super) fn take(&mut self, cell: Cell) -> u32 {
        let (Cell { round, player }, at) = (cell, self.puzzle.index(cell));
        let item = std::mem::replace(&mut self.cells[at], OPEN);
        let mut freed = item;
        if let Some(shared) = &mut self.shared {
            let nth = shared.last_taken.get(round, item);
            shared.last_taken.set(round, item, nth.wrapping_sub(1));
            freed = shared.first_places[item as usize] + nth;
            let moved = Cell { round, player: self.holders.get(round, freed) };
            shared.places[self.puzzle.index(moved)] = shared.places[at];
            self.holders.set(round, shared.places[at], moved.player);
        }
        self.holders.set(round, freed, NONE);
        if item == self.puzzle.off() {
            self.extras -= u32::from(self.has_extra(player));
            self.offs[player as usize] -= 1;
        } else if let Some(rounds) = &mut self.rounds_of {
            rounds.set(player, item, NONE);
        }
        item
    }

    /// Makes all the changes if they [fit](Self::fits) and the result passes `is_sound`, and
    /// otherwise none. The cells must differ. `old` is a buffer.
    pub(super) fn try_changes(
        &mut self,
        changes: &[(Cell, u32)],
        old: &mut Vec<u32>,
        is_sound: impl Fn(&Self) -> bool,
    ) -> bool {
        let puzzle = &self.puzzle;
        if !changes.iter().all(|&(cell, item)| {
            puzzle.is_open(cell) && item < AWAY && puzzle.allows(cell.player, item)
        }) {
            return false;
        }
        old.clear();
        old.extend(changes.iter().map(|&(cell, _)| self.take(cell)));
        let mut made = 0;
        while let Some(&(cell, item)) =
            changes.get(made).filter(|&&(cell, item)| self.fits(cell, item))
        {
            self.place(cell, item);
            made += 1;
        }
        if made == changes.len() && is_sound(self) {
            return true;
        }
        changes[..made].iter().for_each(|&(cell, _)| _ = self.take(cell));
        changes.iter().zip(old).for_each(|(&(cell, _), item)| self.place(cell, *item));
        false
    }

    /// The circles of a finished round in which the players draw each other, shortest first.
    pub(super) fn circles(&self, round: u32) -> Vec<Vec<u32>> {
        let mut circles = Vec::new();
        let mut seen = vec![false; self.puzzle.players as usize];
        for player in
            (0..self.puzzle.players).filter(|&player| self.get(Cell { round, player }) < AWAY)
        {
            if !seen[player as usize] {
                let circle: Vec<u32> = self.onward(round, player).collect();
                circle.iter().for_each(|&member| seen[member as usize] = true);
                circles.push(circle);
            }
        }
        circles.sort_by_key(Vec::len);
        circles
    }
}
