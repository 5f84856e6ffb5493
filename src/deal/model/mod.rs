//! A deal in numbers alone, which is all that the solvers see.

mod bans;
mod board;
mod instance;
mod pair_map;

pub(crate) use self::bans::Bans;
pub(crate) use self::board::Board;
pub(crate) use self::instance::{AWAY, Cell, Constraints, Instance, OPEN, OffQuotas};
pub(crate) use self::pair_map::PairCounts;
