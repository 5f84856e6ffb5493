//! What can be asked of a [`Problem`](super::Problem). Each hands the instance to a solver, and
//! wraps what that gives.

pub(super) mod check;
pub(super) mod count;
pub(super) mod draw;
pub(super) mod groups;
pub(super) mod league;
pub(super) mod list;
pub(super) mod repair;
