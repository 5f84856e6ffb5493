//! Where a sweep or a comparison has its games solved.

use super::answer::Odds;
use super::options::Options;
use super::solve::solve;
use crate::error::Result;
use crate::rules::Game;
use crate::wire::wire;

/// One call of [`solve`] on the rules in hand.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    /// The parameters that are set, each as in `goal=20`.
    pub(crate) setting: Vec<String>,
    pub(crate) options: Options,
}

wire!(struct Job { setting, options });

/// What one job gives can change the options of the next, so they are asked for one by one. A solver
/// that can do several at once is also told which are likely to come.
pub(crate) trait Solver {
    /// Gives just what [`solve`] does.
    fn solve(&mut self, game: &Game, options: &Options) -> Result<Odds>;

    /// The next jobs as far as they can be told, in place of any earlier forecast. It takes as
    /// many as it has a use for.
    fn expect(&mut self, jobs: &mut dyn Iterator<Item = Job>);
}

/// Solves each game in this process, when it is asked for.
pub(crate) struct Local;

impl Solver for Local {
    fn solve(&mut self, game: &Game, options: &Options) -> Result<Odds> {
        solve(game, options)
    }

    fn expect(&mut self, _: &mut dyn Iterator<Item = Job>) {}
}
