//! Results as text, JSON and CSV.

pub mod deal;
mod error;
mod games;
mod json;
mod odds;
mod options;
pub mod piles;
mod story;
mod stream;
mod table;

use serde_json::{Map, Value};

pub use self::error::error_json;
pub use self::games::{game_list, game_rules};
pub use self::odds::{
    Fractions, odds, odds_page, odds_section, strategy_line, sweep, sweep_page, sweep_section,
};
pub use self::options::{Format, Options};
pub use self::story::{story, story_steps};
pub use self::stream::Report;
use crate::rules::Game;
use crate::text::counted;

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

/// A number where every reader of JSON takes it exactly, and a string otherwise.
fn whole_number(value: i64) -> Value {
    if value.unsigned_abs() <= 1 << 53 { value.into() } else { value.to_string().into() }
}

fn params_json(game: &Game) -> Map<String, Value> {
    setting_json(game.params())
}

fn setting_json<'a>(params: impl IntoIterator<Item = (&'a str, i64)>) -> Map<String, Value> {
    params.into_iter().map(|(name, value)| (name.to_owned(), whole_number(value))).collect()
}

/// `Ball gift: 4 players, green=1`.
fn heading(game: &Game) -> String {
    let params: String = game.params().skip(1).map(|(name, n)| format!(", {name}={n}")).collect();
    format!("{}: {}{params}", game.title(), counted(game.players(), "player"))
}
