//! Proves from finitely many values that they repeat for ever.

use crate::piles::rule::{Amounts, Kind};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(in crate::piles) struct Cycle {
    pub(in crate::piles) start: usize,
    pub(in crate::piles) length: usize,
}

/// The theorem that fits a rule.
///
/// Where piles do not split, a value depends only on the `window` before it, so one repeated window
/// repeats all that follows. Where they do, Guy and Smith showed that it is enough for the values to
/// repeat over `start + length + window` piles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    /// The most that a move takes.
    pub(super) window: usize,
    splits: bool,
    /// Leaving nothing and leaving a pile are different moves in an octal game, so there pile 0
    /// cannot stand in for a later one.
    least_start: usize,
}

impl Proof {
    pub(super) fn for_rule(kind: &Kind) -> Option<Self> {
        match kind {
            Kind::Takes(Amounts::Runs(runs)) => {
                let window = runs.last().map_or(0, |&(_, last)| last);
                Some(Self { window, splits: false, least_start: 0 })
            }
            Kind::Cuts(cuts) if !cuts.unequal => {
                let splits = !cuts.leaving_two.is_empty();
                Some(Self { window: cuts.most_taken(), splits, least_start: 1 })
            }
            _ => None,
        }
    }

    /// The least cycle, if these values prove one. Otherwise, how many values could first do so.
    pub(super) fn attempt(self, values: &[u32]) -> Result<Cycle, usize> {
        let len = values.len();
        let needed = |start: usize, length: usize| {
            let first_round = start.max(self.least_start) + length;
            (first_round << usize::from(self.splits)).saturating_add(self.window)
        };
        let mut soonest = needed(0, len);
        // The Z-algorithm, from the back: how many of the last values equal those `length` earlier.
        let back = |at: usize| values[len - 1 - at];
        let mut matches = vec![0u32; len];
        let (mut from, mut reach) = (0, 0);
        for length in 1..len {
            let mut count = 0;
            if length < reach {
                count = (matches[length - from] as usize).min(reach - length);
            }
            while length + count < len && back(count) == back(length + count) {
                count += 1;
            }
            matches[length] = count as u32;
            if length + count > reach {
                (from, reach) = (length, length + count);
                let start = len - reach;
                soonest = soonest.min(needed(start, length));
                if soonest <= len {
                    return Ok(Cycle { start, length });
                }
            }
        }
        Err(soonest.max(len + 1))
    }
}
