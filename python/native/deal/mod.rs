//! The verbs of `deal`.

mod keywords;

use evenhand::deal::{self, Deal, Problem};
use evenhand::report::{Options as Layout, deal as report};
use evenhand::{Error, ErrorKind};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::json;

use self::keywords::Keywords;
use crate::error::shown;
use crate::host::deal::{Outcome, Verb};
use crate::host::files::Outputs;
use crate::host::seed_or_fresh;
use crate::reports::{Builder, Reports};
use crate::wording::as_keyword;
use crate::work::{Limits, Work};

/// What the JSON of a deal leaves out.
fn with_sheet<T: Send + Sync + 'static>(builder: Builder<T>, deal: fn(&T) -> &Deal) -> Builder<T> {
    let names = move |answer: &T| {
        let problem = deal(answer).problem();
        json!({ "headings": Vec::from_iter(problem.headings()), "items": problem.items() })
    };
    let sheet = move |answer: &T| {
        let sheet = deal(answer).to_sheet();
        json!({ "title_rows": sheet.title_rows(), "rows": Vec::from_iter(sheet.rows()) })
    };
    builder
        .json("names", names)
        .json("sheet", sheet)
        .json("cells", move |answer| json!(Vec::from_iter(deal(answer).by_player().map(|it| it.1))))
        .json("envelopes", move |answer| json!(Vec::from_iter(report::envelopes(deal(answer)))))
}

/// `written` tells of its files. A secret deal is left out of the text.
fn outcome_reports(outcome: Outcome, is_secret: bool, written: String, layout: &Layout) -> Reports {
    let footer = written.clone();
    let summary = move |it: &Outcome, layout: &Layout| Ok(it.summary(is_secret, layout) + &footer);
    let builder = Builder::new(outcome, layout).formats(Outcome::report);
    let builder = with_sheet(builder, Outcome::deal).json("secret", move |_| is_secret.into());
    let builder = match is_secret {
        true => builder.text("text", summary.clone()),
        false => {
            builder.text("text", move |it, layout| Ok(format!("{}{written}", it.report(layout)?)))
        }
    };
    builder.text("summary", summary).build()
}

#[pyfunction]
pub(crate) fn deal_one(verb: &str, mut keywords: Keywords, limits: Limits) -> PyResult<Work> {
    let verb = match verb {
        "draw" => Verb::Draw,
        "groups" => Verb::Groups,
        "league" => Verb::League,
        "repair" => Verb::Repair,
        _ => return Err(PyValueError::new_err(format!("there is no verb `{verb}`"))),
    };
    let (seed, was_secret) = (keywords.seed, keywords.is_secret);
    let destinations = std::mem::take(&mut keywords.destinations);
    Work::start(limits, move |caller| {
        let make = if verb == Verb::Repair { Problem::to_repair } else { Problem::from_sheet };
        let (problem, inputs) = keywords.read(make, caller)?;
        let (seed, warn) = (seed_or_fresh(seed)?, &mut |warning: &str| caller.warn(warning));
        let files = destinations.claim(Outputs::default(), &problem, &inputs, warn)?;
        let (outcome, is_secret) =
            (Outcome::of(verb, &problem, seed)?, was_secret || files.are_secret());
        caller.check_cancelled()?;
        let note_seed =
            |error: Error| error.with_note(format!("`seed={seed}` gives this draw again"));
        let written = files.write(&outcome, warn).map_err(note_seed)?;
        Ok(outcome_reports(outcome, is_secret, written, &limits.layout()))
    })
}

/// Sends each as an `item`: independent draws, or else every deal there is.
#[pyfunction]
pub(crate) fn deal_stream(
    draws: bool,
    most: Option<u64>,
    keywords: Keywords,
    limits: Limits,
) -> PyResult<Work> {
    Work::start(limits, move |caller| {
        let (seed, layout) = (keywords.seed, limits.layout());
        let (problem, _) = keywords.read(Problem::from_sheet, caller)?;
        let drawn = |draw| outcome_reports(Outcome::Draw(draw), false, String::new(), &layout);
        let items: Box<dyn Iterator<Item = Result<Reports, Error>>> = match draws {
            true => Box::new(deal::draws(&problem, seed_or_fresh(seed)?).map(|it| it.map(drawn))),
            false => Box::new(deal::list(&problem)?.map(|it| Ok(listed_reports(it, &layout)))),
        };
        for (_, item) in (0..most.unwrap_or(u64::MAX)).zip(items) {
            caller.send("item", item?);
            caller.check_cancelled()?;
        }
        caller.check_cancelled()
    })
}

fn listed_reports(deal: Deal, layout: &Layout) -> Reports {
    let line =
        |deal: &Deal, layout: &Layout| Ok(report::Lines::new(deal.problem(), layout).deal(1, deal));
    with_sheet(Builder::new(deal, layout), |deal| deal)
        .text("text", line)
        .text("json", line)
        .text("csv", |deal, _| Ok(deal.to_sheet().to_csv()))
        .build()
}

#[pyfunction]
pub(crate) fn deal_count(keywords: Keywords, limits: Limits) -> PyResult<Work> {
    Work::start(limits, move |caller| {
        let ((problem, _), layout) = (keywords.read(Problem::from_sheet, caller)?, limits.layout());
        match deal::count(&problem) {
            Ok(count) => Ok(Builder::new((problem, count), &layout)
                .formats(|(problem, count), layout| report::count(problem, count, layout))
                .build()),
            Err(why) if why.kind() == ErrorKind::Impossible => {
                Ok(Builder::new(why.worded(as_keyword), &layout)
                    .formats(|_, layout| report::no_deals(layout))
                    .text("text", |why, layout| {
                        Ok(format!("{}Why: {}\n", report::no_deals(layout)?, shown(why)))
                    })
                    .build())
            }
            Err(error) => Err(error),
        }
    })
}

#[pyfunction]
pub(crate) fn deal_check(keywords: Keywords, limits: Limits) -> PyResult<Work> {
    Work::start(limits, move |caller| {
        let (problem, _) = keywords.read(Problem::from_sheet, caller)?;
        caller.warn_of(&deal::check_warnings(&problem));
        let faults = deal::check(&problem);
        Ok(Builder::new((problem, faults), &limits.layout())
            .formats(|(problem, faults), layout| report::faults(problem, faults, layout))
            .build())
    })
}
