//! Chooses the method that answers a question: a simulation, a race, or the general solver.

use super::answer::{Method, Odds, Solution};
use super::columns::Columns;
use super::figure::Figure;
use super::model::Model;
use super::options::{Options, Precision};
use super::setting::Setting;
use super::{length, race, simulate, solver};
use crate::error::{Error, Mark, Result};
use crate::rules::Game;

/// Solves the game: exactly where that is cheap, and otherwise with a proven bound.
///
/// # Errors
///
/// [`BadInput`](crate::ErrorKind::BadInput) if play can reach an error, with a script that leads
/// to it, or if best play could stall for ever. [`Limit`](crate::ErrorKind::Limit) if a variable
/// grows without end, the game does not fit in the memory allowed, or no bound can be proven.
pub fn solve(game: &Game, options: &Options) -> Result<Odds> {
    let mut setting = Setting::new(game, options)?;
    setting.suggests_simulation = !matches!(options.precision, Precision::Simulate { .. });
    let solution = by_any_method(&setting, options)
        .map_err(|error| with_simulation_advice(error, &setting, options))?;
    Ok(Odds::new(&setting, solution, options))
}

fn by_any_method(setting: &Setting<'_>, options: &Options) -> Result<Solution> {
    check_answer_fits(setting)?;
    if let Precision::Simulate { games, seed } = options.precision {
        return simulate::solve(setting, games, seed, options.length);
    } else if let Some(solution) = race::solve(setting, options)? {
        return Ok(solution);
    }
    let mut model = Model::new(setting)?;
    model.graph.positions.forget_keys();
    solve_model(&model, options)
}

/// The answer alone may be too large: a row for each root, and the copy that is given out.
pub(super) fn check_answer_fits(setting: &Setting<'_>) -> Result<()> {
    let columns = Columns::new(setting, setting.game.players(), false).len();
    let figures = columns.saturating_mul(setting.roots.len() + 1);
    setting.control.check(figures.saturating_mul(size_of::<Figure>()))
}

/// Leaves the strategy that the figures describe in the model.
pub(super) fn solve_model(model: &Model<'_>, options: &Options) -> Result<Solution> {
    let mut solution = solver::solve(model, options.precision)?;
    if options.length {
        let effort = options.precision.effort().filter(|_| solution.method == Method::Exact);
        solution.length = Some(length::measure(model, &solution.roots[0], effort)?);
    }
    Ok(solution)
}

/// Tells whoever ran out of memory how large a simulation would do, if that needs less.
pub(super) fn with_simulation_advice(
    error: Error,
    setting: &Setting<'_>,
    options: &Options,
) -> Error {
    let is_solved = !matches!(options.precision, Precision::Simulate { .. });
    let would_help = is_solved && !options.control.room.is_mostly_held();
    let advice = (would_help && error.is(Mark::OutOfMemory)).then(|| simulate::advice(setting));
    advice.flatten().into_iter().fold(error, Error::with_note)
}
