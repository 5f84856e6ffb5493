//! How work on piles keeps to the limits on memory and steps.

use super::error::PilesError;
use crate::error::{Cause, Error, Mark, Result};
use crate::work::{Budget, Control};

/// The steps from which work counts as long, where a step is about one cycle of the processor.
const LONG_STEPS: u64 = 1_000_000_000;

/// Fails if a table of this size would not fit. Work on piles holds one large table at a time.
pub(super) fn foresee_table(control: &Control, bytes: usize) -> Result<()> {
    control.check_cancelled()?;
    control.ledger().foresee(bytes).map_err(with_piles_advice)
}

/// When memory runs out, the advice is to use smaller piles.
pub(super) fn with_piles_advice(error: Error) -> Error {
    match error.is(Mark::OutOfMemory) {
        true => PilesError::Memory(error.message().to_owned()).into_error(),
        false => error,
    }
}

/// A budget of `limit` steps, which tells the user its `aim` once the work is long.
pub(super) fn step_budget<'c>(
    aim: impl Into<String>,
    limit: u64,
    control: &'c Control,
) -> Budget<'c> {
    Budget::new(limit, control).with_notice(aim, LONG_STEPS)
}
