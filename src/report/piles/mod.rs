//! Reports on [pile games](crate::piles): counts, moves, periods and nim-values.
//!
//! With the `serde` feature, each of those results implements `Serialize` in the shape of its JSON.

mod digits;
mod grid;
mod grounds;
mod period;
mod starts;
mod values;
mod verdict;

pub use self::period::period;
pub use self::starts::starts;
pub use self::values::{check_values, values};
pub use self::verdict::verdict;
