//! An error in parts, for the page to lay out.

use std::cell::Cell;

use evenhand::wording::{Mention, Term};
use evenhand::{Error, ErrorKind};
use serde::Serialize;

use crate::wording::as_labelled;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Fault {
    kind: FaultKind,
    message: String,
    notes: Vec<String>,
    hint: Option<String>,
    place: Option<Place>,
    simulation: Option<Simulation>,
}

/// The simulation that a message advises.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Simulation {
    games: Option<String>,
    styles: Option<String>,
}

impl Simulation {
    /// What `word` gives with the page's labels, and the first simulation that it mentions.
    pub(crate) fn noted_in<T>(
        word: impl FnOnce(&dyn Fn(&Mention) -> String) -> T,
    ) -> (T, Option<Self>) {
        let first = Cell::new(None);
        let worded = word(&|mention| {
            let [games, styles] = [0, 1].map(|at| mention.values().get(at).cloned());
            let this = (mention.term() == Term::Simulate).then_some(Self { games, styles });
            first.set(first.take().or(this));
            as_labelled(mention)
        });
        (worded, first.into_inner())
    }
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
        let (error, simulation) = Simulation::noted_in(|wording| error.worded(wording));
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
            simulation,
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
