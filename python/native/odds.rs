//! Solving, comparing and playing games. Parameters come as they are typed, as in `goal=10..20`.

use evenhand::odds::{self as library, CompareOptions, Grid, Method, Odds, Options, Style, Sweep};
use evenhand::report::{self, Options as Layout, html};
use evenhand::{Control, Error};
use pyo3::prelude::*;
use serde_json::json;

use crate::executor::cluster;
use crate::host::seed_or_fresh;
use crate::reports::{Builder, Reports};
use crate::rules::Rules;
use crate::work::{Limits, Work};

/// Each function here is given only its own keywords.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Question {
    pub(crate) params: Vec<String>,
    #[pyo3(default)]
    play: Vec<String>,
    #[pyo3(default)]
    pub(crate) exact: bool,
    #[pyo3(default)]
    decimal: bool,
    #[pyo3(default)]
    simulate: Option<u64>,
    #[pyo3(default)]
    seed: Option<u64>,
    #[pyo3(default)]
    within: Option<f64>,
    #[pyo3(default)]
    after: Option<String>,
    #[pyo3(default)]
    length: bool,
    #[pyo3(default)]
    spread: Option<String>,
    #[pyo3(default)]
    script: Option<String>,
    #[pyo3(default)]
    as_seat: Option<usize>,
}

impl Question {
    /// `None` leaves them to the library.
    fn styles(&self) -> Result<Option<Vec<Style>>, Error> {
        (!self.play.is_empty())
            .then(|| self.play.iter().map(|style| style.parse()).collect())
            .transpose()
    }

    pub(crate) fn options(&self, control: &Control) -> Result<Options, Error> {
        let options = Options::new().length(self.length).control(control.clone());
        let options = self.styles()?.into_iter().fold(options, Options::styles);
        let options = self.after.iter().fold(options, Options::after);
        let options = self.within.into_iter().fold(options, Options::within);
        let options = self.spread.iter().fold(options, Options::spread);
        Ok(match self.simulate {
            Some(games) => options.simulate(games, seed_or_fresh(self.seed)?),
            None if self.exact => options.exact(),
            None if self.decimal => options.decimal(),
            None => options,
        })
    }
}

/// A page has fractions only if it is to have all. A notebook also has them if all are short.
fn fragment(odds: &Odds, layout: &Layout) -> Result<String, Error> {
    const LONGEST_FRACTION: usize = 32;
    let with_all = layout.clone().long_fractions(true);
    let is_short = |word: &str| !word.contains('/') || word.len() <= LONGEST_FRACTION;
    let are_short = odds.method() == Method::Exact
        && report::odds(odds, &with_all)?.to_string().split_whitespace().all(is_short);
    Ok(html::odds(odds, if are_short { &with_all } else { layout })?.fragment())
}

pub(crate) fn odds_reports(odds: Odds, layout: &Layout) -> Reports {
    Builder::new(odds, layout)
        .formats(report::odds)
        .html(html::odds)
        .text("fragment", fragment)
        .json("more", |it| json!({ "gap": it.gap(), "plain_end": it.plain_end() }))
        .build()
}

fn sweep_reports(sweep: Sweep, layout: &Layout) -> Reports {
    let html = |sweep: &Sweep, layout: &Layout| {
        let featured = sweep.fairest().into_iter().chain(sweep.runs()).find_map(|run| run.odds());
        html::sweep(sweep, featured.expect("a sweep has solved some setting"), layout)
    };
    let runs = |sweep: &Sweep| {
        json!({
            "settings": Vec::from_iter(sweep.runs().map(|run| (run.setting(), run.refusal()))),
            "fairest": sweep.fairest().map(|run| run.place()),
            "contenders": Vec::from_iter(sweep.contenders().map(|run| run.place())),
        })
    };
    Builder::new(sweep, layout)
        .formats(report::sweep)
        .html(html)
        .json("runs", runs)
        .parts(|sweep, layout, place| {
            Some(odds_reports(sweep.runs().nth(place)?.odds()?.clone(), layout))
        })
        .build()
}

/// It sweeps if a parameter has a range or a list, or if it is told to.
#[pyfunction]
pub(crate) fn odds(
    rules: &Rules,
    sweeps: bool,
    question: Question,
    limits: Limits,
) -> PyResult<Work> {
    let (rules, layout) = (rules.parsed(), limits.layout().long_fractions(question.exact));
    Work::start(limits, move |caller| {
        let (options, cluster) = (question.options(&caller.control)?, cluster(caller, limits));
        if let Some(grid) = Grid::parse(&question.params)?.or_else(|| sweeps.then(Grid::new)) {
            let sweep = match cluster {
                Some(cluster) => cluster.sweep(&rules, &grid, &options),
                None => library::sweep(&rules, &grid, &options),
            };
            return Ok(sweep_reports(sweep?, &layout));
        }
        let game = rules.game_from(&question.params)?;
        let odds = match cluster {
            Some(cluster) => cluster.solve(&game, &options),
            None => library::solve(&game, &options),
        };
        Ok(odds_reports(odds?, &layout))
    })
}

#[pyfunction]
pub(crate) fn compare(rules: &Rules, question: Question, limits: Limits) -> PyResult<Work> {
    let rules = rules.parsed();
    Work::start(limits, move |caller| {
        let options = CompareOptions::new()
            .seed(seed_or_fresh(question.seed)?)
            .control(caller.control.clone());
        let options = question.styles()?.into_iter().fold(options, CompareOptions::styles);
        let options = question.simulate.into_iter().fold(options, CompareOptions::games);
        let game = rules.game_from(&question.params)?;
        let comparison = match cluster(caller, limits) {
            Some(cluster) => cluster.compare(&game, &options),
            None => library::compare(&game, &options),
        };
        Ok(Builder::new(comparison?, &limits.layout())
            .formats(report::comparison)
            .html(html::comparison)
            .build())
    })
}

#[pyfunction]
pub(crate) fn play(rules: &Rules, question: Question, limits: Limits) -> PyResult<Work> {
    use evenhand::play::{Options, Story, scripted, seeded};

    let rules = rules.parsed();
    Work::start(limits, move |caller| {
        let (game, options) =
            (rules.game_from(&question.params)?, Options::new().control(caller.control.clone()));
        let options = question.styles()?.into_iter().fold(options, Options::styles);
        let story = match &question.script {
            Some(script) => scripted(&game, script, &options),
            None => seeded(&game, seed_or_fresh(question.seed)?, &options)?,
        };
        story.outcome()?;
        let story = question.as_seat.into_iter().try_fold(story, Story::seen_by)?;
        Ok(Builder::new(story, &limits.layout()).formats(report::story).build())
    })
}

#[pyfunction]
pub(crate) fn games() -> Reports {
    Builder::new((), &Layout::new()).formats(|(), layout| report::game_list(layout)).build()
}
