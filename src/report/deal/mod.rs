//! Reports on [deals](crate::deal): draws, groups, leagues, repairs, lists, counts and checks, and an
//! envelope or a calendar for each player.
//!
//! With the `serde` feature, [`Draw`](crate::deal::Draw), [`Deal`](crate::deal::Deal),
//! [`Groups`](crate::deal::Groups), [`League`](crate::deal::League), [`Repair`](crate::deal::Repair),
//! [`Count`](crate::deal::Count) and [`Fault`](crate::deal::Fault) implement `Serialize` in the
//! shape of their JSON.

mod count;
mod draw;
mod faults;
mod groups;
mod json;
mod league;
mod lines;
mod personal;
mod repair;
mod rows;
mod summary;

pub use self::count::{count, no_deals};
pub use self::draw::draw;
pub use self::faults::faults;
pub use self::groups::{groups, groups_summary};
pub use self::league::{league, league_summary};
pub use self::lines::Lines;
pub use self::personal::calendar::Calendars;
pub use self::personal::envelopes::{envelope_names, envelopes, is_an_envelope};
pub use self::repair::{repair, repair_summary};
pub use self::summary::{secret_summary, summary};
