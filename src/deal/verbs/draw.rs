//! Drawing deals at random.

use std::iter::FusedIterator;

use crate::deal::count::bounds;
use crate::deal::dealt::Deal;
use crate::deal::draw::DrawKind;
use crate::deal::problem::Problem;
use crate::error::Result;
use crate::random::Random;

/// How evenly a draw is spread over all the valid deals.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Fairness {
    /// The method favours no valid deal: fed with true randomness, it would make each exactly as
    /// likely. A seed has 64 bits, so where there are more than 2^64 deals, not all can come up.
    Uniform,
    /// Not proven uniform. The deal comes from a Markov chain whose stationary law is uniform, or
    /// from a search, or was chosen to spread repeats, partners or turns off.
    Mixed,
}

/// A deal drawn at random. See the [module](crate::deal) for an example.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Draw {
    deal: Deal,
    seed: u64,
    pub(crate) kind: DrawKind,
}

impl Draw {
    /// The deal.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The seed that gives this deal again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How evenly it was drawn, which depends on the problem and never on the seed.
    pub fn fairness(&self) -> Fairness {
        if self.kind == DrawKind::Uniform { Fairness::Uniform } else { Fairness::Mixed }
    }

    /// Whether there may be more deals than there are seeds.
    pub(crate) fn may_outnumber_seeds(&self) -> bool {
        let (_, most) = bounds::log_bounds(self.deal.problem().instance());
        most > f64::from(u64::BITS) * std::f64::consts::LN_2
    }
}

/// Fills the empty cells at random. A seed gives the same deal on every platform.
///
/// The first draw of a problem works out how to draw it, so later ones are quicker.
///
/// # Errors
///
/// [`Impossible`](crate::ErrorKind::Impossible), with the reason, if it is proven that no deal
/// exists. [`Limit`](crate::ErrorKind::Limit) if the search gives up, which needs filled cells,
/// absences, or a rule such as `one_loop`.
pub fn draw(problem: &Problem, seed: u64) -> Result<Draw> {
    let (random, control) = (&mut Random::new(seed), problem.control());
    let (cells, kind) = match problem.rota_plan()? {
        Some(plan) => (plan.draw(random, control)?, plan.kind()),
        None => {
            let plan = problem.draw_plan()?;
            (problem.advised(plan.draw(problem.roster(), random, control))?, plan.kind())
        }
    };
    problem.report_draw();
    Ok(Draw { deal: Deal::new(problem, cells), seed, kind })
}

/// Independent draws of a problem, from [`draws`]. It ends only after an error.
#[derive(Clone, Debug)]
pub struct Draws {
    problem: Problem,
    /// `None` after an error.
    next_seed: Option<u64>,
    later_seeds: Random,
}

/// As many independent draws as are wanted, from one seed. The first is that of [`draw`] with this
/// seed. Each later one has a [seed](Draw::seed) of its own, which gives it again by itself.
///
/// ```
/// use evenhand::deal::{self, Problem};
///
/// let problem = Problem::numbered(5, 5, 2)?;
/// let draws = deal::draws(&problem, 7).take(3).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(draws[0], deal::draw(&problem, 7)?);
/// assert_eq!(draws[2], deal::draw(&problem, draws[2].seed())?);
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn draws(problem: &Problem, seed: u64) -> Draws {
    // The seeds come from another stream than the one that the first deal is drawn from.
    Draws { problem: problem.clone(), next_seed: Some(seed), later_seeds: Random::new(!seed) }
}

impl Iterator for Draws {
    type Item = Result<Draw>;

    fn next(&mut self) -> Option<Result<Draw>> {
        let drawn = draw(&self.problem, self.next_seed?);
        self.next_seed = drawn.is_ok().then(|| self.later_seeds.next_u64());
        Some(drawn)
    }
}

impl FusedIterator for Draws {}
