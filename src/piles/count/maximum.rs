//! Counts for [Maximum Nim](crate::piles::maximum), whose values are too many for a table.
//!
//! A window holds each value below its length once, so the windows of a range are the steps of its
//! histogram. One pile needs only how often one value occurs. More piles take the cheapest
//! [`Method`], and since the costs are known beforehand, a count that none can make fails at once.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::Counter;
use super::halves::Halves;
use super::histogram::{Histograms, Steps};
use super::multiset::polynomial;
use super::spectrum::Spectrum;
use crate::error::{Cause, Result};
use crate::limits::COUNTED_VALUES;
use crate::limits::Limit;
use crate::piles::error::PilesError;
use crate::piles::maximum::{MaxTake, work_for};
use crate::piles::sizes::Sizes;
use crate::piles::work::hold;
use crate::work::Budget;
use crate::work::Stage;

/// About what an entry holds in the tables of a count, apart from its long numbers.
const ENTRY_BYTES: u64 = 200;
/// A histogram with more steps than this has too many terms for its [`Spectrum`] to be of use.
const FEW_STEPS: usize = 128;

enum Method {
    /// Transforms every value's count. For any piles, if the values are few.
    Transform,
    /// For a few piles, however many the values.
    Halves,
    /// For any number of piles from one range, if it has few steps. There is one for each level.
    Spectra(Vec<Spectrum>),
}

/// Bounds on what a method takes.
#[derive(Default)]
pub(super) struct Cost {
    pub(super) steps: u64,
    /// In its largest table.
    pub(super) entries: u64,
}

impl Counter<'_> {
    pub(super) fn lost_in_maximum_nim(&mut self, max_take: &MaxTake) -> Result<IBig> {
        let control = self.work.control();
        if let [range @ Sizes { piles: 1, .. }] = self.ranges {
            let ends = [&range.low, &range.end];
            let mut work = work_for(ends.map(|end| max_take.steps(end)), control)?;
            let losing = UBig::from(self.options.misere);
            let [low, end] = ends.map(|end| max_take.occurrences(&losing, end, &mut work));
            return Ok((end? - low?).into());
        }

        let too_many = || PilesError::ManyValues.into_error();
        let largest = self.ranges.iter().map(Sizes::high).max().unwrap_or_default();
        let bits = max_take.of(&largest).bit_len().max(1);
        let hold_entries = |entries: u64| {
            let bytes = entries.saturating_mul(ENTRY_BYTES + bits as u64 / 2);
            hold(control, bytes.try_into().unwrap_or(usize::MAX))
        };
        let jumps: Vec<_> = self.ranges.iter().map(|range| max_take.jumps(&range.high())).collect();
        if jumps.iter().any(|&jumps| jumps > COUNTED_VALUES) {
            return Err(too_many());
        }
        hold_entries(jumps.iter().sum())?;
        let steps = self.ranges.iter().map(|range| histogram(max_take, range, &mut self.work));
        let steps = steps.collect::<Result<Vec<_>>>()?;

        let (method, cost) = self.cheapest(&steps, bits).ok_or_else(too_many)?;
        // A row of counts for another range holds about a third of an entry.
        let rows = if matches!(method, Method::Transform) { steps.len() as u64 } else { 1 };
        hold_entries(cost.entries * (rows + 2) / 3)?;
        self.work.advance(cost.steps, || Limit::StartSteps)?;
        let lost = match method {
            Method::Transform => {
                let rows = steps.into_iter().map(|steps| by_value(steps, 1 << bits)).collect();
                return self.lost_starts(Histograms::Counts(rows));
            }
            Method::Halves => self.by_halves(&steps, bits)?,
            Method::Spectra(spectra) => self.by_spectra(&spectra)?,
        };
        Ok(lost - self.changed_by_misere(&Histograms::Steps(steps))?)
    }

    /// Among the methods that are within the limits, for values of so many bits.
    fn cheapest(&self, steps: &[Steps], bits: usize) -> Option<(Method, Cost)> {
        let transform = (bits <= COUNTED_VALUES.ilog2() as usize).then(|| {
            let steps = Histograms::transform_steps(1 << bits, steps.len(), 0);
            (Method::Transform, Cost { steps, entries: 1 << bits })
        });
        let halves = Halves::new(steps, &self.piles(), bits).map(|halves| {
            let Cost { steps, entries } = halves.cost();
            // An unordered count also needs those of fewer piles, which are far cheaper.
            let steps = steps.saturating_mul(1 + u64::from(self.options.unordered));
            (Method::Halves, Cost { steps, entries })
        });
        let spectra: Option<Vec<_>> = match steps {
            [steps] if steps.len() <= FEW_STEPS => {
                (0..bits).map(|level| Spectrum::at(steps, level)).collect()
            }
            _ => None,
        };
        let spectra = spectra.map(|spectra| {
            let steps = spectra.iter().map(Spectrum::steps).fold(0, u64::saturating_add);
            let entries = spectra.iter().map(Spectrum::most_surpluses).max().unwrap_or(0);
            (Method::Spectra(spectra), Cost { steps, entries })
        });
        [transform, halves, spectra]
            .into_iter()
            .flatten()
            .filter(|(_, cost)| cost.entries <= COUNTED_VALUES && self.work.can_afford(cost.steps))
            .min_by_key(|(_, cost)| cost.steps)
    }

    fn piles(&self) -> Vec<u64> {
        self.ranges.iter().map(|range| range.piles).collect()
    }

    fn by_halves(&self, steps: &[Steps], bits: usize) -> Result<IBig> {
        // With no piles there is one start, and it is lost.
        let ordered = |piles: &[u64]| match Halves::new(steps, piles, bits) {
            Some(halves) => halves.lost_starts(self.ranges, self.work.control()),
            None => Ok(IBig::ONE),
        };
        if self.options.unordered {
            unordered(&self.ranges[0], |piles| ordered(&[piles]))
        } else {
            ordered(&self.piles())
        }
    }

    fn by_spectra(&mut self, spectra: &[Spectrum]) -> Result<IBig> {
        let (bits, control) = (spectra.len(), self.work.control());
        let (ring, lens) = (self.ring.widened(bits), self.lens());
        // Once the work is cancelled the terms may stop short, since `signed` then fails.
        let levels = spectra.iter().enumerate().take_while(|_| !control.is_cancelled());
        let surpluses = levels.flat_map(|(level, spectrum)| {
            control.report(Stage::Counting, level as u64, bits as u64);
            spectrum.surpluses(bits - level - 1)
        });
        let terms = surpluses.map(|(surplus, times)| (vec![surplus], times));
        let sum = self.signed(&ring, &lens, terms.chain([(lens.clone(), UBig::ONE)]))?;
        Ok(ring.halve(sum, bits))
    }
}

/// The steps of a range's histogram, rising.
fn histogram(max_take: &MaxTake, range: &Sizes, work: &mut Budget<'_>) -> Result<Steps> {
    let mut steps = Steps::new();
    max_take.each_window(&range.end, work, |len, times| steps.push((len, times.into())))?;
    max_take.each_window(&range.low, work, |len, times| steps.push((len, -IBig::from(times))))?;
    steps.sort_by(|(a, _), (b, _)| a.cmp(b));
    steps.dedup_by(|(end, times), (earlier_end, earlier_times)| {
        let is_same = end == earlier_end;
        if is_same {
            *earlier_times += &*times;
        }
        is_same
    });
    steps.retain(|(_, times)| !times.is_zero());
    Ok(steps)
}

/// How often each value below `span` occurs.
fn by_value(mut steps: Steps, span: usize) -> Vec<IBig> {
    let (mut counts, mut count) = (vec![IBig::ZERO; span], IBig::ZERO);
    for value in (0..span).rev() {
        if let Some((_, times)) = steps.pop_if(|(end, _)| *end > value.into()) {
            count += times;
        }
        counts[value].clone_from(&count);
    }
    counts
}

/// The lost unordered starts, from the lost `ordered` starts of each number of piles.
///
/// The signed count of multisets is a polynomial in a mask's surplus, and the mean of the surplus's
/// kth power is the number of lost starts with k piles in order.
fn unordered(range: &Sizes, mut ordered: impl FnMut(u64) -> Result<IBig>) -> Result<IBig> {
    let mut sum = IBig::ZERO;
    for (piles, factor) in (0..).zip(polynomial(&range.len().into(), range.piles)) {
        if !factor.is_zero() {
            sum += factor * ordered(piles)?;
        }
    }
    Ok(sum / (1..=range.piles).map(IBig::from).product::<IBig>())
}
