//! Counting the deals.

use super::list::refuse_repeats;
use crate::deal::count::{Count, count_or_estimate};
use crate::deal::problem::Problem;
use crate::deal::rota::Backtracker;
use crate::error::{Cause, Result};
use crate::limits::{Limit, ROTA_COUNT_STEPS};
use crate::work::Budget;

/// Counts the ways to fill the empty cells: exactly where that is affordable, judged by size alone.
/// [`Count`] has an example.
///
/// # Errors
///
/// Those of [`draw`](crate::deal::draw). Deals with even loads, a gap or a balance are not estimated, so
/// [`Limit`](crate::ErrorKind::Limit) if those are too many to go through.
pub fn count(problem: &Problem) -> Result<Count> {
    refuse_repeats(problem)?;
    if let Some(plan) = problem.rota_plan()? {
        let count =
            Backtracker::new(&plan.rules).count(Budget::new(ROTA_COUNT_STEPS, problem.control()));
        problem.control().check_cancelled()?;
        return count
            .map(|count| Count::exactly(count.into()))
            .ok_or_else(|| Limit::RotaCount.into_error());
    }
    // If there is no deal, the reason is worth more than a zero.
    problem.witness()?;
    count_or_estimate(problem.instance(), problem.control())
}
