//! Textbook algorithms on bipartite graphs, which know nothing of deals.

pub(crate) mod hungarian;
pub(crate) mod max_flow;
pub(crate) mod transport;
