//! From the bytes of a file of any kind to its table.

use super::delimited;
use super::table::{Row, Table};
use crate::deal::options::Options;
use crate::error::{Cause, Result};
use crate::file::decode::{Decoded, decode_up_to, require_within};
use crate::limits::SHEET_BYTES;
use crate::text::printable;
use crate::wording::Message;

const OLD_OR_LOCKED_WORKBOOK: &[u8] = b"\xd0\xcf\x11\xe0";

#[derive(Debug, thiserror::Error)]
enum FileError {
    #[error("`{0}` is a kind of spreadsheet that cannot be read")]
    OtherKind(String),
    #[error("`{0}` is no workbook, so it has no tabs")]
    NoTabs(String),
}

impl Cause for FileError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::OtherKind(_) if cfg!(feature = "xlsx") => {
                "save it as CSV or XLSX, without a password"
            }
            Self::OtherKind(_) => "save it as CSV",
            Self::NoTabs(_) => "leave out --tab",
        };
        Some(hint.to_owned())
    }
}

/// What a reader looks for in a file.
pub(super) trait Headings {
    /// How sure it is that the cell is one of the headings, from 0 for not at all.
    fn merit(&self, cell: &str) -> u8;

    /// Which row has the headings, if any does.
    fn row_in(&self, rows: &[Row]) -> Option<usize>;
}

/// Whether the bytes are those of a workbook, which is a ZIP archive.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub(super) fn read(
    file: &str,
    bytes: &[u8],
    options: &Options,
    headings: &impl Headings,
) -> Result<Table> {
    require_within(file, bytes, SHEET_BYTES)?;
    #[cfg(feature = "xlsx")]
    if is_workbook(bytes) {
        let row_in = |rows: &[Row]| headings.row_in(rows);
        return super::xlsx::read(file, bytes, options.tab.as_deref(), row_in);
    }
    if is_workbook(bytes) || bytes.starts_with(OLD_OR_LOCKED_WORKBOOK) {
        return Err(FileError::OtherKind(file.to_owned()).into_error());
    } else if options.tab.is_some() {
        return Err(FileError::NoTabs(file.to_owned()).into_error());
    }
    let Decoded { text, guess } =
        decode_up_to(file, bytes, SHEET_BYTES, options.encoding.as_deref())?;
    let mut table = delimited::read(file, &text, |cell| headings.merit(cell))?;
    table.source.dialect.needs_mark =
        bytes.starts_with("\u{feff}".as_bytes()) || str::from_utf8(bytes).is_err();
    table.source.notes.extend(guess.map(|encoding| {
        let file = printable(file);
        format!("Read {file} as {encoding}, which is a guess; --encoding names another.")
    }));
    Ok(table)
}
