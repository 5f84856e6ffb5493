//! A file that lists players or items.

use super::file::{self, Headings};
use super::header::{
    SheetHeadings, given_columns, heading_row, joined, name_column, names_row, telling_apart,
};
use super::table::Table;
use super::{Heading, Row, no_headings};
use crate::deal::names::{Role, bad_places, key, places_in};
use crate::deal::options::Options;
use crate::error::{Cause, Result};
use crate::text::printable;
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
enum ListError {
    #[error("row {row} of `{file}` is not one name")]
    NotOneName { file: String, row: usize },
    #[error("`{0}` has a column `{1}`, which counts only in a sheet")]
    IsASheet(String, String),
    #[error("row {row} of `{file}` looks like a total, and not like an item")]
    Total { file: String, row: usize },
}

impl Cause for ListError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::NotOneName { .. } => {
                "put one name on each line, in quotes if it holds a comma, or add headings such as `name,places`"
            }
            Self::Total { .. } => "take it out, or give the item another name",
            Self::IsASheet(..) => "give the file by itself, without --players before it",
        };
        Some(hint.to_owned())
    }
}

/// Looks for the heading of a list, which is the `name` that the user gave, if any.
pub(super) struct ListHeadings<'a> {
    pub(super) role: Role,
    pub(super) name: Option<&'a str>,
}

impl Headings for ListHeadings<'_> {
    fn merit(&self, cell: &str) -> u8 {
        match (self.role, Heading::of(cell)) {
            (Role::Player, _) => SheetHeadings(self.name).merit(cell),
            (Role::Item, heading) => matches!(heading, Heading::Item | Heading::Name).into(),
        }
    }

    fn row_in(&self, rows: &[Row]) -> Option<usize> {
        match self.role {
            Role::Player if self.name.is_some() => SheetHeadings(self.name).row_in(rows),
            // In a plain list, `Guest` or `Child` is one of the names.
            Role::Player if rows.iter().any(|row| row.filled() > 1) => names_row(rows),
            Role::Player => heading_row(rows, |cell| Heading::of(cell) == Heading::Name),
            Role::Item => heading_row(rows, |cell| self.merit(cell) > 0),
        }
    }
}

/// The names in a file that has one on each line, or has a column `name`. Items may have a column
/// `item` instead, and a column `places`, which is given back as in `Dishes*2`. With them come
/// sentences on what had to be guessed.
///
/// # Errors
///
/// If the file is no such list.
pub fn from_file(
    role: Role,
    file: &str,
    bytes: &[u8],
    options: &Options,
) -> Result<(Vec<String>, Vec<String>)> {
    let wanted = ListHeadings {
        role,
        name: options.columns.name.as_deref().filter(|_| role == Role::Player),
    };
    let table = file::read(file, bytes, options, &wanted)?;
    Ok((from_table(file, &table, &wanted)?, table.source.notes))
}

pub(super) fn from_table(
    file: &str,
    table: &Table,
    wanted: &ListHeadings<'_>,
) -> Result<Vec<String>> {
    let (Table { rows, source }, role) = (table, wanted.role);
    let not_one_name =
        |row: &Row| ListError::NotOneName { file: file.to_owned(), row: row.number }.into_error();
    // Further down a plain list, `Student` or `Player` is one of the names.
    let is_meant = |&at: &usize| {
        let word = key(&rows[at].cells.concat());
        rows[at].filled() > 1
            || wanted.name.is_some()
            || ["name", "names", "item", "items"].contains(&word.as_str())
            || (role == Role::Player && word.ends_with('s'))
            || (at == 0 && (role == Role::Player || Heading::of(&word) == Heading::Item))
    };
    let Some(at) = wanted.row_in(rows).filter(is_meant) else {
        source.require_values(|_| true)?;
        if wanted.name.is_some() {
            return Err(no_headings(file, rows, wanted.name).into_error());
        }
        let lone_cell = |row: &Row| match row.filled() {
            1 => Ok(row.cells.concat()),
            _ => Err(not_one_name(row)),
        };
        return rows.iter().map(lone_cell).collect();
    };
    let headings = &rows[at].cells;
    let column =
        |wanted: &[Heading]| headings.iter().position(|cell| wanted.contains(&Heading::of(cell)));
    if let Some(rule) = column(&[Heading::Group, Heading::Never, Heading::LikeNever, Heading::Time])
        .filter(|_| role == Role::Player)
    {
        return Err(ListError::IsASheet(file.to_owned(), printable(&headings[rule])).into_error());
    }
    let names = wanted.name.and_then(|name| given_columns(&rows[at], name)).unwrap_or_else(|| {
        let is_heading = |cell: &String| {
            matches!((role, Heading::of(cell)), (_, Heading::Name) | (Role::Item, Heading::Item))
        };
        let name = headings.iter().position(is_heading).or_else(|| name_column(&rows[at..]));
        telling_apart(&rows[at], &rows[at + 1..], name.unwrap_or(0))
    });
    let name = names[0];
    let places = column(&[Heading::Places]).filter(|_| role == Role::Item);
    source.require_values(|column| names.contains(&column) || places == Some(column))?;
    if let Some(last) =
        rows.last().filter(|last| places.is_some() && key(last.cell(name)) == "total")
    {
        return Err(ListError::Total { file: file.to_owned(), row: last.number }.into_error());
    }
    let entry = |row: &Row| match places.map(|places| row.cell(places).trim()) {
        _ if row.cell(name).trim().is_empty()
            || row.cells.iter().skip(headings.len()).any(|cell| !cell.trim().is_empty()) =>
        {
            Err(not_one_name(row))
        }
        None | Some("") => Ok(joined(row, &names)),
        Some(text) => {
            let unclear =
                || bad_places(text).with_note(format!("it is in row {} of `{file}`", row.number));
            Ok(format!("{}*{}", row.cell(name), places_in(text).ok_or_else(unclear)?))
        }
    };
    rows[at + 1..].iter().map(entry).collect()
}
