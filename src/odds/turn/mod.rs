//! One turn, run every way that it can go.
//!
//! [`expand`] runs the machine and records a [`dag`] of its forks, which is then reduced to a
//! [`shape`] for the solvers. All three leave a turn by the [`exit`]s.

pub(crate) mod dag;
pub(crate) mod exit;
pub(crate) mod expand;
pub(crate) mod shape;
