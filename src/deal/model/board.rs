//! A partial solution, which the searches and the chains change one cell at a time.

use std::sync::Arc;

use super::instance::{AWAY, Cell, Instance, OPEN};
use super::pair_map::{NONE, PairMap};

/// A row this short is searched, which is quicker than keeping an index of it.
const SHORT_ROW: u32 = 64;

/// An instance's cells as they are filled so far, with indexes that tell in constant time who
/// holds an item and where a player has it.
///
/// The order of an item's holders follows from the order of [`place`](Self::place) and
/// [`take`](Self::take). Searches pick a holder by a random number, so seeded deals depend on it.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) instance: Arc<Instance>,
    /// Laid out as the instance's.
    pub(crate) cells: Vec<u32>,
    /// From a round and a place to the player in it. An item's places fill from its first on.
    holders: PairMap,
    /// `None` if every item has one place, which then has the item's number.
    shared: Option<SharedPlaces>,
    /// From a player and an item to the round in which they have it. `None` for short rows.
    rounds_of: Option<PairMap>,
    /// For each player, their turns off so far.
    offs: Vec<u32>,
    /// How many players have more turns off than their least.
    extras: u32,
}

/// Numbers the places of all items in one run, where some item has several.
#[derive(Clone, Debug)]
struct SharedPlaces {
    /// For each item, the number of its first place.
    first_places: Vec<u32>,
    /// From a round and an item to the last of its places that is taken, counted from 0. With
    /// none taken that is [`NONE`], which is -1 in wrapping arithmetic.
    last_taken: PairMap,
    /// For each filled cell, its place.
    places: Vec<u32>,
}

impl Board {
    /// Holds the cells that are given, which must break no rule.
    pub(crate) fn new(instance: &Arc<Instance>) -> Self {
        let [players, rounds, choices] =
            [instance.players, instance.rounds, instance.choices()].map(|n| n as usize);
        let size = instance.cells.len();
        let off_places = instance.quotas.as_ref().map(|_| &instance.players);
        let (mut first_places, mut places) = (Vec::with_capacity(choices), 0);
        for &more in instance.places.iter().chain(off_places) {
            first_places.push(places);
            places += more;
        }
        let shared = (places as usize > choices).then(|| SharedPlaces {
            first_places,
            last_taken: PairMap::new(rounds, choices, size),
            places: vec![0; size],
        });
        let mut board = Self {
            instance: Arc::clone(instance),
            cells: instance
                .cells
                .iter()
                .map(|&cell| if cell == AWAY { AWAY } else { OPEN })
                .collect(),
            holders: PairMap::new(rounds, places as usize, size),
            shared,
            rounds_of: (instance.rounds > SHORT_ROW).then(|| PairMap::new(players, choices, size)),
            offs: vec![0; if instance.quotas.is_some() { players } else { 0 }],
            extras: 0,
        };
        board.fill(&instance.cells);
        board
    }

    /// Gives each open cell the item that `cells` has there, if any.
    pub(crate) fn fill(&mut self, cells: &[u32]) {
        for (at, &item) in (0..).zip(cells).filter(|&(_, &item)| item < AWAY) {
            if self.cells[at as usize] == OPEN {
                self.place(self.instance.cell_at(at), item);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> u32 {
        self.cells[self.instance.index(cell)]
    }

    pub(crate) fn row(&self, player: u32) -> &[u32] {
        &self.cells[self.instance.index(Cell { round: 0, player })..]
            [..self.instance.rounds as usize]
    }

    /// How many hold the item in the round.
    #[inline(always)]
    pub(crate) fn taken(&self, round: u32, item: u32) -> u32 {
        match &self.shared {
            None => (self.holders.get(round, item) != NONE).into(),
            Some(shared) => shared.last_taken.get(round, item).wrapping_add(1),
        }
    }

    #[inline(always)]
    pub(crate) fn free_places(&self, round: u32, item: u32) -> u32 {
        self.instance.places_for(round, item) - self.taken(round, item)
    }

    /// The cell of the item's `nth` holder in the round, counted from 0.
    #[inline(always)]
    pub(crate) fn holder(&self, round: u32, item: u32, nth: u32) -> Cell {
        let place =
            self.shared.as_ref().map_or(item, |shared| shared.first_places[item as usize] + nth);
        Cell { round, player: self.holders.get(round, place) }
    }

    /// Where the player has the item, which is not a turn off.
    #[inline(always)]
    pub(crate) fn cell_with(&self, player: u32, item: u32) -> Option<Cell> {
        let round = match &self.rounds_of {
            Some(rounds) => Some(rounds.get(player, item)).filter(|&round| round != NONE),
            // Mostly it is not there, which a scan with no early exit tells soonest.
            None if !self.row(player).iter().fold(false, |has, &had| has | (had == item)) => None,
            None => self.row(player).iter().position(|&had| had == item).map(|at| at as u32),
        };
        round.map(|round| Cell { round, player })
    }

    pub(crate) fn offs(&self, player: u32) -> u32 {
        self.offs.get(player as usize).copied().unwrap_or(0)
    }

    /// How many players have more than their least turns off.
    pub(crate) fn extras(&self) -> u32 {
        self.extras
    }

    pub(crate) fn has_extra(&self, player: u32) -> bool {
        self.instance
            .quotas
            .as_ref()
            .is_some_and(|quotas| self.offs(player) > quotas.least[player as usize])
    }

    /// Whether the quotas allow the player one more turn off.
    pub(crate) fn may_sit_out(&self, player: u32) -> bool {
        self.instance.quotas.as_ref().is_some_and(|quotas| {
            let (had, least) = (self.offs(player), quotas.least[player as usize]);
            had < least
                || (had == least
                    && quotas.may_have_extra[player as usize]
                    && self.extras < quotas.extras)
        })
    }

    /// The cell of the player `item`, if it draws this cell's player and mutual draws are banned.
    #[inline(always)]
    pub(crate) fn mutual_cell(&self, Cell { round, player }: Cell, item: u32) -> Option<Cell> {
        let other = Cell { round, player: item };
        (self.instance.bans_mutual(round) && self.get(other) == player).then_some(other)
    }

    /// Whether the open cell can take the item under every rule but `one_loop`.
    #[inline(always)]
    pub(crate) fn fits(&self, cell: Cell, item: u32) -> bool {
        if item == self.instance.off() {
            return self.free_places(cell.round, item) > 0 && self.may_sit_out(cell.player);
        }
        self.free_places(cell.round, item) > 0
            && self.instance.bans.allow(cell.player, item)
            && self.cell_with(cell.player, item).is_none()
            && self.mutual_cell(cell, item).is_none()
    }

    /// The same under every rule. With `one_loop` it walks a path, so it is slower.
    #[inline(always)]
    pub(crate) fn admits(&self, cell: Cell, item: u32) -> bool {
        self.fits(cell, item)
            && !(self.instance.constraints.one_loop && self.closes_early(cell, item))
    }

    /// Whether drawing `item` would close a cycle that leaves somebody out.
    fn closes_early(&self, cell: Cell, item: u32) -> bool {
        let (length, last) =
            (1..).zip(self.path_from(cell.round, item)).last().unwrap_or((1, item));
        last == cell.player && length < self.instance.present[cell.round as usize]
    }

    /// The first player of the path of draws that ends at the open cell.
    pub(crate) fn start_of_path(&self, Cell { round, player }: Cell) -> u32 {
        let drawer = |&drawn: &u32| {
            (self.taken(round, drawn) > 0).then(|| self.holder(round, drawn, 0).player)
        };
        std::iter::successors(Some(player), drawer).last().unwrap_or(player)
    }

    /// The player, whom they draw, and so on, to an open cell or once round a cycle.
    pub(crate) fn path_from(&self, round: u32, from: u32) -> impl Iterator<Item = u32> {
        let drawn = move |&player: &u32| {
            Some(self.get(Cell { round, player })).filter(|&next| next < AWAY && next != from)
        };
        std::iter::successors(Some(from), drawn)
    }

    /// Fills an open cell. The item must have a free place.
    #[inline(always)]
    pub(crate) fn place(&mut self, cell: Cell, item: u32) {
        let (Cell { round, player }, at, mut place) = (cell, self.instance.index(cell), item);
        self.cells[at] = item;
        if let Some(shared) = &mut self.shared {
            let nth = shared.last_taken.get(round, item).wrapping_add(1);
            shared.last_taken.set(round, item, nth);
            place = shared.first_places[item as usize] + nth;
            shared.places[at] = place;
        }
        self.holders.set(round, place, player);
        if item == self.instance.off() {
            self.offs[player as usize] += 1;
            self.extras += u32::from(self.has_extra(player));
        } else if let Some(rounds) = &mut self.rounds_of {
            rounds.set(player, item, round);
        }
    }

    /// Opens a filled cell, and gives what it held.
    #[inline(always)]
    pub(crate) fn take(&mut self, cell: Cell) -> u32 {
        let (Cell { round, player }, at) = (cell, self.instance.index(cell));
        let item = std::mem::replace(&mut self.cells[at], OPEN);
        let mut freed = item;
        if let Some(shared) = &mut self.shared {
            // The item's last holder moves into the gap.
            let nth = shared.last_taken.get(round, item);
            shared.last_taken.set(round, item, nth.wrapping_sub(1));
            freed = shared.first_places[item as usize] + nth;
            let moved = Cell { round, player: self.holders.get(round, freed) };
            shared.places[self.instance.index(moved)] = shared.places[at];
            self.holders.set(round, shared.places[at], moved.player);
        }
        self.holders.set(round, freed, NONE);
        if item == self.instance.off() {
            self.extras -= u32::from(self.has_extra(player));
            self.offs[player as usize] -= 1;
        } else if let Some(rounds) = &mut self.rounds_of {
            rounds.set(player, item, NONE);
        }
        item
    }

    /// Makes all the changes if they [fit](Self::fits) and the result passes `is_sound`, and
    /// otherwise none. The cells must differ. `old` is a buffer.
    pub(crate) fn try_changes(
        &mut self,
        changes: &[(Cell, u32)],
        old: &mut Vec<u32>,
        is_sound: impl Fn(&Self) -> bool,
    ) -> bool {
        let instance = &self.instance;
        if !changes.iter().all(|&(cell, item)| {
            instance.is_open(cell) && item < AWAY && instance.allows(cell.player, item)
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

    /// The cycles of a finished round in which the players draw each other, shortest first.
    pub(crate) fn cycles(&self, round: u32) -> Vec<Vec<u32>> {
        let mut cycles = Vec::new();
        let mut seen = vec![false; self.instance.players as usize];
        for player in 0..self.instance.players {
            if self.get(Cell { round, player }) < AWAY && !seen[player as usize] {
                let cycle: Vec<u32> = self.path_from(round, player).collect();
                cycle.iter().for_each(|&member| seen[member as usize] = true);
                cycles.push(cycle);
            }
        }
        cycles.sort_by_key(Vec::len);
        cycles
    }
}
