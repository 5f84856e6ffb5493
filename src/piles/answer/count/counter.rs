//! Counts lost starts by XOR convolution. It takes each range's histogram of nim-values, and gives
//! how many starts have values that XOR to 0.
//!
//! Under a bit mask, let each size count as +1 or -1 as in the [Walsh-Hadamard
//! transform](crate::piles::walsh_hadamard), and a start as the product over its piles. The sum
//! over all starts is the mask's *signed count*. For piles in order it is the product of the
//! ranges' Walsh coefficients. A lost start counts as +1 under every mask, and any other under just
//! half of them, so the mean of the signed counts is the number of lost starts.
//!
//! The division for that mean comes last, so with an even modulus M the work is done modulo
//! M·2^bits.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::histogram::{Histograms, Prefixes};
use super::levels::mean_product;
use super::multiset::Multisets;
use super::ring::CountRing;
use super::spectrum::LevelSpectrum;
use crate::collections::Map;
use crate::error::{Cause, Result};
use crate::limits::{Limit, NUMBER_DIGITS, START_STEPS};
use crate::number::{Integer, bits_for_digits};
use crate::piles::error::PilesError;
use crate::piles::question::options::Options;
use crate::piles::question::sizes::Sizes;
use crate::piles::walsh_hadamard::walsh_hadamard;
use crate::work::{Budget, Stage};

/// About the steps that a thread is given at a time, so that handing them out costs little.
const BATCH_STEPS: u64 = 1 << 20;
/// The steps from which a count is long. They are charged beforehand, by generous estimates.
const LONG_COUNT: u64 = 5_000_000_000;

/// One count: its ranges, which all differ, and the arithmetic and the budget that it works with.
pub(super) struct StartCounter<'a> {
    pub(super) ranges: &'a [Sizes],
    pub(super) options: &'a Options,
    pub(super) ring: CountRing,
    pub(super) budget: Budget<'a>,
}

impl<'a> StartCounter<'a> {
    pub(super) fn new(ranges: &'a [Sizes], options: &'a Options) -> Result<Self> {
        let ring = match &options.modulus {
            Some(Integer(modulus)) if *modulus < IBig::ONE => {
                return Err(PilesError::Modulus.into_error());
            }
            Some(Integer(modulus)) => CountRing::modulo(modulus.clone().into_parts().1),
            None => {
                let bits = ranges.iter().fold(0u64, |bits, range| {
                    bits.saturating_add(least_bits(range, options.unordered))
                });
                if bits > bits_for_digits(NUMBER_DIGITS) as u64 {
                    return Err(Limit::CountDigits.into_error());
                }
                CountRing::exact(bits)
            }
        };
        let budget = Budget::new(START_STEPS, &options.control)
            .with_notice("counting the starts", LONG_COUNT);
        Ok(Self { ranges, options, ring, budget })
    }

    /// Fails before any value is computed, if the piles and the modulus alone pass a limit.
    pub(super) fn foresee(&self) -> Result<()> {
        // The total alone takes one signed count.
        self.budget.foresee(self.signed_count_steps(&self.ring)?, Limit::StartSteps)
    }

    /// What the signed count of one mask costs.
    fn signed_count_steps(&self, ring: &CountRing) -> Result<u64> {
        if self.options.unordered {
            return Multisets::steps(ring, self.ranges[0].piles, &self.options.control);
        }
        Ok(self.power_steps(ring))
    }

    fn power_steps(&self, ring: &CountRing) -> u64 {
        self.ranges.iter().map(|range| ring.power_steps(range.piles, self.ranges.len())).sum()
    }

    pub(super) fn range_lens(&self) -> Vec<IBig> {
        self.ranges.iter().map(|range| range.len().into()).collect()
    }

    /// The number of starts. It is the signed count of the mask 0, under which every size is +1.
    pub(super) fn all_starts(&mut self) -> Result<IBig> {
        self.signed_count(&self.ring.clone(), &self.range_lens(), [(self.range_lens(), UBig::ONE)])
    }

    /// How many fewer starts are lost than in normal play. In a tame game the winner changes just
    /// where every value is 0 or 1. That is the signed count of those starts, with 1 as -1.
    pub(super) fn changed_by_misere(&mut self, histograms: &Histograms) -> Result<IBig> {
        if !self.options.misere {
            return Ok(IBig::ZERO);
        }
        let small = histograms.zeros_and_ones().into_iter();
        let (range_lens, coefficients): (Vec<_>, _) = small.map(|[a, b]| (&a + &b, a - b)).unzip();
        self.signed_count(&self.ring.clone(), &range_lens, [(coefficients, UBig::ONE)])
    }

    /// The starts that the second player wins.
    pub(super) fn lost_starts(&mut self, histograms: Histograms) -> Result<IBig> {
        let (bits, changed) = (histograms.bits(), self.changed_by_misere(&histograms)?);
        let (ring, range_lens) = (self.ring.widened(bits), self.range_lens());
        let sum = match histograms {
            Histograms::Dense(mut rows) => {
                rows.iter_mut().for_each(|row| walsh_hadamard::<IBig>(row));
                let column = |mask: usize| rows.iter().map(|row| row[mask].clone()).collect();
                self.signed_count(
                    &ring,
                    &range_lens,
                    (0..1 << bits).map(|mask| (column(mask), UBig::ONE)),
                )?
            }
            Histograms::Prefixes(prefixes) => self.by_levels(&ring, &prefixes, bits)?,
        };
        Ok(ring.divide_by_power_of_two(sum, bits) - changed)
    }

    /// The sum of the signed counts of all masks, a [level](super::levels) at a time.
    fn by_levels(&mut self, ring: &CountRing, prefixes: &[Prefixes], bits: usize) -> Result<IBig> {
        let range_lens = self.range_lens();
        let level_steps =
            4 * self.power_steps(ring) + 40 * prefixes.len() as u64 * (bits as u64 / 64 + 1);
        self.budget.charge(level_steps.saturating_mul(bits as u64), || Limit::StartSteps)?;
        let mut terms = vec![(range_lens.clone(), UBig::ONE)];
        let mut sum = IBig::ZERO;
        for level in 0..bits {
            let free_bits = bits - level - 1;
            if self.options.unordered {
                let spectrum =
                    LevelSpectrum::at(&prefixes[0], level).expect("it has only a few prefixes");
                let coefficients = spectrum.coefficients(free_bits).into_iter();
                terms.extend(coefficients.map(|(coefficient, times)| (vec![coefficient], times)));
            } else {
                let piles = self.ranges.iter().map(|range| range.piles);
                sum += mean_product(prefixes.iter().zip(piles), level, ring, &mut self.budget)?
                    << free_bits;
            }
            self.options.control.report(Stage::Counting, level as u64, bits as u64);
        }
        Ok(sum + self.signed_count(ring, &range_lens, terms)?)
    }

    /// A sum of signed counts. Each term has a Walsh coefficient for each range, and the number of
    /// masks that give those. `range_lens` are the numbers of sizes, which an unordered count needs
    /// too.
    pub(super) fn signed_count(
        &mut self,
        ring: &CountRing,
        range_lens: &[IBig],
        terms: impl IntoIterator<Item = (Vec<IBig>, UBig)>,
    ) -> Result<IBig> {
        // Negating a coefficient changes at most the sign of the count, so such terms are merged.
        let mut distinct: Map<Vec<IBig>, IBig> = Map::default();
        for (mut coefficients, times) in terms {
            let mut times = IBig::from(times);
            for (coefficient, range) in coefficients.iter_mut().zip(self.ranges) {
                if *coefficient < IBig::ZERO {
                    *coefficient = -&*coefficient;
                    times *= if range.piles % 2 == 1 { -1 } else { 1 };
                }
            }
            *distinct.entry(coefficients).or_default() += times;
        }
        distinct.retain(|_, times| !times.is_zero());

        let piles = self.ranges[0].piles;
        let control = &self.options.control;
        let steps = self.signed_count_steps(ring)?;
        self.budget.charge(steps.saturating_mul(distinct.len() as u64), || Limit::StartSteps)?;
        let multisets = self.options.unordered.then(|| Multisets::new(ring, piles, control));
        let count = |(coefficients, times): &(Vec<IBig>, IBig)| match &multisets {
            Some(multisets) => multisets.signed_count(&range_lens[0], &coefficients[0]) * times,
            None => {
                let powers = coefficients
                    .iter()
                    .zip(self.ranges)
                    .map(|(n, range)| ring.power(n, range.piles));
                ring.product(powers.collect()) * times
            }
        };
        let terms: Vec<_> = distinct.into_iter().collect();
        let threads = multisets.as_ref().map_or(control.pool().size(), |it| it.most_threads(ring));
        let mut sums = vec![IBig::ZERO; threads];
        let batch = threads * (BATCH_STEPS / steps + 1) as usize;
        for (done, batch) in (0..).step_by(batch).zip(terms.chunks(batch)) {
            control.check_cancelled()?;
            control.report(Stage::Counting, done, terms.len() as u64);
            control.pool().distribute(&mut sums, batch.iter(), |sum, term| *sum += count(term));
        }
        Ok(ring.reduce(sums.into_iter().sum()))
    }
}

/// A lower bound on the bits in the number of starts that a range has by itself.
fn least_bits(range: &Sizes, unordered: bool) -> u64 {
    // Logarithms are in sixteenths of a bit, and rounded down.
    const PRECISION: usize = 16;
    let log = |number: UBig| {
        let dropped = number.bit_len().saturating_sub(64);
        (dropped * PRECISION + (number >> dropped).pow(PRECISION).bit_len() - 1) as u64
    };
    let (piles, len) = (UBig::from(range.piles), range.len());
    let (factors, each) = if unordered {
        // A binomial coefficient of n over k is at least (n / k)^k.
        let k = piles.clone().min(&len - 1u8);
        (
            u64::try_from(&k).unwrap_or(u64::MAX),
            ((len + piles - 1u8) / k.max(UBig::ONE)).max(UBig::ONE),
        )
    } else {
        (range.piles, len)
    };
    factors.saturating_mul(log(each)) / PRECISION as u64
}
