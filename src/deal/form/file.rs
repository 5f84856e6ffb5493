//! A file of players in any form, as text that can be pasted.

use super::text::{box_text, sheet_from, sheet_of};
use crate::deal::input::name_list::NameList;
use crate::deal::input::names::Role;
use crate::deal::input::options::Options;
use crate::deal::input::sheet::file;
use crate::deal::input::sheet::header::SheetHeaderFinder;
use crate::error::Result;
use crate::file::delimited;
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
    let tab = table.provenance.tab.map(|tab| tab.name.clone());
    Ok(FileText { text, guesses: table.provenance.guesses, tab })
}
