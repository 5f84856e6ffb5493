//! The memory limit.

use crate::error::{Cause, Result};
use crate::limits::Limit;

/// The memory limit, and what earlier work still holds of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub(super) limit: u64,
    held: usize,
}

impl Room {
    /// What a process takes whatever it does.
    const PROCESS_BYTES: u64 = 6 << 20;
    /// A limit too small for that cannot be kept to, and then bounds this much work alone.
    const SMALL_JOB_BYTES: u64 = 4 << 20;

    /// The part of the limit that is left for work.
    fn allowance(self) -> u64 {
        self.limit.saturating_sub(Self::PROCESS_BYTES).max(self.limit.min(Self::SMALL_JOB_BYTES))
    }

    pub(crate) fn is_mostly_held(self) -> bool {
        self.held as u64 > self.allowance() / 2
    }

    /// What is left while this much more is held.
    pub(crate) fn holding(self, bytes: usize) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self }
    }

    /// Fails if this much more cannot be held.
    #[inline]
    pub(crate) fn hold(self, bytes: usize) -> Result<()> {
        self.holding(bytes).check(0)
    }

    #[inline]
    pub(super) fn check(self, working_bytes: usize) -> Result<()> {
        // Estimates are good to a few parts in a hundred, and work that fits must not fail.
        let held = self.held - self.held / 32;
        if held.saturating_add(working_bytes) as u64 > self.allowance() {
            return Err(Limit::Memory(self.limit).into_error());
        }
        Ok(())
    }
}

impl Default for Room {
    fn default() -> Self {
        Self { limit: 2 << 30, held: 0 }
    }
}
