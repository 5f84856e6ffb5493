//! Lengths and totals, gathered into a few bars.

use crate::odds::{Distribution, Figure, Length};
use crate::text::grouped;

/// The bars leave at most this much chance to the last one, which takes in all the rest.
const TAIL: f64 = 0.005;

pub(super) struct Bar {
    pub(super) label: String,
    pub(super) first: i64,
    pub(super) chance: Figure,
}

impl Bar {
    /// Whether it takes in all that lie beyond the others.
    pub(super) fn is_open(&self) -> bool {
        self.label.starts_with("..") || self.label.ends_with("..")
    }
}

/// The least round width of which fewer than `most` span the range.
fn round_width(range: u64, most: u64) -> u64 {
    let mut widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    widths.find(|width| range / width < most).unwrap_or(1)
}

/// A bar for each total if there are at most `most`. Otherwise about that many of one round width,
/// such as 10..19, and one at each end for rare totals if there are any.
pub(super) fn of_totals(totals: &Distribution, most: u64) -> Vec<Bar> {
    let chances: Vec<(i64, &Figure)> = totals.chances().collect();
    if chances.len() as u64 <= most {
        let bar = |&(first, chance): &(i64, &Figure)| Bar {
            label: grouped(first),
            first,
            chance: chance.clone(),
        };
        return chances.iter().map(bar).collect();
    }
    let (lowest, highest) = (chances[0].0, chances[chances.len() - 1].0);
    let past_tail = |inward: &mut dyn Iterator<Item = &(i64, &Figure)>| {
        let mut beyond = 0.0;
        let mut common = inward.skip_while(|(_, chance)| {
            beyond += chance.value();
            beyond <= TAIL / 2.0
        });
        common.next().map(|&(total, _)| total)
    };
    let low = past_tail(&mut chances.iter()).unwrap_or(lowest);
    let high = past_tail(&mut chances.iter().rev()).unwrap_or(highest).max(low);
    let width = round_width(high.abs_diff(low), most) as i64;
    let bar =
        |first: i64, last: i64, label| Bar { label, first, chance: totals.chance_of(first..=last) };
    let ends = |number: i64| (number.saturating_mul(width), (number + 1).saturating_mul(width) - 1);
    let (first, last) = (low.div_euclid(width), high.div_euclid(width));
    let middle = (first..=last).map(ends).map(|(first, last)| match width {
        1 => bar(first, last, grouped(first)),
        _ => bar(first, last, format!("{}..{}", grouped(first), grouped(last))),
    });
    let (below, above) = (ends(first).0.saturating_sub(1), ends(last).1.saturating_add(1));
    let below = (lowest <= below).then(|| bar(i64::MIN, below, format!("..{}", grouped(below))));
    let above = (above <= highest).then(|| bar(above, i64::MAX, format!("{}..", grouped(above))));
    below.into_iter().chain(middle).chain(above).collect()
}

/// About `most` bars of one round width, and one for longer games if there are any.
pub(super) fn of_lengths(length: &Length, most: u64) -> Vec<Bar> {
    let chances: Vec<(u64, &Figure)> = length.chances().collect();
    let Some((&(shortest, _), &(longest, _))) = chances.first().zip(chances.last()) else {
        return Vec::new();
    };
    let mut beyond = chances.iter().rev().scan(0.0, |beyond, (turns, chance)| {
        *beyond += chance.value();
        Some((*turns, *beyond))
    });
    let cut = beyond.find(|&(_, beyond)| beyond > TAIL).map_or(longest, |(turns, _)| turns);
    let last = if longest - shortest < most { longest } else { cut };
    let width = round_width(last - shortest, most);

    // Bars such as 11..20, which end on round numbers.
    let bar = |end: u64| {
        let first = (end + 1).saturating_sub(width);
        let label = if first == end {
            grouped(end)
        } else {
            format!("{}..{}", grouped(first), grouped(end))
        };
        Bar { label, first: first as i64, chance: length.chance_of(first..=end) }
    };
    let mut bars: Vec<Bar> = (shortest.div_ceil(width)..=last.div_ceil(width))
        .map(|number| bar(number * width))
        .collect();
    let first = last.next_multiple_of(width) + 1;
    if first <= longest {
        bars.push(Bar {
            label: format!("{}..", grouped(first)),
            first: first as i64,
            chance: length.chance_of(first..=u64::MAX),
        });
    }
    bars
}
