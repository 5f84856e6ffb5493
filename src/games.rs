//! The bundled games.
//!
//! ```
//! use evenhand::games;
//!
//! assert!(games::names().any(|name| name == "pig"));
//! assert!(games::source("pig")?.contains("param goal = 100"));
//! assert_eq!(games::rules("pig")?.title(), "Pig");
//! # Ok::<(), evenhand::Error>(())
//! ```

use crate::error::{Cause, Result};
use crate::rules::Rules;
use crate::text::{closest, did_you_mean};
use crate::wording::{Message, Term, message};

macro_rules! bundle {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../games/", $name, ".game")))),*]
    };
}

const BUNDLED: &[(&str, &str)] = bundle![
    "ability-score",
    "ball-gift",
    "blackjack",
    "chutes-and-ladders",
    "connect-four",
    "craps",
    "dreidel",
    "farkle",
    "first-orchard",
    "flowers",
    "goofspiel",
    "hi-ho-cherry-o",
    "kalah",
    "kuhn-poker",
    "leduc-poker",
    "left-center-right",
    "liars-dice",
    "love-letter",
    "ludo",
    "monty-hall",
    "no-thanks",
    "pig",
    "risk-battle",
    "royal-game-of-ur",
    "shut-the-box",
    "tennis-game",
    "tic-tac-toe",
    "yahtzee",
];

#[derive(Debug, thiserror::Error)]
#[error("no bundled game is called `{0}`")]
struct UnknownGame(String);

impl Cause for UnknownGame {
    fn hint(&self) -> Option<impl Into<Message>> {
        let started = || names().find(|name| name.starts_with(&self.0)).map(str::to_owned);
        let meant = closest(&self.0, names()).or_else(started);
        let meant = meant.map(|name| did_you_mean(name).into());
        meant.or_else(|| Some(message![Term::GameNames, " lists them"]))
    }
}

/// The names of the bundled games, in alphabetical order.
pub fn names() -> impl Iterator<Item = &'static str> {
    BUNDLED.iter().map(|&(name, _)| name)
}

/// The text of a bundled game's rules.
///
/// # Errors
///
/// If no game has that name.
pub fn source(name: &str) -> Result<&'static str> {
    let found = BUNDLED.iter().find(|&&(bundled, _)| bundled == name);
    found.map(|&(_, text)| text).ok_or_else(|| UnknownGame(name.to_owned()).into_error())
}

/// A bundled game's rules.
///
/// # Errors
///
/// If no game has that name.
pub fn rules(name: &str) -> Result<Rules> {
    Rules::from_text(name, source(name)?)
}
