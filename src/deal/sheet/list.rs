//! A file that lists players or items.

use super::{Heading, Row, heading_row, read_rows};
use crate::deal::names::{Role, bad_places, key, places_in};
use crate::error::{Cause, Result};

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
    fn hint(&self) -> Option<String> {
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

/// The names in a file that has one on each line, or has a column `name`. Items may have a column
/// `item` instead, and a column `places`, which is given back as in `Dishes*2`.
///
/// # Errors
///
/// If the file is no such list.
pub fn from_file(role: Role, file: &str, bytes: &[u8]) -> Result<Vec<String>> {
    let is_heading = |cell: &str| match Heading::of(cell) {
        Heading::Item => role == Role::Item,
        heading => heading == Heading::Name,
    };
    let (mut rows, _) = read_rows(file, bytes, is_heading)?;
    rows.retain(|row| row.filled() > 0);
    let not_one_name =
        |row: &Row| ListError::NotOneName { file: file.to_owned(), row: row.number }.into_error();
    // Further down a plain list, `Student` or `Player` is one of the names.
    let is_meant = |&at: &usize| {
        let word = key(&rows[at].cells.concat());
        rows[at].filled() > 1
            || ["name", "names", "item", "items"].contains(&word.as_str())
            || (role == Role::Player && word.ends_with('s'))
            || (at == 0 && (role == Role::Player || Heading::of(&word) == Heading::Item))
    };
    let Some(at) = heading_row(&rows, is_heading).filter(is_meant) else {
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
        return Err(ListError::IsASheet(file.to_owned(), headings[rule].clone()).into_error());
    }
    let name = headings.iter().position(|cell| is_heading(cell)).unwrap_or(0);
    let places = column(&[Heading::Places]).filter(|_| role == Role::Item);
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
        None | Some("") => Ok(row.cell(name).to_owned()),
        Some(text) => {
            let unclear =
                || bad_places(text).with_note(format!("it is in row {} of `{file}`", row.number));
            Ok(format!("{}*{}", row.cell(name), places_in(text).ok_or_else(unclear)?))
        }
    };
    rows[at + 1..].iter().map(entry).collect()
}
