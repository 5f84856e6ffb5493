//! Which row has the headings, and which column says what each row is about.

use super::headings::{Heading, counts_rounds, is_surname, looks_like_a_round, may_hold_names};
use super::table::{ROWS_AT_THE_TOP, SheetRow};
use crate::collections::Set;
use crate::deal::input::names::{key, tidy};
use crate::error::{Error, ErrorKind};
use crate::text::{closest, did_you_mean, listed, printable};
use crate::wording::{Term, message};

/// What stands down the side of a sheet.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Side {
    Players,
    Rounds,
    Items,
    /// Players or items, under a blank heading.
    Unheaded,
}

/// Where the headings are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    /// Its place among the rows.
    pub(super) row: usize,
    /// The column of the side.
    pub(super) column: usize,
    pub(super) side: Side,
}

/// A table that is parted at its headings.
#[derive(Clone, Debug)]
pub(crate) struct HeadedTable {
    /// Whatever stands above the headings.
    pub(super) title: Vec<SheetRow>,
    pub(crate) headings: SheetRow,
    pub(crate) rows: Vec<SheetRow>,
    /// What the rows are, and the column that says which.
    pub(super) side: Side,
    pub(crate) side_column: usize,
}

impl HeadedTable {
    pub(super) fn split(mut title: Vec<SheetRow>, header: Header) -> Self {
        let mut rows = title.split_off(header.row);
        Self {
            title,
            headings: rows.remove(0),
            rows,
            side: header.side,
            side_column: header.column,
        }
    }

    /// With the players' names in the first column.
    pub(super) fn of_players(headings: SheetRow, rows: Vec<SheetRow>) -> Self {
        Self { title: Vec::new(), headings, rows, side: Side::Players, side_column: 0 }
    }
}

/// Knows the headings of one kind of file. They also tell its separator, or its tab in a workbook.
pub(crate) trait HeaderFinder {
    /// How sure it is that the cell is one of the headings, from 0 for not at all.
    fn merit(&self, cell: &str) -> u8;

    /// Which row has the headings, if any does.
    fn row_in(&self, rows: &[SheetRow]) -> Option<usize>;
}

/// Looks for a sheet's headings, among which is the one that the user gave for the names, if any.
pub(crate) struct SheetHeaderFinder<'a>(pub(crate) Option<&'a str>);

impl HeaderFinder for SheetHeaderFinder<'_> {
    fn merit(&self, cell: &str) -> u8 {
        let is_given = |name: &str| name.split('+').chain([name]).any(|it| is_headed(cell, it));
        match Heading::of(cell) {
            _ if self.0.is_some_and(is_given) => 3,
            Heading::Name => 2,
            heading => {
                u8::from(heading == Heading::Item || may_hold_names(cell) || counts_rounds(cell))
            }
        }
    }

    fn row_in(&self, rows: &[SheetRow]) -> Option<usize> {
        self.find(rows).map(|header| header.row)
    }
}

impl SheetHeaderFinder<'_> {
    pub(super) fn find(&self, rows: &[SheetRow]) -> Option<Header> {
        let top = &rows[..rows.len().min(ROWS_AT_THE_TOP)];
        let of_players = |row, column| Header { row, column, side: Side::Players };
        if let Some(name) = self.0 {
            let header = |(at, row)| Some(of_players(at, *given_columns(row, name)?.first()?));
            return top.iter().enumerate().find_map(header);
        }
        let named = names_row(rows).and_then(|at| Some(of_players(at, name_column(&rows[at..])?)));
        let Some(named) = named else { return (0..top.len()).find_map(|at| other_side(rows, at)) };
        let other =
            other_side(rows, named.row).filter(|other| holds_the_cells(rows, named, *other));
        Some(other.unwrap_or(named))
    }
}

/// The error for a file that has no column of names, or none with the heading that is `wanted`.
pub(crate) fn no_headings(file: &str, rows: &[SheetRow], wanted: Option<&str>) -> Error {
    let widest = rows.iter().take(ROWS_AT_THE_TOP).rev().max_by_key(|row| row.filled());
    let cells = || widest.into_iter().flat_map(SheetRow::texts).map(|(_, cell)| cell);
    let hint = match wanted.map(|wanted| closest(wanted, cells())) {
        Some(Some(near)) => did_you_mean(printable(&near)).into(),
        Some(None) => {
            let quoted = cells().map(|cell| format!("`{}`", printable(cell)));
            message!["its headings seem to be ", listed(quoted, "and")]
        }
        None => message![
            "point to the players' column with ",
            Term::NameColumn,
            ", or start with a row of headings such as `name,group,never,Round 1`",
        ],
    };
    let heading = printable(wanted.unwrap_or("name"));
    Error::new(ErrorKind::BadInput, format!("`{file}` has no column headed `{heading}`"))
        .with_hint(hint)
}

/// Whether a column such as `Who` is the one in which the players are dealt, as in `Week,Who`, and
/// not the list of them.
fn holds_the_cells(rows: &[SheetRow], named: Header, other: Header) -> bool {
    let (headings, rows) = (&rows[named.row], &rows[named.row + 1..]);
    let mut seen = Set::from_iter([String::new()]);
    let has_gaps_or_repeats = !rows.iter().all(|row| seen.insert(key(row.cell(named.column))));
    let is_alone =
        headings.texts().filter(|(_, text)| Heading::of(text) != Heading::Aside).count() == 2;
    let is_full = rows.iter().all(|row| !row.cell(other.column).trim().is_empty());
    match other.side {
        _ if surname_column(headings).is_some() || !is_full => false,
        Side::Rounds => has_gaps_or_repeats || is_alone,
        Side::Items => has_gaps_or_repeats || is_headed(headings.cell(named.column), "who"),
        Side::Players | Side::Unheaded => false,
    }
}

/// The first row with such a heading. But if that row looks like a title, as `Name:` does, and the
/// next has the heading too among others, it is the next.
pub(crate) fn heading_row(rows: &[SheetRow], is_heading: impl Fn(&str) -> bool) -> Option<usize> {
    let has_heading = |row: &SheetRow| row.texts().any(|(_, cell)| is_heading(cell));
    let first = rows.iter().take(ROWS_AT_THE_TOP).position(has_heading)?;
    let is_title = rows[first].filled() == 1 || rows[first].cell(0).trim_end().ends_with(':');
    let gives_way =
        is_title && rows.get(first + 1).is_some_and(|next| next.filled() > 1 && has_heading(next));
    Some(first + usize::from(gives_way))
}

/// The row that heads the players' names, with a plain word such as `name` or with a form's question
/// such as `What is your name?`. If there are both, the question wins only where it is higher up
/// and its row is at least as much like headings: the word is then an answer, such as `Student`.
pub(crate) fn names_row(rows: &[SheetRow]) -> Option<usize> {
    let plain = heading_row(rows, |cell| Heading::of(cell) == Heading::Name);
    let top = &rows[..rows.len().min(ROWS_AT_THE_TOP)];
    let widest = top.iter().map(SheetRow::filled).max()?;
    let asks_names = |row: &SheetRow| {
        let is_label = row.cell(0).trim_end().ends_with(':');
        row.filled() >= widest.min(2) && !is_label && row.texts().any(|(_, it)| may_hold_names(it))
    };
    let is_surer = |&at: &usize| {
        let known =
            |row: &SheetRow| row.texts().filter(|it| Heading::of(it.1) != Heading::Unknown).count();
        plain.is_none_or(|plain| {
            at < plain
                && rows[at].filled() > 2
                && rows[at].filled() >= rows[plain].filled()
                && known(&rows[at]) >= known(&rows[plain])
        })
    };
    top.iter().position(asks_names).filter(is_surer).or(plain)
}

/// The column of the players' names. The first of the `rows` has the headings.
///
/// `name` comes before other plain words such as `student`, and those before a form's question. But
/// a column with names in it comes before an empty one. Of several questions, none is taken.
pub(crate) fn name_column(rows: &[SheetRow]) -> Option<usize> {
    let (headings, rows) = rows.split_first()?;
    let is_empty = |column| rows.iter().all(|row| row.cell(column).trim().is_empty());
    let plain = headings.texts().filter(|(_, text)| Heading::of(text) == Heading::Name);
    let plain = plain.min_by_key(|&(column, text)| (is_empty(column), key(text) != "name"));
    let plain = plain.map(|(column, _)| column);
    let asked =
        headings.texts().filter(|&(column, text)| may_hold_names(text) && !is_empty(column));
    let asked = Some(Vec::from_iter(asked.take(2))).filter(|asked| asked.len() == 1);
    plain.filter(|&column| !is_empty(column)).or(asked.map(|asked| asked[0].0)).or(plain)
}

/// The headings of a sheet that has no column of names.
fn other_side(rows: &[SheetRow], at: usize) -> Option<Header> {
    let (headings, below) = (&rows[at], &rows[at + 1..]);
    let first_filled = |row: &SheetRow| row.texts().next().map(|(column, _)| column);
    let column = first_filled(headings)?.min(first_filled(below.first()?)?);
    let corner = headings.cell(column).trim();
    let across: Vec<&str> = headings.texts().filter(|it| it.0 > column).map(|it| it.1).collect();
    let down: Vec<&str> = below.iter().take(ROWS_AT_THE_TOP).map(|row| row.cell(column)).collect();
    let are_rounds = |texts: &[&str]| {
        2 * texts.iter().filter(|text| looks_like_a_round(text)).count() > texts.len()
    };
    // Under `ID`, bare numbers are no rounds.
    let are_numbers = down.iter().all(|text| text.trim().parse::<u64>().is_ok());
    let side = match Heading::of(corner) {
        _ if across.is_empty() => return None,
        // A title that is set in from the edge has headings below it that reach further.
        Heading::Blank if headings.width() < below[0].width() => return None,
        Heading::Item => across
            .iter()
            .any(|it| looks_like_a_round(it) || Heading::of(it) == Heading::Name)
            .then_some(Side::Items)?,
        _ if counts_rounds(corner) && below[0].width() <= headings.width() => Side::Rounds,
        Heading::Blank | Heading::Unknown
            if are_rounds(&down) && !are_rounds(&across) && (corner.is_empty() || !are_numbers) =>
        {
            Side::Rounds
        }
        Heading::Blank => Side::Unheaded,
        _ => return None,
    };
    Some(Header { row: at, column, side })
}

/// Whether the cell is this heading, however it is typed. A long cell is ruled out without the work.
pub(crate) fn is_headed(cell: &str, heading: &str) -> bool {
    cell.len() <= 8 * heading.len() + 64 && key(cell) == key(heading)
}

/// The column with this heading, or those with the headings that it joins by `+`.
pub(crate) fn given_columns(headings: &SheetRow, name: &str) -> Option<Vec<usize>> {
    let column = |name| headings.texts().find(|(_, cell)| is_headed(cell, name)).map(|it| it.0);
    column(name).map(|whole| vec![whole]).or_else(|| name.split('+').map(column).collect())
}

pub(crate) fn surname_column(headings: &SheetRow) -> Option<usize> {
    headings.texts().find(|(_, text)| is_surname(text)).map(|(column, _)| column)
}

/// The column of names, and that of the surnames too if the names alone clash.
pub(crate) fn telling_apart(headings: &SheetRow, rows: &[SheetRow], name: usize) -> Vec<usize> {
    let mut seen = Set::default();
    let surname = surname_column(headings).filter(|&surname| surname != name);
    let surname = surname.filter(|_| !rows.iter().all(|row| seen.insert(key(row.cell(name)))));
    [name].into_iter().chain(surname).collect()
}

/// The row's cells in these columns, as one name.
pub(crate) fn joined(row: &SheetRow, columns: &[usize]) -> String {
    tidy(&Vec::from_iter(columns.iter().map(|&column| row.cell(column))).join(" ")).into_owned()
}
