//! Lengths gathered into a few bars.

use crate::odds::{Figure, Length};
use crate::text::grouped;

/// The bars leave at most this much chance to the last one, which takes in all the rest.
const TAIL: f64 = 0.005;

pub(super) struct Bar {
    pub(super) label: String,
    pub(super) first: u64,
    pub(super) chance: Figure,
}

/// About `most` bars of one round width, and one for longer games if there are any.
pub(super) fn bars(length: &Length, most: u64) -> Vec<Bar> {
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
    let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let width = widths.find(|width| (last - shortest) / width < most).unwrap_or(1);

    // Bars such as 11..20, which end on round numbers.
    let bar = |end: u64| {
        let first = (end + 1).saturating_sub(width);
        let label = if first == end {
            grouped(end)
        } else {
            format!("{}..{}", grouped(first), grouped(end))
        };
        Bar { label, first, chance: length.chance_of(first..=end) }
    };
    let mut bars: Vec<Bar> = (shortest.div_ceil(width)..=last.div_ceil(width))
        .map(|number| bar(number * width))
        .collect();
    let first = last.next_multiple_of(width) + 1;
    if first <= longest {
        bars.push(Bar {
            label: format!("{}..", grouped(first)),
            first,
            chance: length.chance_of(first..=u64::MAX),
        });
    }
    bars
}
