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
mod grid;
mod length;
mod linear;
mod model;
mod offsets;
mod options;
mod order;
mod outline;
mod picks;
mod positions;
mod race;
mod runaway;
mod setting;
mod shape;
mod sides;
mod simulate;
mod solve;
mod solver;
mod strategy;
mod support;
mod sweep;
mod ties;
mod trail;
mod turn;

pub(crate) use self::answer::Basis;
pub use self::answer::{Method, Odds};
pub use self::choice::Choice;
pub use self::figure::Figure;
pub use self::grid::Grid;
pub use self::length::Length;
pub use self::options::{Options, Play};
pub use self::solve::solve;
pub(crate) use self::solver::MOST_REGRET;
pub(crate) use self::strategy::sample;
pub use self::strategy::{Decision, Strategy, strategy};
pub use self::sweep::{Run, Sweep, sweep};
