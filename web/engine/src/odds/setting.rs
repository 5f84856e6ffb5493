//! Rules with their parameters and styles of play, and what the form must offer for them.

use evenhand::odds::{Grid, Style};
use evenhand::{Error, Game, Rules};
use serde::{Deserialize, Serialize};

use crate::fault::Fault;
use crate::field::param_values;

/// So many settings of a sweep are looked at, to see whether a default follows them.
const SAMPLED_SETTINGS: usize = 12;

#[derive(Clone, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Setting {
    rules: String,
    /// Each name, and what is typed for it.
    params: Vec<(String, String)>,
    /// One for everyone, or one for each seat.
    styles: Vec<String>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Outline {
    params: Vec<Param>,
    warnings: Vec<Fault>,
    /// 0 if no setting makes a game.
    players: usize,
    has_choices: bool,
    has_secrets: bool,
    is_sweep: bool,
    /// Each one's name, and the names of its numbers.
    strategies: Vec<(String, Vec<String>)>,
    tallies: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Param {
    name: String,
    /// What the rules make it, given the other values that are typed. `None` if that varies, or is not known.
    usual: Option<String>,
}

impl Setting {
    pub(super) fn rules(&self) -> Result<Rules, Error> {
        // Rules with no title of their own take their file's.
        Rules::from_text("Untitled", &self.rules)
    }

    /// Each as `name=value`.
    pub(super) fn params(&self) -> Vec<String> {
        self.params_where(|_| true)
    }

    fn params_where(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let wanted = self.params.iter().filter(|(name, _)| is_wanted(name));
        wanted.map(|(name, value)| format!("{name}={}", param_values(value))).collect()
    }

    pub(super) fn styles(&self) -> Result<Vec<Style>, Error> {
        self.styles.iter().map(|style| style.parse()).collect()
    }

    pub(super) fn game(&self) -> Result<Game, Error> {
        self.rules()?.game_from(self.params())
    }

    pub(crate) fn inspect(&self) -> Result<Outline, Error> {
        let rules = self.rules()?;
        // What is typed may be for a parameter that the rules no longer have.
        let is_declared = |name: &str| rules.param_names().any(|it| it == name);
        let typed = self.params_where(is_declared);
        let games = games_at(&rules, &typed);
        let param = |name: &str| {
            let others = self.params_where(|it| it != name && is_declared(it));
            let without = (others.len() < typed.len()).then(|| games_at(&rules, &others));
            let games = without.as_ref().unwrap_or(&games).iter();
            let mut values = games.filter_map(|it| Some(it.params().find(|it| it.0 == name)?.1));
            let usual = values.next().filter(|&first| values.all(|it| it == first));
            Param { name: name.to_owned(), usual: usual.map(|it| it.to_string()) }
        };
        let outline = Outline {
            params: rules.param_names().map(param).collect(),
            warnings: rules.warnings().map(Fault::from).collect(),
            is_sweep: Grid::parse(&typed).is_ok_and(|grid| grid.is_some()),
            ..Outline::default()
        };
        let Some(game) = games.first() else { return Ok(outline) };
        Ok(Outline {
            players: game.players(),
            has_choices: game.has_choices(),
            has_secrets: game.has_secrets(),
            strategies: game
                .strategies()
                .map(|(name, it)| (name.to_owned(), it.to_vec()))
                .collect(),
            tallies: game.tallies().to_vec(),
            ..outline
        })
    }
}

/// The game at these values, or at some settings from all over their sweep. Failing that, at its defaults.
fn games_at(rules: &Rules, typed: &[String]) -> Vec<Game> {
    let mut games = Vec::new();
    match Grid::parse(typed) {
        Ok(Some(grid)) => {
            let settings = Vec::from_iter(grid.settings().into_iter().flatten());
            let stride = settings.len().div_ceil(SAMPLED_SETTINGS).max(1);
            let some = settings.iter().step_by(stride).chain(settings.last());
            games.extend(some.filter_map(|setting| rules.game(setting).ok()));
        }
        _ => games.extend(rules.game_from(typed)),
    }
    if games.is_empty() && !typed.is_empty() {
        games.extend(rules.game(&[]));
    }
    games
}
