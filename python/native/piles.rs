//! Take-away games.

use evenhand::piles::{self, Options, Sizes};
use evenhand::report::piles as report;
use evenhand::{Error, Integer};
use pyo3::prelude::*;

use crate::integer;
use crate::reports::{Builder, Reporter};
use crate::work::{Limits, Work};

#[derive(FromPyObject)]
pub(crate) struct Whole(#[pyo3(from_py_with = integer::from_python)] Integer);

/// Each function here is given only its own keywords.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Question {
    rule: String,
    #[pyo3(default)]
    piles: Option<u64>,
    #[pyo3(default)]
    unordered: bool,
    #[pyo3(item("mod"), default)]
    modulus: Option<Whole>,
    #[pyo3(default)]
    misere: bool,
    #[pyo3(default)]
    no_period: bool,
    #[pyo3(default)]
    up_to: Option<u64>,
}

fn start<T: Send + Sync + 'static>(
    question: Question,
    limits: Limits,
    report: Reporter<T>,
    answer: impl FnOnce(&piles::Rule, &Options) -> Result<T, Error> + Send + 'static,
) -> PyResult<Work> {
    Work::start(limits, move |caller| {
        let Question { rule, unordered, modulus, misere, no_period, up_to, .. } = question;
        let options = Options::new().unordered(unordered).misere(misere).no_period(no_period);
        let options = modulus.map(|it| it.0).into_iter().fold(options, Options::modulus);
        let options = up_to.into_iter().fold(options, Options::up_to);
        let answer = answer(&rule.parse()?, &options.control(caller.control.clone()))?;
        Ok(Builder::new(answer, &limits.layout()).formats(report).build())
    })
}

/// Each range is its least and its greatest size.
#[pyfunction]
pub(crate) fn piles_count(
    ranges: Vec<(Whole, Whole)>,
    question: Question,
    limits: Limits,
) -> PyResult<Work> {
    let piles = question.piles.unwrap_or(1);
    start(question, limits, report::starts, move |rule, options| {
        let ranges =
            ranges.into_iter().map(|(low, high)| Ok(Sizes::new(low.0, high.0)?.piles(piles)));
        piles::count(rule, &ranges.collect::<Result<Vec<_>, Error>>()?, options)
    })
}

#[pyfunction]
pub(crate) fn piles_move(sizes: Vec<Whole>, question: Question, limits: Limits) -> PyResult<Work> {
    start(question, limits, report::verdict, move |rule, options| {
        piles::moves(rule, sizes.into_iter().map(|size| size.0), options)
    })
}

#[pyfunction]
pub(crate) fn piles_values(
    sizes: (Whole, Whole),
    question: Question,
    limits: Limits,
) -> PyResult<Work> {
    start(question, limits, report::values, move |rule, options| {
        let (Whole(low), Whole(high)) = sizes;
        piles::values(rule, &Sizes::new(low, high)?, options)
    })
}

#[pyfunction]
pub(crate) fn piles_period(question: Question, limits: Limits) -> PyResult<Work> {
    start(question, limits, report::period, piles::period)
}
