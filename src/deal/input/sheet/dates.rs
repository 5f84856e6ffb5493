//! The order in time of rounds whose headings are dates or numbers.

use super::headings::{is_a_counter, is_year, month};
use crate::deal::input::names::key;

/// A year, a month and a day, with 0 for what a heading leaves out.
type Date = [u32; 3];

/// With fewer rounds, `Dec, Jan` could pass for newest first.
const FEWEST_WITHOUT_YEARS: usize = 3;

/// Which part of a date such as `01-02-03` comes first.
#[derive(Clone, Copy, Eq, PartialEq)]
enum DateOrder {
    Day,
    Month,
    Year,
}

const READINGS: [DateOrder; 3] = [DateOrder::Day, DateOrder::Month, DateOrder::Year];

/// The headings seem to be dates out of order, but say too little to be sure of the right one.
#[derive(Debug, Eq, PartialEq)]
pub(crate) struct Unsure;

/// The places of the headings, from the earliest to the latest. One with no date keeps its place.
pub(crate) fn chronological(headings: &[&str]) -> Result<Vec<usize>, Unsure> {
    let readings = READINGS.map(|first| {
        let dates = headings.iter().map(|heading| date(heading, first));
        Vec::from_iter(dates.enumerate().filter_map(|(at, date)| Some((at, date?))))
    });
    // A day such as 25 rules out the reading in which it is a month.
    let most = readings.iter().map(Vec::len).max().unwrap_or(0);
    let readings = readings.into_iter().filter(|dated| dated.len() == most);
    let mut readings: Vec<_> = readings.filter_map(comparable).collect();
    let is_counted = readings.is_empty();
    readings.extend(is_counted.then(|| counted(headings)).flatten());
    if readings.is_empty() || readings.iter().any(|dated| dated.is_sorted_by_key(|it| it.1)) {
        return Ok((0..headings.len()).collect());
    } else if let Some(dated) = readings.iter().find(|dated| is_newest_first(dated)) {
        return Ok(order(headings.len(), dated));
    }
    let orders: Vec<Vec<usize>> =
        readings.iter().map(|dated| order(headings.len(), dated)).collect();
    let is_plain =
        is_counted || readings[0].iter().all(|&(at, date)| is_only_a_date(headings[at], date));
    (is_plain && orders.iter().all(|it| *it == orders[0])).then(|| orders[0].clone()).ok_or(Unsure)
}

/// Whether the two can be the same day, however each is written.
pub(crate) fn may_be_the_same_day(a: &str, b: &str) -> bool {
    let days = |text| READINGS.map(|first| date(text, first).filter(|date| !date.contains(&0)));
    days(a).iter().flatten().any(|&day| days(b).contains(&Some(day)))
}

/// The heading as one day, or as a month of some year, if it is read day first, month first and year
/// first. A span of days is neither, and a day without a year needs the name of its month.
pub(crate) fn readings(heading: &str) -> [Option<[u32; 3]>; 3] {
    let (key, numbers) = (key(heading), numbers_in(heading).len());
    let is_named = month_in(&key).is_some();
    let is_counted =
        key.split(' ').next().is_some_and(is_a_counter) && numbers > 3 - usize::from(is_named);
    let is_one_date = |&[year, month, day]: &Date| match (year, day) {
        _ if month == 0 || numbers + usize::from(is_named) > 3 + usize::from(is_counted) => false,
        (0, _) => is_named && day > 0 && numbers == 1,
        (_, 0) => is_named || key == format!("{year}-{month:02}"),
        _ => true,
    };
    READINGS.map(|first| date(heading, first).filter(is_one_date))
}

/// Whether the dates run backwards, but for newer ones that have been added at the end.
fn is_newest_first(dated: &[(usize, Date)]) -> bool {
    let (old, added) = dated.split_at(dated.iter().take_while(|it| it.1 <= dated[0].1).count());
    old.is_sorted_by(|a, b| a.1 >= b.1) && added.is_sorted_by_key(|it| it.1)
}

/// Whether the heading has a year in full, and no number but those of a year or of a whole date.
/// In `Term 1 2027`, the 1 need not count from January.
fn is_only_a_date(heading: &str, [_, month, day]: Date) -> bool {
    let numbers = numbers_in(heading);
    let is_named = month_in(&key(heading)).is_some();
    numbers.iter().any(|&number| is_year(number))
        && numbers.len() + usize::from(is_named) <= 3
        && (is_named || (month == 0) == (day == 0))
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

/// HeaderFinder such as `Week 3`, if their numbers leave no gap. Weeks 51, 52 and 1 are in order as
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

/// Those of a time of day are left out.
fn numbers_in(heading: &str) -> Vec<u32> {
    let is_a_time =
        |part: &&str| part.split_once(':').is_some_and(|it| it.1.starts_with(char::is_numeric));
    let parts = heading.split_whitespace().filter(|part| !is_a_time(part));
    let digits = parts.flat_map(|part| part.split(|c: char| !c.is_ascii_digit()));
    digits.filter_map(|digits| digits.parse().ok()).collect()
}

fn month_in(key: &str) -> Option<u32> {
    key.rsplit(|c: char| !c.is_alphabetic()).find_map(month)
}

/// The date that stands next to the year. Of `28 Dec - 3 Jan 2027`, that is the end.
fn date(heading: &str, first: DateOrder) -> Option<Date> {
    let key = key(heading);
    let (named, numbers) = (month_in(&key), numbers_in(&key));
    let is_one_word = !key.contains(' ');
    let (year, rest, follows_the_year) =
        match (numbers.iter().position(|&it| is_year(it)), &numbers[..]) {
            (Some(at), _) if at == 0 || numbers.len() == at + 3 => {
                (numbers[at], &numbers[at + 1..], true)
            }
            (Some(at), _) => (numbers[at], &numbers[..at], false),
            // As in `27-01-04` and `Jan-27`.
            (None, &[year @ ..100, ref rest @ ..]) if first == DateOrder::Year => {
                let fits = if named.is_some() {
                    key.starts_with(char::is_alphabetic) && rest.is_empty()
                } else {
                    rest.len() == 2
                };
                (fits && is_one_word && key.contains('-')).then_some((2000 + year, rest, true))?
            }
            (None, &[ref rest @ .., year @ ..100])
                if is_one_word && rest.len() + usize::from(named.is_some()) == 2 =>
            {
                (2000 + year, rest, false)
            }
            (None, all) => (0, all, false),
        };
    let (month, day) = match (named, rest) {
        (Some(month), [day, ..]) if follows_the_year => (month, *day),
        (Some(month), days) => (month, days.last().copied().unwrap_or(0)),
        (None, &[month, day, ..]) if follows_the_year => (month, day),
        (None, &[.., day, month]) if first == DateOrder::Day => (month, day),
        (None, &[.., month, day]) => (first == DateOrder::Month).then_some((month, day))?,
        (None, part) => return (year > 0).then(|| [year, part.first().copied().unwrap_or(0), 0]),
    };
    (month <= 12 && day <= 31).then_some([year, month, day])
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
            ("2/1/27|1/25/27|1/18/27", &[2, 1, 0]),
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
            ("21 Dec - 27 Dec 2026|28 Dec - 3 Jan 2027|4 Jan - 10 Jan 2027", &[0, 1, 2]),
            ("04/01-10/01/2027|28/12-03/01/2027|21/12-27/12/2026", &[2, 1, 0]),
            ("Week 4 (25/01/2027)|Week 5 (01/02/2027)|Week 13 (29/03/2027)", &[0, 1, 2]),
            ("Week 13: 2027-03-29|Week 5: 2027-02-01", &[1, 0]),
            ("Dec-25|Jun-26|Jan-27", &[0, 1, 2]),
            ("26-12-28|27-01-04|27-01-11", &[0, 1, 2]),
            ("25/01/2027|11/01/2027|18/01/2027", &[1, 2, 0]),
            ("2025|2024|2026|2027", &[1, 0, 2, 3]),
        ] {
            let headings: Vec<&str> = headings.split('|').collect();
            assert_eq!(chronological(&headings).as_deref(), Ok(order), "{headings:?}");
        }
        for unsure in ["1/3/2027|3/1/2027|2/4/2027|1/1/2027", "Term 1 2026|Term 2 2027|Term 1 2027"]
        {
            assert_eq!(chronological(&Vec::from_iter(unsure.split('|'))), Err(Unsure));
        }
    }
}
