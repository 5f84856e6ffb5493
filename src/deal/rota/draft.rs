//! A partial solution that may break rules, and keeps its score as cells are filled and opened.
//!
//! Every rule is put as an upper bound, so filling a cell never mends one. The least turns off, for
//! example, are a most of duties.

use std::ops::{Add, Sub};
use std::sync::Arc;

use super::rules::{FORMER, Rules};
use crate::deal::model::{AWAY, Cell, Instance, OPEN, PairCounts};

/// What it costs for each time that the player has the item already, for each time that they have
/// shared an item with a partner, and for the same item or a duty in two rounds running.
const A_REPEAT: i64 = 8 * A_PARTNER;
const A_PARTNER: i64 = IN_A_ROW;
pub(super) const IN_A_ROW: i64 = 1 << 10;
/// A longer gap costs that over its length, and one longer than this nothing.
const FURTHEST: usize = 64;

/// The least is the best, field by field.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Score {
    pub(super) broken: i64,
    pub(super) changes: i64,
    pub(super) cost: i64,
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            broken: self.broken + other.broken,
            changes: self.changes + other.changes,
            cost: self.cost + other.cost,
        }
    }
}

impl Sub for Score {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            broken: self.broken - other.broken,
            changes: self.changes - other.changes,
            cost: self.cost - other.cost,
        }
    }
}

/// Its callers keep to the bans and the loads. All else is in the score, where the given cells count 0.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) rules: Arc<Rules>,
    /// Laid out as the instance's.
    pub(super) cells: Vec<u32>,
    pub(super) score: Score,
    /// For each round and choice, its holders, and for each player and choice, how often they have it.
    /// That counts history, but not its turns off.
    holders: Vec<Vec<u32>>,
    counts: Vec<u32>,
    /// For each player, how many more duties they may have.
    duties_left: Vec<i64>,
    /// How often each item follows each, if the deal is balanced.
    follows: Vec<u32>,
    /// If partners are mixed: how often each two have shared an item.
    partners: Option<PairCounts>,
}

impl Draft {
    /// Holds the cells that are given.
    pub(super) fn new(rules: &Arc<Rules>) -> Self {
        let instance = &rules.instance;
        let [players, rounds, choices, items] =
            [instance.players, instance.rounds, instance.choices(), instance.items()]
                .map(|it| it as usize);
        let least_offs =
            |player: u32| instance.quotas.as_ref().map_or(0, |it| it.least[player as usize]);
        let duties = |player: u32| {
            i64::from(instance.rounds_present(player)) - i64::from(least_offs(player))
        };
        let mut draft = Self {
            rules: Arc::clone(rules),
            cells: instance
                .cells
                .iter()
                .map(|&cell| if cell == AWAY { AWAY } else { OPEN })
                .collect(),
            score: Score::default(),
            holders: vec![Vec::new(); rounds * choices],
            counts: vec![0; players * choices],
            duties_left: (0..instance.players).map(duties).collect(),
            follows: vec![0; if instance.constraints.balanced { items * items } else { 0 }],
            partners: instance.constraints.mix.then(|| PairCounts::new(players, 0)),
        };
        draft.count_history();
        for (index, &item) in (0..).zip(&instance.cells).filter(|(_, item)| **item < AWAY) {
            draft.fill(instance.cell_at(index), item);
        }
        Self { score: Score::default(), ..draft }
    }

    fn count_history(&mut self) {
        let Rules { instance, history, past, .. } = &*self.rules;
        for round in 0..*history {
            let mut holders = vec![Vec::new(); instance.items() as usize];
            for (player, row) in (0..).zip(past.chunks(*history)) {
                let Some(holders) = holders.get_mut(row[round] as usize) else { continue };
                self.counts[(player * instance.choices() + row[round]) as usize] += 1;
                if let Some(partners) = &mut self.partners {
                    holders.iter().for_each(|&other| _ = partners.add(player, other, 1));
                    holders.push(player);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn instance(&self) -> &Instance {
        &self.rules.instance
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> u32 {
        self.cells[self.instance().index(cell)]
    }

    #[inline(always)]
    pub(super) fn holders(&self, round: u32, item: u32) -> &[u32] {
        &self.holders[round as usize * self.instance().choices() as usize + item as usize]
    }

    /// How many more must have the item in the round, and how many more may.
    #[inline]
    pub(super) fn vacancies(&self, round: u32, item: u32) -> [u32; 2] {
        let taken = self.holders(round, item).len() as u32;
        self.instance().load(round, item).map(|load| load.saturating_sub(taken))
    }

    /// Whether the open cell can take the item and break no rule.
    pub(super) fn admits(&self, cell: Cell, item: u32) -> bool {
        self.instance().allows(cell.player, item)
            && self.vacancies(cell.round, item)[1] > 0
            && self.marginal(cell, item).broken == 0
    }

    /// What putting the item in the open cell adds to the score.
    pub(super) fn marginal(&self, cell: Cell, item: u32) -> Score {
        let (instance, rules) = (self.instance(), &*self.rules);
        let had = self.counts[(cell.player * instance.choices() + item) as usize];
        let changes = rules.is_a_change(instance.index(cell), item).into();
        let cost = if rules.has_preferences() { self.cost(cell, item, had) } else { 0 };
        let broken = match &instance.quotas {
            Some(quotas) if item == instance.off() => {
                let player = cell.player as usize;
                (had >= quotas.least[player] + u32::from(quotas.may_have_extra[player])).into()
            }
            _ => {
                i64::from(had > 0 && !instance.constraints.repeat)
                    + i64::from(self.duties_left[cell.player as usize] <= 0)
                    + self.duties_within_gap(cell)
                    + self.imbalance(cell, item)
                    + self.bad_circles(cell, item)
            }
        };
        Score { broken, changes, cost }
    }

    /// The player's cells before this one, nearest first and history included, and those after it.
    #[inline(always)]
    fn around(&self, cell: Cell) -> (impl Iterator<Item = u32>, impl Iterator<Item = u32>) {
        let (Rules { instance, history, past, .. }, player) = (&*self.rules, cell.player as usize);
        let row = &self.cells[player * instance.rounds as usize..][..instance.rounds as usize];
        let before = past[player * history..][..*history].iter().chain(&row[..cell.round as usize]);
        (before.rev().copied(), row[cell.round as usize + 1..].iter().copied())
    }

    #[inline(always)]
    fn is_duty(&self, item: u32) -> bool {
        item < self.instance().off() || item == FORMER
    }

    fn duties_within_gap(&self, cell: Cell) -> i64 {
        let ((before, after), gap) = (self.around(cell), self.instance().constraints.gap as usize);
        before.take(gap).chain(after.take(gap)).filter(|&it| self.is_duty(it)).count() as i64
    }

    /// The successions that the item would make in the cell, each as its place in `follows`.
    fn successions(&self, cell: Cell, item: u32) -> impl Iterator<Item = usize> + use<> {
        let (instance, (mut before, mut after)) = (self.instance(), self.around(cell));
        let (items, is_balanced) = (instance.items(), instance.constraints.balanced);
        let pairs = [
            before.next().filter(|_| cell.round > 0).map(|it| (it, item)),
            after.next().map(|it| (item, it)),
        ];
        let pairs =
            pairs.into_iter().flatten().filter(move |&(a, b)| is_balanced && a.max(b) < items);
        pairs.map(move |(a, b)| (a * items + b) as usize)
    }

    fn imbalance(&self, cell: Cell, item: u32) -> i64 {
        let twice_running = item as usize * (self.instance().items() as usize + 1);
        let is_too_many =
            |&at: &usize| at == twice_running || self.follows[at] >= self.rules.successions;
        self.successions(cell, item).filter(is_too_many).count() as i64
    }

    /// Whether the draw would be mutual, or would close a circle that leaves somebody out.
    fn bad_circles(&self, Cell { round, player }: Cell, item: u32) -> i64 {
        let instance = self.instance();
        let drawn = |&player: &u32| Some(self.get(Cell { round, player })).filter(|&it| it < AWAY);
        let is_mutual = instance.constraints.no_mutual && drawn(&item) == Some(player);
        let mut path = std::iter::successors(Some(item), drawn)
            .take(instance.present[round as usize] as usize - 1);
        i64::from(is_mutual)
            + i64::from(instance.constraints.one_loop && path.any(|it| it == player))
    }

    fn cost(&self, cell: Cell, item: u32, had: u32) -> i64 {
        let instance = self.instance();
        if item == instance.off() {
            // Shares of the duties leave some far more turns off than others.
            return if instance.constraints.pro_rata { 0 } else { A_REPEAT * i64::from(had) };
        }
        let for_partners = self.partners.as_ref().map_or(0, |partners| {
            let meetings = |&other: &u32| i64::from(partners.get(cell.player, other));
            self.holders(cell.round, item).iter().map(meetings).sum()
        });
        let for_duties =
            if instance.quotas.is_some() { self.nearness(cell, |it| self.is_duty(it)) } else { 0 };
        A_REPEAT * i64::from(had)
            + A_PARTNER * for_partners
            + self.nearness(cell, |it| it == item)
            + for_duties
    }

    /// The cost of the gaps that the cell makes among the player's that are alike, less that of the
    /// gap that it splits.
    #[inline(always)]
    fn nearness(&self, cell: Cell, is_alike: impl Fn(u32) -> bool) -> i64 {
        let (before, after) = self.around(cell);
        let since = 1 + before.take(FURTHEST).position(&is_alike).unwrap_or(FURTHEST);
        let until = 1 + after.take(FURTHEST).position(&is_alike).unwrap_or(FURTHEST);
        let of_gap = |gap: usize| if gap > FURTHEST { 0 } else { IN_A_ROW / gap as i64 };
        of_gap(since) + of_gap(until) - of_gap(since + until)
    }

    pub(super) fn fill(&mut self, cell: Cell, item: u32) {
        self.score = self.score + self.marginal(cell, item);
        self.count(cell, item, 1);
        let (index, choices) = (self.instance().index(cell), self.instance().choices());
        self.holders[cell.round as usize * choices as usize + item as usize].push(cell.player);
        self.cells[index] = item;
    }

    /// Opens a filled cell, and gives what it held.
    pub(super) fn open(&mut self, cell: Cell) -> u32 {
        let (index, choices) = (self.instance().index(cell), self.instance().choices());
        let item = std::mem::replace(&mut self.cells[index], OPEN);
        self.holders[cell.round as usize * choices as usize + item as usize]
            .retain(|&it| it != cell.player);
        self.count(cell, item, -1);
        self.score = self.score - self.marginal(cell, item);
        item
    }

    /// Gives each cell that the instance has open what `cells` has there.
    pub(super) fn set(&mut self, cells: &[u32]) {
        let instance = Arc::clone(&self.rules.instance);
        let differ = |cell: &Cell| self.get(*cell) != cells[instance.index(*cell)];
        let changed = Vec::from_iter(instance.open_cells().into_iter().filter(differ));
        for &cell in &changed {
            if self.get(cell) != OPEN {
                self.open(cell);
            }
        }
        changed.into_iter().for_each(|cell| self.fill(cell, cells[instance.index(cell)]));
    }

    /// The cell is open, and its player no holder of the item.
    fn count(&mut self, cell: Cell, item: u32, by: i32) {
        for at in self.successions(cell, item) {
            self.follows[at] = self.follows[at].wrapping_add_signed(by);
        }
        let (choices, is_duty) = (self.instance().choices(), self.is_duty(item));
        let count = &mut self.counts[(cell.player * choices + item) as usize];
        *count = count.wrapping_add_signed(by);
        self.duties_left[cell.player as usize] -= i64::from(by) * i64::from(is_duty);
        if let Some(partners) = self.partners.as_mut().filter(|_| is_duty) {
            let holders = &self.holders[cell.round as usize * choices as usize + item as usize];
            holders.iter().for_each(|&other| _ = partners.add(cell.player, other, by));
        }
    }
}
