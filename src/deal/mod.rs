//! Items to players over rounds, with no repeats.
//!
//! In each round every player present gets one item, no item goes to more players than it has
//! places, and nobody ever gets the same item twice. A [`Sheet`] adds history, fixed cells and
//! absences, and [`Options`] add rules. Together they make a [`Problem`], which can be drawn
//! ([`draw`]), counted ([`count`]), listed ([`list`]) or checked ([`check`]). The same sheet serves for
//! [`groups`] and for a [`league`], and any of them can be mended when plans change ([`repair`]).
//! [`report::deal`](crate::report::deal) writes the results.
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

// In the order of the work. Each group imports only from those above it.

// Graph algorithms, and a deal in numbers.
mod math;
mod model;

// From a file to an instance.
mod input;

// What several solvers need.
mod check;
mod fault;
mod ranking;

// The solvers.
mod count;
mod draw;
mod groups;
mod league;
mod list;
mod rota;
mod solve;

// The public face.
mod dealt;
pub(crate) mod form;
mod problem;
mod remedies;
mod verbs;

pub use self::count::Count;
pub use self::dealt::Deal;
pub(crate) use self::draw::DrawKind;
pub use self::fault::Fault;
pub use self::input::name_list::NameList;
pub use self::input::names::Role;
pub(crate) use self::input::options::Job;
pub use self::input::options::Options;
pub use self::input::sheet::Sheet;
pub use self::problem::Problem;
pub use self::verbs::check::{check, check_warnings};
pub use self::verbs::count::count;
pub use self::verbs::draw::{Draw, Draws, Fairness, draw, draws};
pub use self::verbs::groups::{Groups, groups};
pub use self::verbs::league::{League, league};
pub use self::verbs::list::{Deals, list};
pub use self::verbs::repair::{Change, Repair, repair};
