//! Counts for [Maximum Nim](crate::piles::maximum), whose values are too many for a table.
//!
//! A window holds each value below its length once, so the windows of a range are the steps of its
//! histogram. One pile needs only how often one value occurs. More piles take the cheaper of two
//! ways: the transform of the whole histogram, or [meeting in the middle](super::halves).

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::Counter;
use super::halves::Halves;
use super::histogram::{Histograms, Steps};
use super::multiset::polynomial;
use crate::error::{Cause, Result};
use crate::piles::error::{COUNTED_VALUES, PilesError};
use crate::piles::maximum::{MaxTake, work_for};
use crate::piles::sizes::Sizes;
use crate::piles::work::{Work, hold};

/// About what a value or a term holds in the tables of a count, apart from its long numbers.
const ENTRY_BYTES: u64 = 200;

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
        let jumps: Vec<u64> =
            self.ranges.iter().map(|range| max_take.jumps(&range.high())).collect();
        if jumps.iter().any(|&jumps| jumps > COUNTED_VALUES) {
            return Err(too_many());
        }
        let entry_bytes = ENTRY_BYTES + bits as u64 / 2;
        let hold_entries = |entries: u64| {
            hold(control, entries.saturating_mul(entry_bytes).try_into().unwrap_or(usize::MAX))
        };
        hold_entries(jumps.iter().sum())?;
        let steps = self.ranges.iter().map(|range| histogram(max_take, range, &mut self.work));
        let steps = steps.collect::<Result<Vec<_>>>()?;

        let mut piles: Vec<u64> = self.ranges.iter().map(|range| range.piles).collect();
        let by_halves = Halves::new(&steps, &piles, bits).map(|halves| halves.cost());
        // An unordered count also needs those of fewer piles, which together cost no more.
        let rounds = 1 + u64::from(self.options.unordered);
        let by_halves = by_halves.filter(|cost| {
            cost.terms <= COUNTED_VALUES && self.work.can_afford(cost.steps.saturating_mul(rounds))
        });
        let span = (bits <= COUNTED_VALUES.ilog2() as usize).then(|| 1 << bits);
        let by_transform = span.map(|span| Histograms::transform_steps(span, steps.len(), 0));
        match (by_halves, span) {
            (Some(cost), _) if by_transform.is_none_or(|steps| cost.steps < steps) => {
                hold_entries(cost.terms)?;
                self.work.advance(cost.steps * rounds)?;
                let mut ordered = |count: Option<u64>| {
                    piles[0] = count.unwrap_or(piles[0]);
                    let halves = Halves::new(&steps, &piles, bits);
                    halves.map_or(Ok(IBig::ONE), |halves| halves.lost_starts(self.ranges, control))
                };
                let lost = match self.options.unordered {
                    true => unordered(&self.ranges[0], |count| ordered(Some(count)))?,
                    false => ordered(None)?,
                };
                Ok(lost - self.changed_by_misere(&Histograms::Steps(steps))?)
            }
            (_, Some(span)) => {
                hold_entries(span as u64 * (steps.len() as u64 + 2) / 3)?;
                self.work.advance(by_transform.unwrap_or(0))?;
                let rows = steps.into_iter().map(|steps| by_value(steps, span)).collect();
                self.lost_starts(Histograms::Counts(rows))
            }
            _ => Err(too_many()),
        }
    }
}

/// The steps of a range's histogram, rising.
fn histogram(max_take: &MaxTake, range: &Sizes, work: &mut Work<'_>) -> Result<Steps> {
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
