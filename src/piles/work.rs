//! Steps against a limit, with a word to the user once they are many.

use super::error::PilesError;
use crate::error::{Cause, Mark, Result};
use crate::work::Budget;
use crate::work::Control;

/// The steps from which work counts as long, where a step is about one cycle of the processor.
const LONG: u64 = 1_000_000_000;

/// Fails if work that holds so many bytes may not go on.
#[inline]
pub(super) fn hold(control: &Control, bytes: usize) -> Result<()> {
    control.check(bytes).map_err(|error| match error.is(Mark::OutOfMemory) {
        true => PilesError::Memory(error.message().to_owned()).into_error(),
        false => error,
    })
}

/// A budget that tells the user the `aim` once the work is long.
pub(super) fn budget<'c>(aim: impl Into<String>, limit: u64, control: &'c Control) -> Budget<'c> {
    Budget::new(limit, control).with_notice(aim, LONG)
}
