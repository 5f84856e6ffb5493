//! What the command and the page need and other users do not. Nothing here is promised to last.

pub use crate::limits::{FILE_BYTES, SHEET_BYTES};
pub use crate::odds::strategy::Rows;
pub use crate::odds::sweep::Sweep;
use crate::random::Random;
pub use crate::rules::language_words;
pub use crate::story::Story;
use crate::story::{Script, narrate};
use crate::{Control, Error, Game, Rules, odds};

/// Lists of names, and sheets.
pub mod deal {
    pub use crate::deal::internal::*;
}

/// Parameters as people type them.
pub mod params {
    pub use crate::odds::params::{Settings, game, names, sweep};
}

/// Ranges of piles as people type them.
pub mod ranges {
    pub use crate::piles::internal::*;
}

/// [`Rules::parse`], where reading the rules and compiling their games keep to the memory limit.
///
/// # Errors
///
/// Those of [`Rules::parse`], and the limit.
pub fn parse_rules(name: &str, text: impl AsRef<[u8]>, control: &Control) -> Result<Rules, Error> {
    Rules::parse_within(name, text.as_ref(), control.room)
}

/// [`Rules::parse`] for text, which needs no tables of encodings.
///
/// # Errors
///
/// Those of [`Rules::parse`].
pub fn parse_text(name: &str, text: &str) -> Result<Rules, Error> {
    Rules::parse_text(name, text)
}

/// One game with every roll, card and choice taken from the script.
pub fn play_script(game: &Game, script: &str, control: &Control) -> Story {
    narrate(game, &[], &mut Script::new(script), &control.holding(game.bytes()))
}

/// One game rolled from the seed, with choices made as the options say.
///
/// # Errors
///
/// If best play is asked for and the game cannot be solved.
pub fn play_seed(game: &Game, options: &odds::Options, seed: u64) -> Result<Story, Error> {
    odds::sample(game, options, seed)
}

/// [`odds::solve`], which also gives `strategy` the table of best play.
///
/// # Errors
///
/// Those of [`odds::solve`], and of `strategy`.
pub fn solve_with_strategy(
    game: &Game,
    options: &odds::Options,
    strategy: Rows<'_>,
) -> Result<odds::Odds, Error> {
    odds::solve_with_strategy(game, options, Some(strategy))
}

/// The odds as if their length had not been asked for.
pub fn without_length(mut odds: odds::Odds) -> odds::Odds {
    odds.length = None;
    odds
}

/// The clean text of a rules file.
///
/// # Errors
///
/// If it is no text, or too large.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Error> {
    crate::file::decode::decode(file, bytes)
}

/// Whether the rules have a `choose`.
pub fn has_choices(game: &Game) -> bool {
    game.has_choices()
}

/// `seed`, and then as many unrelated seeds as are wanted.
pub fn seeds_from(seed: u64) -> impl Iterator<Item = u64> {
    // Another stream than the one that `seed` itself deals from.
    let mut random = Random::new(!seed);
    std::iter::successors(Some(seed), move |_| Some(random.next_u64()))
}
