//! Excel workbooks.

mod cells;
mod package;
mod shown;
mod write;

use std::fmt::Display;
use std::io::Cursor;
use std::sync::Arc;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use self::package::Package;
pub(super) use self::write::write;
use super::table::{Row, Source, Table};
use crate::deal::names::key;
use crate::error::{Cause, Error, Result};
use crate::text::{listed, printable};
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
enum WorkbookError {
    #[error("`{0}` is not a workbook that can be read: {1}")]
    Unreadable(String, String),
    #[error("`{file}` has no tab `{wanted}`")]
    NoSuchTab { file: String, wanted: String, tabs: String },
}

impl Cause for WorkbookError {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::Unreadable(..) => "save it as CSV".to_owned(),
            Self::NoSuchTab { tabs, .. } => format!("it has {tabs}"),
        })
    }
}

fn unreadable(file: &str, cause: impl Display) -> Error {
    WorkbookError::Unreadable(file.to_owned(), printable(&cause.to_string())).into_error()
}

/// The tab that is `wanted`. Otherwise the one that was open when the workbook was saved, or if
/// that has no `heading_row`, the first visible one that has.
pub(super) fn read(
    file: &str,
    bytes: &[u8],
    wanted: Option<&str>,
    heading_row: impl Fn(&[Row]) -> Option<usize>,
) -> Result<Table> {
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
    let mut chosen = None;
    for at in candidates {
        let (rows, tab) = cells::read(file, &mut workbook, &tabs[at].name)?;
        let headings = heading_row(&rows);
        if headings.is_some()
            || chosen.as_ref().is_none_or(|(_, _, rows, _): &(_, _, Vec<Row>, _)| rows.is_empty())
        {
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
    headings.map(|headings| cells::unmerge(&mut rows[headings + 1..], &merged)).transpose()?;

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
    let note =
        || format!("Read the tab {} of {}; --tab names another.", quoted(at), printable(file));
    let notes = Vec::from_iter((tabs.len() > 1).then(note));
    Ok(Table { rows, source: Source { notes, tab: Some(Arc::new(tab)), ..Source::default() } })
}
