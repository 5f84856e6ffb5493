//! Histograms of nim-values. It takes a rule's values and the ranges, and gives how often each
//! value occurs in each range.

use dashu_base::{BitTest, DivRem};
use dashu_int::{IBig, UBig};

use crate::collections::Map;
use crate::error::Result;
use crate::limits::Limit;
use crate::piles::limits::foresee_table;
use crate::piles::question::sizes::Sizes;
use crate::piles::values::nim_values::NimValues;
use crate::piles::values::table::ValueTable;
use crate::work::Budget;

/// A histogram as a sum of *prefixes*, which is short however many the values are. The prefix
/// `(end, times)` adds `times`, which may be negative, to the count of every value below `end`.
///
/// In Nim, the piles `3..9` have the values 3 to 9 once each, which is `[(3, -1), (10, 1)]`.
pub(super) type Prefixes = Vec<(UBig, IBig)>;

/// A histogram for each range.
pub(super) enum Histograms {
    /// A count for each value below a power of two.
    Dense(Vec<Vec<IBig>>),
    /// For values that may be too many to list.
    Prefixes(Vec<Prefixes>),
}

impl Histograms {
    pub(super) fn of(
        values: &NimValues,
        ranges: &[Sizes],
        budget: &mut Budget<'_>,
    ) -> Result<Self> {
        let below = |end: &UBig| match values {
            NimValues::Interval { least, length } => {
                let (rounds, rest) = end.div_rem(length);
                [
                    interval_prefixes(length, least, &rounds),
                    interval_prefixes(&rest, least, &UBig::ONE),
                ]
                .concat()
            }
            _ => vec![(end.clone(), IBig::ONE)],
        };
        let prefixes = |range: &Sizes| {
            let lower = below(&range.low).into_iter().map(|(end, times)| (end, -times));
            lower
                .chain(below(&range.end))
                .filter(|(end, times)| !end.is_zero() && !times.is_zero())
                .collect()
        };
        Ok(match values {
            NimValues::Table(table) => Self::Dense(counts(table, ranges, budget)?),
            _ => Self::Prefixes(ranges.iter().map(prefixes).collect()),
        })
    }

    /// What it costs to transform so many rows of counts that have `count_bits` each.
    pub(super) fn transform_steps(span: usize, rows: usize, count_bits: usize) -> u64 {
        span as u64 * rows as u64 * u64::from(span.ilog2()) * (40 + count_bits as u64 / 32)
    }

    /// How many bits the largest value needs.
    pub(super) fn bits(&self) -> usize {
        match self {
            Self::Dense(rows) => rows[0].len().ilog2() as usize,
            Self::Prefixes(rows) => {
                rows.iter().flatten().map(|(end, _)| (end - 1u8).bit_len()).max().unwrap_or(0)
            }
        }
    }

    /// For each range, how often the values 0 and 1 occur.
    pub(super) fn zeros_and_ones(&self) -> Vec<[IBig; 2]> {
        let times = |prefixes: &Prefixes, value: u8| {
            prefixes.iter().filter(|(end, _)| *end > value.into()).map(|(_, times)| times).sum()
        };
        match self {
            Self::Dense(rows) => rows.iter().map(|row| [row[0].clone(), row[1].clone()]).collect(),
            Self::Prefixes(rows) => rows.iter().map(|row| [times(row, 0), times(row, 1)]).collect(),
        }
    }
}

/// The histogram of the first `piles` of the values 0, 1, 2, ..., where each is repeated `each`
/// times. All counts are multiplied by `rounds`.
fn interval_prefixes(piles: &UBig, each: &UBig, rounds: &UBig) -> Prefixes {
    let (whole, rest) = piles.div_rem(each);
    vec![(&whole + 1u8, (&rest * rounds).into()), (whole, ((each - rest) * rounds).into())]
}

/// Dense histograms from a table. A range is some whole periods and a stretch of the table, so it
/// is enough to know the counts below a few boundaries. One pass finds them for all the ranges.
fn counts(table: &ValueTable, ranges: &[Sizes], budget: &mut Budget<'_>) -> Result<Vec<Vec<IBig>>> {
    let span = (table.values.iter().max().map_or(0, |&value| value as usize) + 1)
        .next_power_of_two()
        .max(2);
    let longest = ranges.iter().map(|range| range.end.bit_len()).max().unwrap_or(0);
    let entries = span.saturating_mul(ranges.len());
    foresee_table(budget.control(), entries.saturating_mul(3 * size_of::<IBig>() + longest / 4))?;
    budget
        .charge(Histograms::transform_steps(span, ranges.len(), longest), || Limit::StartSteps)?;

    let ends: Vec<_> =
        ranges.iter().map(|range| [&range.low, &range.end].map(|end| table.reduce(end))).collect();
    let period = [table.period.map_or(0, |period| period.start), table.values.len()];
    let mut boundaries: Vec<usize> =
        ends.iter().flatten().map(|&(_, in_table)| in_table).chain(period).collect();
    boundaries.sort_unstable();
    let (mut below, mut so_far, mut pile) = (Map::default(), vec![0i64; span], 0);
    for boundary in boundaries {
        table.values[pile..boundary].iter().for_each(|&value| so_far[value as usize] += 1);
        below.insert(boundary, so_far.clone());
        pile = boundary;
    }
    let between =
        |[low, end]: [usize; 2]| below[&end].iter().zip(&below[&low]).map(|(end, low)| end - low);
    let row = |[(low_rounds, low), (end_rounds, end)]: [(UBig, usize); 2]| {
        let rounds = IBig::from(end_rounds - low_rounds);
        between([low, end])
            .zip(between(period))
            .map(|(rest, round)| &rounds * round + rest)
            .collect()
    };
    Ok(ends.into_iter().map(row).collect())
}
