//! Distributions, found by carrying chances forward through a model whose policy is fixed.
//!
//! The solvers work backwards and give means. This gives how play is spread out: over time
//! ([`length`]), over the values that are recorded ([`records`]), and over a tally ([`spread`]).

pub(crate) mod ball;
mod equations;
pub(crate) mod flow;
mod histogram;
pub(crate) mod length;
mod played;
pub(crate) mod records;
pub(crate) mod spread;
mod visits;
