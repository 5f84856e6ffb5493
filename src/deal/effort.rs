//! Work that is counted in steps and never in time, so that it ends alike on every machine.

use crate::control::Control;

#[derive(Debug)]
pub(super) struct Effort<'c> {
    left: u64,
    control: &'c Control,
}

impl<'c> Effort<'c> {
    pub(super) fn new(steps: u64, control: &'c Control) -> Self {
        Self { left: steps, control }
    }

    /// `None` once the steps are used up, or the work is cancelled.
    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Option<()> {
        self.left = self.left.saturating_sub(steps as u64);
        (self.left > 0 && !self.control.is_cancelled()).then_some(())
    }
}
