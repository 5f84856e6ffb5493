//! Items to players over rounds, with no repeats.
//!
//! In each round every player gets a different item, and nobody ever gets the same item twice.
//!
//! ```
//! use evenhand::deal::{self, Fairness, Problem};
//!
//! let problem = Problem::new(["Ann", "Bo", "Cy"], ["gold", "silver", "tin"], 3)?;
//! assert_eq!(deal::count(&problem)?.exact(), Some(&12.into()));
//! assert_eq!(deal::list(&problem)?.count(), 12);
//!
//! let draw = deal::draw(&problem, 7)?;
//! assert_eq!(draw.fairness(), Fairness::Uniform);
//! for (player, mut coins) in draw.deal().by_player() {
//!     coins.sort();
//!     assert_eq!(coins, ["gold", "silver", "tin"], "{player} gets each coin once");
//! }
//! # Ok::<(), evenhand::Error>(())
//! ```

mod chain;
mod count;
mod draw;
mod grid;
mod list;
pub(crate) mod names;
mod problem;

pub use self::count::{Count, count};
pub use self::draw::{Draw, Fairness, draw};
pub use self::list::{Deals, list};
pub use self::problem::{Deal, Problem};
