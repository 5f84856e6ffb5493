//! The machine that runs a turn. It takes a game's code and a position, and gives the next
//! [`Stop`].
//!
//! It runs until the turn ends or forks at a roll or a choice. What to do at a fork is the caller's
//! business: a narrator takes one branch, and a solver saves the machine and takes them all.

mod deck;
mod describe;
mod encode;
mod event;
mod fault;
mod fork;
mod inner_loop;
mod memory;
mod narrow;
mod pool;
mod ring;
mod run;
mod state;
pub(crate) mod template;
mod view;

pub(crate) use self::describe::Change;
pub(crate) use self::event::{Observer, Recorded, Shown, Stop};
pub(crate) use self::fork::{Branch, Fork};
pub(crate) use self::pool::Pool;
pub(crate) use self::ring::Ring;
pub(crate) use self::state::Machine;
pub(crate) use self::view::{Reader, Sight, View, Views};
