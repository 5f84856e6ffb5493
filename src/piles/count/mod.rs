//! How many starts each player wins, from how often each nim-value occurs in each range.
//!
//! The second player wins the starts whose values XOR to 0. Under the Walsh-Hadamard transform that
//! is an average of products, over all 2^bits masks. The division comes last, so with an even
//! modulus the work is done modulo M·2^bits.

mod bits;
mod halves;
mod histogram;
mod maximum;
mod multiset;
mod ring;
mod spectrum;

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use self::histogram::{Histograms, Steps};
use self::multiset::Multisets;
use self::ring::Ring;
use self::spectrum::Spectrum;
use super::basis::Basis;
use super::error::PilesError;
use super::misere::Search;
use super::options::Options;
use super::rule::{Kind, Rule};
use super::sizes::Sizes;
use super::transform::walsh_hadamard;
use super::values::NimValues;

use super::{fibonacci_nim, wythoff};
use crate::collections::Map;
use crate::error::{Cause, Result};
use crate::limits::{Limit, NUMBER_DIGITS, START_STEPS};
use crate::number::{Integer, bits_for_digits};
use crate::work::Budget;
use crate::work::Stage;

/// About the steps that a thread is given at a time, so that handing them out costs little.
const BATCH_STEPS: u64 = 1 << 20;
/// The steps from which a count is long. They are charged beforehand, by generous estimates.
const LONG_COUNT: u64 = 5_000_000_000;

/// How many starts each player wins with best play. [`count`] has an example.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Starts {
    first: Integer,
    second: Integer,
    total: Integer,
    basis: Basis,
}

impl Starts {
    /// The starts that the first player wins.
    pub fn first(&self) -> &Integer {
        &self.first
    }

    /// The starts that the second player wins.
    pub fn second(&self) -> &Integer {
        &self.second
    }

    /// All the starts.
    pub fn total(&self) -> &Integer {
        &self.total
    }

    /// What the counts rest on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }
}

/// Counts the starts that have a pile from each range.
///
/// ```
/// use evenhand::piles::{self, Options};
///
/// let ranges = ["1..3".parse()?, "1..2".parse()?];
/// let starts = piles::count(&"flowers".parse()?, &ranges, &Options::new())?;
/// assert_eq!((starts.first(), starts.total()), (&3.into(), &6.into()));
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// If the piles do not fit the rule or the options, or a limit is reached.
pub fn count(rule: &Rule, ranges: &[Sizes], options: &Options) -> Result<Starts> {
    let ranges = merged(ranges)?;
    if options.unordered && ranges.len() > 1 {
        return Err(PilesError::UnequalRanges.into_error());
    }
    let mut counter = Counter::new(&ranges, options)?;
    match (&rule.kind, ranges.iter().map(|range| u128::from(range.piles)).sum()) {
        (Kind::Wythoff, 1 | 3u128..) => return Err(PilesError::NotTwoPiles.into_error()),
        (Kind::FibonacciNim, 2..) => return Err(PilesError::NotOnePile.into_error()),
        _ => counter.foresee()?,
    }
    let largest = ranges.iter().map(Sizes::high).max().unwrap_or_default();
    let (second, basis) = match &rule.kind {
        Kind::Wythoff => {
            let (x, y) = (&ranges[0], &ranges[ranges.len() - 1]);
            (wythoff::cold_starts(x, y, options.misere, options.unordered), Basis::Formula)
        }
        Kind::FibonacciNim => {
            (fibonacci_nim::lost_starts(&ranges[0], options.misere), Basis::Formula)
        }
        kind if options.misere && !kind.is_tame() => {
            let mut search = Search::new(kind, &largest, &options.control)?;
            (search.lost_starts(&ranges, options.unordered)?, Basis::Search)
        }
        Kind::Maximum(max_take) => (counter.lost_in_maximum_nim(max_take)?, Basis::Recurrence),
        kind => {
            let nim_values = NimValues::up_to(kind, &largest, &options.control)?;
            let histograms = Histograms::of(&nim_values, &ranges, &mut counter.work)?;
            (counter.lost_starts(histograms)?, nim_values.basis())
        }
    };
    let total = counter.all_starts()?;
    let [first, second, total] =
        [&total - &second, second, total].map(|n| Integer(counter.ring.reduce(n)));
    Ok(Starts { first, second, total, basis })
}

/// Each different range once, with all its piles.
fn merged(ranges: &[Sizes]) -> Result<Vec<Sizes>> {
    let mut sorted: Vec<&Sizes> = ranges.iter().filter(|range| range.piles > 0).collect();
    sorted.sort_unstable_by_key(|range| (&range.low, &range.end));
    let groups = sorted.chunk_by(|a, b| (&a.low, &a.end) == (&b.low, &b.end)).map(|group| {
        let piles = group.iter().try_fold(0u64, |piles, range| piles.checked_add(range.piles));
        Ok(group[0].clone().piles(piles.ok_or_else(|| Limit::StartSteps.into_error())?))
    });
    if sorted.is_empty() { Err(PilesError::NoPiles.into_error()) } else { groups.collect() }
}

struct Counter<'a> {
    ranges: &'a [Sizes],
    options: &'a Options,
    ring: Ring,
    work: Budget<'a>,
}

impl<'a> Counter<'a> {
    fn new(ranges: &'a [Sizes], options: &'a Options) -> Result<Self> {
        let ring = match &options.modulus {
            Some(Integer(modulus)) if *modulus < IBig::ONE => {
                return Err(PilesError::Modulus.into_error());
            }
            Some(Integer(modulus)) => Ring::modulo(modulus.clone().into_parts().1),
            None => {
                let bits = ranges.iter().fold(0u64, |bits, range| {
                    bits.saturating_add(least_bits(range, options.unordered))
                });
                if bits > bits_for_digits(NUMBER_DIGITS) as u64 {
                    return Err(Limit::CountDigits.into_error());
                }
                Ring::exact(bits)
            }
        };
        let work = Budget::new(START_STEPS, &options.control)
            .with_notice("counting the starts", LONG_COUNT);
        Ok(Self { ranges, options, ring, work })
    }

    /// Fails before any value is computed, if the piles and the modulus alone pass a limit.
    fn foresee(&self) -> Result<()> {
        // That is what the total costs.
        self.work.foresee(self.term_steps(&self.ring)?, Limit::StartSteps)
    }

    /// What one term of a [`signed`](Self::signed) count costs.
    fn term_steps(&self, ring: &Ring) -> Result<u64> {
        if self.options.unordered {
            return Multisets::steps(ring, self.ranges[0].piles, &self.options.control);
        }
        Ok(self.power_steps(ring))
    }

    fn power_steps(&self, ring: &Ring) -> u64 {
        self.ranges.iter().map(|range| ring.power_steps(range.piles, self.ranges.len())).sum()
    }

    fn lens(&self) -> Vec<IBig> {
        self.ranges.iter().map(|range| range.len().into()).collect()
    }

    /// Every size counts as +1.
    fn all_starts(&mut self) -> Result<IBig> {
        self.signed(&self.ring.clone(), &self.lens(), [(self.lens(), UBig::ONE)])
    }

    /// How many fewer starts are lost than in normal play. The winner changes just where every value
    /// is 0 or 1.
    fn changed_by_misere(&mut self, histograms: &Histograms) -> Result<IBig> {
        if !self.options.misere {
            return Ok(IBig::ZERO);
        }
        let small = histograms.zeros_and_ones().into_iter();
        let (lens, surpluses): (Vec<_>, _) = small.map(|[a, b]| (&a + &b, a - b)).unzip();
        self.signed(&self.ring.clone(), &lens, [(surpluses, UBig::ONE)])
    }

    fn lost_starts(&mut self, histograms: Histograms) -> Result<IBig> {
        let (bits, changed) = (histograms.bits(), self.changed_by_misere(&histograms)?);
        let (ring, lens) = (self.ring.widened(bits), self.lens());
        let sum = match histograms {
            Histograms::Counts(mut rows) => {
                rows.iter_mut().for_each(|row| walsh_hadamard::<IBig>(row));
                let column = |mask: usize| rows.iter().map(|row| row[mask].clone()).collect();
                self.signed(&ring, &lens, (0..1 << bits).map(|mask| (column(mask), UBig::ONE)))?
            }
            Histograms::Steps(steps) => self.by_bits(&ring, &steps, bits)?,
        };
        Ok(ring.halve(sum, bits) - changed)
    }

    fn by_bits(&mut self, ring: &Ring, steps: &[Steps], bits: usize) -> Result<IBig> {
        let lens = self.lens();
        let level_steps =
            4 * self.power_steps(ring) + 40 * steps.len() as u64 * (bits as u64 / 64 + 1);
        self.work.charge(level_steps.saturating_mul(bits as u64), || Limit::StartSteps)?;
        let mut terms = vec![(lens.clone(), UBig::ONE)];
        let mut sum = IBig::ZERO;
        for level in 0..bits {
            let masks = bits - level - 1;
            if self.options.unordered {
                let spectrum = Spectrum::at(&steps[0], level).expect("it has only a few steps");
                let surpluses = spectrum.surpluses(masks).into_iter();
                terms.extend(surpluses.map(|(surplus, times)| (vec![surplus], times)));
            } else {
                let piles = self.ranges.iter().map(|range| range.piles);
                sum += bits::mean_product(steps.iter().zip(piles), level, ring, &mut self.work)?
                    << masks;
            }
            self.options.control.report(Stage::Counting, level as u64, bits as u64);
        }
        Ok(sum + self.signed(ring, &lens, terms)?)
    }

    /// A sum of signed counts of starts, each taken some number of times.
    ///
    /// Each range has `lens` sizes, and a term says by how many the sizes that count as +1 outnumber
    /// those that count as -1. A start counts as the product over its piles.
    fn signed(
        &mut self,
        ring: &Ring,
        lens: &[IBig],
        terms: impl IntoIterator<Item = (Vec<IBig>, UBig)>,
    ) -> Result<IBig> {
        // Turning every sign of a range round changes at most the sign of the count.
        let mut distinct: Map<Vec<IBig>, IBig> = Map::default();
        for (mut surpluses, times) in terms {
            let mut times = IBig::from(times);
            for (surplus, range) in surpluses.iter_mut().zip(self.ranges) {
                if *surplus < IBig::ZERO {
                    *surplus = -&*surplus;
                    times *= if range.piles % 2 == 1 { -1 } else { 1 };
                }
            }
            *distinct.entry(surpluses).or_default() += times;
        }
        distinct.retain(|_, times| !times.is_zero());

        let piles = self.ranges[0].piles;
        let control = &self.options.control;
        let steps = self.term_steps(ring)?;
        self.work.charge(steps.saturating_mul(distinct.len() as u64), || Limit::StartSteps)?;
        let multisets = self.options.unordered.then(|| Multisets::new(ring, piles, control));
        let count = |(surpluses, times): &(Vec<IBig>, IBig)| match &multisets {
            Some(multisets) => multisets.signed(&lens[0], &surpluses[0]) * times,
            None => {
                let powers =
                    surpluses.iter().zip(self.ranges).map(|(n, range)| ring.power(n, range.piles));
                ring.product(powers.collect()) * times
            }
        };
        let terms: Vec<_> = distinct.into_iter().collect();
        let (mut sum, batch) =
            (IBig::ZERO, control.pool().size() * (BATCH_STEPS / steps + 1) as usize);
        for (done, batch) in (0..).step_by(batch).zip(terms.chunks(batch)) {
            control.check(0)?;
            control.report(Stage::Counting, done, terms.len() as u64);
            sum += control.pool().map(batch, |term| count(term)).into_iter().sum::<IBig>();
        }
        Ok(ring.reduce(sum))
    }
}

/// A little less than the bits in the number of starts that a range has by itself.
fn least_bits(range: &Sizes, unordered: bool) -> u64 {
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
