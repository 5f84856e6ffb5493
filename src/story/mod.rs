//! One game played through on the machine, with real seat numbers.
//!
//! A [`Guide`] decides each fork, the narrator runs the machine, and a [`Story`] is what is kept.

mod event;
mod guide;
mod narrator;
mod path;
mod record;
mod script;

pub use self::event::{Change, Event, Outcome, Turn};
pub(crate) use self::guide::{Branches, Guide};
pub(crate) use self::narrator::TurnId;
pub use self::record::Story;
pub(crate) use self::record::{Replay, Step, narrate, narrate_to_stop};
pub(crate) use self::script::Script;
