//! The solvers, and the choice among them.
//!
//! Each gives a [`Solution`]. A simulation is used only if it is asked for. Otherwise a [`race`] is
//! solved one player at a time, and any other game is explored and handed to [`general`], which
//! chooses between [`exact`] fractions and [`decimal`]s with a proven bound.

pub(crate) mod decimal;
mod exact;
pub(crate) mod general;
mod race;
pub(crate) mod simulate;
mod support;

use super::answer::{Odds, Solution};
use super::figure::{Figure, Method};
use super::forward::length;
use super::model::Model;
use super::model::columns::Columns;
use super::options::{Options, Precision};
use super::query::Query;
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
    let query = Query::new(game, options)?;
    let solution = by_any_method(&query, options)
        .map_err(|error| with_simulation_advice(error, &query, options))?;
    Ok(Odds::new(&query, solution, options))
}

fn by_any_method(query: &Query<'_>, options: &Options) -> Result<Solution> {
    check_answer_fits(query)?;
    if let Precision::Simulate { games, seed } = options.precision {
        return simulate::solve(query, games, seed, options.length);
    } else if let Some(solution) = race::solve(query, options)? {
        return Ok(solution);
    }
    let mut model = Model::new(query, || simulate::note_large_game(query))?;
    model.graph.forget_keys();
    solve_model(&model, query, options)
}

/// The answer alone may be too large: a row for each root, and the copy that is given out.
pub(crate) fn check_answer_fits(query: &Query<'_>) -> Result<()> {
    let columns = Columns::new(query, query.game.players(), false).len();
    let figures = columns.saturating_mul(query.roots.len() + 1);
    query.control.ledger().foresee(figures.saturating_mul(size_of::<Figure>()))
}

/// Leaves the strategy that the figures describe in the model.
pub(crate) fn solve_model(model: &Model, query: &Query<'_>, options: &Options) -> Result<Solution> {
    let mut solution = general::solve(model, options.precision)?;
    if options.length {
        let effort = options.precision.effort().filter(|_| solution.method == Method::Exact);
        solution.length =
            Some(length::measure(model, &solution.roots[0], query.turns_so_far, effort)?);
    }
    Ok(solution)
}

/// Tells whoever ran out of memory how large a simulation would do, if that needs less.
pub(crate) fn with_simulation_advice(error: Error, query: &Query<'_>, options: &Options) -> Error {
    let is_solved = !matches!(options.precision, Precision::Simulate { .. });
    let would_help = is_solved && !options.control.ledger().is_mostly_held();
    let advice = (would_help && error.is(Mark::OutOfMemory)).then(|| simulate::advice(query));
    advice.flatten().into_iter().fold(error, Error::with_note)
}
