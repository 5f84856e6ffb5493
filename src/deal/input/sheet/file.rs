//! From the bytes of a file of any kind to its table.

use super::delimited;
use super::header::HeaderFinder;
use super::table::RawTable;
use crate::deal::input::options::Options;
use crate::error::{Cause, Result};
use crate::file::decode::{Decoded, cleaned, decode_up_to, require_within};
use crate::limits::SHEET_BYTES;
use crate::text::printable;
use crate::wording::{Message, Term, message};

/// How files begin. A workbook is a ZIP archive.
const WORKBOOK: &[u8] = b"PK\x03\x04";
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
        Some(match self {
            Self::OtherKind(_) if cfg!(feature = "xlsx") => {
                message!["save it as CSV or XLSX, without a password"]
            }
            Self::OtherKind(_) => message!["save it as CSV"],
            Self::NoTabs(_) => message!["leave out ", Term::Tab],
        })
    }
}

pub(crate) fn read(
    file: &str,
    bytes: &[u8],
    options: &Options,
    finder: &impl HeaderFinder,
) -> Result<RawTable> {
    require_within(file, bytes, SHEET_BYTES)?;
    #[cfg(feature = "xlsx")]
    if bytes.starts_with(WORKBOOK) {
        return super::xlsx::read(file, bytes, options.tab.as_deref(), |rows| finder.row_in(rows));
    }
    if bytes.starts_with(WORKBOOK) || bytes.starts_with(OLD_OR_LOCKED_WORKBOOK) {
        return Err(FileError::OtherKind(file.to_owned()).into_error());
    } else if options.tab.is_some() {
        return Err(FileError::NoTabs(file.to_owned()).into_error());
    }
    let Decoded { text, guess } =
        decode_up_to(file, bytes, SHEET_BYTES, options.encoding.as_deref())?;
    let mut table = delimited::read(file, &text, |cell| finder.merit(cell))?;
    table.provenance.dialect.needs_mark =
        bytes.starts_with("\u{feff}".as_bytes()) || str::from_utf8(bytes).is_err();
    if let Some(encoding) = guess {
        let read = format!("Read {} as {encoding}, which is a guess; ", printable(file));
        table.provenance.guesses.push(message![read, Term::Encoding, " names another."]);
    }
    Ok(table)
}

/// The same for text, which needs neither the tables of the encodings nor the code for workbooks.
pub(crate) fn read_text(name: &str, text: &str, finder: &impl HeaderFinder) -> Result<RawTable> {
    require_within(name, text.as_bytes(), SHEET_BYTES)?;
    let mut table = delimited::read(name, &cleaned(name, text.into())?, |it| finder.merit(it))?;
    table.provenance.dialect.needs_mark = text.starts_with('\u{feff}');
    Ok(table)
}
