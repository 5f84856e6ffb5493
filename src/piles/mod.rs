//! Take-away games: who wins, how, and from how many starts.
//!
//! Two players take turns to make a move on one pile, and whoever cannot move loses. Each pile has a
//! nim-value, and the player to move loses just when the values XOR to 0. Every answer is exact,
//! and its [`Basis`] says what it rests on.
//!
//! ```
//! use evenhand::piles::{self, Options, Player, Rule};
//!
//! let kayles: Rule = "kayles".parse()?;
//! let options = Options::new();
//! assert_eq!(piles::period(&kayles, &options)?.length().to_u64(), Some(12));
//! assert_eq!(piles::moves(&kayles, [5, 9], &options)?.winner(), Player::Second);
//!
//! let starts = piles::count(&kayles, &["1..10^18".parse()?], &options)?;
//! assert_eq!(starts.first(), starts.total());
//! # Ok::<(), evenhand::Error>(())
//! ```

mod basis;
mod count;
mod error;
mod fibonacci_nim;
pub(crate) mod internal;
mod leave;
mod listing;
mod maximum;
mod misere;
mod moves;
mod options;
mod rule;
pub(crate) mod sizes;
mod transform;
mod values;
mod work;
mod wythoff;

pub use self::basis::{Basis, Period};
pub use self::count::{Starts, count};
pub use self::listing::{Values, period, values};
pub use self::moves::{Player, Verdict, moves};
pub use self::options::Options;
pub use self::rule::Rule;
pub use self::sizes::Sizes;
