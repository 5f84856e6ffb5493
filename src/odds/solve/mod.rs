//! The solvers, and the choice among them.
//!
//! Each gives a [`Solution`]. A simulation is used only if it is asked for. Otherwise a [`race`] is
//! solved one player at a time, and any other game takes a [`route`]. A large one may be [`layered`].
//! The rest are explored and handed to [`general`], which chooses between [`exact`] fractions and
//! [`decimal`]s with a proven bound. Where secrets
//! matter, an [`equilibrium`] takes the place of all those. A simulation leaves choices to a solved
//! game or to a [`search`].

pub(crate) mod decimal;
pub(crate) mod equilibrium;
mod exact;
pub(crate) mod general;
mod layered;
mod race;
mod route;
mod search;
pub(crate) mod simulate;
mod support;

use self::equilibrium::Equilibrium;
use self::simulate::Solved;
use super::answer::{Odds, Secrecy, Solution};
use super::budget::Effort;
use super::figure::{Figure, Method};
use super::forward::{length, records, spread};
use super::model::Model;
use super::model::columns::Columns;
use super::model::cursor::BestPlay;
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
/// grows without end, the game does not fit in the memory allowed, or no bound can be proven. Also
/// if a game with secrets has loops or too many histories.
pub fn solve(game: &Game, options: &Options) -> Result<Odds> {
    let query = Query::new(game, options)?;
    let solution = by_any_method(&query, options)
        .map_err(|error| with_simulation_advice(error, &query, options))?;
    Ok(Odds::new(&query, solution, options))
}

fn by_any_method(query: &Query<'_>, options: &Options) -> Result<Solution> {
    check_answer_fits(query)?;
    if let Precision::Simulate { games, seed } = options.precision {
        return by_simulation(query, games, seed, options);
    }
    query.styles.check_solvable(query.game)?;
    if query.needs_histories() {
        return Equilibrium::new(query, options)?.solution(query, options);
    } else if let Some(solution) = race::solve(query, options)? {
        return Ok(solution);
    }
    route::solve(query, options, |mut model| {
        if !query.needs_turns() {
            model.graph.forget_keys();
        }
        solve_model(&model, query, options)
    })
}

/// The game is solved only once best play has met a choice, since a game of any size can be
/// simulated until then.
fn by_simulation(query: &Query<'_>, games: u64, seed: u64, options: &Options) -> Result<Solution> {
    let simulate =
        |solved: Option<Solved<'_>>| simulate::solve(query, solved, games, seed, options.length);
    let advise = |error| with_advice(error, query);
    match simulate(None) {
        Err(error) if error.is(Mark::NeedsSolving) && query.needs_histories() => {
            let found = Equilibrium::new(query, options).map_err(advise)?;
            let sample = simulate(Some(Solved::WithSecrets(&found)))?;
            let secrecy = Secrecy { deciders: found.deciders(), ..sample.secrecy };
            let Equilibrium { regret, has_ties, has_one_value, .. } = found;
            Ok(Solution { regret: Some(regret), has_ties, has_one_value, secrecy, ..sample })
        }
        Err(error) if error.is(Mark::NeedsSolving) => {
            let model = Model::new(query, || simulate::note_large_game(query)).map_err(advise)?;
            let solved = general::solve(&model, Precision::Auto(Effort::Cheap)).map_err(advise)?;
            let Solution { regret, has_ties, has_one_value, .. } = solved;
            let sample = simulate(Some(Solved::InTheOpen(&BestPlay::new(&model, query))))?;
            Ok(Solution { regret, has_ties, has_one_value, ..sample })
        }
        solution => solution,
    }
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
    let effort = options.precision.effort().filter(|_| solution.method == Method::Exact);
    if options.length {
        solution.length =
            Some(length::measure(model, &solution.roots[0], query.turns_so_far, effort)?);
    }
    if query.has_records && model.columns.never.is_none() {
        solution.records = records::measure(model, query, effort)?;
    }
    let turns = solution.roots[0][Columns::TURNS].value();
    let spread = query.spread.map(|label| spread::measure(model, query, label, turns, effort));
    solution.spread = spread.transpose()?;
    Ok(solution)
}

/// Tells whoever asked to solve too large a game what simulation would do.
pub(crate) fn with_simulation_advice(error: Error, query: &Query<'_>, options: &Options) -> Error {
    let is_solved = !matches!(options.precision, Precision::Simulate { .. });
    let would_help = is_solved && !options.control.ledger().is_mostly_held();
    if would_help && options.patience.is_none() { with_advice(error, query) } else { error }
}

/// The simulation that [`solve`] would advise, for a `divisor`-th of the time.
pub fn suggest_simulation(
    game: &Game,
    options: &Options,
    divisor: u64,
) -> Option<simulate::Suggestion> {
    simulate::suggestion(&Query::new(game, options).ok()?, divisor.max(1))
}

fn with_advice(error: Error, query: &Query<'_>) -> Error {
    let is_too_large = error.is(Mark::OutOfMemory) || error.is(Mark::TooLarge);
    is_too_large
        .then(|| simulate::advice(query))
        .flatten()
        .into_iter()
        .fold(error, Error::with_note)
}
