//! From a file and the options to an instance, in three steps:
//!
//! 1. [`sheet`] turns bytes into a table with headings.
//! 2. [`reading`] works out what its columns and cells mean, and gives a [`roster`].
//! 3. [`encode`] drops the names and the history, and gives the instance.

pub(super) mod columns;
pub(super) mod encode;
pub(super) mod fixtures;
pub(super) mod name_list;
pub(super) mod names;
pub(super) mod options;
pub(super) mod reading;
pub(super) mod roster;
mod shares;
pub(super) mod sheet;
pub(super) mod timeline;
