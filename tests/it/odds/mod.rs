//! Solving, simulating and playing games.

mod ball_gift;
mod claims;
mod conformance;
mod loops;
mod options;
mod play;
mod random_loops;
