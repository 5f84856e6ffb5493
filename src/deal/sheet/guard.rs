//! Keeps text as text in a CSV file, where a spreadsheet would run `=1+1`.
//!
//! A `'` goes before it, and comes off again on reading.

use std::borrow::Cow;

fn looks_like_a_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim();
    text.starts_with(['=', '+', '-', '@']) && text != "-"
}

pub(super) fn guarded(text: &str) -> Cow<'_, str> {
    if looks_like_a_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// For a column that is carried through, in which `+44 20 7946 0000` and `- cake` must not change.
pub(super) fn guarded_if_live(text: &str) -> Cow<'_, str> {
    let calls = text.split('(').rev().skip(1).any(|before| before.ends_with(char::is_alphabetic));
    let is_live =
        text.trim_start().starts_with(['=', '@', '\'']) || calls || text.contains(['|', '!']);
    if is_live { guarded(text) } else { text.into() }
}

pub(super) fn unguarded(text: &str) -> &str {
    let bare = text.strip_prefix('\'');
    bare.filter(|bare| looks_like_a_formula(bare) || *bare == "-").unwrap_or(text)
}
