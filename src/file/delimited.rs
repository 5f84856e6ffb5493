//! The one writer of CSV, and the guard that keeps text as text in it.
//!
//! A spreadsheet would run `=1+1` or `-B2`. So a `'` goes before such text, and comes off again
//! when a sheet is read.

use std::borrow::Cow;

/// Quotes in front are looked past, so that the guard can be told from a quote that is text.
fn looks_like_a_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim();
    text.starts_with(['=', '+', '-', '@']) && text != "-"
}

pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    if looks_like_a_formula(text) { format!("'{text}").into() } else { text.into() }
}

pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|bare| looks_like_a_formula(bare)).unwrap_or(text)
}

/// A sign and then only digits, as in `-5.5` or `+44 20 7946 0000`, which leaves nothing to run.
pub(crate) fn is_a_number(text: &str) -> bool {
    let is_digits = |rest: &str| rest.bytes().all(|it| it.is_ascii_digit() || b" .,".contains(&it));
    text.strip_prefix(['+', '-']).is_some_and(is_digits)
}

pub(crate) fn write<C: AsRef<str>>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = C>>,
    separator: u8,
) -> String {
    const IN_MEMORY: &str = "writing text to memory cannot fail";
    let mut writer =
        csv::WriterBuilder::new().flexible(true).delimiter(separator).from_writer(Vec::new());
    for row in rows {
        row.into_iter().for_each(|cell| writer.write_field(cell.as_ref()).expect(IN_MEMORY));
        writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
    }
    String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
}
