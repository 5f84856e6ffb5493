//! Counts the lost starts of [Maximum Nim](crate::piles::values::maximum_nim), whose values are too
//! many for a table.
//!
//! A window holds each value below its length once, so the windows of a range are the prefixes of
//! its histogram. One pile needs only how often one value occurs. More piles take the cheapest
//! [`CountMethod`], and since the costs are known beforehand, a count that none can make fails at
//! once.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::counter::StartCounter;
use super::histogram::{Histograms, Prefixes};
use super::meet_in_the_middle::{MeetInTheMiddle, MethodCost};
use super::multiset::count_polynomial;
use super::spectrum::LevelSpectrum;
use crate::error::{Cause, Result};
use crate::limits::{COUNTED_VALUES, Limit};
use crate::piles::error::PilesError;
use crate::piles::limits::foresee_table;
use crate::piles::question::kind::MaxTake;
use crate::piles::question::sizes::Sizes;
use crate::piles::values::maximum_nim::recurrence_budget;
use crate::work::{Budget, Stage};

/// About what an entry holds in the tables of a count, apart from its long numbers.
const ENTRY_BYTES: u64 = 200;
/// A histogram with more prefixes than this has too many terms for its [`LevelSpectrum`] to be of use.
const FEW_PREFIXES: usize = 128;

enum CountMethod {
    /// Transforms every value's count. For any piles, if the values are few.
    Transform,
    /// For a few piles, however many the values.
    MeetInTheMiddle,
    /// For any number of piles from one range, if it has few prefixes. There is one for each level.
    Spectra(Vec<LevelSpectrum>),
}

impl StartCounter<'_> {
    pub(super) fn lost_in_maximum_nim(&mut self, max_take: &MaxTake) -> Result<IBig> {
        let control = self.budget.control();
        if let [range @ Sizes { piles: 1, .. }] = self.ranges {
            let ends = [&range.low, &range.end];
            let mut budget = recurrence_budget(ends.map(|end| max_take.steps(end)), control)?;
            let losing = UBig::from(self.options.misere);
            let [low, end] = ends.map(|end| max_take.occurrences(&losing, end, &mut budget));
            return Ok((end? - low?).into());
        }

        let too_many = || PilesError::ManyValues.into_error();
        let largest = self.ranges.iter().map(Sizes::largest).max().unwrap_or_default();
        let bits = max_take.of(&largest).bit_len().max(1);
        let check_entries = |entries: u64| {
            let bytes = entries.saturating_mul(ENTRY_BYTES + bits as u64 / 2);
            foresee_table(control, bytes.try_into().unwrap_or(usize::MAX))
        };
        let jumps: Vec<_> =
            self.ranges.iter().map(|range| max_take.jumps(&range.largest())).collect();
        if jumps.iter().any(|&jumps| jumps > COUNTED_VALUES) {
            return Err(too_many());
        }
        check_entries(jumps.iter().sum())?;
        let prefixes =
            self.ranges.iter().map(|range| prefixes_of(max_take, range, &mut self.budget));
        let prefixes = prefixes.collect::<Result<Vec<_>>>()?;

        let (method, cost) = self.cheapest(&prefixes, bits).ok_or_else(too_many)?;
        // A row of counts for another range holds about a third of an entry.
        let rows = if matches!(method, CountMethod::Transform) { prefixes.len() as u64 } else { 1 };
        check_entries(cost.entries * (rows + 2) / 3)?;
        self.budget.advance(cost.steps, || Limit::StartSteps)?;
        let lost = match method {
            CountMethod::Transform => {
                let rows = prefixes.into_iter().map(|row| by_value(row, 1 << bits)).collect();
                return self.lost_starts(Histograms::Dense(rows));
            }
            CountMethod::MeetInTheMiddle => self.by_meeting(&prefixes, bits)?,
            CountMethod::Spectra(spectra) => self.by_spectra(&spectra)?,
        };
        Ok(lost - self.changed_by_misere(&Histograms::Prefixes(prefixes))?)
    }

    /// The method with the fewest steps among those within the limits, for values of so many bits.
    fn cheapest(&self, prefixes: &[Prefixes], bits: usize) -> Option<(CountMethod, MethodCost)> {
        let transform = (bits <= COUNTED_VALUES.ilog2() as usize).then(|| {
            let steps = Histograms::transform_steps(1 << bits, prefixes.len(), 0);
            (CountMethod::Transform, MethodCost { steps, entries: 1 << bits })
        });
        let meeting = MeetInTheMiddle::new(prefixes, &self.piles(), bits).map(|meeting| {
            let MethodCost { steps, entries } = meeting.cost();
            // An unordered count also needs those of fewer piles, which are far cheaper.
            let steps = steps.saturating_mul(1 + u64::from(self.options.unordered));
            (CountMethod::MeetInTheMiddle, MethodCost { steps, entries })
        });
        let spectra: Option<Vec<_>> = match prefixes {
            [prefixes] if prefixes.len() <= FEW_PREFIXES => {
                (0..bits).map(|level| LevelSpectrum::at(prefixes, level)).collect()
            }
            _ => None,
        };
        let spectra = spectra.map(|spectra| {
            let steps = spectra.iter().map(LevelSpectrum::steps).fold(0, u64::saturating_add);
            let entries = spectra.iter().map(LevelSpectrum::most_coefficients).max().unwrap_or(0);
            (CountMethod::Spectra(spectra), MethodCost { steps, entries })
        });
        [transform, meeting, spectra]
            .into_iter()
            .flatten()
            .filter(|(_, cost)| {
                cost.entries <= COUNTED_VALUES && self.budget.can_afford(cost.steps)
            })
            .min_by_key(|(_, cost)| cost.steps)
    }

    fn piles(&self) -> Vec<u64> {
        self.ranges.iter().map(|range| range.piles).collect()
    }

    fn by_meeting(&self, prefixes: &[Prefixes], bits: usize) -> Result<IBig> {
        // With no piles there is one start, and it is lost.
        let ordered = |piles: &[u64]| match MeetInTheMiddle::new(prefixes, piles, bits) {
            Some(meeting) => meeting.lost_starts(self.ranges, self.budget.control()),
            None => Ok(IBig::ONE),
        };
        if self.options.unordered {
            unordered(&self.ranges[0], |piles| ordered(&[piles]))
        } else {
            ordered(&self.piles())
        }
    }

    fn by_spectra(&mut self, spectra: &[LevelSpectrum]) -> Result<IBig> {
        let (bits, control) = (spectra.len(), self.budget.control());
        let (ring, range_lens) = (self.ring.widened(bits), self.range_lens());
        // Once the work is cancelled the terms may stop short, since their sum then fails.
        let levels = spectra.iter().enumerate().take_while(|_| !control.is_cancelled());
        let coefficients = levels.flat_map(|(level, spectrum)| {
            control.report(Stage::Counting, level as u64, bits as u64);
            spectrum.coefficients(bits - level - 1)
        });
        let terms = coefficients.map(|(coefficient, times)| (vec![coefficient], times));
        let sum =
            self.signed_count(&ring, &range_lens, terms.chain([(range_lens.clone(), UBig::ONE)]))?;
        Ok(ring.divide_by_power_of_two(sum, bits))
    }
}

/// A range's histogram, with its prefixes in rising order.
fn prefixes_of(max_take: &MaxTake, range: &Sizes, budget: &mut Budget<'_>) -> Result<Prefixes> {
    let mut prefixes = Prefixes::new();
    max_take.each_window(&range.end, budget, |len, times| prefixes.push((len, times.into())))?;
    max_take
        .each_window(&range.low, budget, |len, times| prefixes.push((len, -IBig::from(times))))?;
    prefixes.sort_by(|(a, _), (b, _)| a.cmp(b));
    prefixes.dedup_by(|(end, times), (earlier_end, earlier_times)| {
        let is_same = end == earlier_end;
        if is_same {
            *earlier_times += &*times;
        }
        is_same
    });
    prefixes.retain(|(_, times)| !times.is_zero());
    Ok(prefixes)
}

/// How often each value below `span` occurs.
fn by_value(mut prefixes: Prefixes, span: usize) -> Vec<IBig> {
    let (mut counts, mut count) = (vec![IBig::ZERO; span], IBig::ZERO);
    for value in (0..span).rev() {
        if let Some((_, times)) = prefixes.pop_if(|(end, _)| *end > value.into()) {
            count += times;
        }
        counts[value].clone_from(&count);
    }
    counts
}

/// The lost unordered starts, from the lost `ordered` starts of each number of piles.
///
/// The signed count of multisets is a polynomial in a mask's Walsh coefficient, and the mean of
/// that coefficient's kth power is the number of lost starts with k piles in order.
fn unordered(range: &Sizes, mut ordered: impl FnMut(u64) -> Result<IBig>) -> Result<IBig> {
    let mut sum = IBig::ZERO;
    for (piles, factor) in (0..).zip(count_polynomial(&range.len().into(), range.piles)) {
        if !factor.is_zero() {
            sum += factor * ordered(piles)?;
        }
    }
    Ok(sum / (1..=range.piles).map(IBig::from).product::<IBig>())
}
