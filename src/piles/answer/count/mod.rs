//! Counts the starts that each player wins, without visiting them.
//!
//! The second player wins the starts whose nim-values XOR to 0. [`histogram`] finds how often each
//! value occurs in each range, and [`counter`] combines the histograms. The other files serve it
//! where the values are too many to list, or the piles have no order.

mod binomials;
mod counter;
mod histogram;
mod levels;
mod maximum_nim;
mod meet_in_the_middle;
mod multiset;
mod ring;
mod spectrum;

use self::counter::StartCounter;
use self::histogram::Histograms;
use super::starts::Starts;
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::number::Integer;
use crate::piles::basis::Basis;
use crate::piles::error::PilesError;
use crate::piles::outcomes::misere::MisereSearch;
use crate::piles::outcomes::{fibonacci_nim, wythoff};
use crate::piles::question::kind::RuleKind;
use crate::piles::question::options::Options;
use crate::piles::question::rule::Rule;
use crate::piles::question::sizes::Sizes;
use crate::piles::values::nim_values::NimValues;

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
    let mut counter = StartCounter::new(&ranges, options)?;
    match (&rule.kind, ranges.iter().map(|range| u128::from(range.piles)).sum()) {
        (RuleKind::Wythoff, 1 | 3u128..) => return Err(PilesError::NotTwoPiles.into_error()),
        (RuleKind::FibonacciNim, 2..) => return Err(PilesError::NotOnePile.into_error()),
        _ => counter.foresee()?,
    }
    let largest = ranges.iter().map(Sizes::largest).max().unwrap_or_default();
    let (second, basis) = match &rule.kind {
        RuleKind::Wythoff => {
            let (x, y) = (&ranges[0], &ranges[ranges.len() - 1]);
            (wythoff::cold_starts(x, y, options.misere, options.unordered), Basis::Formula)
        }
        RuleKind::FibonacciNim => {
            (fibonacci_nim::lost_starts(&ranges[0], options.misere), Basis::Formula)
        }
        kind if options.misere && !kind.is_tame() => {
            let mut search = MisereSearch::new(kind, &largest, &options.control)?;
            (search.lost_starts(&ranges, options.unordered)?, Basis::Search)
        }
        RuleKind::MaximumNim(max_take) => {
            (counter.lost_in_maximum_nim(max_take)?, Basis::Recurrence)
        }
        kind => {
            let nim_values = NimValues::up_to(kind, &largest, &options.control)?;
            let histograms = Histograms::of(&nim_values, &ranges, &mut counter.budget)?;
            (counter.lost_starts(histograms)?, nim_values.basis())
        }
    };
    let total = counter.all_starts()?;
    let [first, second, total] =
        [&total - &second, second, total].map(|n| Integer(counter.ring.reduce(n)));
    let (misere, unordered, modulus) = (options.misere, options.unordered, options.modulus.clone());
    Ok(Starts { first, second, total, basis, misere, unordered, modulus })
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
