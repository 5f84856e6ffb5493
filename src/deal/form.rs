//! What a form needs that has boxes to paste into, and a table to edit.
//!
//! Only [`as_text`] takes bytes. So a program that uses the rest does without the large tables of
//! the encodings, and the code for workbooks.

use super::input::name_list::{ListHeaderFinder, NameList, names_in};
use super::input::names::Role;
use super::input::options::Options;
use super::input::sheet::header::{HeaderFinder, SheetHeaderFinder};
use super::input::sheet::table::RawTable;
use super::input::sheet::{Sheet, file};
use super::problem::Problem;
use crate::collections::Map;
use crate::error::Result;
use crate::wording::Message;

/// The names in a box: one line as [`NameList::parse`] reads it, and several as a file.
///
/// # Errors
///
/// Those of [`NameList`].
pub fn pasted(role: Role, text: &str) -> Result<Vec<String>> {
    match text.trim() {
        "" => Ok(Vec::new()),
        line if !line.contains('\n') => {
            Ok(NameList::parse(role, &line.replace('\t', ","))?.names().to_vec())
        }
        _ => {
            let (name, finder) =
                (format!("the {}s", role.noun()), ListHeaderFinder { role, name: None });
            names_in(&name, &file::read_text(&name, text, &finder)?, &finder)
        }
    }
}

/// The sheet, if the text has headings and more than names.
///
/// # Errors
///
/// If it cannot be read as rows.
pub fn pasted_sheet(text: &str) -> Result<Option<Sheet>> {
    sheet_in("the players", file::read_text("the players", text, &SheetHeaderFinder(None))?)
}

fn sheet_in(file: &str, table: RawTable) -> Result<Option<Sheet>> {
    let (finder, rows) = (SheetHeaderFinder(None), &table.rows);
    let is_sheet =
        finder.row_in(rows).is_some_and(|at| rows[at].filled() > 1 && at + 1 < rows.len());
    is_sheet.then(|| Sheet::from_table(file, table, &finder)).transpose()
}

/// A file of players in any form, as text that can be pasted, and sentences on what had to be
/// guessed.
///
/// # Errors
///
/// If it is neither a sheet nor a list.
pub fn as_text(file: &str, bytes: &[u8]) -> Result<(String, Vec<Message>)> {
    let options = Options::new();
    let table = file::read(file, bytes, &options, &SheetHeaderFinder(None))?;
    table.provenance.require_values(|_| true)?;
    let guesses = table.provenance.guesses.clone();
    let mut sheet = match sheet_in(file, table)? {
        Some(sheet) => sheet,
        None => {
            let list = NameList::read(Role::Player, file, bytes, &options)?;
            let names = list.names().iter().map(String::as_str);
            Sheet::from_rows(["name"].into_iter().chain(names).map(|name| [name]))?
        }
    };
    // The text is for a box and not for a spreadsheet, so no number needs a `'` before it.
    sheet.carried = (0..sheet.headings.cells.len()).collect();
    Ok((sheet.to_csv().trim_start_matches('\u{feff}').to_owned(), guesses))
}

/// A player's name, a round from 0, and the cell's new text.
pub(crate) type Edit = (String, usize, String);

/// The problem's sheet with a column for every round, and with the edits that name one of its cells.
pub fn with_edits(problem: &Problem, edits: &[Edit]) -> Sheet {
    let roster = problem.roster();
    let rows: Map<&String, usize> = problem.players().iter().zip(0..).collect();
    let mut sheet = roster.sheet.clone();
    // What was read as a round stays one, whatever is now typed into it.
    if roster.question.is_none() {
        sheet.known_rounds.clone_from(&roster.columns.rounds);
        sheet.known_rounds.sort_unstable();
    }
    for (player, round, text) in edits {
        if let Some((&row, &column)) = rows.get(player).zip(roster.columns.rounds.get(*round)) {
            sheet.rows[row].set(column, text);
        }
    }
    sheet
}

/// Player by player, what a sheet from [`with_edits`] has in each round.
pub fn given_cells<'a>(problem: &Problem, sheet: &'a Sheet) -> Vec<Vec<&'a str>> {
    let rounds = &problem.roster().columns.rounds;
    let rows = sheet.rows.iter();
    rows.map(|row| rounds.iter().map(|&column| row.cell(column).trim()).collect()).collect()
}
