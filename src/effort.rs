//! Work that is counted in steps and never in time, so that it ends alike on every machine.

use crate::control::{Control, Stage};
use crate::error::{Cause, Result};
use crate::limits::Limit;

/// Progress is reported every two to the power of this many steps.
const REPORT_SHIFT: u32 = 20;

#[derive(Debug)]
pub(crate) struct Effort<'c> {
    left: u64,
    pub(crate) total: u64,
    pub(crate) control: &'c Control,
}

impl<'c> Effort<'c> {
    pub(crate) fn new(steps: u64, control: &'c Control) -> Self {
        Self { left: steps, total: steps, control }
    }

    /// `None` once the steps are used up, or the work is cancelled.
    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Option<()> {
        let before = self.left;
        self.left = before.saturating_sub(steps as u64);
        if (before ^ self.left) >> REPORT_SHIFT != 0 {
            self.control.report(Stage::Stepping, self.spent(), self.total);
        }
        (self.left > 0 && !self.control.is_cancelled()).then_some(())
    }

    #[inline]
    pub(crate) fn spent(&self) -> u64 {
        self.total - self.left
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// As [`spend`](Self::spend), for work that ends in an error at `limit`.
    #[inline]
    pub(crate) fn charge(&mut self, steps: u64, limit: impl FnOnce() -> Limit) -> Result<()> {
        self.control.check(0)?;
        self.left = self.left.saturating_sub(steps);
        if self.left > 0 { Ok(()) } else { Err(limit().into_error()) }
    }
}
