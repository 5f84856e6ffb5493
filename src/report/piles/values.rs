//! Nim-values, which can be too many to hold as one string.

use std::fmt::Write;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::grounds;
use crate::error::{Cause, Error};
use crate::limits::{Limit, PILE};
use crate::piles::{Basis, Sizes, Values};
use crate::report::Format;
use crate::text::grouped;

/// About how many bytes are handed over at a time.
const PIECE: usize = 1 << 16;
/// The widest that a row of values may be, in characters, and the least columns to fill it with.
const ROW_WIDTH: usize = 110;
const FEW_COLUMNS: usize = 10;
const LONGEST_STANZA: usize = 400;

/// Hands the values that `compute` gives for the sizes to `write`, a piece at a time.
///
/// # Errors
///
/// If they are too many to list, which is told before any is computed if the sizes alone show it.
/// Also those of `compute` and `write`.
pub fn values<E: From<Error>>(
    sizes: &Sizes,
    format: Format,
    compute: impl FnOnce(&Sizes) -> Result<Values, Error>,
    mut write: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    // Only text leaves out the rows that repeat.
    if !matches!(format, Format::Text) && sizes.len() > UBig::from(PILE + 1) {
        // A rule that has no values at all is the graver mistake.
        compute(&Sizes::new(0, 0)?)?;
        return Err(Limit::ListedValues.into_error().into());
    }
    let (values, mut text) = (&compute(sizes)?, String::new());
    let mut flush = |text: &mut String, is_last: bool| {
        if is_last || text.len() >= PIECE { write(text).map(|()| text.clear()) } else { Ok(()) }
    };
    let push_value = value_writer(values);
    let len = || within_limit(&values.last - &values.from + 1u8, values);
    match format {
        Format::Text => grid(values, &mut text, &mut flush)?,
        Format::Json => {
            text = format!("{{\"from\": \"{}\", \"values\": [", values.from);
            for at in 0..len()? {
                text.push_str(if at == 0 { "\"" } else { "\", \"" });
                push_value(&mut text, at);
                flush(&mut text, false)?;
            }
            text.push_str("\"]}\n");
        }
        Format::Csv => {
            text.push_str("pile,value\n");
            for at in 0..len()? {
                push_number(&mut text, &(&values.from + at));
                text.push(',');
                push_value(&mut text, at);
                text.push('\n');
                flush(&mut text, false)?;
            }
        }
    }
    flush(&mut text, true)
}

/// Writes the value at an offset in the range.
fn value_writer(values: &Values) -> impl Fn(&mut String, usize) {
    let small = values.small();
    move |text, at| match &small {
        Some(small) => push_digits(text, small(at).into()),
        None => push_number(text, &values.of(&(&values.from + at))),
    }
}

fn push_number(text: &mut String, number: &UBig) {
    match u64::try_from(number) {
        Ok(small) => push_digits(text, small),
        Err(_) => text.push_str(&number.to_string()),
    }
}

/// Formatting a value the usual way would take longer than computing it did.
fn push_digits(text: &mut String, number: u64) {
    if number >= 10 {
        push_digits(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

/// How many values are written out, if that is within the limit.
fn within_limit(count: UBig, values: &Values) -> Result<usize, Error> {
    // Nim's values are as long as its piles.
    let words = values.of(&values.last).bit_len() / 64 + 1;
    let count = usize::try_from(count).ok().filter(|&count| count - 1 <= PILE / words);
    count.ok_or_else(|| Limit::ListedValues.into_error())
}

/// Rows as long as the period, so that equal values stand in columns. Values that break the pattern
/// are starred, and rows that only repeat it are left out.
fn grid<E: From<Error>>(
    values: &Values,
    text: &mut String,
    flush: &mut impl FnMut(&mut String, bool) -> Result<(), E>,
) -> Result<(), E> {
    let len = &values.last - &values.from + 1u8;
    let cycle = match values.basis() {
        Basis::Period(period) => {
            Some([period.start(), period.length()].map(|n| n.0.clone().into_parts().1))
        }
        _ => None,
    };
    // Past this many, the values have all been shown once.
    let fresh = cycle.as_ref().map_or(len.clone(), |[start, length]| {
        (start.max(&values.from) - &values.from + length).min(len.clone())
    });
    let fresh = within_limit(fresh, values)?;
    let (push_value, mut digits) = (value_writer(values), String::new());
    let longest = (0..fresh).map(|at| {
        digits.clear();
        push_value(&mut digits, at);
        digits.len()
    });
    let width = longest.max().unwrap_or(0) + 1;
    let length = cycle.as_ref().and_then(|[_, length]| usize::try_from(length).ok());
    let columns = match length {
        Some(length) if length <= ROW_WIDTH / (width + 1) => length * FEW_COLUMNS.div_ceil(length),
        _ if width > 12 => 1,
        _ if width > 4 => FEW_COLUMNS,
        _ => 2 * FEW_COLUMNS,
    };
    // A period that takes a few rows starts on a new one each time.
    let stanza =
        length.filter(|length| (columns..=LONGEST_STANZA).contains(length)).unwrap_or(columns);
    let shown =
        (fresh.next_multiple_of(stanza) + stanza).min(usize::try_from(&len).unwrap_or(usize::MAX));
    let breaks_pattern = |at: usize| {
        cycle.as_ref().is_some_and(|[start, length]| {
            let pile = &values.from + at;
            pile < *start && values.of(&pile) != values.of(&(pile + start * length))
        })
    };

    let margin = grouped(&values.from + (shown - 1)).len().max("Pile".len());
    let _ = write!(text, "{:>margin$} ", "Pile");
    let width = width.max(format!("+{}", columns - 1).len());
    text.extend((0..columns.min(shown)).map(|offset| format!("{offset:>+width$} ")));
    let mut has_stars = false;
    for at in 0..shown {
        if (at % stanza).is_multiple_of(columns) {
            text.truncate(text.trim_end().len());
            flush(text, false)?;
            let _ = write!(text, "\n{:>margin$} ", grouped(&values.from + at));
        }
        digits.clear();
        push_value(&mut digits, at);
        text.extend(std::iter::repeat_n(' ', width - digits.len()));
        text.push_str(&digits);
        let is_starred = at < fresh && breaks_pattern(at);
        text.push(if is_starred { '*' } else { ' ' });
        has_stars |= is_starred;
    }
    text.truncate(text.trim_end().len());
    if len > shown.into() {
        let _ = write!(text, "\n{:>margin$}  and so on, to pile {}", "...", grouped(&values.last));
    }
    let stars = if has_stars { " A star marks a value that breaks the pattern." } else { "" };
    let grounds = grounds(values.basis(), false);
    let _ = writeln!(text, "\n\nA pile of value 0 loses by itself.{stars}\n{grounds}");
    Ok(())
}
