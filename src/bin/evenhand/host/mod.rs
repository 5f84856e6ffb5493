//! What the library leaves to a program that runs on a computer of its own: files, memory and
//! randomness. Nothing here prints, so that the Python package can use it too.

pub(crate) mod deal;
mod error;
pub(crate) mod files;
mod input;
pub(crate) mod memory;

pub(crate) use self::error::bad_input;
pub(crate) use self::input::{NamedRules, read, seed_or_fresh};
