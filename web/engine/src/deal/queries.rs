//! Checking, counting and listing.

use evenhand::report::Format;
use evenhand::report::deal::{self as report, Lines};
use evenhand::{Control, Error, ErrorKind, deal};
use serde::Serialize;

use super::form::DealForm;
use crate::wording::{as_labelled, layout};

/// A list is offered up to this many cells in all.
const MOST_LISTED_CELLS: u64 = 2_000_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Counted {
    text: String,
    can_be_listed: bool,
}

/// A check and a count take the filled cells as they are, even those that a repair may change.
fn problem(form: &DealForm, control: Control) -> Result<deal::Problem, Error> {
    form.edited_problem(form.options(control)?, false)
}

pub(crate) fn check(form: &DealForm, control: Control) -> Result<String, Error> {
    let problem = problem(form, control)?;
    let warnings = deal::check_warnings(&problem).into_iter();
    let warnings: String = warnings.map(|it| format!("{}\n", it.worded(as_labelled))).collect();
    Ok(format!("{warnings}{}", report::faults(&problem, &deal::check(&problem), &layout())?))
}

fn most_listed(problem: &deal::Problem) -> u64 {
    MOST_LISTED_CELLS / (problem.players().len() as u64 * problem.rounds() as u64)
}

pub(crate) fn count(form: &DealForm, control: Control) -> Result<Counted, Error> {
    let problem = problem(form, control)?;
    let count = deal::count(&problem)?;
    let exact = count.exact().and_then(|exact| exact.to_u64());
    Ok(Counted {
        text: report::count(&problem, &count, &layout())?.to_string(),
        can_be_listed: exact.is_some_and(|exact| exact <= most_listed(&problem)),
    })
}

/// Every deal, as CSV.
pub(crate) fn list(form: &DealForm, control: Control) -> Result<String, Error> {
    let problem = problem(form, control)?;
    let lines = Lines::new(&problem, &layout().format(Format::Csv));
    let mut text = lines.heading();
    for (number, deal) in (1..).zip(deal::list(&problem)?) {
        if number > most_listed(&problem) {
            return Err(Error::new(ErrorKind::Limit, "there are too many deals to list"));
        }
        text += &lines.deal(number, &deal);
    }
    Ok(text)
}
