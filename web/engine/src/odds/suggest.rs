//! The simulation to offer when a solve is too much.

use evenhand::internal::odds::suggest_simulation;
use evenhand::odds::Grid;
use evenhand::{Control, Error, Integer};
use serde::Serialize;

use super::question::Question;

/// The library's advice may take a minute natively. A click should bring figures within some seconds.
const TIME_DIVISOR: u64 = 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Simulation {
    games: String,
    /// The seats' styles, if any must change.
    styles: Option<String>,
}

/// `None` if a simulation would not answer either.
pub(crate) fn suggest(question: &Question, control: &Control) -> Result<Option<Simulation>, Error> {
    let (setting, rules) = (&question.setting, question.setting.rules()?);
    let (game, settings) = match Grid::parse(setting.params())? {
        Some(grid) => {
            // The last setting is the likeliest to be the largest.
            let all = Vec::from_iter(grid.settings()?);
            (all.iter().rev().find_map(|it| rules.game(it).ok()), all.len() as u64)
        }
        None => (Some(setting.game()?), 1),
    };
    let options = question.options(control)?;
    let Some(found) =
        game.and_then(|it| suggest_simulation(&it, &options, TIME_DIVISOR * settings))
    else {
        return Ok(None);
    };
    Ok(Some(Simulation {
        games: found.games.parse::<Integer>()?.to_string(),
        styles: found.styles,
    }))
}
