//! How often each value has come up, and where it first did.

use super::space::Space;
use crate::piles::rule::Cuts;
use crate::piles::transform::walsh_hadamard;

/// How many piles are remembered for each value, at even piles and at odd ones.
pub(super) const KEPT: usize = 256;
/// Later piles are not remembered, since the planes would have to reach back as far.
const LATEST_KEPT: usize = 1 << 18;

/// Both lists are indexed by twice the value, plus 1 for odd piles.
pub(super) struct Census {
    counts: Vec<i64>,
    first_piles: Vec<Vec<u32>>,
    pub(super) highest: u32,
}

impl Census {
    pub(super) fn new() -> Self {
        Self { counts: vec![0; 4], first_piles: vec![Vec::new(); 4], highest: 0 }
    }

    /// A power of two above every value so far, and so above every option of the next pile.
    #[inline(always)]
    pub(super) fn span(&self) -> usize {
        self.counts.len() / 2
    }

    /// Gives whether the span stays as it was.
    #[inline(always)]
    pub(super) fn count(&mut self, value: u32, pile: usize) -> bool {
        let fits = (value as usize) < self.span();
        if !fits {
            self.counts.resize(2 * self.counts.len(), 0);
            self.first_piles.resize(self.counts.len(), Vec::new());
        }
        let entry = 2 * value as usize + pile % 2;
        self.counts[entry] += 1;
        self.highest = self.highest.max(value);
        if self.counts[entry] <= KEPT as i64 && pile <= LATEST_KEPT {
            self.first_piles[entry].push(pile as u32);
        }
        fits
    }

    /// The division that leaves the fewest piles rare, and how many those are.
    pub(super) fn best_space(&self, cuts: &Cuts) -> (Space, usize) {
        let mut surpluses = self.counts.clone();
        walsh_hadamard::<i64>(&mut surpluses);
        // Two common parts must give a rare value. A division that turns round keeps to that only
        // if the amounts taken in splitting are all even or all odd.
        let parity = cuts.leaving_two.first().map_or(0, |amount| amount % 2);
        let may_turn = cuts.leaving_two.iter().all(|amount| amount % 2 == parity);
        let spaces = (1..self.span()).flat_map(|mask| {
            let steady = (surpluses[2 * mask], [false; 2]);
            let sign = if parity == 0 { 1 } else { -1 };
            let turning = (sign * surpluses[2 * mask + 1], [parity == 1, parity == 0]);
            [Some(steady), may_turn.then_some(turning)]
                .into_iter()
                .flatten()
                .map(move |s| (s, mask))
        });
        let ((surplus, turned), mask) = spaces.min().expect("the span is at least 2");
        (Space::new(mask as u32, turned), ((surpluses[0] + surplus) / 2) as usize)
    }

    /// The first few piles with each value, from `least` on, in rising order.
    pub(super) fn early_piles(&self, each: usize, least: usize) -> Vec<u32> {
        let firsts = self
            .first_piles
            .iter()
            .flat_map(|piles| piles.iter().filter(|&&pile| pile as usize >= least).take(each));
        let mut piles: Vec<u32> = firsts.copied().collect();
        piles.sort_unstable();
        piles
    }
}
