//! A partial solution, which the searches change one unit at a time.

use super::instance::{Instance, NONE, Solution, each_pair};
use super::meetings::Meetings;

/// What a pair's second meeting costs. Each later one costs 1 more than the last, which spreads
/// repeats over many pairs.
pub(super) const A_REPEAT: i64 = 8;
/// What it costs in a repair to move a player, and to bring together two who are kept apart.
const A_CHANGE: i64 = 12 * A_REPEAT;
const A_CLASH: i64 = 64 * A_REPEAT;

/// The least is the best, field by field.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Score {
    /// Meetings of players who are kept apart.
    pub(super) clashes: u64,
    pub(super) changes: u64,
    pub(super) repeats: u64,
    cost: i64,
}

impl Score {
    pub(super) fn meets(self, [changes, repeats]: [u64; 2]) -> bool {
        self.clashes == 0 && self.changes <= changes && self.repeats <= repeats
    }
}

#[derive(Clone, Debug)]
pub(super) struct Schedule<'a> {
    pub(super) instance: &'a Instance,
    /// A unit that has no group yet has [`NONE`].
    pub(super) solution: Solution,
    /// The players in each group of each round.
    groups: Vec<Vec<Vec<u32>>>,
    /// For each round, how many of its groups have more than the small size.
    large: Vec<usize>,
    meetings: Meetings,
    clashes: u64,
    changes: u64,
    cost: i64,
}

impl<'a> Schedule<'a> {
    /// Holds the units that are pinned, which must break no rule.
    pub(super) fn new(instance: &'a Instance) -> Self {
        let rounds = &instance.rounds;
        let mut schedule = Self {
            instance,
            solution: rounds.iter().map(|round| vec![NONE; round.units.len()]).collect(),
            groups: rounds.iter().map(|round| vec![Vec::new(); round.labels.len()]).collect(),
            large: vec![0; rounds.len()],
            meetings: Meetings::of_history(instance),
            clashes: 0,
            changes: 0,
            cost: 0,
        };
        for (at, round) in rounds.iter().enumerate() {
            for (unit, pinned) in
                (0..).zip(&round.units).filter_map(|(n, it)| Some((n, it.pinned?)))
            {
                schedule.join(at, unit, pinned);
            }
        }
        schedule
    }

    pub(super) fn score(&self) -> Score {
        Score {
            clashes: self.clashes,
            changes: self.changes,
            repeats: self.meetings.repeats,
            cost: self.cost,
        }
    }

    #[inline(always)]
    pub(super) fn members(&self, round: usize, group: u32) -> &[u32] {
        &self.groups[round][group as usize]
    }

    /// Whether the group can take that many more, with the round's sizes still to come out even.
    #[inline(always)]
    pub(super) fn has_room(&self, round: usize, group: u32, more: usize) -> bool {
        let ((small, large), size) =
            (self.instance.rounds[round].sizes(), self.members(round, group).len());
        size + more <= small || (size + more == small + 1 && self.large[round] < large)
    }

    /// What a meeting of the two costs, if they meet that often otherwise.
    #[inline(always)]
    fn price(&self, a: u32, b: u32, others: u32) -> i64 {
        let for_repeat = if others > 0 { A_REPEAT - 1 + i64::from(others) } else { 0 };
        for_repeat + A_CLASH * i64::from(self.instance.are_apart(a, b))
    }

    /// What it would cost for the `newcomers` to join the group, once those who are `leaving` have.
    #[inline(always)]
    pub(super) fn cost_of_joining(
        &self,
        round: usize,
        group: u32,
        newcomers: &[u32],
        leaving: &[u32],
    ) -> i64 {
        self.cost_beside(round, group, newcomers, leaving, 0)
    }

    /// What it costs that these members of the group are with its others.
    #[inline(always)]
    pub(super) fn cost_of_staying(&self, round: usize, group: u32, members: &[u32]) -> i64 {
        self.cost_beside(round, group, members, members, 1)
    }

    #[inline(always)]
    fn cost_beside(
        &self,
        round: usize,
        group: u32,
        players: &[u32],
        left_out: &[u32],
        counted: u32,
    ) -> i64 {
        let own = &self.instance.rounds[round];
        let mut cost = A_CHANGE
            * players.iter().filter(|&&player| own.is_a_change(player, group)).count() as i64;
        for &other in
            self.members(round, group).iter().filter(|it| left_out.iter().all(|out| out != *it))
        {
            for &player in players {
                cost += self.price(player, other, self.meetings.count(player, other) - counted);
            }
        }
        cost
    }

    pub(super) fn join(&mut self, round: usize, unit: u32, group: u32) {
        let own = &self.instance.rounds[round];
        let mut members = std::mem::take(&mut self.groups[round][group as usize]);
        self.large[round] -= usize::from(members.len() > own.sizes().0);
        for &player in own.members(unit) {
            for &other in &members {
                let others = self.meetings.add(player, other);
                self.cost += self.price(player, other, others);
                self.clashes += u64::from(self.instance.are_apart(player, other));
            }
            members.push(player);
            self.changes += u64::from(own.is_a_change(player, group));
        }
        self.large[round] += usize::from(members.len() > own.sizes().0);
        (self.groups[round][group as usize], self.solution[round][unit as usize]) =
            (members, group);
    }

    pub(super) fn leave(&mut self, round: usize, unit: u32) {
        let own = &self.instance.rounds[round];
        let group = std::mem::replace(&mut self.solution[round][unit as usize], NONE) as usize;
        let mut members = std::mem::take(&mut self.groups[round][group]);
        self.large[round] -= usize::from(members.len() > own.sizes().0);
        for &player in own.members(unit) {
            members.retain(|&member| member != player);
            self.changes -= u64::from(own.is_a_change(player, group as u32));
            for &other in &members {
                let others = self.meetings.remove(player, other);
                self.cost -= self.price(player, other, others);
                self.clashes -= u64::from(self.instance.are_apart(player, other));
            }
        }
        self.large[round] += usize::from(members.len() > own.sizes().0);
        self.groups[round][group] = members;
    }

    /// Gives each of the round's units this group.
    pub(super) fn set_round(&mut self, round: usize, groups: &[u32]) {
        for (unit, &group) in (0..).zip(groups) {
            let old = self.solution[round][unit as usize];
            if old != group && old != NONE {
                self.leave(round, unit);
            }
            if old != group {
                self.join(round, unit, group);
            }
        }
    }

    pub(super) fn set(&mut self, solution: &Solution) {
        solution.iter().enumerate().for_each(|(round, groups)| self.set_round(round, groups));
    }

    pub(super) fn has_clash(&self, round: usize) -> bool {
        let mut pairs = self.groups[round].iter().flat_map(|it| each_pair(it));
        pairs.any(|(a, b)| self.instance.are_apart(a, b))
    }
}
