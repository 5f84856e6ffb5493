//! Simulated annealing on full drafts. Every move keeps to the bans and the loads.
//!
//! A move gives a cell another item. If that has no place to spare, one of its holders takes the old
//! item. Half of the time the same is undone in a second round, so that nobody's totals change.

use super::draft::{Draft, IN_A_ROW, Score};
use crate::deal::model::Cell;
use crate::random::Random;
use crate::work::Budget;

/// In mending, the temperatures that sweeps take in turn, in broken rules. A change weighs one of these
/// parts of a broken rule, which are also taken in turn.
const TEMPERATURES: [f64; 3] = [0.1, 0.16, 0.22];
const A_CHANGE: [f64; 4] = [0.6, 0.35, 0.2, 0.05];
const SWEEPS_A_SETTING: usize = 40;
/// How many moves a cell that is at fault tries in a sweep.
const MOST_TRIED: usize = 12;

pub(super) struct Annealer<'a, 'c> {
    draft: &'a mut Draft,
    random: &'a mut Random,
    budget: Budget<'c>,
    cells: Vec<Cell>,
    /// The move in hand: each cell, and the item that it does not have now.
    changes: Vec<(Cell, u32)>,
}

impl<'a, 'c> Annealer<'a, 'c> {
    pub(super) fn new(draft: &'a mut Draft, random: &'a mut Random, budget: Budget<'c>) -> Self {
        Self { cells: draft.instance().open_cells(), draft, random, budget, changes: Vec::new() }
    }

    /// Looks for a draft that breaks no rule, with no more changes than `at_least`. Gives the cells of
    /// the one with the fewest that it finds, and leaves the draft as that one.
    pub(super) fn mend(mut self, at_least: i64) -> Option<Vec<u32>> {
        let mut best: Option<(i64, Vec<u32>)> = None;
        let mut note = |draft: &Draft| {
            let Score { broken, changes, .. } = draft.score;
            if broken == 0 && best.as_ref().is_none_or(|best| changes < best.0) {
                best = Some((changes, draft.cells.clone()));
            }
            broken == 0 && changes <= at_least
        };
        let mut visit = 0;
        while !note(self.draft) && !self.cells.is_empty() && self.budget.spend(1).is_some() {
            let (cell, setting) =
                (self.cells[visit % self.cells.len()], visit / self.cells.len() / SWEEPS_A_SETTING);
            visit += 1;
            let item = self.draft.open(cell);
            let own = self.draft.marginal(cell, item);
            self.draft.fill(cell, item);
            // A cell that breaks no rule may still be in the way of one that does.
            let is_in_the_way = self.draft.rules.before.is_empty() && self.random.below(16) == 0;
            if own.broken + own.changes > 0 || is_in_the_way {
                let weight = A_CHANGE[setting % A_CHANGE.len()];
                let temperature = TEMPERATURES[setting % TEMPERATURES.len()];
                let height =
                    |it: Score| (it.broken as f64 + weight * it.changes as f64) / temperature;
                _ = (0..MOST_TRIED).any(|_| self.try_move(cell, height));
            }
        }
        best.map(|best| best.1).inspect(|cells| self.draft.set(cells))
    }

    /// Lowers the cost of a draft that breaks no rule, and adds no change. `steps` are the budget's.
    pub(super) fn polish(mut self, steps: u64) {
        let mut best = (self.draft.score, self.draft.cells.clone());
        while !self.cells.is_empty() && self.draft.score.cost > 0 && self.budget.spend(1).is_some()
        {
            let left = 1.0 - self.budget.spent() as f64 / steps as f64;
            let temperature = IN_A_ROW as f64 * (0.002 + 0.25 * left * left * left);
            let height = |it: Score| {
                if it.broken > 0 || it.changes > 0 {
                    f64::INFINITY
                } else {
                    it.cost as f64 / temperature
                }
            };
            for at in 0..self.cells.len() {
                self.try_move(self.cells[at], height);
            }
            if self.draft.score < best.0 {
                best = (self.draft.score, self.draft.cells.clone());
            }
        }
        self.draft.set(&best.1);
    }

    /// Makes a random move of the cell by Metropolis's rule, given the `height` of a change in the score.
    fn try_move(&mut self, cell: Cell, height: impl Fn(Score) -> f64) -> bool {
        let instance = self.draft.instance();
        let walked = if instance.constraints.one_loop { instance.players } else { 1 };
        let looked =
            walked as usize + self.draft.holders(cell.round, self.draft.get(cell)).len() / 4;
        if self.budget.spend(looked).is_none() || self.propose(cell).is_none() {
            return false;
        }
        let before = self.draft.score;
        self.exchange();
        let height = height(self.draft.score - before);
        let is_accepted =
            height <= 0.0 || (height < 20.0 && self.random.fraction() < libm::exp(-height));
        if !is_accepted {
            self.exchange();
        }
        self.budget.spend(2 * looked * self.changes.len());
        is_accepted
    }

    /// Makes the move in hand, and leaves there the one that undoes it.
    fn exchange(&mut self) {
        let mut old = [0; 4];
        old.iter_mut()
            .zip(&self.changes)
            .for_each(|(old, &(cell, _))| *old = self.draft.open(cell));
        for ((cell, item), old) in self.changes.iter_mut().zip(old) {
            self.draft.fill(*cell, std::mem::replace(item, old));
        }
    }

    fn propose(&mut self, cell: Cell) -> Option<()> {
        let Self { draft, random, changes, .. } = self;
        let (instance, old) = (draft.instance(), draft.get(cell));
        let before = draft.rules.before.get(instance.index(cell)).copied();
        let new = match before.filter(|&it| it != old && it < instance.choices() && random.coin()) {
            Some(before) => before,
            // Mostly an item in proportion to its holders, since nearly all may be off.
            None if random.below(4) > 0 => {
                draft.get(Cell { player: random.below(instance.players.into()) as u32, ..cell })
            }
            None => random.below(instance.choices().into()) as u32,
        };
        (new != old && new < instance.choices()).then_some(())?;
        changes.clear();
        let partner = add_change(draft, cell, new, None, random, changes)?;
        if random.coin() {
            let first = random.below(instance.rounds.into()) as u32;
            let has =
                |player: u32, round: u32, item: u32| draft.get(Cell { round, player }) == item;
            let mut rounds =
                (first..instance.rounds).chain(0..first).filter(|&it| it != cell.round);
            let is_mirror = |&round: &u32| {
                has(cell.player, round, new) && partner.is_none_or(|it| has(it, round, old))
            };
            let mirror = rounds.clone().find(is_mirror).map(|round| (round, partner));
            let (round, partner) =
                mirror.or_else(|| Some((rounds.find(|&it| has(cell.player, it, new))?, None)))?;
            add_change(draft, Cell { round, ..cell }, old, partner, random, changes)?;
        }
        changes
            .iter()
            .all(|&(cell, item)| instance.is_open(cell) && instance.allows(cell.player, item))
            .then_some(())
    }
}

/// Adds that the cell gets the `new` item, and unless the loads allow that alone, that one of its
/// holders gets the old one: the `partner`, or any. Gives that holder.
fn add_change(
    draft: &Draft,
    cell: Cell,
    new: u32,
    partner: Option<u32>,
    random: &mut Random,
    changes: &mut Vec<(Cell, u32)>,
) -> Option<Option<u32>> {
    let (old, holders) = (draft.get(cell), draft.holders(cell.round, new));
    let can_spare =
        draft.holders(cell.round, old).len() as u32 > draft.instance().load(cell.round, old)[0];
    changes.push((cell, new));
    if partner.is_none()
        && can_spare
        && draft.vacancies(cell.round, new)[1] > 0
        && (holders.is_empty() || random.coin())
    {
        return Some(None);
    }
    let player = partner.or_else(|| holders.get(random.index(holders.len().max(1))).copied())?;
    changes.push((Cell { player, ..cell }, old));
    Some(Some(player))
}
