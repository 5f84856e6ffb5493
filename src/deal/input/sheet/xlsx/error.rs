//! Why a workbook cannot be read.

use std::fmt::Display;

use crate::error::{Cause, Error};
use crate::text::printable;
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
pub(super) enum WorkbookError {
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

pub(super) fn unreadable(file: &str, cause: impl Display) -> Error {
    WorkbookError::Unreadable(file.to_owned(), printable(&cause.to_string())).into_error()
}
