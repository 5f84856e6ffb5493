//! How often each nim-value occurs in each range.

use dashu_base::{BitTest, DivRem};
use dashu_int::{IBig, UBig};

use crate::collections::Map;
use crate::error::Result;
use crate::limits::Limit;
use crate::piles::sizes::Sizes;
use crate::piles::values::{NimValues, Table};
use crate::piles::work::hold;
use crate::work::Budget;

/// Every value below each end occurs that many times more.
pub(super) type Steps = Vec<(UBig, IBig)>;

/// One entry for each range.
pub(super) enum Histograms {
    /// By value, up to a power of two.
    Counts(Vec<Vec<IBig>>),
    /// For values that may be too many to list.
    Steps(Vec<Steps>),
}

impl Histograms {
    pub(super) fn of(values: &NimValues, ranges: &[Sizes], work: &mut Budget<'_>) -> Result<Self> {
        let below = |end: &UBig| match values {
            NimValues::Stairs { least, length } => {
                let (rounds, rest) = end.div_rem(length);
                [climb(length, least, &rounds), climb(&rest, least, &UBig::ONE)].concat()
            }
            _ => vec![(end.clone(), IBig::ONE)],
        };
        let steps = |range: &Sizes| {
            let lower = below(&range.low).into_iter().map(|(end, times)| (end, -times));
            lower
                .chain(below(&range.end))
                .filter(|(end, times)| !end.is_zero() && !times.is_zero())
                .collect()
        };
        Ok(match values {
            NimValues::Table(table) => Self::Counts(counts(table, ranges, work)?),
            _ => Self::Steps(ranges.iter().map(steps).collect()),
        })
    }

    /// What it costs to transform so many rows of counts that have `count_bits` each.
    pub(super) fn transform_steps(span: usize, rows: usize, count_bits: usize) -> u64 {
        span as u64 * rows as u64 * u64::from(span.ilog2()) * (40 + count_bits as u64 / 32)
    }

    /// Enough for every value.
    pub(super) fn bits(&self) -> usize {
        match self {
            Self::Counts(rows) => rows[0].len().ilog2() as usize,
            Self::Steps(rows) => {
                rows.iter().flatten().map(|(end, _)| (end - 1u8).bit_len()).max().unwrap_or(0)
            }
        }
    }

    pub(super) fn zeros_and_ones(&self) -> Vec<[IBig; 2]> {
        let times = |steps: &Steps, value: u8| {
            steps.iter().filter(|(end, _)| *end > value.into()).map(|(_, times)| times).sum()
        };
        match self {
            Self::Counts(rows) => rows.iter().map(|row| [row[0].clone(), row[1].clone()]).collect(),
            Self::Steps(rows) => rows.iter().map(|row| [times(row, 0), times(row, 1)]).collect(),
        }
    }
}

/// The first `piles` of a climb in which each value occurs `each` times, all taken `rounds` times.
fn climb(piles: &UBig, each: &UBig, rounds: &UBig) -> Steps {
    let (whole, rest) = piles.div_rem(each);
    vec![(&whole + 1u8, (&rest * rounds).into()), (whole, ((each - rest) * rounds).into())]
}

/// One pass over the table serves all the ranges.
fn counts(table: &Table, ranges: &[Sizes], work: &mut Budget<'_>) -> Result<Vec<Vec<IBig>>> {
    let span = (table.values.iter().max().map_or(0, |&value| value as usize) + 1)
        .next_power_of_two()
        .max(2);
    let longest = ranges.iter().map(|range| range.end.bit_len()).max().unwrap_or(0);
    let entries = span.saturating_mul(ranges.len());
    hold(work.control(), entries.saturating_mul(3 * size_of::<IBig>() + longest / 4))?;
    work.charge(Histograms::transform_steps(span, ranges.len(), longest), || Limit::StartSteps)?;

    let ends: Vec<_> =
        ranges.iter().map(|range| [&range.low, &range.end].map(|end| table.fold(end))).collect();
    let cycle = [table.cycle.map_or(0, |cycle| cycle.start), table.values.len()];
    let mut stops: Vec<usize> = ends.iter().flatten().map(|&(_, twin)| twin).chain(cycle).collect();
    stops.sort_unstable();
    let (mut below, mut so_far, mut pile) = (Map::default(), vec![0i64; span], 0);
    for stop in stops {
        table.values[pile..stop].iter().for_each(|&value| so_far[value as usize] += 1);
        below.insert(stop, so_far.clone());
        pile = stop;
    }
    let between =
        |[low, end]: [usize; 2]| below[&end].iter().zip(&below[&low]).map(|(end, low)| end - low);
    let row = |[(low_rounds, low), (end_rounds, end)]: [(UBig, usize); 2]| {
        let rounds = IBig::from(end_rounds - low_rounds);
        between([low, end])
            .zip(between(cycle))
            .map(|(rest, round)| &rounds * round + rest)
            .collect()
    };
    Ok(ends.into_iter().map(row).collect())
}
