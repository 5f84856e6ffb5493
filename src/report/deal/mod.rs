//! Reports on [deals](crate::deal): draws, lists, counts, checks, and an envelope for each player.
//!
//! With the `serde` feature, [`Draw`](crate::deal::Draw), [`Deal`](crate::deal::Deal),
//! [`Count`](crate::deal::Count) and [`Fault`](crate::deal::Fault) implement `Serialize` in the
//! shape of their JSON.

mod count;
mod draw;
mod envelopes;
mod faults;
mod json;
mod lines;
mod rows;
mod summary;

pub use self::count::{count, no_deals};
pub use self::draw::draw;
pub use self::envelopes::{envelope_names, envelopes, is_an_envelope};
pub use self::faults::faults;
pub use self::lines::Lines;
pub use self::summary::{secret_summary, summary};
