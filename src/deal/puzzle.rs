//! The rounds that are to be dealt, in numbers alone. History has become bans.

use std::sync::Arc;

use super::bans::Bans;

/// A cell that is still to be dealt.
pub(super) const OPEN: u32 = u32::MAX;
pub(super) const AWAY: u32 = u32::MAX - 1;

/// Where a player's item for a round goes.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) struct Cell {
    pub(super) round: u32,
    pub(super) player: u32,
}

/// The rules that are switched on.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) struct Switches {
    pub(super) each_other: bool,
    pub(super) no_mutual: bool,
    pub(super) one_loop: bool,
    pub(super) sit_out: bool,
    pub(super) pro_rata: bool,
    pub(super) repeat: bool,
}

/// Turns off. Their number is fixed, so once each player has the least, some have one more.
#[derive(Clone, Debug)]
pub(super) struct Offs {
    pub(super) by_round: Vec<u32>,
    pub(super) least: Vec<u32>,
    pub(super) may_have_extra: Vec<bool>,
    pub(super) extras: u32,
    /// For each player, the number if it could be a fraction. Empty where all are to be equal.
    pub(super) ideal: Vec<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct Puzzle {
    pub(super) players: u32,
    pub(super) rounds: u32,
    /// For each item. More than there are players would never be used.
    pub(super) places: Vec<u32>,
    /// Player by player: an item, [`Puzzle::off`], [`OPEN`] or [`AWAY`].
    pub(super) cells: Vec<u32>,
    pub(super) bans: Arc<Bans>,
    pub(super) switches: Switches,
    pub(super) present: Vec<u32>,
    /// `None` if nobody has to sit out.
    pub(super) offs: Option<Offs>,
}

impl Puzzle {
    pub(super) fn new(
        players: u32,
        places: &[u32],
        cells: Vec<u32>,
        bans: Arc<Bans>,
        switches: Switches,
    ) -> Self {
        let rounds = cells.len() as u32 / players;
        let mut present = vec![0; rounds as usize];
        for (&cell, round) in cells.iter().zip((0..rounds as usize).cycle()) {
            present[round] += u32::from(cell != AWAY);
        }
        let places = places.iter().map(|&places| places.min(players)).collect();
        let mut puzzle =
            Self { players, rounds, places, cells, bans, switches, present, offs: None };
        puzzle.offs = puzzle.share_out_offs().filter(|_| switches.sit_out);
        puzzle
    }

    /// One who is away throughout has left, and is owed no turn off.
    fn share_out_offs(&self) -> Option<Offs> {
        let places = self.all_places().min(self.players.into()) as u32;
        let by_round: Vec<u32> = self.present.iter().map(|&n| n.saturating_sub(places)).collect();
        let total = Some(by_round.iter().sum::<u32>()).filter(|&total| total > 0)?;
        let is_here = |player| self.row(player).iter().any(|&cell| cell != AWAY);
        let may_have_extra: Vec<bool> = (0..self.players).map(is_here).collect();
        let here = may_have_extra.iter().filter(|&&is_here| is_here).count() as u32;
        let least =
            may_have_extra.iter().map(|&is_here| u32::from(is_here) * (total / here)).collect();
        Some(Offs { by_round, least, may_have_extra, extras: total % here, ideal: Vec::new() })
    }

    /// The same with only its first rounds.
    pub(super) fn shortened(&self, rounds: u32) -> Self {
        let cells = (0..self.players).flat_map(|player| &self.row(player)[..rounds as usize]);
        Self::new(
            self.players,
            &self.places,
            cells.copied().collect(),
            self.bans.clone(),
            self.switches,
        )
    }

    /// The same with the extra turns off going to those who have had the fewest, if that differs.
    pub(super) fn levelled(&self, earlier_offs: &[u32]) -> Option<Self> {
        let mut offs =
            self.offs.clone().filter(|offs| offs.extras > 0 && !self.switches.pro_rata)?;
        let here: Vec<usize> =
            (0..earlier_offs.len()).filter(|&at| offs.may_have_extra[at]).collect();
        let mut counts: Vec<u32> = here.iter().map(|&player| earlier_offs[player]).collect();
        counts.sort_unstable();
        let border = counts[offs.extras as usize - 1];
        for player in here {
            let is_due = u32::from(earlier_offs[player] < border);
            (offs.least[player], offs.extras) = (offs.least[player] + is_due, offs.extras - is_due);
            offs.may_have_extra[player] = earlier_offs[player] == border;
        }
        (counts.first() != counts.last()).then(|| Self { offs: Some(offs), ..self.clone() })
    }

    /// Whether the turns off that are given leave the rest possible to share out.
    pub(super) fn keeps_its_offs(&self) -> bool {
        self.offs.as_ref().is_none_or(|offs| {
            let over = |player: u32| {
                let given =
                    self.row(player).iter().filter(|&&cell| cell == self.off()).count() as u32;
                (
                    given.saturating_sub(offs.least[player as usize]),
                    offs.may_have_extra[player as usize],
                )
            };
            let overs = (0..self.players).map(over);
            overs.clone().all(|(over, may)| over <= may.into())
                && overs.map(|(over, _)| over).sum::<u32>() <= offs.extras
        })
    }

    #[inline(always)]
    pub(super) fn items(&self) -> u32 {
        self.places.len() as u32
    }

    /// A turn off is dealt as one more item, which a player may have several times.
    #[inline(always)]
    pub(super) fn off(&self) -> u32 {
        self.items()
    }

    /// The items, and a turn off if there are any.
    #[inline(always)]
    pub(super) fn choices(&self) -> u32 {
        self.items() + u32::from(self.offs.is_some())
    }

    pub(super) fn all_places(&self) -> u64 {
        self.places.iter().copied().map(u64::from).sum()
    }

    #[inline(always)]
    pub(super) fn index(&self, Cell { round, player }: Cell) -> usize {
        player as usize * self.rounds as usize + round as usize
    }

    pub(super) fn row(&self, player: u32) -> &[u32] {
        &self.cells[self.index(Cell { round: 0, player })..][..self.rounds as usize]
    }

    #[inline(always)]
    pub(super) fn given(&self, cell: Cell) -> u32 {
        self.cells[self.index(cell)]
    }

    #[inline(always)]
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.given(cell) == OPEN
    }

    pub(super) fn open_in(&self, round: u32) -> impl Iterator<Item = Cell> {
        (0..self.players)
            .map(move |player| Cell { round, player })
            .filter(|&cell| self.is_open(cell))
    }

    pub(super) fn open_of(&self, player: u32) -> impl Iterator<Item = Cell> {
        (0..self.rounds).map(move |round| Cell { round, player }).filter(|&cell| self.is_open(cell))
    }

    /// Round by round.
    pub(super) fn open_cells(&self) -> Vec<Cell> {
        (0..self.rounds).flat_map(|round| self.open_in(round)).collect()
    }

    /// How many may have the item in the round. A player who is away cannot be drawn.
    #[inline(always)]
    pub(super) fn places_for(&self, round: u32, item: u32) -> u32 {
        match self.places.get(item as usize) {
            Some(_) if self.switches.each_other => {
                let is_full_house = self.present[round as usize] == self.players;
                (is_full_house || self.given(Cell { round, player: item }) != AWAY).into()
            }
            Some(&places) => places,
            None => self.offs.as_ref().map_or(0, |offs| offs.by_round[round as usize]),
        }
    }

    #[inline(always)]
    pub(super) fn allows(&self, player: u32, item: u32) -> bool {
        item == self.off() || self.bans.allow(player, item)
    }

    /// One circle of three or more has no pair in it either.
    #[inline(always)]
    pub(super) fn bans_pairs(&self, round: u32) -> bool {
        self.switches.no_mutual || (self.switches.one_loop && self.present[round as usize] > 2)
    }

    /// Whether a flow and an edge colouring decide it.
    pub(super) fn is_easy(&self) -> bool {
        !self.switches.no_mutual
            && !self.switches.one_loop
            && self.cells.iter().all(|&cell| cell == OPEN)
    }

    /// Whether it is only a rectangle with no repeat in a row or a column.
    pub(super) fn is_plain(&self) -> bool {
        let has_single_places = self.places.iter().all(|&places| places == 1);
        self.rounds > 0
            && self.bans.is_empty()
            && self.offs.is_none()
            && has_single_places
            && self.is_easy()
    }
}
