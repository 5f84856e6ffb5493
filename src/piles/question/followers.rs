//! The *followers* of a pile: the positions that one move can turn it into.

use super::kind::{RuleKind, TakeAndBreak};
use crate::error::Result;

/// The smaller and the larger pile that a move leaves, where 0 is no pile.
pub(crate) type Follower = [usize; 2];

/// Lists the followers of piles up to some size, for a subtraction, conditional or take-and-break
/// game. The other kinds have formulas for their moves.
pub(crate) struct Followers<'a> {
    kind: &'a RuleKind,
    /// The amounts of a subtraction game, as far as they fit the largest pile.
    runs: Vec<(usize, usize)>,
}

impl<'a> Followers<'a> {
    pub(crate) fn new(kind: &'a RuleKind, largest: usize) -> Self {
        let runs = if let RuleKind::Subtraction(amounts) = kind {
            amounts.runs(largest)
        } else {
            Vec::new()
        };
        Self { kind, runs }
    }

    /// Lower bounds on how many followers a pile has, and on the other steps in finding them.
    pub(crate) fn lower_bounds(&self, pile: usize) -> (u64, u64) {
        match self.kind {
            // The condition is asked about every amount.
            RuleKind::Conditional(_) => (0, pile as u64),
            RuleKind::TakeAndBreak(rule) => {
                let sums = rule.leaving_two.iter().filter_map(|&take| pile.checked_sub(take));
                let singles = rule.leaving_one.partition_point(|&take| take < pile) as u64;
                (singles + sums.map(|sum| rule.max_smaller_part(sum) as u64).sum::<u64>(), 0)
            }
            _ => (0, 0),
        }
    }

    /// Calls `visit` with each follower, and gives the steps that it took.
    pub(crate) fn each(&self, pile: usize, mut visit: impl FnMut(Follower)) -> Result<u64> {
        let mut steps = 1;
        let mut visit = |follower| {
            steps += 1;
            visit(follower);
        };
        match self.kind {
            RuleKind::Conditional(condition) => {
                let (takes, more_steps) = condition.takes(pile)?;
                takes.into_iter().for_each(|take| visit([0, pile - take as usize]));
                steps += more_steps;
            }
            RuleKind::TakeAndBreak(rule) => each_take_and_break(rule, pile, visit),
            _ => {
                let amounts = self.runs.iter().flat_map(|&(first, last)| first..=last);
                amounts.take_while(|&take| take <= pile).for_each(|take| visit([0, pile - take]));
            }
        }
        Ok(steps)
    }
}

fn each_take_and_break(rule: &TakeAndBreak, pile: usize, mut visit: impl FnMut(Follower)) {
    if rule.leaving_none.contains(&pile) {
        visit([0, 0]);
    }
    rule.leaving_one.iter().filter(|&&take| take < pile).for_each(|take| visit([0, pile - take]));
    for sum in rule.leaving_two.iter().filter_map(|&take| pile.checked_sub(take)) {
        (1..=rule.max_smaller_part(sum)).for_each(|smaller| visit([smaller, sum - smaller]));
    }
}
