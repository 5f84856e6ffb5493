//! How work on piles keeps to the limits on memory and steps.

use super::error::PilesError;
use crate::error::{Cause, Mark, Result};
use crate::work::{Budget, Control};

/// The steps from which work counts as long, where a step is about one cycle of the processor.
const LONG_STEPS: u64 = 1_000_000_000;

/// [`Control::check`], whose advice when memory runs out is to use smaller piles.
#[inline]
pub(super) fn check_memory(control: &Control, bytes: usize) -> Result<()> {
    control.check(bytes).map_err(|error| match error.is(Mark::OutOfMemory) {
        true => PilesError::Memory(error.message().to_owned()).into_error(),
        false => error,
    })
}

/// A budget of `limit` steps, which tells the user its `aim` once the work is long.
pub(super) fn step_budget<'c>(
    aim: impl Into<String>,
    limit: u64,
    control: &'c Control,
) -> Budget<'c> {
    Budget::new(limit, control).with_notice(aim, LONG_STEPS)
}
