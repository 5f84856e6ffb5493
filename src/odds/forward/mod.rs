//! Distributions, found by carrying chances forward through a model whose policy is fixed.
//!
//! The solvers work backwards and give means. This gives how play is spread out over time.

pub(crate) mod ball;
pub(crate) mod flow;
pub(crate) mod length;
