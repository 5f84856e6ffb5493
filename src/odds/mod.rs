//! Each seat's chance of winning.
//!
//! ```
//! use evenhand::{Rules, odds};
//!
//! let rules = Rules::parse(
//!     "short-straw.game",
//!     "players 3
//!      deck straws { Long: 3, Short: 1 }
//!      turn { if draw(straws) == Short { win } }",
//! )?;
//! let odds = odds::solve(&rules.game(&[])?, &odds::Options::new())?;
//!
//! let shares: Vec<f64> = odds.seats().iter().map(odds::Figure::value).collect();
//! assert_eq!(shares, [0.5, 0.25, 0.25]);
//! assert_eq!(odds.best_seat(), 0);
//! assert_eq!(odds.mean_turns().unwrap().value(), 2.5);
//! # Ok::<(), evenhand::Error>(())
//! ```

mod amount;
mod answer;
mod chain;
mod choice;
mod columns;
mod decimal;
mod endless;
mod exact;
mod explore;
mod figure;
mod flow;
mod graph;
mod length;
mod linear;
mod model;
mod offsets;
mod options;
mod order;
mod outline;
pub(crate) mod params;
mod picks;
mod positions;
mod race;
mod runaway;
mod setting;
mod shape;
mod sides;
mod simulate;
mod solver;
pub(crate) mod strategy;
mod support;
pub(crate) mod sweep;
mod ties;
mod trail;
mod turn;

pub(crate) use self::answer::Basis;
pub use self::answer::{Method, Odds};
pub use self::choice::Choice;
use self::columns::Columns;
pub use self::figure::Figure;
pub use self::length::Length;
use self::model::Model;
use self::options::Precision;
pub use self::options::{Options, Play};
use self::setting::Setting;
pub(crate) use self::solver::MOST_REGRET;
use self::strategy::{BestPlay, Rows};
use crate::error::{Error, Mark, Result};
use crate::random::Random;
use crate::rules::Game;
use crate::story::{self, Branches, Guide, Story};

/// Solves the game: exactly where that is cheap, and otherwise with a proven bound.
///
/// # Errors
///
/// [`BadInput`](crate::ErrorKind::BadInput) if play can reach an error, with a script that leads
/// to it, or if best play could stall for ever. [`Limit`](crate::ErrorKind::Limit) if a variable
/// grows without end, the game does not fit in the memory allowed, or no bound can be proven.
pub fn solve(game: &Game, options: &Options) -> Result<Odds> {
    solve_with_strategy(game, options, None)
}

/// The same, and gives `strategy` the choices that the figures describe.
pub(crate) fn solve_with_strategy(
    game: &Game,
    options: &Options,
    strategy: Option<Rows<'_>>,
) -> Result<Odds> {
    let mut setting = Setting::new(game, options)?;
    let is_solved = !matches!(options.precision, Precision::Simulate { .. });
    setting.suggests_simulation = is_solved && strategy.is_none();
    let suggest_simulation = |error: Error| {
        let would_help = is_solved && !options.control.room.is_mostly_held();
        let advice =
            (would_help && error.is(Mark::OutOfMemory)).then(|| simulate::advice(&setting));
        advice.flatten().into_iter().fold(error, Error::with_note)
    };
    by_any_method(&setting, options, strategy).map_err(suggest_simulation)
}

fn by_any_method(
    setting: &Setting<'_>,
    options: &Options,
    strategy: Option<Rows<'_>>,
) -> Result<Odds> {
    // The answer alone may be too large: a row for each root, and the copy that is given out.
    let columns = Columns::new(setting, setting.game.players(), false).len();
    let figures = columns.saturating_mul(setting.roots.len() + 1);
    setting.control.check(figures.saturating_mul(size_of::<Figure>()))?;
    let solution = if let Precision::Simulate { games, seed } = options.precision {
        simulate::solve(setting, games, seed, options.length)?
    } else if strategy.is_none()
        && let Some(solution) = race::solve(setting, options)?
    {
        solution
    } else {
        let mut model = Model::new(setting)?;
        if strategy.is_none() {
            model.graph.positions.forget_keys();
        }
        let mut solution = solver::solve(&model, options.precision)?;
        if options.length {
            let effort = options.precision.effort().filter(|_| solution.method == Method::Exact);
            solution.length = Some(length::measure(&model, &solution.roots[0], effort)?);
        }
        strategy.map(|rows| strategy::write(&model, rows)).transpose()?;
        solution
    };
    Ok(Odds::new(setting, solution, options.after.clone()))
}

/// Plays one game by the seed, with the choices that the options ask for.
pub(crate) fn sample(game: &Game, options: &Options, seed: u64) -> Result<Story> {
    let (setting, random) = (Setting::new(game, options)?, Random::new(seed));
    let narrate =
        |guide: &mut dyn Guide| story::narrate(game, &setting.random, guide, &setting.control);
    if !game.has_choices() || !setting.random.contains(&false) {
        return Ok(narrate(&mut Branches::new([], Some(random))));
    }
    let model = Model::new(&setting)?;
    solver::solve(&model, options.precision)?;
    Ok(narrate(&mut BestPlay::new(&model, random)?))
}
