//! The table of what is said of each player, such as their household. It is a view of the text in
//! the box, and each change gives new text.

use super::text::{box_text, pasted, pasted_sheet, sheet_of};
use crate::deal::input::names::Role;
use crate::deal::input::options::{Job, Options};
use crate::deal::input::reading::roles;
use crate::deal::input::sheet::header::{is_headed, joined};
use crate::deal::input::sheet::{Sheet, SheetRow};
use crate::error::{Error, ErrorKind, Result};

/// What [`people`] gives.
#[derive(Debug)]
pub struct People {
    /// In the order of their rows.
    pub names: Vec<String>,
    /// Each column that the job can use.
    pub details: Vec<Detail>,
}

/// A column of [`People`], which the sheet need not have yet.
#[derive(Debug)]
pub struct Detail {
    /// Its usual heading, such as `group`.
    pub kind: &'static str,
    /// The heading that it has, or would get.
    pub heading: String,
    /// One for each player.
    pub cells: Vec<String>,
}

fn player_rows(text: &str, options: &Options) -> Result<Sheet> {
    match pasted_sheet(text, options)? {
        Some(sheet) if sheet.has_player_rows() => Ok(sheet),
        Some(_) => Err(Error::new(ErrorKind::BadInput, "this sheet has no row for each player")),
        None => sheet_of(&pasted(Role::Player, text)?),
    }
}

fn column_headed(sheet: &Sheet, heading: &str) -> Option<usize> {
    sheet.headings.texts().find(|(_, text)| is_headed(text, heading)).map(|(column, _)| column)
}

/// The players in the text. It needs only the headings to make sense, so that a slip in a cell can be
/// mended in the table.
///
/// # Errors
///
/// Unless the text is a list, or a sheet with a row for each player.
pub fn people(text: &str, options: &Options) -> Result<People> {
    let sheet = player_rows(text, options)?;
    let columns = roles(&sheet, options)?;
    let (group, never) = (("group", columns.group), columns.nevers.first().copied());
    let wanted = match options.job {
        Job::League { .. } => vec![],
        Job::Groups(_) => vec![("apart", never), ("together", columns.together), group],
        Job::Items if options.constraints.each_other => {
            vec![group, ("never", never), ("wish list", columns.wishes)]
        }
        Job::Items => vec![("never", never), ("always", columns.always)],
    };
    let detail = |(kind, column): (&'static str, Option<usize>)| {
        let cell = |row: &SheetRow| column.map_or("", |it| row.cell(it)).to_owned();
        let heading = column.map_or(kind, |it| sheet.headings.cell(it)).to_owned();
        Detail { kind, heading, cells: sheet.rows.iter().map(cell).collect() }
    };
    Ok(People {
        names: sheet.rows.iter().map(|it| joined(it, &columns.names).trim().to_owned()).collect(),
        details: wanted.into_iter().map(detail).collect(),
    })
}

/// The text with this in a player's cell. A column is added if none has the heading.
///
/// # Errors
///
/// Those of [`people`].
pub fn with_detail(
    text: &str,
    options: &Options,
    row: usize,
    heading: &str,
    cell: &str,
) -> Result<String> {
    let mut sheet = player_rows(text, options)?;
    let column = column_headed(&sheet, heading).unwrap_or_else(|| {
        let width = sheet.rows.iter().map(SheetRow::width).fold(sheet.headings.width(), usize::max);
        sheet.headings.set(width, heading);
        width
    });
    sheet.rows.iter_mut().skip(row).take(1).for_each(|row| row.set(column, cell));
    Ok(padded_text(sheet))
}

/// The text with a row for one more player.
///
/// # Errors
///
/// Those of [`people`].
pub fn with_player(text: &str, options: &Options, name: &str) -> Result<String> {
    let mut sheet = player_rows(text, options)?;
    let number = sheet.rows.last().unwrap_or(&sheet.headings).number + 1;
    let mut row = SheetRow { number, cells: Vec::new() };
    row.set(roles(&sheet, options)?.names[0], name);
    sheet.rows.push(row);
    Ok(padded_text(sheet))
}

/// The text without a player's row.
///
/// # Errors
///
/// Those of [`people`].
pub fn without_player(text: &str, options: &Options, row: usize) -> Result<String> {
    let mut sheet = player_rows(text, options)?;
    if row < sheet.rows.len() {
        sheet.rows.remove(row);
    }
    Ok(padded_text(sheet))
}

fn padded_text(mut sheet: Sheet) -> String {
    let width = sheet.headings.cells.len();
    sheet
        .rows
        .iter_mut()
        .for_each(|row| row.cells.resize(row.cells.len().max(width), String::new()));
    box_text(sheet)
}
