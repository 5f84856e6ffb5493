//! Solves a large game layer by layer, in doubles with a proven bound, keeping no move for long.
//!
//! It takes the game's [layers](crate::odds::layers), and gives the roots' figures and nothing else.
//! It is the fast way and not the only one: wherever it gives up, the game is explored in full and
//! goes to the [`general`](super::general) solver, which is also its plain twin in the tests.
//!
//! - [`problem`]: the quantities that are worked out.
//! - [`bellman`]: a batch's utilities, and its best options.
//! - [`equations`]: the linear equations that those options give, which [`sweeps`] solve.
//! - [`stalling`]: whether play can be kept in a block for ever.
//! - [`group`]: policy iteration on some blocks, in [`passes`] over their batches.
//! - [`induction`]: one layer after another.
//! - [`figures`]: the answer, with its errors.

mod bellman;
mod equations;
mod figures;
mod group;
mod induction;
mod passes;
mod problem;
mod stalling;
mod sweeps;

use self::figures::{Figures, Form};
use self::problem::Problem;
use crate::error::Result;
use crate::odds::answer::Solution;
use crate::odds::budget::backward_steps;
use crate::odds::layers::space::{Layers, Survey};
use crate::odds::math::lifting::CHEAP_TERMS;
use crate::odds::model::columns::Columns;
use crate::odds::options::{Options, Precision};
use crate::odds::query::Query;
use crate::work::Ledger;

/// With fewer positions than this to a layer, most lanes would be empty.
const THINNEST_LAYERS: u64 = 16;
/// Fractions take at least this many steps for each choice.
const STEPS_A_DECISION: u64 = 100;
/// Whole numbers up to this are exact in doubles, and no two of them count as equal.
const LARGEST_EXACT: f64 = 1e9;

/// Whether it can answer the question at all. It gives only means, and best play only where that has
/// one value that needs no check of the whole game.
pub(crate) fn can_answer(query: &Query<'_>, options: &Options) -> bool {
    let Query { sides, styles, game, .. } = query;
    let may_decide = game.has_choices() && !styles.thinking_seats().is_empty();
    let has_plain_sides = sides.teams() == 0 && sides.contested_label().is_none();
    !options.length
        && !query.needs_turns()
        && has_plain_sides
        && (sides.at_start() <= 2 || !may_decide)
}

/// Whether no figure is ever rounded: play takes one way from each position, and never comes back.
fn is_exact(survey: &Survey, query: &Query<'_>, layers: usize) -> bool {
    let largest = Problem::new(survey, &query.sides).largest_gain() * (layers + 1) as f64;
    let is_determined = survey.observed.counts.rolls == 0 && !survey.ranking.has_level_moves;
    is_determined && query.sides.at_start() <= 2 && largest < LARGEST_EXACT
}

/// Whether the general solver would be slower, and would give no fractions that this does not.
pub(crate) fn is_better(layers: &dyn Layers, query: &Query<'_>, precision: Precision) -> bool {
    let Survey { positions, observed, .. } = layers.survey();
    if *positions < THINNEST_LAYERS * layers.count() as u64 {
        return false;
    }
    let (columns, counts) =
        (Columns::new(query, query.game.players(), false).len(), observed.counts);
    is_exact(layers.survey(), query, layers.count())
        || match precision {
            Precision::Auto(effort) => {
                let budget = backward_steps(effort, [*positions, counts.moves, columns as u64]);
                // Each position has a term for itself, and one for a move to it.
                let are_too_many = 2 * positions * columns as u64 > CHEAP_TERMS as u64;
                counts.decisions * STEPS_A_DECISION > budget
                    || (are_too_many && layers.shows_a_loop())
            }
            Precision::Decimal => true,
            Precision::Exact | Precision::Simulate { .. } => false,
        }
}

/// `None` if play can stall, or if no bound within the promise is proven.
pub(crate) fn solve(
    layers: Box<dyn Layers>,
    query: &Query<'_>,
    precision: Precision,
    memory: &Ledger,
) -> Result<Option<Solution>> {
    let survey = layers.survey();
    let form = match (is_exact(survey, query, layers.count()), precision) {
        (true, Precision::Decimal) => Form::SureDecimals,
        (true, _) => Form::Fractions,
        (false, Precision::Exact) => return Ok(None),
        (false, _) => Form::Bounded,
    };
    let (positions, counts) = (survey.positions, survey.observed.counts);
    let problem = Problem::new(survey, &query.sides);
    let solved = induction::solve(&problem, layers, memory, &query.control)?;
    Ok(solved.and_then(|(roots, bounds)| {
        Figures { query, problem: &problem, bounds, form }.solution(&roots, positions, counts)
    }))
}
