//! Solving, simulating and playing games.

mod ball_gift;
mod claims;
mod compare;
mod conformance;
pub(crate) mod layers;
mod loops;
mod options;
mod play;
mod points;
mod races;
mod random_loops;
mod search;
