//! What a column's heading says about it.

use crate::deal::names::key;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "name", "player", "person", "people", "who", "participant", "student", "pupil", "member",
    "giver", "full name", "first name", "player name", "student name",
];
#[rustfmt::skip]
const CARRIED: &[&str] = &[
    "email", "mail", "note", "comment", "remark", "phone", "telephone", "mobile", "tel", "address",
    "contact", "wish", "wishes", "wishlist", "id", "surname", "name", "nickname", "age", "birthday",
    "allergy", "allergies", "budget", "url", "link", "total", "idea", "like", "interest", "hobby",
    "hobbies", "size",
];
const ITEMS: &[&str] = &["item", "chore", "task", "job", "station", "faction", "role", "prize"];
/// Words that suggest a rule. Read as a round, such a column would force the pairs that it forbids.
#[rustfmt::skip]
const BANS: &[&str] = &[
    "never", "not", "cannot", "cant", "can't", "don't", "won't", "exclude", "excluded",
    "exclusion", "except", "avoid", "ban", "banned", "forbidden", "dislike",
];
const PARTNERS: &[&str] = &["spouse", "partner", "husband", "wife", "sibling"];
const GROUPS: &[&str] = &["group", "household", "family", "couple", "house"];
const COUNTERS: &[&str] = &[
    "round", "week", "wk", "day", "month", "year", "term", "session", "lesson", "shift", "turn",
    "game", "rotation", "review",
];
#[rustfmt::skip]
const TIMES: &[&str] = &[
    "spring", "summer", "autumn", "fall", "winter", "morning", "afternoon", "evening", "night",
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep",
    "sept", "oct", "nov", "dec", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday",
    "sunday", "mon", "tue", "wed", "thu", "fri", "sat", "sun",
];

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(in crate::deal) enum Heading {
    Name,
    Group,
    Never,
    /// Such as `exclude` or `spouse`.
    LikeNever,
    /// Such as `household`.
    LikeGroup,
    Item,
    Places,
    /// Such as `email` or `notes`.
    Aside,
    /// Such as `Week 3` or a date.
    Time,
    Blank,
    Unknown,
}

impl Heading {
    pub(in crate::deal) fn of(text: &str) -> Self {
        // No heading is long, and a cell can be.
        if text.len() > 200 {
            return Self::Unknown;
        }
        let key = key(text);
        let words: Vec<&str> = key
            .split(|c: char| !c.is_alphanumeric() && c != '\'')
            .filter(|word| !word.is_empty())
            .collect();
        let is_among = |known: &[&str], word: &str| {
            known.contains(&word)
                || word.strip_suffix('s').is_some_and(|single| known.contains(&single))
        };
        let has = |known: &[&str]| words.iter().any(|word| is_among(known, word));
        let whole = words.join(" ");
        let is = |known: &[&str]| is_among(known, &whole);
        let is_timed = has(COUNTERS) || has(TIMES) || key.contains(|c: char| c.is_ascii_digit());
        match () {
            () if key.is_empty() => Self::Blank,
            () if is(NAMES) => Self::Name,
            () if is(&["group"]) => Self::Group,
            () if is(&["never"]) => Self::Never,
            () if is(ITEMS) => Self::Item,
            () if is(&["place"]) => Self::Places,
            () if has(BANS) => Self::LikeNever,
            () if has(GROUPS) && !is_timed && !has(&["address", "phone"]) => Self::LikeGroup,
            () if has(PARTNERS) && !is_timed => Self::LikeNever,
            () if has(CARRIED) => Self::Aside,
            () if is_timed => Self::Time,
            () => Self::Unknown,
        }
    }
}

/// The heading for the round with this number, from 1. `Week 3` is followed by `Week 4`, and a year
/// by the next, but a date gives no hint of the next one.
pub(in crate::deal) fn following(
    last: Option<&str>,
    number: usize,
    is_taken: impl Fn(&str) -> bool,
) -> String {
    let counted_on = last.map(str::trim).and_then(|last| {
        let stem = last.trim_end_matches(|c: char| c.is_ascii_digit());
        let count: u32 = last[stem.len()..].parse().ok()?;
        let is_counter = stem.trim().chars().count() <= 1 || COUNTERS.contains(&key(stem).as_str());
        let is_year = (1900..2200).contains(&count)
            && stem.ends_with(' ')
            && Heading::of(stem) != Heading::Time;
        (is_counter || is_year).then(|| format!("{stem}{}", u64::from(count) + 1))
    });
    counted_on.filter(|heading| !is_taken(heading)).unwrap_or_else(|| format!("Round {number}"))
}

/// `A` for 0, and `AA` for 26.
pub(in crate::deal) fn column_letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
