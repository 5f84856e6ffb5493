//! Counting the deals.

use super::list::refuse_repeats;
use crate::deal::count::{Count, count_or_estimate};
use crate::deal::problem::Problem;
use crate::error::Result;

/// Counts the ways to fill the empty cells: exactly where that is affordable, judged by size alone.
/// [`Count`] has an example.
///
/// # Errors
///
/// Those of [`draw`](crate::deal::draw).
pub fn count(problem: &Problem) -> Result<Count> {
    refuse_repeats(problem)?;
    // If there is no deal, the reason is worth more than a zero.
    problem.witness()?;
    count_or_estimate(problem.instance(), problem.control())
}
