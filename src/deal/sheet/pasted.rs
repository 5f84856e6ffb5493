//! Players and items that are typed or pasted, and not in a file.

use super::file::{self, Headings};
use super::header::SheetHeadings;
use super::list::{ListHeadings, from_file, from_table};
use super::table::Table;
use super::{Sheet, delimited};
use crate::deal::names::{Role, numbered};
use crate::deal::options::Options;
use crate::error::{Cause, Result};
use crate::file::decode::{cleaned, require_within};
use crate::limits::SHEET_BYTES;
use crate::number::Integer;
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
enum TypingError {
    #[error("`{0}` may be a count or a list")]
    Thousands(String),
    #[error("a count cannot be `{0}`")]
    Negative(String),
}

impl Cause for TypingError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = "a comma parts names: write a thousand as `1000` or `1_000`";
        matches!(self, Self::Thousands(_)).then(|| hint.to_owned())
    }
}

/// The names for a count, or those in a comma list.
///
/// # Errors
///
/// If it is unclear which it is, or the count is below 0 or past the limit.
pub fn typed(role: Role, text: &str) -> Result<Vec<String>> {
    let is_thousands = |(first, rest): (&str, &str)| {
        (1..=3).contains(&first.len())
            && first.parse::<u16>().is_ok()
            && rest.split(',').all(|part| part == "000")
    };
    match text.parse::<Integer>() {
        _ if text.split_once(',').is_some_and(is_thousands) => {
            Err(TypingError::Thousands(text.to_owned()).into_error())
        }
        Ok(count) if count < 0.into() => Err(TypingError::Negative(text.to_owned()).into_error()),
        Ok(Integer(count)) => numbered(role, count.try_into().unwrap_or(usize::MAX)),
        Err(_) => {
            Ok(text.strip_suffix(',').unwrap_or(text).split(',').map(str::to_owned).collect())
        }
    }
}

/// One line as [`typed`], and several as a file.
///
/// # Errors
///
/// Theirs.
pub fn pasted(role: Role, text: &str) -> Result<Vec<String>> {
    match text.trim() {
        "" => Ok(Vec::new()),
        line if !line.contains('\n') => typed(role, &line.replace('\t', ",")),
        _ => {
            let (name, wanted) =
                (format!("the {}s", role.noun()), ListHeadings { role, name: None });
            from_table(&name, &table_in(&name, text, &wanted)?, &wanted)
        }
    }
}

/// Text needs no decoding, so a program that reads only text does without the encodings' tables.
fn table_in(name: &str, text: &str, wanted: &impl Headings) -> Result<Table> {
    require_within(name, text.as_bytes(), SHEET_BYTES)?;
    let mut table = delimited::read(name, &cleaned(name, text.into())?, |it| wanted.merit(it))?;
    table.source.dialect.needs_mark = text.starts_with('\u{feff}');
    Ok(table)
}

/// The sheet, if the text has headings and more than names.
///
/// # Errors
///
/// If it cannot be read as rows.
pub fn pasted_sheet(text: &str) -> Result<Option<Sheet>> {
    sheet_in("the players", table_in("the players", text, &SheetHeadings(None))?)
}

fn sheet_in(file: &str, table: Table) -> Result<Option<Sheet>> {
    let (wanted, rows) = (SheetHeadings(None), &table.rows);
    let is_sheet =
        wanted.row_in(rows).is_some_and(|at| rows[at].filled() > 1 && at + 1 < rows.len());
    is_sheet.then(|| Sheet::of(file, table, &wanted)).transpose()
}

/// A file of players in any form, as text that can be pasted, and sentences on what had to be
/// guessed.
///
/// # Errors
///
/// If it is neither a sheet nor a list.
pub fn as_text(file: &str, bytes: &[u8]) -> Result<(String, Vec<String>)> {
    let options = Options::new();
    let table = file::read(file, bytes, &options, &SheetHeadings(None))?;
    table.source.require_values(|_| true)?;
    let notes = table.source.notes.clone();
    let sheet = match sheet_in(file, table)? {
        Some(sheet) => sheet,
        None => {
            let (names, _) = from_file(Role::Player, file, bytes, &options)?;
            Sheet::from_rows(["name".to_owned()].into_iter().chain(names).map(|name| [name]))?
        }
    };
    let every_column = (0..sheet.headings.cells.len()).collect();
    let text = Sheet { carried: every_column, ..sheet }.to_csv();
    Ok((text.trim_start_matches('\u{feff}').to_owned(), notes))
}
