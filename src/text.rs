//! Small helpers for writing messages.

use std::fmt::Display;

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let plain = number.to_string();
    let digits = plain.trim_start_matches('-');
    let mut text = plain[..plain.len() - digits.len()].to_owned();
    for (at, digit) in digits.char_indices() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 player`, `2 players`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// A size in the largest binary unit that leaves at least one.
pub(crate) fn bytes(count: u64) -> String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
    match units.into_iter().find(|(shift, _)| count >> shift > 0) {
        Some((shift, unit)) => {
            let size = format!("{:.1}", count as f64 / (1u64 << shift) as f64);
            format!("{} {unit}", size.trim_end_matches(".0"))
        }
        None => counted(count, "byte"),
    }
}

/// `a, b or c`, cut short when there are too many to read.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    const MOST: usize = 20;
    let mut rest = items.into_iter();
    let mut items: Vec<String> =
        rest.by_ref().take(MOST + 1).map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let rest = items.split_off(MOST - 2).len() + rest.count();
        items.push(format!("{} more", grouped(rest)));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// A user's text, fit to be quoted in one line on a terminal: control characters are spelled out,
/// and the end is left off if it is long.
pub(crate) fn printable(text: &str) -> String {
    const LONGEST: usize = 200;
    let (mut shown, mut rest) = (String::new(), text.trim().chars());
    for c in rest.by_ref().take(LONGEST) {
        match c {
            '\n' | '\r' | '\t' => shown.push(' '),
            c if c.is_control() => shown.extend(c.escape_unicode()),
            c => shown.push(c),
        }
    }
    shown + if rest.next().is_some() { "…" } else { "" }
}

/// The known name that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LONGEST_WORD: usize = 64;
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    if length > LONGEST_WORD {
        return None;
    }
    known
        .into_iter()
        .filter(|name| name.len() <= 8 * LONGEST_WORD)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= (length + 1) / 3)
        .min()
        .map(|(_, name)| name.to_owned())
}

pub(crate) fn did_you_mean(name: impl Display) -> String {
    format!("did you mean `{name}`?")
}

/// A chance as a person can act on it, as in `two times in three`.
pub(crate) fn how_often(chance: f64) -> String {
    const NAMES: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let name = |number: u64| {
        NAMES.get(number as usize - 1).map_or_else(|| grouped(number), |&it| it.to_owned())
    };
    let rarer = chance.min(1.0 - chance);
    let miss = |tries: u64| (rarer - (rarer * tries as f64).round() / tries as f64).abs();
    let tries = match (2..=10).find(|&tries| miss(tries) < rarer.min(0.005)) {
        _ if rarer <= 0.0 => return if chance > 0.0 { "always" } else { "never" }.to_owned(),
        Some(tries) => tries,
        None if rarer < 0.1 => (1.0 / rarer).round() as u64,
        None => 100,
    };
    let hits = (chance * tries as f64).round() as u64;
    let about = if miss(tries) > rarer / 1_000.0 { "about " } else { "" };
    format!("{about}{} time{} in {}", name(hits), if hits == 1 { "" } else { "s" }, name(tries))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!(counted(1, "turn"), "1 turn");
        assert_eq!(counted(1000, "turn"), "1,000 turns");
        assert_eq!(bytes(3 << 29), "1.5 GiB");
        assert_eq!(listed(["a"], "or"), "a");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
        assert!(listed(1..=100, "and").ends_with("17, 18 and 82 more"));
    }

    #[test]
    fn a_chance_is_told_in_the_smallest_numbers_that_fit() {
        for (chance, words) in [
            (0.0, "never"),
            (1.0, "always"),
            (0.333_34, "one time in three"),
            (0.602, "about three times in five"),
            (0.47, "47 times in 100"),
            (0.004, "one time in 250"),
            (0.969, "about 31 times in 32"),
        ] {
            assert_eq!(how_often(chance), words);
        }
    }

    #[test]
    fn only_near_names_are_suggested() {
        assert_eq!(closest("scroe", ["store", "score"]).as_deref(), Some("score"));
        assert_eq!(closest("x", ["y"]), None);
    }
}
