//! Algorithms on graphs and matrices, which know nothing of games.

pub(crate) mod lifting;
pub(crate) mod linear;
mod modular;
pub(crate) mod offsets;
mod reconstruct;
pub(crate) mod scc;
