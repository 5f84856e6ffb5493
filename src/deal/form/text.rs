//! The text in a box, as names or as a sheet.

use crate::deal::input::name_list::{ListHeaderFinder, NameList, names_in};
use crate::deal::input::names::Role;
use crate::deal::input::options::Options;
use crate::deal::input::sheet::header::{HeaderFinder, SheetHeaderFinder};
use crate::deal::input::sheet::table::{ROWS_AT_THE_TOP, RawTable};
use crate::deal::input::sheet::{Sheet, file};
use crate::error::Result;

/// What errors call the box.
const BOX: &str = "the players";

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
pub fn pasted_sheet(text: &str, options: &Options) -> Result<Option<Sheet>> {
    sheet_from(BOX, options, |finder| file::read_text(BOX, text, finder))
}

/// The same for any source of rows, which `read` gives for each heading that the names may be under.
pub(super) fn sheet_from(
    file: &str,
    options: &Options,
    read: impl Fn(&SheetHeaderFinder<'_>) -> Result<RawTable>,
) -> Result<Option<Sheet>> {
    let names = options.team_headings().iter().copied().map(Some);
    for name in names.chain([options.columns.name.as_deref()]) {
        let finder = SheetHeaderFinder(name);
        let table = read(&finder)?;
        let has_rows = |at: usize| at + 1 < table.rows.len();
        let is_more_than_a_list = |at: usize| name.is_some() || table.rows[at].filled() > 1;
        if finder.row_in(&table.rows).is_some_and(|at| is_more_than_a_list(at) && has_rows(at)) {
            return Sheet::from_table(file, table, &finder).map(Some);
        }
    }
    Ok(None)
}

/// The headings of text that has several columns, even if none is known to hold the names.
pub fn headings(text: &str, options: &Options) -> Vec<String> {
    let widest = || {
        let mut rows = file::read_text(BOX, text, &SheetHeaderFinder(None)).ok()?.rows;
        rows.truncate(ROWS_AT_THE_TOP);
        (rows.len() > 1).then(|| rows.into_iter().rev().max_by_key(|row| row.filled()))?
    };
    let row = pasted_sheet(text, options).ok().flatten().map(|it| it.headings).or_else(widest);
    let row = row.filter(|row| row.filled() > 1);
    row.iter().flat_map(|row| row.texts()).map(|(_, text)| text.to_owned()).collect()
}

/// A list as a sheet.
pub(super) fn sheet_of(names: &[String]) -> Result<Sheet> {
    Sheet::from_rows(["name"].into_iter().chain(names.iter().map(String::as_str)).map(|it| [it]))
}

/// The sheet as text for a box.
pub(super) fn box_text(mut sheet: Sheet) -> String {
    // By itself, the heading would be taken for a player.
    if sheet.rows.is_empty() {
        return String::new();
    }
    // It is not for a spreadsheet, so no number needs a `'` before it.
    sheet.carried = (0..sheet.headings.cells.len()).collect();
    sheet.to_csv().trim_start_matches('\u{feff}').to_owned()
}
