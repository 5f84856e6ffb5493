//! The machine that runs a turn. It takes a game's code and a position, and gives the next
//! [`Stop`].
//!
//! It runs until the turn ends or forks at a roll or a choice. What to do at a fork is the caller's
//! business: a narrator takes one branch, and a solver saves the machine and takes them all.

mod describe;
mod event;
mod fault;
mod fork;
mod inner_loop;
mod memory;
mod pack;
mod ring;
mod run;
mod state;
mod style;

pub(crate) use self::describe::Change;
pub(crate) use self::event::{Observer, Stop};
pub(crate) use self::fork::Fork;
pub(crate) use self::ring::Ring;
pub(crate) use self::state::Machine;
pub use self::style::Play;
