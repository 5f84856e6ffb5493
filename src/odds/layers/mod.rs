//! Every position of a large game, in layers that play never returns to, with no move stored.
//!
//! A [`Graph`](super::graph::Graph) keeps each position's moves, and finds them by running the
//! rules. Here a position is only its key, and its moves are worked out again whenever they are
//! wanted, from the game's [template](crate::rules::template) and for many positions at once.
//!
//! 1. A [`walk`] takes a batch of positions through the template, one in each of its [`lanes`].
//! 2. [`discover`] walks every position that play can reach, until it has [`seen`] all. It packs them by an [`encoding`] that
//!    fits the values that are [`observed`].
//! 3. What the moves were seen to do gives a [`ranking`], which play never goes down.
//! 4. The positions of one rank are a [`layer`], in the order of a [`sorting`], and [`space`] holds them all.
//! 5. For a solver, a walk and the places of its targets become a batch's [`turns`].

pub(crate) mod discover;
pub(crate) mod encoding;
pub(crate) mod lanes;
mod layer;
pub(crate) mod observed;
mod ranking;
mod seen;
mod sorting;
pub(crate) mod space;
pub(crate) mod turns;
pub(crate) mod walk;
