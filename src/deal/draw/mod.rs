//! One deal at random.

mod assignment;
mod chain;
mod grid;
mod latin;
mod offs;
mod redraw;
mod repeat;
mod rota;
mod square;
mod transport;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use self::grid::Grid;
use self::redraw::Redraw;
use super::count::bounds;
use super::dealt::Deal;
use super::problem::{Entry, Problem};
use super::puzzle::Puzzle;
use super::solve;
use super::tree::Tree;
use crate::error::{ErrorKind, Result};
use crate::random::Random;
use crate::work::Budget;
use crate::work::{Control, Stage};

/// The cells that a trial of redrawing may fill: one that would make counting needless, and the last.
const QUICK_TRIAL: u64 = 20_000;
const LONG_TRIAL: u64 = 4_000_000;
const COUNT_STEPS: u64 = 40_000_000;

/// How evenly a draw is spread over all the valid deals.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Fairness {
    /// The method favours no valid deal: fed with true randomness, it would make each exactly as
    /// likely. A seed has 64 bits, so where there are more than 2^64 deals, not all can come up.
    Uniform,
    /// Not proven uniform. The deal comes from a Markov chain whose stationary law is uniform, or
    /// was chosen to spread repeats or turns off.
    Mixed,
}

/// Why a draw is not uniform, if it is not.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Manner {
    Uniform,
    Chain,
    /// Only among the deals whose extra turns off go to those with the fewest in history.
    Levelled,
    Spread,
}

/// A deal drawn at random. See the [module](super) for an example.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Draw {
    deal: Deal,
    seed: u64,
    pub(crate) manner: Manner,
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
        if self.manner == Manner::Uniform { Fairness::Uniform } else { Fairness::Mixed }
    }

    /// Whether there may be more deals than there are seeds.
    pub(crate) fn may_outnumber_seeds(&self) -> bool {
        let (_, most) = bounds::logs(&self.deal.problem().0.puzzle);
        most > f64::from(u64::BITS) * std::f64::consts::LN_2
    }
}

/// How a problem is drawn.
#[derive(Debug)]
pub(super) enum Method {
    Valid(Sampler),
    Levelled(Sampler),
    Spread,
}

/// A way to draw from all the deals of a puzzle that has some.
#[derive(Debug)]
pub(super) struct Sampler {
    puzzle: Arc<Puzzle>,
    way: Way,
}

#[derive(Debug)]
enum Way {
    RedrawGrid,
    Redraw(Redraw),
    Rank(Tree),
    MixGrid,
    /// With a deal to start from, should no fresh one be found.
    Mix(Vec<u32>),
}

impl Sampler {
    /// The cheapest way that is exactly uniform, if any is affordable. It depends on no seed.
    fn new(puzzle: &Arc<Puzzle>, witness: Vec<u32>, control: &Control) -> Result<Self> {
        let grid_cost = puzzle.is_plain().then(|| Grid::cost_of_redrawing(puzzle));
        let redraw = |cells: u64| match grid_cost {
            Some(cost) => (cost <= cells as f64 * 10.0).then_some(Way::RedrawGrid),
            None => Redraw::tried(puzzle, &mut Budget::new(cells, control)).map(Way::Redraw),
        };
        let rank = || {
            // Of the plain deals that are hard to redraw, none with more items is quick to count.
            let is_hopeless = grid_cost.is_some() && puzzle.items() > 6;
            (!is_hopeless)
                .then(|| Tree::new(puzzle, &mut Budget::new(COUNT_STEPS, control)))?
                .map(Way::Rank)
        };
        let way = redraw(QUICK_TRIAL).or_else(rank).or_else(|| redraw(LONG_TRIAL));
        control.check(0)?;
        let way = way.unwrap_or(if grid_cost.is_some() { Way::MixGrid } else { Way::Mix(witness) });
        Ok(Self { puzzle: Arc::clone(puzzle), way })
    }

    fn draw(&self, random: &mut Random, control: &Control) -> Result<Vec<u32>> {
        let puzzle = &self.puzzle;
        match &self.way {
            Way::RedrawGrid => Ok(Grid::redrawn(puzzle, random).into_cells()),
            Way::Redraw(redraw) => redraw.draw(random, control),
            Way::Rank(tree) => Ok(tree.pick(random.below_wide(tree.total))),
            Way::MixGrid => latin::draw(puzzle, random, control).map(Grid::into_cells),
            Way::Mix(witness) => {
                let fresh = solve::fresh(puzzle, random, control);
                chain::mix(puzzle, fresh.as_ref().unwrap_or(witness), random, control)
            }
        }
    }
}

fn method(problem: &Problem) -> Result<Method> {
    let (puzzle, control) = (&problem.0.puzzle, problem.control());
    if puzzle.switches.repeat {
        repeat::require_within_limits(puzzle, false)?;
    }
    problem.require_sound()?;
    if puzzle.switches.repeat && repeat::has_given_repeats(puzzle) {
        return Ok(Method::Spread);
    }
    let witness = match puzzle.is_plain() && puzzle.players.max(puzzle.rounds) <= puzzle.items() {
        true => Vec::new(),
        false => match (solve::decide(puzzle, control), puzzle.switches.repeat) {
            (Ok(Ok(witness)), _) => witness,
            (Ok(Err(obstacle)), false) => return Err(solve::explain(problem, puzzle, &obstacle)),
            (Err(error), may_repeat) if !may_repeat || error.kind() != ErrorKind::Limit => {
                return Err(error);
            }
            _ => return Ok(Method::Spread),
        },
    };
    let offs_of = |player| {
        problem.entries(player)[..problem.history()]
            .iter()
            .filter(|&&entry| entry == Entry::Off)
            .count() as u32
    };
    let earlier_offs: Vec<u32> = (0..puzzle.players as usize).map(offs_of).collect();
    if let Some(levelled) = puzzle.levelled(&earlier_offs).map(Arc::new)
        && levelled.keeps_its_offs()
        && let Ok(Ok(witness)) = solve::decide(&levelled, control)
    {
        return Sampler::new(&levelled, witness, control).map(Method::Levelled);
    }
    Sampler::new(puzzle, witness, control).map(Method::Valid)
}

/// Fills the empty cells at random. A seed gives the same deal on every platform.
///
/// The first draw of a problem works out how to draw it, so later ones are quicker.
///
/// # Errors
///
/// [`Impossible`](ErrorKind::Impossible), with the reason, if it is proven that no deal exists.
/// [`Limit`](ErrorKind::Limit) if the search gives up, which needs filled cells, absences,
/// `no_mutual` or `one_loop`.
pub fn draw(problem: &Problem, seed: u64) -> Result<Draw> {
    let known = &problem.0.method;
    let method = match known.get() {
        Some(method) => method,
        None => method(problem).map(|method| known.get_or_init(|| method))?,
    };
    let (random, control) = (&mut Random::new(seed), problem.control());
    let (cells, manner) = match method {
        Method::Valid(sampler) => {
            let is_mixed = matches!(sampler.way, Way::MixGrid | Way::Mix(_));
            (sampler.draw(random, control)?, if is_mixed { Manner::Chain } else { Manner::Uniform })
        }
        Method::Levelled(sampler) => (sampler.draw(random, control)?, Manner::Levelled),
        Method::Spread => (repeat::draw(problem, random)?, Manner::Spread),
    };
    control.report(Stage::Dealing, problem.0.drawn.fetch_add(1, Ordering::Relaxed) + 1, 0);
    Ok(Draw { deal: Deal::new(problem, cells), seed, manner })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collections::Map;
    use crate::deal::{Options, Sheet, list};

    /// Small deals are drawn in other ways, so only a test from inside can reach the chains here.
    #[track_caller]
    fn assert_chain_is_even(sheet: &str, options: Options) {
        const EACH: usize = 12;
        let problem = Problem::from_sheet(Sheet::read("sheet", sheet).unwrap(), &options).unwrap();
        let (puzzle, deals) = (Arc::clone(&problem.0.puzzle), list(&problem).unwrap().count());
        let way =
            if puzzle.is_plain() { Way::MixGrid } else { Way::Mix(problem.witness().unwrap()) };
        let (sampler, mut random, mut seen) =
            (Sampler { puzzle, way }, Random::new(5), Map::default());
        for _ in 0..EACH * deals {
            *seen.entry(sampler.draw(&mut random, problem.control()).unwrap()).or_insert(0usize) +=
                1;
        }
        let squares: usize = seen.values().map(|count| count.abs_diff(EACH).pow(2)).sum();
        let chi_square = (squares + (deals - seen.len()) * EACH * EACH) as f64 / EACH as f64;
        let freedom = deals as f64 - 1.0;
        assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_square} of {freedom}");
    }

    #[test]
    fn the_chain_for_rectangles_draws_evenly() {
        let items = Options::new().items(["a", "b", "c", "d"]);
        for (sheet, rounds) in [("name\nA\nB\nC\nD", 4), ("name\nA\nB\nC\nD", 2), ("name\nA\nB", 2)]
        {
            assert_chain_is_even(sheet, items.clone().rounds(rounds));
        }
    }

    #[test]
    fn the_chain_for_sheets_draws_evenly() {
        let (five, each_other) = ("name\nA\nB\nC\nD\nE", Options::new().each_other(true));
        assert_chain_is_even(five, each_other.clone().one_loop(true).rounds(2));
        assert_chain_is_even(five, each_other.no_mutual(true));
        assert_chain_is_even(
            "name,never,1,2\nA,a,,\nB,,-,\nC,,,b",
            Options::new().items(["a*3", "b*2", "c"]),
        );
        assert_chain_is_even(
            "name\nA\nB\nC\nD",
            Options::new().items(["a*2", "b"]).sit_out(true).rounds(2),
        );
    }
}
