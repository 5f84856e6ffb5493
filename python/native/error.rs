//! The library's errors as Python's exceptions.

use evenhand::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::wording::as_keyword;

/// Only Python's own thread can make the exception.
pub(crate) fn exception(py: Python<'_>, error: Error) -> PyErr {
    let error = error.worded(as_keyword);
    let class = match error.kind() {
        ErrorKind::Impossible => "ImpossibleError",
        ErrorKind::BadInput => "BadInputError",
        _ => "LimitError",
    };
    let notes = Vec::from_iter(error.notes());
    let parts = (error.message(), error.hint(), notes, error.line_and_column(), shown(&error));
    let made = py.import("evenhand._errors").and_then(|errors| errors.call_method1(class, parts));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

/// With its caret and its hint. Python heads it with a word of its own.
pub(crate) fn shown(error: &Error) -> String {
    let report = error.report();
    report.strip_prefix("error: ").unwrap_or(&report).to_owned()
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T> {
        self.map_err(|error| exception(py, error))
    }
}
