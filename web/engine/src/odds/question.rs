//! Solving, simulating and comparing.

use evenhand::odds::{self, Grid, Odds, Options, Sweep};
use evenhand::report::html::{self, Html};
use evenhand::report::{self, Format, Report};
use evenhand::{Control, Error};
use serde::{Deserialize, Serialize};

use super::setting::Setting;
use crate::fault::to_json;
use crate::field::{bad_input, number, seed};
use crate::host;
use crate::wording::layout;

/// The tab's fields, as they were typed. Those that are empty are not asked for.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Question {
    /// In a comparison, its styles are those to compare.
    pub(super) setting: Setting,
    method: Method,
    games: String,
    seed: String,
    figures: Figures,
    after: String,
    spread: String,
    within: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Method {
    Solve,
    Simulate,
    #[cfg(feature = "odds")]
    Compare,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Figures {
    Auto,
    Exact,
    Decimal,
}

/// An answer in each of the command's forms.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Solved {
    /// The engine has escaped all text in it.
    html: String,
    page: String,
    json: String,
    csv: String,
    /// The setting that a sweep shows in full.
    featured: Vec<(String, String)>,
}

pub(crate) enum Found {
    Odds(Box<Odds>),
    Sweep(Box<Sweep>),
    #[cfg(feature = "odds")]
    Comparison(Box<odds::Comparison>),
}

impl Question {
    pub(crate) fn answer(&self, control: &Control) -> Result<Solved, Error> {
        let found = self.find(control)?;
        let first = self.tell(&found, control)?;
        if self.method != Method::Solve {
            return Ok(first);
        }
        // The lengths can take far longer than the verdict, or be past a limit.
        host::interim(&to_json(&first));
        let options = self.options(control)?.length(true);
        match found {
            Found::Sweep(sweep) => self.tell_sweep(&sweep, &options, control),
            _ => self.tell_odds(&odds::solve(&self.setting.game()?, &options)?, control),
        }
    }

    pub(crate) fn find(&self, control: &Control) -> Result<Found, Error> {
        #[cfg(feature = "odds")]
        if self.method == Method::Compare {
            let options = odds::CompareOptions::new().styles(self.setting.styles()?);
            let options = self.games()?.into_iter().fold(options, odds::CompareOptions::games);
            let options = options.seed(seed(&self.seed)?).control(control.clone());
            return Ok(Found::Comparison(Box::new(odds::compare(
                &self.setting.game()?,
                &options,
            )?)));
        }
        let options = self.options(control)?;
        Ok(match Grid::parse(self.setting.params())? {
            Some(grid) => {
                Found::Sweep(Box::new(odds::sweep(&self.setting.rules()?, &grid, &options)?))
            }
            None => Found::Odds(Box::new(odds::solve(&self.setting.game()?, &options)?)),
        })
    }

    pub(crate) fn tell(&self, found: &Found, control: &Control) -> Result<Solved, Error> {
        match found {
            Found::Odds(odds) => self.tell_odds(odds, control),
            Found::Sweep(sweep) => self.tell_sweep(sweep, &self.options(control)?, control),
            #[cfg(feature = "odds")]
            Found::Comparison(it) => self.forms(
                control,
                |layout| html::comparison(it, layout),
                |layout| report::comparison(it, layout),
            ),
        }
    }

    fn games(&self) -> Result<Option<u64>, Error> {
        number("the number of games", &self.games)
    }

    pub(super) fn options(&self, control: &Control) -> Result<Options, Error> {
        let mut options = Options::new().styles(self.setting.styles()?).control(control.clone());
        if !self.after.trim().is_empty() {
            options = options.after(&self.after);
        }
        if !self.spread.is_empty() {
            options = options.spread(&self.spread);
        }
        if !self.within.trim().is_empty() {
            options = options.within(self.within.trim().parse().map_err(|_| {
                let message = format!("the error to reach cannot be `{}`", self.within.trim());
                bad_input(message, Some("it is a small number, such as `0.001` or `1e-4`"))
            })?);
        }
        Ok(match self.figures {
            _ if self.method == Method::Simulate => {
                options.simulate(self.games()?.unwrap_or(0), seed(&self.seed)?).length(true)
            }
            Figures::Auto => options,
            Figures::Exact => options.exact(),
            Figures::Decimal => options.decimal(),
        })
    }

    fn tell_odds(&self, odds: &Odds, control: &Control) -> Result<Solved, Error> {
        self.forms(control, |layout| html::odds(odds, layout), |layout| report::odds(odds, layout))
    }

    /// The `options` are for the setting that it features.
    fn tell_sweep(
        &self,
        sweep: &Sweep,
        options: &Options,
        control: &Control,
    ) -> Result<Solved, Error> {
        let odds = sweep.solve_featured(options)?;
        let html = |layout: &report::Options| html::sweep(sweep, &odds, layout);
        let featured = odds.params().map(|(name, value)| (name.to_owned(), value.to_string()));
        let solved = self.forms(control, html, |layout| report::sweep(sweep, layout))?;
        Ok(Solved { featured: featured.collect(), ..solved })
    }

    fn forms<'a>(
        &self,
        control: &Control,
        html: impl Fn(&report::Options) -> Result<Html, Error>,
        report: impl Fn(&report::Options) -> Result<Report<'a>, Error>,
    ) -> Result<Solved, Error> {
        let layout =
            layout().long_fractions(self.figures == Figures::Exact).control(control.clone());
        let text = |format| report(&layout.clone().format(format)).map(|it| it.to_string());
        let html = html(&layout)?;
        Ok(Solved {
            html: html.fragment(),
            page: html.page(),
            json: text(Format::Json)?,
            csv: text(Format::Csv)?,
            featured: Vec::new(),
        })
    }
}
