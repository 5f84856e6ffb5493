//! The deal tab.

mod form;
mod outcome;
mod preview;
mod queries;
mod rewrite;

pub(crate) use self::form::*;
pub(crate) use self::outcome::*;
pub(crate) use self::preview::*;
pub(crate) use self::queries::*;
pub(crate) use self::rewrite::*;
