//! Textbook algorithms on graphs, which know nothing of deals.

pub(crate) mod hungarian;
pub(crate) mod max_flow;
pub(crate) mod round_robin;
pub(crate) mod transport;
