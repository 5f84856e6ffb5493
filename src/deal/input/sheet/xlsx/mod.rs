//! Excel workbooks.

mod cells;
mod error;
mod package;
mod shown;
mod write;

use std::io::Cursor;
use std::sync::Arc;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use self::error::{WorkbookError, unreadable};
use self::package::Package;
pub(super) use self::write::write;
use super::table::{Provenance, RawTable, SheetRow};
use crate::deal::input::names::key;
use crate::error::{Cause, Result};
use crate::text::{listed, printable};
use crate::wording::{Term, message};

/// The name of each visible tab. A file that is no workbook has none.
pub fn tabs(bytes: &[u8]) -> Vec<String> {
    // The package is opened first, since it refuses one that would unpack to too much.
    let workbook = Package::open("", bytes).ok().and_then(|_| Xlsx::new(Cursor::new(bytes)).ok());
    let all = workbook.iter().flat_map(Reader::sheets_metadata);
    let shown =
        all.filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    shown.map(|tab| tab.name.clone()).collect()
}

/// The tab that is `wanted`. Otherwise the one that was open when the workbook was saved, or if
/// that has no `heading_row`, the first visible one that has.
pub(super) fn read(
    file: &str,
    bytes: &[u8],
    wanted: Option<&str>,
    heading_row: impl Fn(&[SheetRow]) -> Option<usize>,
) -> Result<RawTable> {
    let mut package = Package::open(file, bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(file, error))?;
    let tabs = workbook.sheets_metadata().to_vec();
    let quoted = |at: usize| format!("`{}`", printable(&tabs[at].name));
    let is_candidate = |&at: &usize| {
        let is_visible = tabs[at].visible == SheetVisible::Visible;
        tabs[at].typ == SheetType::WorkSheet
            && wanted.map_or(is_visible, |wanted| key(wanted) == key(&tabs[at].name))
    };
    let mut candidates: Vec<usize> = (0..tabs.len()).filter(is_candidate).collect();
    candidates.sort_by_key(|&at| at != package.active_tab);
    let (mut chosen, mut has_chosen_rows) = (None, false);
    for at in candidates {
        let (rows, tab) = cells::read(file, &mut workbook, &tabs[at].name)?;
        let headings = heading_row(&rows);
        // If no tab has headings, the first that has anything is the one to complain of.
        if headings.is_some() || !has_chosen_rows {
            has_chosen_rows = !rows.is_empty();
            chosen = Some((at, headings, rows, tab));
        }
        if headings.is_some() {
            break;
        }
    }
    let Some((at, headings, mut rows, mut tab)) = chosen else {
        let (file, wanted) = (file.to_owned(), printable(wanted.unwrap_or("that is visible")));
        let tabs = listed((0..tabs.len()).map(quoted), "and");
        return Err(WorkbookError::NoSuchTab { file, wanted, tabs }.into_error());
    };
    let merged =
        workbook.merge_cells_by_sheet_name(&tab.name).map_err(|it| unreadable(file, it))?;
    if let Some(headings) = headings {
        cells::unmerge(&mut rows[headings + 1..], &merged)?;
    }

    let others = listed((0..tabs.len()).filter(|&other| other != at).map(quoted), "and");
    let marks = package.marks_in(at);
    let losses = [
        (tabs.len() > 1, format!("the tab{} {others}", if tabs.len() > 2 { "s" } else { "" })),
        (marks.has_formulas, "formulas (their values are kept)".to_owned()),
        (!merged.is_empty(), "merged cells".to_owned()),
        (package.has_annotations(), "comments, pictures and charts".to_owned()),
        (true, "formatting such as colours and widths".to_owned()),
    ];
    tab.losses.extend(losses.into_iter().filter(|loss| loss.0).map(|loss| loss.1));
    if marks.has_formulas {
        tab.uncomputed = cells::uncomputed(file, &mut workbook, &tab.name)?;
    }
    tab.hidden_rows = marks.hidden_rows;
    let mut provenance = Provenance { tab: Some(Arc::new(tab)), ..Provenance::default() };
    if tabs.len() > 1 {
        let read = format!("Read the tab {} of {}; ", quoted(at), printable(file));
        provenance.guesses.push(message![read, Term::Tab, " names another."]);
    }
    Ok(RawTable { rows, provenance })
}
