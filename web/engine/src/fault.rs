//! An error in parts, for the page to lay out.

use std::cell::Cell;

use evenhand::wording::Term;
use evenhand::{Error, ErrorKind};
use serde::Serialize;

use crate::wording::as_labelled;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Fault {
    kind: FaultKind,
    message: String,
    notes: Vec<String>,
    hint: Option<String>,
    place: Option<Place>,
    mentions_simulation: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum FaultKind {
    Input,
    Impossible,
    Limit,
    Memory,
}

/// In the rules, in characters from 1.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Place {
    line: usize,
    column: usize,
    length: usize,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let mentions_simulation = Cell::new(false);
        let error = error.worded(|mention| {
            mentions_simulation.update(|it| it || mention.term() == Term::Simulate);
            as_labelled(mention)
        });
        let kind = match error.kind() {
            _ if error.is_out_of_memory() => FaultKind::Memory,
            ErrorKind::Impossible => FaultKind::Impossible,
            ErrorKind::BadInput => FaultKind::Input,
            _ => FaultKind::Limit,
        };
        let place = error.line_and_column().zip(error.marked_text());
        Self {
            kind,
            message: error.message().to_owned(),
            notes: error.notes().map(str::to_owned).collect(),
            // The page's limit on memory cannot be raised.
            hint: error.hint().filter(|_| !error.is_out_of_memory()).map(str::to_owned),
            mentions_simulation: mentions_simulation.get(),
            place: place.map(|((line, column), text)| Place {
                line,
                column,
                length: text.chars().count(),
            }),
        }
    }
}

/// The error as it is thrown to the worker.
pub(crate) fn thrown(error: Error) -> String {
    to_json(&Fault::from(error))
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key in the protocol is a string")
}
