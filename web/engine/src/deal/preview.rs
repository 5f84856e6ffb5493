//! What the fields come to before anything is drawn.

use evenhand::deal::{Options, Problem};
use evenhand::internal::deal::{self as form, Likeness};
use evenhand::{Control, Error};
use serde::Serialize;

use super::form::{DealForm, DealJob};
use crate::fault::Fault;
use crate::wording::as_labelled;

/// Each part is there if the fields make enough sense for it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Preview {
    /// The headings of a sheet.
    columns: Vec<String>,
    /// The job that its filled rounds seem to come from.
    likeness: Option<DealJob>,
    /// Whether its text may give a deal away.
    has_cells: bool,
    people: Option<People>,
    table: Option<Table>,
    warnings: Vec<String>,
    fault: Option<Fault>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct People {
    names: Vec<String>,
    details: Vec<Detail>,
}

/// A column about the players, which the sheet need not have yet.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Detail {
    /// Its usual heading.
    kind: &'static str,
    heading: String,
    cells: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Table {
    headings: Vec<String>,
    players: Vec<String>,
    /// Player by player, the sheet's own cells.
    given: Vec<Vec<String>>,
    /// How many rounds are history.
    history: usize,
    /// The headings of the rounds in which the sheet gives anybody anything.
    filled_rounds: Vec<String>,
}

pub(super) fn owned<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    texts.into_iter().map(str::to_owned).collect()
}

fn warnings(problem: &Problem) -> Vec<String> {
    problem.warning_messages().iter().map(|it| it.worded(as_labelled).to_string()).collect()
}

/// `least_rounds` counts only where the solver says how many there are.
pub(crate) fn preview(fields: &DealForm, least_rounds: usize, control: Control) -> Preview {
    let reading = fields.reading();
    // Its teams may be under a heading that only a league looks for.
    let mut readings = [reading.clone(), reading.clone().league(true)].into_iter();
    let sheet = readings.find_map(|it| form::pasted_sheet(&fields.players, &it).ok().flatten());
    let (problem, error) =
        match fields.options(control.clone()).and_then(|it| framed(fields, &it, least_rounds)) {
            Ok(problem) => (Some(problem), None),
            Err(error) => (without_rules(fields, least_rounds, control), Some(error)),
        };
    let table = problem.as_ref().map(Table::of);
    let detail = |form::Detail { kind, heading, cells }| Detail { kind, heading, cells };
    Preview {
        columns: form::headings(&fields.players, &reading),
        likeness: sheet.as_ref().and_then(form::likeness).map(|likeness| match likeness {
            Likeness::EachOther => DealJob::Santa,
            Likeness::Items => DealJob::Rota,
            Likeness::Groups => DealJob::Groups,
            Likeness::League => DealJob::League,
        }),
        has_cells: sheet.as_ref().is_some_and(form::has_filled_rounds)
            || table.as_ref().is_some_and(|table| !table.filled_rounds.is_empty()),
        people: form::people(&fields.players, &reading).ok().map(|it| People {
            names: it.names,
            details: it.details.into_iter().map(detail).collect(),
        }),
        table,
        warnings: problem.filter(|_| error.is_none()).as_ref().map(warnings).unwrap_or_default(),
        fault: error.map(Fault::from),
    }
}

fn framed(fields: &DealForm, options: &Options, least_rounds: usize) -> Result<Problem, Error> {
    let problem = fields.frame(options, 0)?;
    let usual = if fields.job == DealJob::League {
        fields.league_rounds(problem.players().len())
    } else {
        0
    };
    match least_rounds.max(usual) {
        rounds if fields.may_grow() && rounds > problem.rounds() => fields.frame(options, rounds),
        _ => Ok(problem),
    }
}

/// The players and the rounds, while the items or the rules are still missing or wrong.
fn without_rules(fields: &DealForm, least_rounds: usize, control: Control) -> Option<Problem> {
    let options = fields.outline(control).ok()?;
    // With no items named, any text in a cell is one. But there must be one at least.
    let attempts = [options.clone(), options.clone().each_other(false), options.items(["item"])];
    attempts.iter().find_map(|options| framed(fields, options, least_rounds).ok())
}

impl Table {
    fn of(problem: &Problem) -> Self {
        Self {
            headings: owned(problem.headings()),
            players: problem.players().to_vec(),
            given: form::given_cells(problem).map(owned).collect(),
            history: form::history(problem),
            filled_rounds: owned(form::filled_rounds(problem)),
        }
    }
}
