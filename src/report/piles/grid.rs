//! Nim-values as text: a grid whose rows are as long as the period, so that equal values stand in
//! columns. Values that break the pattern are starred, and rows that only repeat it are left out.

use std::fmt::Write as _;
use std::io::{self, Write};

use dashu_int::UBig;

use super::digits::{value_writer, within_limit, write_if_full};
use super::grounds::grounds;
use crate::error::Result;
use crate::piles::{Basis, Values};
use crate::text::grouped;

/// The widest that a row of values may be, in characters, and the least columns to fill it with.
const ROW_WIDTH: usize = 110;
const FEW_COLUMNS: usize = 10;
/// A period up to this long starts on a new row each time.
const LONGEST_ALIGNED_PERIOD: usize = 400;

pub(super) struct ValueGrid<'a> {
    values: &'a Values,
    /// The start and the length of the period.
    period: Option<[UBig; 2]>,
    /// How many values there are until they only repeat earlier ones.
    unrepeated: usize,
}

struct GridLayout {
    /// The characters in a cell, without its star.
    width: usize,
    columns: usize,
    /// A new row starts after each group of this many values, even if the last is not full.
    group: usize,
    /// How many values are shown.
    shown: usize,
}

impl<'a> ValueGrid<'a> {
    /// Fails if too many values would have to be shown.
    pub(super) fn new(values: &'a Values) -> Result<Self> {
        let period = match values.basis() {
            Basis::Period(period) => {
                Some([period.start(), period.length()].map(|n| n.0.clone().into_parts().1))
            }
            _ => None,
        };
        let (low, len) = (&values.sizes.low, values.sizes.len());
        let unrepeated = match &period {
            Some([start, length]) => (start.max(low) - low + length).min(len),
            None => len,
        };
        Ok(Self { values, period, unrepeated: within_limit(unrepeated, values)? })
    }

    fn layout(&self) -> GridLayout {
        let (push_value, mut digits) = (value_writer(self.values), String::new());
        let lengths = (0..self.unrepeated).map(|at| {
            digits.clear();
            push_value(&mut digits, at);
            digits.len()
        });
        let width = lengths.max().unwrap_or(0) + 1;
        let period = self.period.as_ref().and_then(|[_, length]| usize::try_from(length).ok());
        let columns = match period {
            Some(period) if period <= ROW_WIDTH / (width + 1) => {
                FEW_COLUMNS.next_multiple_of(period)
            }
            _ if width > 12 => 1,
            _ if width > 4 => FEW_COLUMNS,
            _ => 2 * FEW_COLUMNS,
        };
        let aligned = period.filter(|period| (columns..=LONGEST_ALIGNED_PERIOD).contains(period));
        let group = aligned.unwrap_or(columns);
        // One more group than is needed shows the reader that the values repeat.
        let len = usize::try_from(self.values.sizes.len()).unwrap_or(usize::MAX);
        let shown = (self.unrepeated.next_multiple_of(group) + group).min(len);
        let last_heading = format!("+{}", columns - 1);
        GridLayout { width: width.max(last_heading.len()), columns, group, shown }
    }

    /// Whether a value before the period differs from the one that the period would put there.
    fn breaks_pattern(&self, at: usize) -> bool {
        self.period.as_ref().is_some_and(|[start, length]| {
            let pile = &self.values.sizes.low + at;
            pile < *start && self.values.of(&pile) != self.values.of(&(pile + start * length))
        })
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let GridLayout { width, columns, group, shown } = self.layout();
        let sizes = &self.values.sizes;
        let margin = grouped(&sizes.low + (shown - 1)).len().max("Pile".len());
        let mut text = format!("{:>margin$} ", "Pile");
        text.extend((0..columns.min(shown)).map(|offset| format!("{offset:>+width$} ")));

        let (push_value, mut digits) = (value_writer(self.values), String::new());
        let mut has_stars = false;
        for at in 0..shown {
            if (at % group).is_multiple_of(columns) {
                text.truncate(text.trim_end().len());
                write_if_full(&mut text, out)?;
                let _ = write!(text, "\n{:>margin$} ", grouped(&sizes.low + at));
            }
            digits.clear();
            push_value(&mut digits, at);
            text.extend(std::iter::repeat_n(' ', width - digits.len()));
            text.push_str(&digits);
            let is_starred = at < self.unrepeated && self.breaks_pattern(at);
            text.push(if is_starred { '*' } else { ' ' });
            has_stars |= is_starred;
        }
        out.write_all(text.trim_end().as_bytes())?;

        if sizes.len() > shown.into() {
            write!(out, "\n{:>margin$}  and so on, to pile {}", "...", grouped(sizes.largest()))?;
        }
        let stars = if has_stars { " A star marks a value that breaks the pattern." } else { "" };
        let grounds = grounds(self.values.basis(), false);
        writeln!(out, "\n\nA pile of value 0 loses by itself.{stars}\n{grounds}")
    }
}
