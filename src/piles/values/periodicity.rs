//! Periodicity theorems, which prove from finitely many nim-values that they repeat for ever. They
//! take the values so far, and give the least period or how many more values are needed.
//!
//! Let t be the most that a move takes. Where piles do not split, a value depends only on the t
//! before it, so if t values in a row repeat, all that follow do. Where piles split, the Guy-Smith
//! periodicity theorem says that it is enough for `start + length + t` values in a row to repeat.

use super::table::TablePeriod;
use crate::error::Result;
use crate::piles::question::kind::{RuleKind, SubtractionSet};

/// The theorem that fits a rule.
#[derive(Clone, Copy, Debug)]
pub(super) struct PeriodTheorem {
    /// The most that a move takes.
    pub(super) most_taken: usize,
    splits: bool,
    /// Leaving nothing and leaving a pile are different moves in an octal game, so there pile 0
    /// cannot stand in for a later one.
    least_start: usize,
}

impl PeriodTheorem {
    /// `None` if no theorem is known: the amounts have no bound, or the parts of a split must
    /// differ.
    pub(super) fn for_rule(kind: &RuleKind) -> Option<Self> {
        match kind {
            RuleKind::Subtraction(SubtractionSet::Runs(runs)) => {
                let most_taken = runs.last().map_or(0, |&(_, last)| last);
                Some(Self { most_taken, splits: false, least_start: 0 })
            }
            RuleKind::TakeAndBreak(rule) if !rule.unequal => {
                let splits = !rule.leaving_two.is_empty();
                Some(Self { most_taken: rule.most_taken(), splits, least_start: 1 })
            }
            _ => None,
        }
    }

    /// The least period, if these values prove one. Otherwise, how many values could first do so.
    ///
    /// The Z-algorithm, run from the last value backwards, tests every length in linear time.
    pub(super) fn find_period(self, values: &[u32]) -> Result<TablePeriod, usize> {
        let len = values.len();
        let mut soonest = self.values_needed(0, len);
        let from_end = |at: usize| values[len - 1 - at];
        // For each length, how many of the last values equal those one length earlier.
        let mut matches = vec![0u32; len];
        // The length whose match goes furthest back, and how far from the end that is.
        let (mut best, mut reach) = (0, 0);
        for length in 1..len {
            let mut count = 0;
            if length < reach {
                count = (matches[length - best] as usize).min(reach - length);
            }
            while length + count < len && from_end(count) == from_end(length + count) {
                count += 1;
            }
            matches[length] = count as u32;
            if length + count > reach {
                (best, reach) = (length, length + count);
                let start = len - reach;
                soonest = soonest.min(self.values_needed(start, length));
                if soonest <= len {
                    return Ok(TablePeriod { start, length });
                }
            }
        }
        Err(soonest.max(len + 1))
    }

    /// How many values, from pile 0 on, must fit a period to prove it.
    fn values_needed(self, start: usize, length: usize) -> usize {
        let end_of_first_period = start.max(self.least_start) + length;
        let factor = if self.splits { 2 } else { 1 };
        (factor * end_of_first_period).saturating_add(self.most_taken)
    }
}
