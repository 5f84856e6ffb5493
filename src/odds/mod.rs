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

// Each line imports only from the lines above it. docs/design/odds.md follows a game through them.
//
//   style, sides, figure, budget, options    what is asked for, and the numbers of an answer
//   math       algorithms on graphs and matrices, which know nothing of games
//   query      a game, its styles of play, and the points whose odds are wanted
//   turn       one turn, run every way that it can go
//   graph      every position that play can reach
//   layers     those of a large game, with no move stored
//   model      that graph as a Markov decision process
//   answer     the public results
//   forward    distributions, found by carrying chances forward through a solved model
//   solve      the solvers, and the choice among them
//   solver     where each of many solves is done
//   strategy, sweep, compare    what is built on a solve
//   cluster    those same solves, spread over other processes

mod answer;
mod budget;
pub(crate) mod cluster;
mod compare;
mod figure;
mod forward;
mod graph;
mod layers;
mod math;
mod model;
mod options;
mod query;
mod sides;
pub(crate) mod solve;
mod solver;
pub(crate) mod strategy;
mod style;
mod sweep;
mod turn;

pub use self::answer::Odds;
pub(crate) use self::answer::Workload;
pub use self::answer::choice::Choice;
pub use self::answer::length::Length;
pub use self::answer::points::Points;
pub use self::answer::record::Record;
pub use self::answer::spread::{Distribution, Spread};
pub use self::compare::comparison::Comparison;
pub use self::compare::{CompareOptions, compare};
pub(crate) use self::figure::Measure;
pub use self::figure::{Figure, Method};
pub use self::options::Options;
pub(crate) use self::options::TemplateUse;
pub(crate) use self::solve::general::MOST_REGRET;
pub use self::solve::solve;
pub(crate) use self::strategy::sample;
pub use self::strategy::{Decision, Strategy, strategy};
pub use self::sweep::grid::Grid;
pub use self::sweep::{Run, Sweep, sweep};
pub(crate) use crate::rules::Manner;
pub use crate::rules::{Play, Style};
