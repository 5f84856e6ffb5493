//! The order in time of rounds whose headings are dates or numbers.

use super::headings::{is_year, month};
use crate::deal::names::key;

/// A year, a month and a day, with 0 for what a heading leaves out.
type Date = [u32; 3];

/// With fewer rounds, `Dec, Jan` could pass for newest first.
const FEWEST_WITHOUT_YEARS: usize = 3;

/// The dates can be read day first or month first, and their order depends on which.
#[derive(Debug, Eq, PartialEq)]
pub(in crate::deal) struct Ambiguous;

/// The places of the headings, from the earliest to the latest. One with no date keeps its place.
pub(in crate::deal) fn chronological(headings: &[&str]) -> Result<Vec<usize>, Ambiguous> {
    let readings = [true, false].map(|is_day_first| {
        let dates = headings.iter().map(|heading| date(heading, is_day_first));
        Vec::from_iter(dates.enumerate().filter_map(|(at, date)| Some((at, date?))))
    });
    // A day such as 25 rules out the reading in which it is a month.
    let most = readings.iter().map(Vec::len).max().unwrap_or(0);
    let readings = readings.into_iter().filter(|dated| dated.len() == most);
    let mut readings: Vec<_> = readings.filter_map(comparable).collect();
    if readings.is_empty() {
        readings.extend(counted(headings));
    }
    let runs = |dated: &[(usize, Date)], is_forward: bool| {
        dated.windows(2).all(|pair| pair[0].1 == pair[1].1 || (pair[0].1 < pair[1].1) == is_forward)
    };
    let in_one_direction = [true, false]
        .into_iter()
        .find_map(|is_forward| readings.iter().find(|dated| runs(dated, is_forward)));
    let mut orders = readings.iter().map(|dated| order(headings.len(), dated));
    match in_one_direction {
        Some(dated) => Ok(order(headings.len(), dated)),
        None => {
            let first = orders.next().unwrap_or_else(|| (0..headings.len()).collect());
            if orders.all(|other| other == first) { Ok(first) } else { Err(Ambiguous) }
        }
    }
}

/// Whether the two can be the same day, however each is written.
pub(in crate::deal) fn may_be_the_same_day(a: &str, b: &str) -> bool {
    let days = |text| [true, false].map(|it| date(text, it).filter(|date| !date.contains(&0)));
    days(a).iter().flatten().any(|&day| days(b).contains(&Some(day)))
}

/// The dates that have a year. Those without one tell an order only if they run backwards.
fn comparable(mut dated: Vec<(usize, Date)>) -> Option<Vec<(usize, Date)>> {
    if dated.iter().any(|(_, date)| date[0] > 0) {
        dated.retain(|(_, date)| date[0] > 0);
        return Some(dated);
    }
    let runs_backwards = dated.is_sorted_by(|a, b| a.1 > b.1);
    (runs_backwards && dated.len() >= FEWEST_WITHOUT_YEARS).then_some(dated)
}

/// Headings such as `Week 3`, if their numbers leave no gap. Weeks 51, 52 and 1 are in order as
/// they stand.
fn counted(headings: &[&str]) -> Option<Vec<(usize, Date)>> {
    let parts = |heading: &&str| {
        let key = key(heading);
        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_owned(), key[stem.len()..].parse::<u32>().ok()?))
    };
    let parts: Vec<(String, u32)> = headings.iter().map(parts).collect::<Option<_>>()?;
    let mut sorted: Vec<&(String, u32)> = parts.iter().collect();
    sorted.sort_unstable();
    let has_no_gap = sorted.windows(2).all(|it| it[0].0 == it[1].0 && it[1].1 - it[0].1 == 1);
    has_no_gap.then(|| parts.iter().map(|(_, number)| [0, 0, *number]).enumerate().collect())
}

fn order(count: usize, dated: &[(usize, Date)]) -> Vec<usize> {
    // In a sheet that starts with the newest, so do the rounds of one year.
    let mut sorted = dated.to_vec();
    if dated.first().zip(dated.get(1..)).is_some_and(|(first, rest)| {
        rest.iter().find(|other| other.1 != first.1).is_some_and(|other| other.1 < first.1)
    }) {
        sorted.reverse();
    }
    sorted.sort_by_key(|&(_, date)| date);
    let mut order: Vec<usize> = (0..count).collect();
    dated.iter().zip(sorted).for_each(|(&(place, _), (heading, _))| order[place] = heading);
    order
}

fn date(heading: &str, is_day_first: bool) -> Option<Date> {
    let key = key(heading);
    let named = key.split(|c: char| !c.is_alphabetic()).find_map(month);
    let parts = key.split_whitespace().filter(|part| !part.contains(':'));
    let numbers = parts.flat_map(|part| part.split(|c: char| !c.is_ascii_digit()));
    let mut numbers: Vec<u32> = numbers.filter_map(|digits| digits.parse().ok()).collect();
    let in_full = numbers.iter().position(|&number| is_year(number));
    let is_short = numbers.len() + usize::from(named.is_some()) == 3 && !key.contains(['–', '—']);
    let year = match in_full {
        Some(at) => numbers.remove(at),
        // In `4-10 Jan`, the 10 is no year.
        None if is_short && !key.trim().contains(' ') => {
            2000 + numbers.pop().filter(|&it| it < 100)?
        }
        None => 0,
    };
    match (named, &numbers[..]) {
        (Some(month), days) => Some([year, month, days.first().copied().unwrap_or(0)]),
        (None, &[first, second, ..]) => {
            let is_swapped = is_day_first && in_full != Some(0);
            let (month, day) = if is_swapped { (second, first) } else { (first, second) };
            (month <= 12 && day <= 31).then_some([year, month, day])
        }
        (None, part) => (year > 0).then(|| [year, part.first().copied().unwrap_or(0), 0]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_are_put_in_the_order_of_their_dates() {
        for (headings, order) in [
            ("2025|2024|2023", &[2, 1, 0][..]),
            ("Santa 2025|Santa 2023|Santa 2024|Round 4", &[1, 2, 0, 3]),
            ("2027-02-01|2027-01-25 09:00", &[1, 0]),
            ("25/01/2027|01/02/2027", &[0, 1]),
            ("1/25/27|2/1/27|1/18/27", &[2, 0, 1]),
            ("08/02/2027|01/02/2027|04/01/2027", &[2, 1, 0]),
            ("Jan 4, 2027|28 December 2026", &[1, 0]),
            ("Autumn 2025|Spring 2025|Autumn 2024", &[2, 1, 0]),
            ("Autumn 2024|Spring 2025|Autumn 2025", &[0, 1, 2]),
            ("2025/26|2024/25", &[1, 0]),
            ("Mar|Feb|Jan", &[2, 1, 0]),
            ("Dec|Jan", &[0, 1]),
            ("Nov|Dec|Jan|Feb", &[0, 1, 2, 3]),
            ("4-10 Jan|25-31 Jan|1-7 Feb", &[0, 1, 2]),
            ("Week 3|Week 2|Week 1|Week 4", &[2, 1, 0, 3]),
            ("Week 52|Week 1", &[0, 1]),
            ("Mon|Tue", &[0, 1]),
        ] {
            let headings: Vec<&str> = headings.split('|').collect();
            assert_eq!(chronological(&headings).as_deref(), Ok(order), "{headings:?}");
        }
        assert_eq!(
            chronological(&["1/3/2027", "3/1/2027", "2/4/2027", "1/1/2027"]),
            Err(Ambiguous)
        );
    }
}
