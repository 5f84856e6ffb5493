//! The odds tab.

use evenhand::odds::{self, Grid, Odds, Options, Play};
use evenhand::report::{self, Format, html};
use evenhand::{Control, Error, Rules, games, internal, play};
use serde::{Deserialize, Serialize};

use crate::fault::to_json;
use crate::field::number;
use crate::host;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Catalogue {
    games: Vec<BundledGame>,
    keywords: Vec<&'static str>,
    built_ins: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BundledGame {
    name: &'static str,
    title: String,
    rules: &'static str,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Setting {
    rules: String,
    /// Each as `name=value`.
    params: Vec<String>,
    random: bool,
}

/// What the form must offer for some rules.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Outline {
    params: Vec<Param>,
    has_choices: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Param {
    name: String,
    /// Its default, if the defaults make a game.
    usual: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Question {
    setting: Setting,
    /// How many games to simulate, or nothing to solve.
    games: String,
    seed: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Solved {
    /// The engine has escaped all text in it.
    html: String,
    /// What the command gives with `--format json`.
    data: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Sample {
    setting: Setting,
    seed: String,
}

pub(crate) fn catalogue() -> Result<Catalogue, Error> {
    let entry = |name| {
        let title = games::rules(name)?.title().to_owned();
        Ok(BundledGame { name, title, rules: games::source(name)? })
    };
    let games = games::names().map(entry).collect::<Result<_, Error>>()?;
    let [keywords, built_ins] = internal::language_words();
    Ok(Catalogue { games, keywords, built_ins })
}

impl Setting {
    fn rules(&self) -> Result<Rules, Error> {
        Rules::from_text("-", &self.rules)
    }

    fn style(&self) -> Play {
        if self.random { Play::Random } else { Play::Best }
    }

    pub(crate) fn inspect(&self) -> Result<Outline, Error> {
        let rules = self.rules()?;
        let game = rules.game(&[]).ok();
        let param = |name: &str| {
            let usual = game.iter().flat_map(|game| game.params()).find(|param| param.0 == name);
            Param { name: name.to_owned(), usual: usual.map(|(_, value)| value.to_string()) }
        };
        let params = rules.param_names().map(param).collect();
        Ok(Outline { params, has_choices: game.is_none_or(|game| game.has_choices()) })
    }
}

impl Question {
    pub(crate) fn answer(&self, control: Control) -> Result<Solved, Error> {
        let (rules, typed) = (self.setting.rules()?, &self.setting.params);
        let layout = report::Options::new().format(Format::Json).control(control.clone());
        let options = Options::new().play([self.setting.style()]).control(control);
        let (options, is_simulated) = match number("the number of games", &self.games)? {
            Some(games) => {
                let seed = number("the seed", &self.seed)?.unwrap_or(0);
                (options.play([Play::Random]).simulate(games, seed).length(true), true)
            }
            None => (options, false),
        };
        let sweep = Grid::parse(typed)?.map(|grid| odds::sweep(&rules, &grid, &options));
        let sweep = sweep.transpose()?;
        let solve = |options: &Options| match &sweep {
            Some(sweep) => {
                let html = html::sweep(sweep, &sweep.solve_featured(options)?, &layout)?;
                Ok(Solved {
                    html: html.fragment(),
                    data: report::sweep(sweep, &layout)?.to_string(),
                })
            }
            None => solved(&odds::solve(&rules.game_from(typed)?, options)?, &layout),
        };
        let first = solve(&options)?;
        if is_simulated {
            return Ok(first);
        }
        // The lengths can take far longer than the verdict, or be past a limit.
        host::interim(&to_json(&first));
        solve(&options.length(true))
    }
}

fn solved(odds: &Odds, layout: &report::Options) -> Result<Solved, Error> {
    Ok(Solved {
        html: html::odds(odds, layout)?.fragment(),
        data: report::odds(odds, layout)?.to_string(),
    })
}

impl Sample {
    /// The game in paragraphs. In a sweep, it plays the first setting.
    pub(crate) fn play(&self, control: Control) -> Result<Vec<String>, Error> {
        let (grid, rules) = (Grid::parse(&self.setting.params)?, self.setting.rules()?);
        let settings = grid.as_ref().map(Grid::settings).transpose()?;
        let game = match settings.and_then(|mut settings| settings.next()) {
            Some(first) => rules.game(&first)?,
            None => rules.game_from(&self.setting.params)?,
        };
        let seed = number("the seed", &self.seed)?.unwrap_or(0);
        let options = play::Options::new().play([self.setting.style()]).control(control);
        let story = play::seeded(&game, seed, &options)?;
        story.outcome().map(|_| report::story_paragraphs(&story))
    }
}
