//! Best play, kept for questions.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use evenhand::odds::{self, Decision};
use evenhand::{Control, Error, report};
use pyo3::prelude::*;

use crate::host::files::Outputs;
use crate::odds::{Question, odds_reports};
use crate::rules::Rules;
use crate::work::{Limits, Sendable, Work, lock};

#[pyclass(frozen, module = "evenhand._native")]
pub(crate) struct Strategy(Arc<Mutex<odds::Strategy>>);

/// Gives it with the reports of its odds.
#[pyfunction]
pub(crate) fn strategy(rules: &Rules, question: Question, limits: Limits) -> PyResult<Work> {
    let (rules, layout) = (rules.parsed(), limits.layout().long_fractions(question.exact));
    Work::start(limits, move |caller| {
        let mut found = odds::strategy(
            &rules.game_from(&question.params)?,
            &question.options(&caller.control)?,
        )?;
        // That lets go of this work's threads.
        found.set_control(&Control::new());
        let reports = odds_reports(found.odds().clone(), &layout);
        Ok((Strategy(Arc::new(found.into())), reports))
    })
}

impl Strategy {
    fn ask<T: Sendable>(
        &self,
        limits: Limits,
        question: impl FnOnce(&odds::Strategy) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<Work> {
        let strategy = Arc::clone(&self.0);
        Work::start(limits, move |caller| {
            let mut strategy = lock(&strategy);
            strategy.set_control(&caller.control);
            question(&strategy)
        })
    }
}

/// The option, and the chance of each.
fn told(decision: Decision) -> (String, Vec<(String, f64)>) {
    let chances = decision.chances().map(|(option, chance)| (option.to_owned(), chance));
    (decision.option().to_owned(), chances.collect())
}

#[pymethods]
impl Strategy {
    fn choice(
        &self,
        position: Option<Vec<(String, String)>>,
        script: String,
        limits: Limits,
    ) -> PyResult<Work> {
        self.ask(limits, move |strategy| {
            let decision = match position {
                Some(position) => strategy.choice_in(position, &script),
                None => strategy.choice_after(&script),
            };
            Ok(decision?.map(told))
        })
    }

    /// The headings, and no more than `most` others.
    fn rows(&self, most: Option<usize>, limits: Limits) -> PyResult<Work> {
        self.ask(limits, move |strategy| {
            let mut rows = Vec::new();
            // An error of `None` ends the listing early.
            let listed = strategy.for_each_row(|row| {
                rows.push(row.to_vec());
                if most.is_some_and(|most| rows.len() > most) { Err(None) } else { Ok(()) }
            });
            listed.err().flatten().map_or(Ok(rows), Err::<_, Error>)
        })
    }

    fn csv(&self, limits: Limits) -> PyResult<Work> {
        self.ask(limits, |strategy| {
            let mut text = String::new();
            report::strategy_csv(strategy, |line| {
                text.push_str(line);
                Ok::<(), Error>(())
            })?;
            Ok(text)
        })
    }

    /// A line at a time, since the table can be larger than memory.
    fn write_csv(&self, path: PathBuf, limits: Limits) -> PyResult<Work> {
        self.ask(limits, move |strategy| {
            let mut outputs = Outputs::default();
            let claim = outputs.claim(&path)?;
            let mut draft = outputs.draft(&claim)?;
            report::strategy_csv(strategy, |line| draft.write(line.as_bytes()))?;
            outputs.finish(draft)?;
            outputs.commit()
        })
    }
}
