//! Limits on the text of sheets and deals. `docs/limits.md` lists the same figures.

use crate::error::{Cause, ErrorKind};
use crate::text::bytes;

/// Bytes that a workbook unpacks to, and in one text in it.
#[cfg(feature = "xlsx")]
pub(crate) const WORKBOOK_BYTES: usize = 1 << 30;
#[cfg(feature = "xlsx")]
pub(crate) const WORKBOOK_TEXT_BYTES: usize = 16 << 20;
/// Bytes in a name, and in all the names that a deal can put in its cells.
pub(crate) const NAME_BYTES: usize = 1 << 20;
pub(crate) const DEAL_TEXT_BYTES: u64 = 512 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TextLimit {
    #[cfg(feature = "xlsx")]
    #[error(
        "`{0}` unpacks to more than a workbook may: {all} in all, {texts} of text, and {one} in one cell",
        all = bytes(WORKBOOK_BYTES as u64),
        texts = bytes(crate::limits::SHEET_BYTES as u64),
        one = bytes(WORKBOOK_TEXT_BYTES as u64)
    )]
    Workbook(String),
    #[error("the name of {0} is longer than the limit of {max}", max = bytes(NAME_BYTES as u64))]
    Name(String),
    #[error(
        "the items' names could fill the deal with more than the limit of {}",
        bytes(DEAL_TEXT_BYTES)
    )]
    DealText,
}

impl Cause for TextLimit {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Limit
    }

    fn hint(&self) -> Option<String> {
        Some("check that this is the right file".to_owned())
    }
}
