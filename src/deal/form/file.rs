//! A file of players in any form, as text that can be pasted.

use super::text::{box_text, sheet_from, sheet_of};
use crate::deal::input::name_list::NameList;
use crate::deal::input::names::Role;
use crate::deal::input::options::Options;
use crate::deal::input::sheet::file;
use crate::deal::input::sheet::header::SheetHeaderFinder;
use crate::deal::input::sheet::table::Provenance;
use crate::error::{Error, ErrorKind, Result};
use crate::file::delimited;
use crate::text::{listed, printable};
use crate::wording::Message;

/// What [`as_text`] gives.
#[derive(Debug)]
pub struct FileText {
    /// The sheet or the list, as CSV.
    pub text: String,
    /// Sentences on what had to be guessed.
    pub guesses: Vec<Message>,
    /// The tab that was read, if it is a workbook.
    pub tab: Option<String>,
}

/// The file, by the options' tab and encoding. A table in which no names are found is given as it
/// stands, so that the user can point to them.
///
/// # Errors
///
/// If it is no sheet, list or table.
pub fn as_text(file: &str, bytes: &[u8], options: &Options) -> Result<FileText> {
    let read = |finder: &SheetHeaderFinder<'_>| file::read(file, bytes, options, finder);
    let table = read(&SheetHeaderFinder(None))?;
    table.provenance.require_values(|_| true)?;
    let text = match sheet_from(file, options, read)? {
        Some(sheet) => box_text(sheet),
        None => match NameList::read(Role::Player, file, bytes, options) {
            Ok(list) => box_text(sheet_of(list.names())?),
            Err(_) if table.rows.len() > 1 && table.rows.iter().any(|row| row.filled() > 1) => {
                delimited::write(table.rows.iter().map(|row| &row.cells), b',')
            }
            Err(error) => return Err(error),
        },
    };
    if text.is_empty() {
        return Err(Error::new(ErrorKind::BadInput, format!("`{}` has no names", printable(file))));
    }
    let Provenance { mut guesses, tab, .. } = table.provenance;
    // As text they can no longer be told from the others.
    let is_filled =
        |number: &&usize| table.rows.binary_search_by_key(*number, |it| it.number).is_ok();
    let hidden = tab.iter().flat_map(|tab| &tab.hidden_rows).filter(is_filled);
    if let rows @ [_, ..] = &Vec::from_iter(hidden)[..] {
        guesses.push(format!("Hidden rows are read too: {}.", listed(rows, "and")).into());
    }
    Ok(FileText { text, guesses, tab: tab.map(|tab| tab.name.clone()) })
}
