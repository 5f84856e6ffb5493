//! The histogram of the values so far, from which the mask and the samples are chosen.

use super::partition::Partition;
use crate::piles::question::kind::TakeAndBreak;
use crate::piles::walsh_hadamard::walsh_hadamard;

/// How many piles are remembered for each value, at even piles and at odd ones.
pub(super) const MOST_SAMPLES: usize = 256;
/// Larger piles are not remembered, since the one-hot table would have to reach back as far.
const LARGEST_SAMPLE: usize = 1 << 18;

/// How often each value has occurred, and the first piles at which it did. Even and odd piles are
/// kept apart: both lists are indexed by twice the value, plus 1 for odd piles.
pub(super) struct ValueHistogram {
    counts: Vec<i64>,
    first_piles: Vec<Vec<u32>>,
    pub(super) highest: u32,
}

impl ValueHistogram {
    pub(super) fn new() -> Self {
        Self { counts: vec![0; 4], first_piles: vec![Vec::new(); 4], highest: 0 }
    }

    /// A power of two above every value so far, and so above every option of the next pile.
    #[inline(always)]
    pub(super) fn value_bound(&self) -> usize {
        self.counts.len() / 2
    }

    /// Adds a pile's value. Gives whether it is below the bound on values as that was.
    #[inline(always)]
    pub(super) fn count(&mut self, value: u32, pile: usize) -> bool {
        let fits = (value as usize) < self.value_bound();
        if !fits {
            self.counts.resize(2 * self.counts.len(), 0);
            self.first_piles.resize(self.counts.len(), Vec::new());
        }
        let entry = 2 * value as usize + pile % 2;
        self.counts[entry] += 1;
        self.highest = self.highest.max(value);
        if self.counts[entry] <= MOST_SAMPLES as i64 && pile <= LARGEST_SAMPLE {
            self.first_piles[entry].push(pile as u32);
        }
        fits
    }

    /// The partition that leaves the fewest piles rare, and how many those are.
    ///
    /// A mask's Walsh coefficient is its rare piles minus its common ones, so one transform rates
    /// every mask. The lowest bit of an index is the pile's parity, and so the masks that include
    /// that bit are those whose classes alternate from pile to pile.
    pub(super) fn best_partition(&self, rule: &TakeAndBreak) -> (Partition, usize) {
        let mut coefficients = self.counts.clone();
        walsh_hadamard::<i64>(&mut coefficients);
        // Two common parts must give a rare value. Classes that alternate keep to that only if the
        // amounts taken in splitting are all even or all odd.
        let parity = rule.leaving_two.first().map_or(0, |amount| amount % 2);
        let may_alternate = rule.leaving_two.iter().all(|amount| amount % 2 == parity);
        let (sign, flipped) = if parity == 0 { (1, [false, true]) } else { (-1, [true, false]) };

        let candidates = (1..self.value_bound()).flat_map(|mask| {
            let steady = (coefficients[2 * mask], [false; 2], mask);
            let alternating = (sign * coefficients[2 * mask + 1], flipped, mask);
            std::iter::once(steady).chain(may_alternate.then_some(alternating))
        });
        let (coefficient, flipped, mask) = candidates.min().expect("the bound is at least 2");
        let piles = coefficients[0];
        (Partition::new(mask as u32, flipped), ((piles + coefficient) / 2) as usize)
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
