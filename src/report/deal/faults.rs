//! The report of a check.

use serde::Serialize;

use super::summary::reading;
use crate::deal::{Fault, Problem};
use crate::error::Result;
use crate::report::json::Items;
use crate::report::options::{Format, Options};
use crate::report::stream::Report;
use crate::report::table::{csv, inert};
use crate::text::counted;
use crate::wording::Wording;

/// Every broken rule that [`deal::check`](crate::deal::check) has found, and how many cells are
/// still empty.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
/// use evenhand::report;
///
/// let sheet = Sheet::read("rota.csv", "name,May,June\nAnn,Bins,Bins\nBo,Dishes,\n")?;
/// let problem = Problem::from_sheet(sheet, &Options::new())?;
/// let faults = deal::check(&problem);
/// let text = report::deal::faults(&problem, &faults, &report::Options::new())?.to_string();
/// assert!(text.ends_with("Found 1 broken rule, with 1 cell still empty.\n"));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn faults<'a>(
    problem: &'a Problem,
    faults: &'a [Fault],
    options: &Options,
) -> Result<Report<'a>> {
    let wording = options.words();
    Ok(match options.format {
        Format::Text => Report::of_text(text(problem, faults, wording)),
        Format::Json => {
            let options = options.clone();
            Report::of_json(CheckJson {
                valid: faults.is_empty(),
                empty: problem.empty_cells(),
                faults: Items(move || {
                    let options = options.clone();
                    faults.iter().map(move |it| FaultJson::of(&it.worded(options.words())))
                }),
            })
        }
        Format::Csv => Report::of_text(table(faults, wording)),
    })
}

fn text(problem: &Problem, faults: &[Fault], wording: Wording<'_>) -> String {
    let lines: String = faults.iter().map(|it| format!("{}\n", it.worded(wording))).collect();
    let verdict = match faults.len() {
        0 => "No rule is broken".to_owned(),
        count => format!("Found {}", counted(count, "broken rule")),
    };
    let rest = match problem.empty_cells() {
        0 => String::new(),
        empty => format!(", with {} still empty", counted(empty, "cell")),
    };
    format!("{}{lines}{verdict}{rest}.\n", reading(problem, wording))
}

fn table(faults: &[Fault], wording: Wording<'_>) -> String {
    let headings = ["row", "column", "round", "player", "rule", "message"].map(str::to_owned);
    let row = |fault: &Fault| {
        let fault = fault.worded(wording);
        let [row, column] = [fault.row(), fault.column()].map(|number| number.to_string());
        [&row, &column, fault.heading(), fault.player(), fault.rule(), fault.message()].map(inert)
    };
    csv([headings].into_iter().chain(faults.iter().map(row)))
}

#[derive(Serialize)]
struct CheckJson<F> {
    valid: bool,
    empty: usize,
    faults: F,
}

#[derive(Serialize)]
struct FaultJson {
    row: usize,
    column: usize,
    round: String,
    player: String,
    rule: String,
    message: String,
}

impl FaultJson {
    fn of(fault: &Fault) -> Self {
        Self {
            row: fault.row(),
            column: fault.column(),
            round: fault.heading().to_owned(),
            player: fault.player().to_owned(),
            rule: fault.rule().to_owned(),
            message: fault.message().to_owned(),
        }
    }
}

#[cfg(feature = "serde")]
crate::report::json::serialize_as!(Fault => FaultJson::of);
