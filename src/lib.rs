//! Tells whether a turn-based game is fair.
//!
//! - [`odds`]: each seat's chance of winning, exact or with a proven bound, from a short
//!   [`Rules`] file or one of the bundled [`games`]. [`ball_gift`] is the founding case.
//! - [`piles`]: who wins a take-away game, how, and from how many starts. [`flowers`] is the founding
//!   case.
//! - [`deal`]: items to players over rounds with no repeats, drawn, counted, listed or checked.
//!
//! ```
//! use evenhand::{games, odds};
//!
//! let game = games::rules("ball-gift")?.game(&[("green", 1), ("red", 1), ("black", 1)])?;
//! let odds = odds::solve(&game, &odds::Options::new())?;
//! assert_eq!(odds.best_seat(), 1);
//! assert_eq!(odds.seats()[1].exact().unwrap().to_string(), "1/2");
//! # Ok::<(), evenhand::Error>(())
//! ```
//!
//! The command, the browser page and the Python package are built on this same API:
//!
//! | To | Use |
//! |---|---|
//! | Compare settings of a game's parameters | [`odds::sweep`] |
//! | Compare styles of play | [`odds::compare`] |
//! | Ask what best play chooses | [`odds::strategy`] |
//! | Play one game, and have it told | [`play`] |
//! | Write a result as text, JSON, CSV or HTML | [`report`] |
//! | Limit, follow or cancel long work | [`Control`] |
//! | Show an [`Error`]'s advice in your program's own words | [`wording`] |
//!
//! The library does no input or output, and reads no clock and no system randomness. All its
//! features are on by default:
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` | The command. A program can turn it off. |
//! | `parallel` | Threads. No figure depends on them. |
//! | `serde` | `Serialize` for results, in the shape of their JSON reports, and `Deserialize` for numbers. |
//! | `xlsx` | Reading and writing Excel workbooks. |

pub mod ball_gift;
pub mod deal;
pub mod flowers;
pub mod games;
#[doc(hidden)]
pub mod internal;
pub mod odds;
pub mod piles;
pub mod play;
pub mod report;
pub mod wording;

mod collections;
mod error;
mod file;
mod limits;
mod number;
mod random;
mod rules;
mod source;
mod story;
mod text;
mod vector;
mod wire;
mod work;

pub use crate::error::{Error, ErrorKind};
pub use crate::number::{Fraction, Integer};
pub use crate::rules::{Game, Rules};
pub use crate::work::{Control, Progress};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
