//! Items to players over rounds, with no repeats.
//!
//! In each round every player present gets one item, no item goes to more players than it has
//! places, and nobody ever gets the same item twice. A [`Sheet`] adds history, fixed cells and
//! absences, and [`Options`] add rules.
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

mod bans;
mod board;
mod check;
mod count;
mod dealt;
mod draw;
mod edit;
mod flow;
pub(crate) mod internal;
mod list;
mod lookup;
mod names;
mod options;
mod problem;
mod puzzle;
mod reading;
mod shares;
mod sheet;
mod solve;
mod tree;

pub use self::check::{Fault, check};
pub use self::count::{Count, count};
pub use self::dealt::Deal;
pub(crate) use self::draw::Manner;
pub use self::draw::{Draw, Fairness, draw};
pub use self::list::{Deals, list};
pub use self::options::Options;
pub use self::problem::Problem;
pub use self::sheet::Sheet;
