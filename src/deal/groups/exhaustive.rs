//! Branch and bound over all schedules. It settles small instances, and single rounds.

use std::cmp::Reverse;

use super::instance::{Instance, Solution};
use super::schedule::Schedule;
use crate::work::Budget;

/// It recurses once for each unit, so it does not try more.
const MOST_UNITS: usize = 1_000;

/// The search has run out of steps, or is too large to begin.
#[derive(Debug)]
pub(super) struct GaveUp;

struct Search<'a, 'c> {
    schedule: Schedule<'a>,
    /// The units that are not pinned, each after its round.
    order: Vec<(usize, u32)>,
    /// A solution counts only with fewer repeats than `limit`, and none has fewer than `at_least`.
    limit: u64,
    at_least: u64,
    best: Option<Solution>,
    /// Whether all players are alike, so that any first round is as good as another.
    are_alike: bool,
    budget: Budget<'c>,
}

/// The solution with the fewest repeats, if any has fewer than `limit`.
pub(super) fn best_below(
    instance: &Instance,
    at_least: u64,
    limit: u64,
    budget: Budget<'_>,
) -> Result<Option<Solution>, GaveUp> {
    let mut order = Vec::new();
    for (at, round) in instance.rounds.iter().enumerate() {
        let (first, sizes) = (order.len(), instance.household_sizes(&round.present));
        let free = (0..).zip(&round.units).filter(|(_, unit)| unit.pinned.is_none());
        order.extend(free.map(|(unit, _)| (at, unit)));
        if order.len() > MOST_UNITS {
            return Err(GaveUp);
        }
        // Those with the fewest choices go first.
        order[first..].sort_by_key(|&(_, unit)| {
            let (members, leader) = (round.members(unit), round.members(unit)[0] as usize);
            let household = instance.households[leader];
            Reverse((
                members.len(),
                sizes[household as usize] as usize + instance.apart[leader].len(),
                household,
            ))
        });
    }
    let are_alike = instance.history.is_empty()
        && order.len() == instance.rounds.len() * instance.players as usize
        && instance.apart.iter().all(Vec::is_empty)
        && instance.households.iter().copied().eq(0..instance.players);
    let schedule = Schedule::new(instance);
    let mut search = Search { schedule, order, limit, at_least, best: None, are_alike, budget };
    search.descend(0).ok_or(GaveUp)?;
    Ok(search.best)
}

impl Search<'_, '_> {
    /// Tries every group for each unit from this one on. `None` once the budget is spent.
    fn descend(&mut self, at: usize) -> Option<()> {
        let score = self.schedule.score();
        if score.clashes > 0 || score.repeats >= self.limit {
            return Some(());
        }
        let Some(&(round, unit)) = self.order.get(at) else {
            (self.limit, self.best) = (score.repeats, Some(self.schedule.solution.clone()));
            return Some(());
        };
        let own = &self.schedule.instance.rounds[round];
        let mut has_tried_empty = false;
        for group in 0..own.groups() {
            let size = self.schedule.members(round, group).len();
            self.budget.spend(1)?;
            // All empty groups are alike.
            if !self.schedule.has_room(round, group, own.members(unit).len())
                || (size == 0 && std::mem::replace(&mut has_tried_empty, true))
            {
                continue;
            }
            self.budget.spend(8 + 4 * size)?;
            self.schedule.join(round, unit, group);
            self.descend(at + 1)?;
            self.schedule.leave(round, unit);
            if self.limit <= self.at_least || (self.are_alike && round == 0) {
                break;
            }
        }
        Some(())
    }
}
