//! Writes up to 100 million nim-values quickly, and refuses more.

use std::io::{self, Write};

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::error::{Cause, Result};
use crate::limits::{Limit, PILE};
use crate::piles::Values;

/// About how many bytes are written at a time.
const PIECE: usize = 1 << 16;

/// A number of values to write out, if that is within the limit.
pub(super) fn within_limit(count: UBig, values: &Values) -> Result<usize> {
    // Nim's values are as long as its piles.
    let words = values.of(&values.sizes.largest()).bit_len() / 64 + 1;
    let count = usize::try_from(count).ok().filter(|&count| count - 1 <= PILE / words);
    count.ok_or_else(|| Limit::ListedValues.into_error())
}

/// Writes the text and clears it, once there is enough to be worth a call.
#[inline]
pub(super) fn write_if_full(text: &mut String, out: &mut dyn Write) -> io::Result<()> {
    if text.len() >= PIECE {
        out.write_all(text.as_bytes())?;
        text.clear();
    }
    Ok(())
}

/// A function that appends the value at an offset in the range to a text.
pub(super) fn value_writer(values: &Values) -> impl Fn(&mut String, usize) {
    let table = values.table_lookup();
    move |text, at| match &table {
        Some(table) => push_digits(text, table(at).into()),
        None => push_number(text, &values.of(&(&values.sizes.low + at))),
    }
}

pub(super) fn push_number(text: &mut String, number: &UBig) {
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
