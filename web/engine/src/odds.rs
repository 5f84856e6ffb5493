//! The odds tab.

use evenhand::internal::{self, Sweep, params, play_seed};
use evenhand::odds::{self, Odds, Options, Play};
use evenhand::report::{self, Format, Fractions};
use evenhand::{Control, Error, Game, Rules, games};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{host, number};

#[derive(Deserialize)]
pub(crate) struct Setting {
    rules: String,
    /// Each as `name=value`.
    params: Vec<String>,
    random: bool,
}

#[derive(Deserialize)]
pub(crate) struct Question {
    setting: Setting,
    /// How many games to simulate, or nothing to solve.
    games: String,
    seed: String,
}

#[derive(Deserialize)]
pub(crate) struct Sample {
    setting: Setting,
    seed: String,
}

pub(crate) fn catalogue() -> Result<Value, Error> {
    let entry = |name| {
        let (title, rules) = (games::rules(name)?.title().to_owned(), games::source(name)?);
        Ok(json!({ "name": name, "title": title, "rules": rules }))
    };
    let games = games::names().map(entry).collect::<Result<Value, Error>>()?;
    let [keywords, built_ins] = internal::language_words();
    Ok(json!({ "games": games, "keywords": keywords, "builtIns": built_ins }))
}

impl Setting {
    fn rules(&self) -> Result<Rules, Error> {
        internal::parse_text("-", &self.rules)
    }

    fn options(&self, control: Control) -> Options {
        let style = if self.random { Play::Random } else { Play::Best };
        Options::new().play([style]).control(control)
    }

    /// The parameters, with their default values where those make a game.
    pub(crate) fn inspect(&self) -> Result<Value, Error> {
        let rules = self.rules()?;
        let game = rules.game(&[]).ok();
        let param = |name| {
            let default =
                game.as_ref().and_then(|game| game.params().find(|param| param.0 == name));
            json!({ "name": name, "usual": default.map(|(_, value)| value.to_string()) })
        };
        Ok(json!({
            "params": params::names(&rules).map(param).collect::<Value>(),
            "hasChoices": game.as_ref().is_none_or(internal::has_choices),
        }))
    }
}

impl Question {
    pub(crate) fn answer(&self, control: Control) -> Result<Value, Error> {
        let (rules, typed) = (self.setting.rules()?, &self.setting.params);
        let mut options = self.setting.options(control.clone());
        let games = number("the number of games", &self.games)?;
        if let Some(games) = games {
            let seed = number("the seed", &self.seed)?.unwrap_or(0);
            options = options.play([Play::Random]).simulate(games, seed).length(true);
        }
        let sweep =
            params::sweep(typed)?.map(|params| Sweep::new(&rules, params, &options)).transpose()?;
        let game = match &sweep {
            Some(sweep) => sweep.featured().clone(),
            None => params::game(&rules, typed)?,
        };
        let shown = |odds: &Odds| {
            let (html, data) = match &sweep {
                Some(sweep) => (
                    report::sweep_section(sweep, odds),
                    report::sweep(sweep, Format::Json, &control)?.to_string(),
                ),
                None => (report::odds_section(&game, odds), json_of(&game, odds, &control)?),
            };
            Ok(json!({ "html": html, "data": data }))
        };
        let first = shown(&odds::solve(&game, &options)?)?;
        if games.is_some() {
            return Ok(first);
        }
        // The lengths can take far longer than the verdict, or be past a limit.
        host::interim(&first.to_string());
        shown(&odds::solve(&game, &options.length(true))?)
    }
}

fn json_of(game: &Game, odds: &Odds, control: &Control) -> Result<String, Error> {
    report::odds(game, odds, Format::Json, Fractions::Readable, control).map(|it| it.to_string())
}

impl Sample {
    /// In a sweep, it plays the first setting.
    pub(crate) fn play(&self, control: Control) -> Result<Value, Error> {
        let first = |typed: &String| typed.split([',', '.']).next().unwrap_or_default().to_owned();
        let is_sweep = params::sweep(&self.setting.params)?.is_some();
        let typed = if is_sweep {
            self.setting.params.iter().map(first).collect()
        } else {
            self.setting.params.clone()
        };
        let game = params::game(&self.setting.rules()?, &typed)?;
        let seed = number("the seed", &self.seed)?.unwrap_or(0);
        let story = play_seed(&game, &self.setting.options(control), seed)?;
        match story.error() {
            Some(error) => Err(error.clone()),
            None => Ok(json!(report::story_steps(&game, &story))),
        }
    }
}
