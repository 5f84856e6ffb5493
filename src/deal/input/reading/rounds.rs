//! The order of the rounds, which of them are history, and those that are added.

use super::remarks::Remarks;
use super::unclear::UnclearColumn;
use super::validate::{needs_at_least_one, require_within_limits};
use crate::collections::Set;
use crate::deal::input::columns::ColumnRoles;
use crate::deal::input::names::{key, means_away, tidy};
use crate::deal::input::options::{Options, Start};
use crate::deal::input::sheet::Sheet;
use crate::deal::input::sheet::dates::{chronological, may_be_the_same_day};
use crate::deal::input::sheet::header::is_headed;
use crate::deal::input::sheet::headings::following;
use crate::deal::input::timeline;
use crate::error::{Cause, Result};
use crate::number::Integer;
use crate::text::{counted, listed, printable};
use crate::wording::{Message, Term, message};

#[derive(Debug, thiserror::Error)]
enum RoundError {
    #[error("the sheet has {} already, which is more than {wanted}", counted(.has, "round"))]
    Fewer { has: usize, wanted: usize },
    #[error("{} cannot be history: the sheet has {has}", counted(.history, "round"))]
    History { history: usize, has: usize },
    #[error("no round is headed `{heading}`")]
    NoSuch { heading: String, rounds: String },
    #[error("more than one round is headed `{0}`")]
    Twice(String),
    #[error("the heading of {0} holds a control character")]
    Unprintable(String),
}

impl Cause for RoundError {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::Fewer { .. } => {
                message![
                    Term::Rounds,
                    " is the total; use ",
                    Term::Keep,
                    " for a column that is no round"
                ]
            }
            Self::NoSuch { rounds, .. } if !rounds.is_empty() => {
                message!["the rounds are ", rounds]
            }
            Self::History { .. } | Self::NoSuch { .. } | Self::Twice(_) => message![
                Term::FirstRound,
                " is the heading of the first round to deal, or its number counted from 1",
            ],
            Self::Unprintable(_) => message!["type the heading again"],
        })
    }
}

/// Leaves in `columns` the rounds to count, in order, and gives how many are history. The rounds
/// that are `doubtful` are asked about unless the user has said that they are history.
pub(super) fn arrange(
    sheet: &mut Sheet,
    columns: &mut ColumnRoles,
    doubtful: &[UnclearColumn],
    options: &Options,
    remarks: &mut Remarks,
) -> Result<usize> {
    let is_unprintable =
        |&&column: &&usize| tidy(sheet.headings.cell(column)).contains(char::is_control);
    if let Some(&column) = columns.rounds.iter().find(is_unprintable) {
        return Err(RoundError::Unprintable(sheet.place_of_column(column)).into_error());
    }
    let headings: Vec<&str> = columns.rounds.iter().map(|&it| sheet.headings.cell(it)).collect();
    let by_date = chronological(&headings).ok();
    let by_date: Option<Vec<usize>> =
        by_date.map(|it| it.into_iter().map(|at| columns.rounds[at]).collect());
    let latest = by_date.as_ref().unwrap_or(&columns.rounds).last().copied();
    if options.order_matters() {
        match by_date {
            Some(by_date) => columns.rounds = by_date,
            None => remarks.warn([message![
                "the rounds' dates seem out of order, but are counted as they stand; ",
                "to have them sorted, write them like 2027-01-04",
            ]]),
        }
    }
    let history = history(sheet, &columns.rounds, latest, &options.start, remarks)?;

    // History that was only inferred from the filled cells excuses nothing.
    let excused = if options.start == Start::Next { 0 } else { history.min(columns.rounds.len()) };
    let excused: Set<usize> = columns.rounds[..excused].iter().copied().collect();
    let unclear: Vec<UnclearColumn> =
        doubtful.iter().filter(|it| !excused.contains(&it.column)).cloned().collect();
    if !unclear.is_empty() {
        return Err(UnclearColumn::ask_about(&unclear));
    }
    // The next round is one round, even if the sheet has empty ones after it.
    let mut later = Vec::new();
    if options.start == Start::Next && options.rounds.is_none() {
        later = columns.rounds.split_off(columns.rounds.len().min(history + 1));
    }
    summary(sheet, columns, history, &later, options).into_iter().for_each(|it| remarks.note(it));
    let (has, wanted) = (columns.rounds.len(), options.rounds);
    let wanted = wanted.unwrap_or(has.max(history.saturating_add(1)));
    if wanted == 0 {
        return Err(needs_at_least_one("round"));
    } else if history > has {
        return Err(RoundError::History { history, has }.into_error());
    } else if wanted < has {
        return Err(RoundError::Fewer { has, wanted }.into_error());
    }
    require_within_limits(sheet.rows.len(), wanted)?;
    let headings = Vec::from_iter(columns.rounds.iter().map(|&column| sheet.headings.cell(column)));
    let dates = timeline::new_headings(&headings, history, wanted, options, &mut remarks.warnings)?;
    add(sheet, columns, latest, wanted);
    for (&column, date) in columns.rounds.iter().zip(dates) {
        date.inspect(|date| sheet.headings.set(column, date));
    }
    Ok(history)
}

/// As it is shown. In a spreadsheet, a heading may run over two lines.
pub(super) fn heading(sheet: &Sheet, column: usize) -> String {
    let text = sheet.headings.cell(column).trim();
    if text.contains(char::is_control) { tidy(text).into_owned() } else { text.to_owned() }
}

/// How many of the `rounds` are history. `latest` is the column that a new round would follow.
fn history(
    sheet: &Sheet,
    rounds: &[usize],
    latest: Option<usize>,
    start: &Start,
    remarks: &mut Remarks,
) -> Result<usize> {
    let is_dealt = |&column: &usize| {
        let mut cells = sheet.rows.iter().map(|row| row.cell(column).trim());
        cells.any(|cell| !cell.is_empty() && !means_away(cell))
    };
    let text = match start {
        Start::After(rounds) => return Ok(*rounds),
        Start::Next => return Ok(rounds.iter().rposition(is_dealt).map_or(0, |last| last + 1)),
        Start::At(text) => text,
    };
    // The text may name the round that is about to be added, but a round of the sheet comes first.
    let next = following(latest.map(|it| sheet.headings.cell(it)), rounds.len() + 1, |_| false);
    let headings = || rounds.iter().map(|&column| sheet.headings.cell(column));
    let places = |is_meant: fn(&str, &str) -> bool| -> Vec<usize> {
        let all = headings().chain([&*next]).enumerate();
        all.filter(|(_, heading)| is_meant(heading, text)).map(|(at, _)| at).collect()
    };
    let mut headed = places(is_headed);
    headed.truncate(headed.iter().filter(|&&at| at < rounds.len()).count().max(1));
    if headed.is_empty() {
        headed = places(may_be_the_same_day);
    }
    // A small number counts the rounds. A large one, such as 2027, may be a heading.
    let number = text.parse::<Integer>().ok().and_then(|number| number.to_u64()?.checked_sub(1));
    match (number.map(|it| usize::try_from(it).unwrap_or(usize::MAX)), &headed[..]) {
        (Some(history), _) if history <= rounds.len() || headed.is_empty() => {
            if let Some(other) =
                headed.first().filter(|&&other| other != history && other < rounds.len())
            {
                remarks.warn([message![
                    Term::FirstRoundNumber.with([text]),
                    format!(" counts the rounds from 1; for the round headed `{text}`, say "),
                    Term::FirstRoundNumber.with([other + 1]),
                ]]);
            }
            Ok(history)
        }
        (_, &[history]) => Ok(history),
        (_, []) => {
            let rounds = listed(headings().map(printable), "and");
            Err(RoundError::NoSuch { heading: printable(text), rounds }.into_error())
        }
        _ => Err(RoundError::Twice(printable(text)).into_error()),
    }
}

/// Which columns were read as what, in sentences.
fn summary(
    sheet: &Sheet,
    columns: &ColumnRoles,
    history: usize,
    later: &[usize],
    options: &Options,
) -> Vec<String> {
    let headings = |columns: &[usize]| -> Vec<String> {
        columns.iter().map(|&it| sheet.heading(it)).filter(|it| !it.is_empty()).collect()
    };
    let mut carried = headings(&columns.carried);
    carried.extend(sheet.layout.iter().flat_map(|it| it.left_out()).map(|it| printable(it)));
    let found = if options.start == Start::Next { history } else { 0 };
    let read_as = match columns.rounds.is_sorted() {
        true => "Read as rounds",
        false => "Read as rounds, in the order of their dates",
    };
    let lines = [
        (read_as, headings(&columns.rounds)),
        ("History", headings(&columns.rounds[..found])),
        ("Left for later", headings(later)),
        ("Carried through", carried),
    ];
    let lines = lines.into_iter().filter(|(_, headings)| !headings.is_empty());
    lines.map(|(what, headings)| format!("{what}: {}.", listed(headings, "and"))).collect()
}

/// Adds rounds after the `latest`, up to the `total`. They take the place of any padding.
fn add(sheet: &mut Sheet, columns: &mut ColumnRoles, mut latest: Option<usize>, total: usize) {
    let taken: Set<String> = sheet.headings.texts().map(|(_, heading)| key(heading)).collect();
    let ColumnRoles { rounds, width, .. } = columns;
    for (number, column) in (rounds.len() + 1..=total).zip(*width..) {
        let last = latest.replace(column).map(|last| sheet.headings.cell(last));
        let heading = following(last, number, |heading| taken.contains(&key(heading)));
        sheet.headings.set(column, &heading);
        rounds.push(column);
    }
}
