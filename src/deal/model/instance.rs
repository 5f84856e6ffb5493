//! The rounds that are to be dealt, in numbers alone.

use std::sync::Arc;

use super::bans::Bans;

/// A cell that is still to be dealt.
pub(crate) const OPEN: u32 = u32::MAX;
/// A cell whose player is absent. Every item is below this, so `cell < AWAY` means "filled".
pub(crate) const AWAY: u32 = u32::MAX - 1;

/// One player in one round. Rounds count from the first after the history.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Cell {
    pub(crate) round: u32,
    pub(crate) player: u32,
}

/// The optional rules. [`Options`](crate::deal::Options) says what each means.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Constraints {
    pub(crate) each_other: bool,
    pub(crate) no_mutual: bool,
    pub(crate) one_loop: bool,
    pub(crate) sit_out: bool,
    pub(crate) pro_rata: bool,
    pub(crate) repeat: bool,
    pub(crate) even: bool,
    pub(crate) gap: u32,
    pub(crate) balanced: bool,
    pub(crate) mix: bool,
}

/// How the turns off must be shared out.
///
/// Their total is fixed, since every place must be filled. Five players with three places have two
/// off in each round, so four rounds have eight turns off: `least` is 1 for everyone, and there
/// are 3 `extras`.
#[derive(Clone, Debug)]
pub(crate) struct OffQuotas {
    /// For each round, how many are off.
    pub(crate) by_round: Vec<u32>,
    /// For each player, the fewest turns off that they must get.
    pub(crate) least: Vec<u32>,
    /// For each player, whether they may get one more than that.
    pub(crate) may_have_extra: Vec<bool>,
    /// How many players get one more.
    pub(crate) extras: u32,
    /// For each player, the fair number if it could be a fraction. Empty unless duties go pro rata.
    pub(crate) ideal: Vec<f64>,
}

/// A table of players by rounds, whose open cells are to be filled with items so that
///
/// - no player has an item twice, or an item that is banned for them,
/// - no item has more holders in a round than it has places, and
/// - the [`Constraints`] and the [`OffQuotas`] hold.
///
/// It has no names and no history: what a player has had already is a ban. With `Week 1` as
/// history, and Bins, Cook and Dishes as items 0, 1 and 2:
///
/// ```text
/// name,never,Week 1,Week 2,Week 3         cells           bans
/// Ann,,Bins,,                             OPEN  OPEN      0
/// Bo,Bins,Cook,-,                         AWAY  OPEN      0 1
/// Cy,,Dishes,Bins,                        0     OPEN      2
/// ```
///
/// A solution is a vector laid out like `cells`, with nothing left open.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub(crate) players: u32,
    pub(crate) rounds: u32,
    /// For each item, how many may hold it in a round. It is at most the number of players.
    pub(crate) places: Vec<u32>,
    /// Player by player: an item, [`Instance::off`], [`OPEN`] or [`AWAY`].
    pub(crate) cells: Vec<u32>,
    pub(crate) bans: Arc<Bans>,
    pub(crate) constraints: Constraints,
    /// For each round, how many are not away.
    pub(crate) present: Vec<u32>,
    /// `None` if nobody has to sit out.
    pub(crate) quotas: Option<OffQuotas>,
    /// Where loads are even: each item's part of the players, and the sum of those. Empty otherwise.
    pub(crate) weights: (Vec<u32>, u64),
}

impl Instance {
    pub(crate) fn new(
        players: u32,
        places: &[u32],
        cells: Vec<u32>,
        bans: Arc<Bans>,
        constraints: Constraints,
    ) -> Self {
        let rounds = cells.len() as u32 / players;
        let mut present = vec![0; rounds as usize];
        for (&cell, round) in cells.iter().zip((0..rounds as usize).cycle()) {
            present[round] += u32::from(cell != AWAY);
        }
        let places = places.iter().map(|&places| places.min(players)).collect();
        let (quotas, weights) = Default::default();
        let mut instance =
            Self { players, rounds, places, cells, bans, constraints, present, quotas, weights };
        instance.quotas = instance.equal_quotas(|_| false).filter(|_| constraints.sit_out);
        instance
    }

    /// Makes loads go by these weights. Unless some sit out, the places are then whatever that takes.
    pub(crate) fn even_out(&mut self, weights: &[u32]) {
        self.weights = (weights.to_vec(), weights.iter().copied().map(u64::from).sum());
        let fullest = (0..self.rounds).max_by_key(|&round| self.present[round as usize]);
        if let Some(round) = fullest.filter(|_| self.quotas.is_none()) {
            self.places = (0..self.items()).map(|item| self.load(round, item)[1].max(1)).collect();
        }
    }

    /// How many in the round are neither away nor off.
    #[inline]
    pub(crate) fn on_duty(&self, round: u32) -> u32 {
        self.present[round as usize] - self.places_for(round, self.off())
    }

    /// The fewest and the most who may have the item in the round.
    #[inline]
    pub(crate) fn load(&self, round: u32, item: u32) -> [u32; 2] {
        let (weights, total) = &self.weights;
        match weights.get(item as usize) {
            Some(&weight) => {
                let share = u64::from(self.on_duty(round)) * u64::from(weight);
                [share / total, share.div_ceil(*total)].map(|it| it as u32)
            }
            None if item == self.off() => [self.places_for(round, item); 2],
            None => [0, self.places_for(round, item)],
        }
    }

    /// How often a player goes from an item to the next, and in how many ways two items can follow.
    pub(crate) fn successions(&self) -> (u64, u64) {
        let in_row =
            |player| self.row(player).windows(2).filter(|it| !it.contains(&AWAY)).count() as u64;
        let items = u64::from(self.items());
        ((0..self.players).map(in_row).sum(), items * (items - 1))
    }

    /// Whether it has a rule that only [`rota`](crate::deal::rota) knows. Even loads are none if every
    /// way to keep to the places has them.
    pub(crate) fn has_rota_rules(&self) -> bool {
        let is_implied = |round: u32| {
            let spare = self.all_places() - u64::from(self.on_duty(round));
            (0..).zip(&self.places).all(|(item, &places)| {
                let [least, most] = self.load(round, item);
                most == places && u64::from(least) <= u64::from(places).saturating_sub(spare)
            })
        };
        let Constraints { even, gap, balanced, mix, .. } = self.constraints;
        gap > 0 || balanced || mix || (even && !(0..self.rounds).all(is_implied))
    }

    /// The same number of turns off for everyone, give or take one. A player who is away
    /// throughout has left, and is owed none. Nor is one who `is_pinned`.
    pub(crate) fn equal_quotas(&self, is_pinned: impl Fn(u32) -> bool) -> Option<OffQuotas> {
        let places = self.all_places().min(self.players.into()) as u32;
        let by_round: Vec<u32> = self.present.iter().map(|&n| n.saturating_sub(places)).collect();
        let total = Some(by_round.iter().sum::<u32>()).filter(|&total| total > 0)?;
        let is_here =
            |player| !is_pinned(player) && self.row(player).iter().any(|&cell| cell != AWAY);
        let may_have_extra: Vec<bool> = (0..self.players).map(is_here).collect();
        let here = may_have_extra.iter().filter(|&&is_here| is_here).count().max(1) as u32;
        let least =
            may_have_extra.iter().map(|&is_here| u32::from(is_here) * (total / here)).collect();
        Some(OffQuotas { by_round, least, may_have_extra, extras: total % here, ideal: Vec::new() })
    }

    /// The same with only its first rounds.
    pub(crate) fn shortened(&self, rounds: u32) -> Self {
        let cells = (0..self.players).flat_map(|player| &self.row(player)[..rounds as usize]);
        Self::new(
            self.players,
            &self.places,
            cells.copied().collect(),
            self.bans.clone(),
            self.constraints,
        )
    }

    /// The same with the extra turns off going to those who have had the fewest `earlier_offs`.
    /// `None` if that changes nothing.
    pub(crate) fn levelled(&self, earlier_offs: &[u32]) -> Option<Self> {
        let mut quotas =
            self.quotas.clone().filter(|quotas| quotas.extras > 0 && !self.constraints.pro_rata)?;
        let eligible: Vec<usize> =
            (0..earlier_offs.len()).filter(|&player| quotas.may_have_extra[player]).collect();
        let mut counts: Vec<u32> = eligible.iter().map(|&player| earlier_offs[player]).collect();
        counts.sort_unstable();
        // Those below the threshold get an extra for certain, and those at it share the rest.
        let threshold = counts[quotas.extras as usize - 1];
        for player in eligible {
            if earlier_offs[player] < threshold {
                quotas.least[player] += 1;
                quotas.extras -= 1;
            }
            quotas.may_have_extra[player] = earlier_offs[player] == threshold;
        }
        (counts.first() != counts.last()).then(|| Self { quotas: Some(quotas), ..self.clone() })
    }

    /// Whether the turns off in the given cells stay within the quotas.
    pub(crate) fn keeps_quotas(&self) -> bool {
        let Some(quotas) = &self.quotas else { return true };
        let mut extras = 0;
        for player in 0..self.players {
            let extra = self.given_offs(player).saturating_sub(quotas.least[player as usize]);
            if extra > quotas.may_have_extra[player as usize].into() {
                return false;
            }
            extras += extra;
        }
        extras <= quotas.extras
    }

    /// How many of the player's given cells are turns off.
    pub(crate) fn given_offs(&self, player: u32) -> u32 {
        self.row(player).iter().filter(|&&cell| cell == self.off()).count() as u32
    }

    pub(crate) fn rounds_present(&self, player: u32) -> u32 {
        self.row(player).iter().filter(|&&cell| cell != AWAY).count() as u32
    }

    /// Whether any cell is given an item or a turn off.
    pub(crate) fn has_filled_cells(&self) -> bool {
        self.cells.iter().any(|&cell| cell < AWAY)
    }

    pub(crate) fn open_count(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell == OPEN).count()
    }

    #[inline(always)]
    pub(crate) fn items(&self) -> u32 {
        self.places.len() as u32
    }

    /// A turn off is dealt as one more item, which a player may have several times.
    #[inline(always)]
    pub(crate) fn off(&self) -> u32 {
        self.items()
    }

    /// How many values a cell can take: the items, and a turn off if anybody sits out.
    #[inline(always)]
    pub(crate) fn choices(&self) -> u32 {
        self.items() + u32::from(self.quotas.is_some())
    }

    pub(crate) fn all_places(&self) -> u64 {
        self.places.iter().copied().map(u64::from).sum()
    }

    /// Where `cells` has the cell.
    #[inline(always)]
    pub(crate) fn index(&self, Cell { round, player }: Cell) -> usize {
        player as usize * self.rounds as usize + round as usize
    }

    /// The inverse of [`index`](Self::index).
    pub(crate) fn cell_at(&self, index: u32) -> Cell {
        Cell { round: index % self.rounds, player: index / self.rounds }
    }

    pub(crate) fn row(&self, player: u32) -> &[u32] {
        &self.cells[self.index(Cell { round: 0, player })..][..self.rounds as usize]
    }

    #[inline(always)]
    pub(crate) fn given(&self, cell: Cell) -> u32 {
        self.cells[self.index(cell)]
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.given(cell) == OPEN
    }

    /// The round's open cells.
    pub(crate) fn open_in(&self, round: u32) -> impl Iterator<Item = Cell> {
        (0..self.players)
            .map(move |player| Cell { round, player })
            .filter(|&cell| self.is_open(cell))
    }

    /// The player's open cells.
    pub(crate) fn open_of(&self, player: u32) -> impl Iterator<Item = Cell> {
        (0..self.rounds).map(move |round| Cell { round, player }).filter(|&cell| self.is_open(cell))
    }

    /// All open cells, round by round.
    pub(crate) fn open_cells(&self) -> Vec<Cell> {
        (0..self.rounds).flat_map(|round| self.open_in(round)).collect()
    }

    /// How many may have the item in the round. A player who is away cannot be drawn.
    #[inline(always)]
    pub(crate) fn places_for(&self, round: u32, item: u32) -> u32 {
        match self.places.get(item as usize) {
            Some(_) if self.constraints.each_other => {
                let are_all_present = self.present[round as usize] == self.players;
                (are_all_present || self.given(Cell { round, player: item }) != AWAY).into()
            }
            Some(&places) => places,
            None => self.quotas.as_ref().map_or(0, |quotas| quotas.by_round[round as usize]),
        }
    }

    #[inline(always)]
    pub(crate) fn allows(&self, player: u32, item: u32) -> bool {
        item == self.off() || self.bans.allow(player, item)
    }

    /// Whether no two may draw each other in the round. One cycle of three or more rules that out.
    #[inline(always)]
    pub(crate) fn bans_mutual(&self, round: u32) -> bool {
        self.constraints.no_mutual
            || (self.constraints.one_loop && self.present[round as usize] > 2)
    }

    /// Whether it is a bipartite edge colouring once each player's items are chosen, and so can be
    /// decided in polynomial time. With given cells, absences or rules on cycles it is NP-complete.
    pub(crate) fn is_edge_colouring(&self) -> bool {
        !self.constraints.no_mutual
            && !self.constraints.one_loop
            && self.cells.iter().all(|&cell| cell == OPEN)
    }

    /// Whether its only rule is that no item comes twice in a row or a column.
    pub(crate) fn is_latin_rectangle(&self) -> bool {
        let has_single_places = self.places.iter().all(|&places| places == 1);
        self.rounds > 0
            && self.bans.is_empty()
            && self.quotas.is_none()
            && has_single_places
            && self.is_edge_colouring()
    }
}
