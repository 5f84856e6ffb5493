//! The moves from one pile, each as what it leaves.

use super::rule::{Cuts, Kind};
use crate::error::Result;

/// The smaller and the larger pile that a move leaves, where 0 is no pile.
pub(super) type Leave = [usize; 2];

/// The moves from piles up to some size, in a rule whose values come in a table.
pub(super) struct Leaves<'a> {
    kind: &'a Kind,
    runs: Vec<(usize, usize)>,
}

impl<'a> Leaves<'a> {
    pub(super) fn new(kind: &'a Kind, largest: usize) -> Self {
        let runs = if let Kind::Takes(amounts) = kind { amounts.runs(largest) } else { Vec::new() };
        Self { kind, runs }
    }

    /// Lower bounds on the moves from a pile, and on the other steps in finding them.
    pub(super) fn at_least(&self, pile: usize) -> (u64, u64) {
        match self.kind {
            // The condition is asked about every amount.
            Kind::TakesIf(_) => (0, pile as u64),
            Kind::Cuts(cuts) => {
                let sums = cuts.leaving_two.iter().filter_map(|&take| pile.checked_sub(take));
                let singles = cuts.leaving_one.partition_point(|&take| take < pile) as u64;
                (singles + sums.map(|sum| cuts.half(sum) as u64).sum::<u64>(), 0)
            }
            _ => (0, 0),
        }
    }

    /// Calls `visit` for each move, and gives the steps that it took.
    pub(super) fn each(&self, pile: usize, mut visit: impl FnMut(Leave)) -> Result<u64> {
        let mut steps = 1;
        let mut visit = |leave| {
            steps += 1;
            visit(leave);
        };
        match self.kind {
            Kind::TakesIf(condition) => {
                let (takes, more_steps) = condition.takes(pile)?;
                takes.into_iter().for_each(|take| visit([0, pile - take as usize]));
                steps += more_steps;
            }
            Kind::Cuts(cuts) => each_cut(cuts, pile, visit),
            _ => {
                let amounts = self.runs.iter().flat_map(|&(first, last)| first..=last);
                amounts.take_while(|&take| take <= pile).for_each(|take| visit([0, pile - take]));
            }
        }
        Ok(steps)
    }
}

fn each_cut(cuts: &Cuts, pile: usize, mut visit: impl FnMut(Leave)) {
    if cuts.leaving_none.contains(&pile) {
        visit([0, 0]);
    }
    cuts.leaving_one.iter().filter(|&&take| take < pile).for_each(|take| visit([0, pile - take]));
    for sum in cuts.leaving_two.iter().filter_map(|&take| pile.checked_sub(take)) {
        (1..=cuts.half(sum)).for_each(|smaller| visit([smaller, sum - smaller]));
    }
}
