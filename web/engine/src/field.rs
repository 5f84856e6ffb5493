//! Numbers as people type them into a form.

use evenhand::{Error, ErrorKind, Integer};

/// The number in a field, unless the field is empty. It may have commas or spaces between thousands.
pub(crate) fn number(field: &str, text: &str) -> Result<Option<u64>, Error> {
    let with_commas = text.trim().replace(char::is_whitespace, ",");
    let digits = if is_grouped(&with_commas) { with_commas.replace(',', "") } else { with_commas };
    let read = || {
        digits.parse::<Integer>().ok().and_then(|number| number.to_u64()).ok_or_else(|| {
            let hint = "it is one whole number from 0 up, such as `12`, `100,000` or `1e6`";
            bad_input(format!("{field} cannot be `{}`", text.trim()), Some(hint))
        })
    };
    (!digits.is_empty()).then(read).transpose()
}

/// An empty field is seed 0.
pub(crate) fn seed(text: &str) -> Result<u64, Error> {
    number("the seed", text).map(Option::unwrap_or_default)
}

/// Whether it has the shape of `12,345`.
fn is_grouped(text: &str) -> bool {
    let are_digits = |group: &str| group.bytes().all(|it| it.is_ascii_digit());
    text.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && are_digits(first)
            && rest.split(',').all(|group| group.len() == 3 && are_digits(group))
    })
}

/// Each stretch of the text that is like `12,345`.
fn grouped_numbers(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|it: char| !it.is_ascii_digit() && it != ',');
    runs.map(|run| run.trim_matches(',')).filter(|run| is_grouped(run))
}

/// A list of numbers and ranges as the library reads it: `1-3` and `1 to 3` become `1..3`. Thousands lose
/// their commas where those cannot part a list, as in `1,000`.
pub(crate) fn tidied(list: &str) -> String {
    let mut text = list.trim().to_owned();
    for number in grouped_numbers(list).filter(|number| number.contains(",0")) {
        text = text.replacen(number, &number.replace(',', ""), 1);
    }
    for sign in ["..", "-", "–", "to"] {
        let mut parts = text.split(sign);
        let first = parts.next().unwrap_or_default().to_owned();
        text = parts.fold(first, |before, after| {
            // With a space only before it, as in `3 -1`, a dash is a minus.
            let is_minus = sign == "-" && before.ends_with(' ') && !after.starts_with(' ');
            let (low, high) = (before.trim_end(), after.trim_start());
            let is_digit = |it: char| it.is_ascii_digit();
            match low.ends_with(is_digit) && high.starts_with(is_digit) && !is_minus {
                true => format!("{low}..{high}"),
                false => before + sign + after,
            }
        });
    }
    text
}

/// The same for a parameter, where spaces mark thousands if they can, and otherwise part values.
#[cfg(feature = "opening")]
pub(crate) fn param_values(typed: &str) -> String {
    let text = tidied(typed);
    let joined = Vec::from_iter(text.split_whitespace()).join(",");
    // `50 100` is more likely two values than fifty thousand and one hundred.
    let is_grouped =
        |end: &str| is_grouped(end) && (end.contains(",0") || end.find(',') == Some(1));
    let is_a_number = |end: &str| !end.contains(',') || is_grouped(end);
    let are_numbers =
        text.split_whitespace().all(|it| it.ends_with(|it: char| it.is_ascii_digit()));
    match text.contains(',') || !are_numbers {
        true => text,
        false if joined.split("..").all(is_a_number) => joined.replace(',', ""),
        false => joined,
    }
}

/// Refuses a [tidied] list in which thousands could be taken for several numbers.
#[cfg(feature = "rest")]
pub(crate) fn require_clear(list: &str) -> Result<(), Error> {
    if let Some(doubtful) = grouped_numbers(list).next() {
        let [one, several] = ["", ", "].map(|joint| doubtful.replace(',', joint));
        let hint = format!("write `{one}` for one number, or `{several}` for a list");
        return Err(bad_input(format!("`{doubtful}` could be one number, or a list"), Some(&hint)));
    }
    let is_a_group =
        |word: &&str| word.starts_with('0') && word.len() == 3 && word.parse::<u16>().is_ok();
    match list.split([' ', '.', '\u{a0}', '\u{202f}']).find(is_a_group) {
        Some(group) => {
            let message =
                format!("`{group}` seems to be part of a number, but spaces part the numbers here");
            Err(bad_input(message, Some("write a thousand as `1000`")))
        }
        None => Ok(()),
    }
}

pub(crate) fn bad_input(message: String, hint: Option<&str>) -> Error {
    hint.into_iter().fold(Error::new(ErrorKind::BadInput, message), Error::with_hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_number_may_have_its_thousands_marked() {
        for text in ["100,000", " 100 000 ", "100\u{202f}000", "1e5", "100_000"] {
            assert_eq!(number("it", text).unwrap(), Some(100_000), "{text}");
        }
        for text in ["3,4,5", "1-3", "1,00", "0,500", "1 2", "-1"] {
            assert!(number("it", text).is_err(), "{text}");
        }
    }

    #[test]
    fn spaces_in_a_parameter_mark_thousands_or_part_values() {
        let cases =
            [("1 000", "1000"), ("1-2 500", "1..2500"), ("5 6 7", "5,6,7"), ("5, 600", "5, 600")];
        cases.iter().for_each(|&(typed, read)| assert_eq!(param_values(typed), read));
    }

    #[test]
    fn a_list_that_may_have_thousands_is_refused() {
        for list in ["1..1,500", "1 000 001", "1..1 000", "100,200"] {
            assert!(require_clear(list).is_err(), "{list}");
        }
        for list in ["1, 500", "0 100 0", "1..100,1..200"] {
            assert!(require_clear(list).is_ok(), "{list}");
        }
    }

    #[test]
    fn a_list_keeps_the_commas_that_may_part_it() {
        let cases = [
            ("1-3", "1..3"),
            ("1 - 3, 5–7 8 to 9", "1..3, 5..7 8..9"),
            ("1 .. 1,000,000", "1..1000000"),
            ("3,4,5", "3,4,5"),
            ("50,100", "50,100"),
            ("-3..-1", "-3..-1"),
            ("3 -1", "3 -1"),
            ("1e-3", "1e-3"),
        ];
        cases.iter().for_each(|&(typed, read)| assert_eq!(tidied(typed), read));
    }
}
