//! The library behind the page: a request in JSON, and its answer in JSON.
//!
//! It is built with one feature at a time, so that the page loads only what it needs.

#[cfg(feature = "rest")]
mod deal;
mod fault;
#[cfg(any(feature = "opening", feature = "rest"))]
mod field;
#[cfg(feature = "files")]
mod files;
mod host;
#[cfg(any(feature = "opening", feature = "rest"))]
mod jobs;
#[cfg(feature = "opening")]
mod odds;
#[cfg(feature = "rest")]
mod piles;
#[cfg(all(test, feature = "odds", feature = "rest", feature = "files"))]
mod typescript;
mod wording;

#[cfg(feature = "files")]
pub use crate::files::{decode, read, write};
#[cfg(any(feature = "opening", feature = "rest"))]
pub use crate::jobs::answer;
#[cfg(feature = "odds")]
pub use crate::jobs::share;
