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

// The work goes from `question` to `values`, or to `outcomes` where nim-values do not decide the
// game, and on to `answer`. docs/design/piles.md explains the methods.
mod answer;
mod basis;
mod error;
mod limits;
mod outcomes;
mod question;
mod values;
mod walsh_hadamard;

pub use self::answer::count::count;
pub use self::answer::listing::{Values, period, values};
pub use self::answer::moves::moves;
pub use self::answer::starts::Starts;
pub use self::answer::verdict::{Player, Verdict};
pub use self::basis::{Basis, Period};
pub use self::question::options::Options;
pub use self::question::rule::Rule;
pub use self::question::sizes::Sizes;
