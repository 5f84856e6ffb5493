//! Algorithms on graphs and matrices, which know nothing of games.

pub(crate) mod linear;
pub(crate) mod offsets;
pub(crate) mod scc;
