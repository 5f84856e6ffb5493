//! Solving, simulating and playing games.

mod ball_gift;
mod claims;
mod conformance;
mod loops;
mod options;
mod play;
mod races;
mod random_loops;
