//! The dates of the rounds: those that their headings have, and the headings that go on from there.

use jiff::Span;
use jiff::civil::Date;

use super::names::key;
use super::options::Options;
use super::sheet::dates::readings;
use crate::error::{Cause, Result};
use crate::text::printable;
use crate::wording::{Message, Term, message};

/// The ways of writing a date that new headings can follow. Any other is followed by the first.
#[rustfmt::skip]
const STYLES: &[&str] = &[
    "%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%-d/%-m/%Y", "%m/%d/%Y", "%-m/%-d/%Y", "%d/%m/%y", "%-d/%-m/%y",
    "%m/%d/%y", "%-m/%-d/%y", "%d.%m.%Y", "%-d.%-m.%Y", "%d-%m-%Y", "%-d %b %Y", "%d %b %Y", "%-d %B %Y",
    "%d-%b-%Y", "%d-%b-%y", "%b %-d, %Y", "%B %-d, %Y", "%b %-d %Y", "%a %-d %b %Y", "%A %-d %B %Y",
    "%b %Y", "%B %Y", "%Y-%m", "%b-%y", "%-d %b", "%d %b", "%-d %B", "%b %-d", "%B %-d", "%-d-%b", "%d-%b",
];
/// Headings with no year are counted from this one, which is far from a leap year.
const SOME_YEAR: u32 = 2097;

#[derive(Debug, thiserror::Error)]
enum DateError {
    #[error("`{0}` is not a date")]
    Start(String),
    #[error("`{0}` does not say how often the rounds are")]
    Every(String),
    #[error("the rounds have no date to go on from")]
    NoStart,
    #[error("the rounds' dates run past the year 9999")]
    TooLate,
    #[error("it is not clear whether the day or the month comes first in `{0}`")]
    Ambiguous(String),
    #[error("a calendar needs a date for each round, and `{0}` is not a whole date")]
    Undated(String),
}

impl Cause for DateError {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::Start(_) => message!["write it like 2027-01-04"],
            Self::Every(_) => {
                message!["say `day`, `week` or `month`, or a number of them, as in `2weeks`"]
            }
            Self::NoStart => message!["give the first with ", Term::StartDate],
            Self::TooLate => message!["deal fewer rounds"],
            Self::Ambiguous(_) => message!["write the headings like 2027-01-04"],
            Self::Undated(_) => message![
                "head the rounds like 2027-01-04, or have that done with ",
                Term::StartDate
            ],
        })
    }
}

/// From one round to the next.
#[derive(Clone, Copy, Debug)]
enum Step {
    Days(i64),
    /// With a bit for each day of the week that has a round.
    Weekdays(u8),
    /// On this day of the month, or on its last.
    Months(i64, i8),
}

impl Step {
    /// As in `week` or `2weeks`. Months go by this date's day.
    fn parse(text: &str, date: Date) -> Result<Self> {
        let text_key = key(text);
        let unit = text_key.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &text_key[..text_key.len() - unit.len()];
        let count = if digits.is_empty() {
            Some(1)
        } else {
            digits.parse::<u16>().ok().filter(|&it| it > 0)
        };
        match (count.map(i64::from), unit.trim().trim_end_matches('s')) {
            (Some(count), "day") => Ok(Self::Days(count)),
            (Some(count), "week") => Ok(Self::Days(7 * count)),
            (Some(count), "month") => Ok(Self::Months(count, date.day())),
            (Some(1), "weekday") => Ok(Self::Weekdays(0b1_1111)),
            _ => Err(DateError::Every(printable(text)).into_error()),
        }
    }

    /// What leads from each of these dates to the next, but for some that are left out, such as holidays.
    fn between(dates: &[Date]) -> Option<Self> {
        let (&first, &last) =
            dates.first().zip(dates.last()).filter(|(first, last)| first < last)?;
        let day = dates.iter().map(|date| date.day()).max()?;
        let months = |date: Date| 12 * i64::from(date.year()) + i64::from(date.month());
        let days = |date: Date| first.duration_until(date).as_hours() / 24;
        let weekdays = Self::Weekdays(dates.iter().fold(0, |all, &date| all | weekday_bit(date)));
        if dates.iter().all(|date| date.day() == day.min(date.days_in_month())) {
            usual_gap(dates, months).map(|count| Self::Months(count, day))
        } else if days(last) >= 7
            && weekdays.series(first).take(dates.len()).eq(dates.iter().copied())
        {
            Some(weekdays)
        } else {
            usual_gap(dates, days).map(Self::Days)
        }
    }

    /// Whether people plan in such steps.
    fn is_usual(self) -> bool {
        match self {
            Self::Days(days) => days == 1 || (days % 7 == 0 && days <= 28),
            Self::Weekdays(_) => true,
            Self::Months(months, _) => months <= 3,
        }
    }

    fn series(self, first: Date) -> impl Iterator<Item = Date> {
        std::iter::successors(Some(first), move |&date| match self {
            Self::Days(days) => date.checked_add(Span::new().try_days(days).ok()?).ok(),
            Self::Weekdays(days) => {
                std::iter::successors(date.tomorrow().ok(), |it| it.tomorrow().ok())
                    .find(|&it| days & weekday_bit(it) != 0)
            }
            Self::Months(months, day) => {
                let month =
                    date.first_of_month().checked_add(Span::new().try_months(months).ok()?).ok()?;
                Date::new(month.year(), month.month(), day.min(month.days_in_month())).ok()
            }
        })
    }
}

fn weekday_bit(date: Date) -> u8 {
    1 << date.weekday().to_monday_zero_offset()
}

/// The least gap, if at least half are that, and the others multiples of it.
fn usual_gap(dates: &[Date], measure: impl Fn(Date) -> i64) -> Option<i64> {
    let gaps = Vec::from_iter(dates.windows(2).map(|it| measure(it[1]) - measure(it[0])));
    let least = gaps.iter().copied().min().filter(|&least| least > 0)?;
    let is_usual = 2 * gaps.iter().filter(|&&gap| gap == least).count() >= gaps.len();
    (is_usual && gaps.iter().all(|gap| gap % least == 0)).then_some(least)
}

/// The headings' dates, read in one way.
#[derive(Clone, Debug, PartialEq)]
struct Reading {
    dates: Vec<Option<Date>>,
    has_years: bool,
}

impl Reading {
    /// Of the ways to read such as `1/2/2027`, the only one that gives each a date, or else usual steps.
    fn of(headings: &[&str]) -> Result<Self, DateError> {
        let parts: Vec<_> = headings.iter().map(|heading| readings(heading)).collect();
        let mut all =
            Vec::from_iter((0..3).map(|way| Self::from_parts(parts.iter().map(|it| it[way]))));
        let most = all.iter().map(|it| it.sorted().len()).max().unwrap_or(0);
        all.retain(|it| it.sorted().len() == most);
        all.dedup();
        if all.len() > 1 {
            all.retain(|it| Step::between(&it.sorted()).is_some_and(Step::is_usual));
        }
        let unclear =
            headings.iter().zip(parts).find(|(_, ways)| ways[0] != ways[1]).map_or("", |it| it.0);
        all.pop().filter(|_| all.is_empty()).ok_or_else(|| DateError::Ambiguous(printable(unclear)))
    }

    /// Dates with no year count only if none has one. They are then taken to run forwards.
    fn from_parts(parts: impl Iterator<Item = Option<[u32; 3]>> + Clone) -> Self {
        let has_years = parts.clone().flatten().any(|[year, ..]| year > 0);
        let mut latest = [SOME_YEAR, 0, 0];
        let date = |parts: Option<[u32; 3]>| {
            let [mut year, month, day] = parts.filter(|it| (it[0] > 0) == has_years)?;
            if !has_years {
                year = latest[0] + u32::from([latest[0], month, day] < latest);
                latest = [year, month, day];
            }
            Date::new(year.try_into().ok()?, month as i8, day.max(1) as i8).ok()
        };
        Self { dates: parts.map(date).collect(), has_years }
    }

    fn sorted(&self) -> Vec<Date> {
        let mut dates: Vec<Date> = self.dates.iter().flatten().copied().collect();
        dates.sort_unstable();
        dates
    }

    /// The style that gives the most of the headings just as they are.
    fn style(&self, headings: &[&str]) -> Option<&'static str> {
        let dated = || {
            self.dates.iter().zip(headings).filter_map(|(date, text)| Some(((*date)?, text.trim())))
        };
        let matches = |style: &str| {
            dated()
                .rev()
                .take(60)
                .filter(|(date, text)| date.strftime(style).to_string() == *text)
                .count()
        };
        STYLES
            .iter()
            .rev()
            .copied()
            .max_by_key(|style| matches(style))
            .filter(|style| matches(style) > 0)
    }
}

/// The date of each round, or `None` for one of the `history` that has none.
pub(crate) fn dates(headings: &[String], history: usize) -> Result<Vec<Option<Date>>> {
    let headings = Vec::from_iter(headings.iter().map(String::as_str));
    let Reading { mut dates, has_years } = Reading::of(&headings).map_err(Cause::into_error)?;
    if !has_years {
        dates.fill(None);
    }
    match (history..dates.len()).find(|&round| dates[round].is_none()) {
        Some(round) => Err(DateError::Undated(printable(headings[round])).into_error()),
        None => Ok(dates),
    }
}

/// For each of `total` rounds, of which the first have these `headings`, the date that is to head it.
///
/// A first date goes to the rounds after the `history` that have none. But if the sheet has that date
/// already, it was made with the same options, and only goes on.
pub(super) fn new_headings(
    headings: &[&str],
    history: usize,
    total: usize,
    options: &Options,
    warnings: &mut Vec<Message>,
) -> Result<Vec<Option<String>>> {
    let parse = |text: &String| {
        text.trim().parse::<Date>().ok().filter(|it| it.year() >= 1900 && text.trim().len() == 10)
    };
    let start = options
        .start_date
        .as_ref()
        .map(|it| parse(it).ok_or_else(|| DateError::Start(printable(it)).into_error()));
    let (start, mut new) = (start.transpose()?, vec![None; total]);
    let every = |date: Date| options.every.as_ref().map(|text| Step::parse(text, date)).transpose();
    every(Date::ZERO)?;
    let is_asked = start.is_some() || options.every.is_some();
    let reading = match Reading::of(headings) {
        _ if !is_asked && total == headings.len() => return Ok(new),
        Ok(reading) => reading,
        Err(error) if is_asked => return Err(error.into_error()),
        Err(error) => {
            warnings.push(message![
                error.to_string(),
                ", so new rounds get no dates; write the headings like 2027-01-04"
            ]);
            return Ok(new);
        }
    };
    let (known, style) = (reading.sorted(), reading.style(headings));
    let (first, skipped, step, from) = match (start.filter(|it| !known.contains(it)), known.last())
    {
        (Some(start), _) => (start, 0, every(start)?.or(Some(Step::Days(7))), history),
        (None, Some(&last)) if reading.has_years || style.is_some() => {
            let step = every(start.unwrap_or(last))?.or_else(|| Step::between(&known));
            (last, 1, step.or(start.map(|_| Step::Days(7))), headings.len())
        }
        _ if is_asked => return Err(DateError::NoStart.into_error()),
        _ => return Ok(new),
    };
    let Some(step) = step else {
        warnings.push(message![
            "the dates do not show how often the rounds are, so new ones get none; say so with ",
            Term::Every
        ]);
        return Ok(new);
    };
    let is_apt = |style: &&str| {
        (style.contains('d') || matches!(step, Step::Months(..)))
            && (reading.has_years || skipped > 0)
    };
    let (style, mut series) =
        (style.filter(is_apt).unwrap_or(STYLES[0]), step.series(first).skip(skipped));
    let is_undated = |&round: &usize| {
        reading.dates.get(round).is_none_or(|it| it.is_none() || !reading.has_years)
    };
    let mut last = first;
    for round in (from..total).filter(is_undated) {
        last = series.next().ok_or_else(|| DateError::TooLate.into_error())?;
        new[round] = Some(last.strftime(style).to_string());
    }
    if skipped == 0 && new.iter().all(Option::is_none) {
        warnings.push(message![
            "every round has a date already, so ",
            Term::StartDate,
            " changes none"
        ]);
    }
    let marches = |date: Date| date.year() + i16::from(date.month() > 2);
    if !reading.has_years && skipped > 0 && marches(first) < marches(last) {
        warnings.push(message!["the dates have no year, so they go on as if it were no leap year"]);
    }
    Ok(new)
}
