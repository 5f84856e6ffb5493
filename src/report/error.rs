//! An error in parts, for the page to lay out.

use serde_json::{Value, json};

use crate::error::{Error, ErrorKind, Mark};

/// The cause, its notes and hint, and its place in the rules, in characters from 1.
pub fn error_json(error: &Error) -> Value {
    let kind = match error.kind() {
        _ if error.is(Mark::OutOfMemory) => "memory",
        ErrorKind::Impossible => "impossible",
        ErrorKind::BadInput => "input",
        ErrorKind::Limit | ErrorKind::Cancelled => "limit",
    };
    let place = error.place().map(|(source, span)| {
        let (line, column) = source.line_and_column(span);
        let length = source.text()[source.first_line_of(span)].chars().count();
        json!({ "line": line, "column": column, "length": length })
    });
    let (notes, hint) = (Vec::from_iter(error.notes()), error.hint());
    json!({ "kind": kind, "message": error.message(), "notes": notes, "hint": hint, "place": place })
}
