//! A deal from its sources to its files.

mod files;
mod outcome;
mod sources;

pub(crate) use self::files::{Destinations, Files};
pub(crate) use self::outcome::{Outcome, Verb};
pub(crate) use self::sources::{Inputs, Maker, Names, SheetSource, Sources};
