//! Limits on work. It is counted in steps and never in time, so that it ends alike on every machine.

use super::control::Control;
use super::progress::Stage;
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::text::grouped;

/// Progress is reported every two to the power of this many steps.
const REPORT_SHIFT: u32 = 20;

/// The steps that one piece of work may take.
///
/// A budget of `n` is used up by the charge that brings the sum to `n` or more, and stays so. A
/// seeded deal depends on just when that happens, since it then goes on by another method.
#[derive(Debug)]
pub(crate) struct Budget<'c> {
    left: u64,
    total: u64,
    control: &'c Control,
    /// Whether [`spend`](Self::spend) reports its steps as progress.
    is_reported: bool,
    /// What is being tried, until that has been said, and the steps from which it is worth saying.
    notice: Option<(String, u64)>,
}

impl<'c> Budget<'c> {
    pub(crate) fn new(steps: u64, control: &'c Control) -> Self {
        Self { left: steps, total: steps, control, is_reported: true, notice: None }
    }

    /// For work that has a better measure of its progress than steps.
    pub(crate) fn unreported(self) -> Self {
        Self { is_reported: false, ..self }
    }

    /// For work that tells the user its `aim`, once its charges come to `long` steps.
    pub(crate) fn with_notice(self, aim: impl Into<String>, long: u64) -> Self {
        self.control.report(Stage::Stepping, 0, 0);
        Self { notice: Some((aim.into(), long)), ..self }
    }

    pub(crate) fn control(&self) -> &'c Control {
        self.control
    }

    #[inline]
    pub(crate) fn spent(&self) -> u64 {
        self.total - self.left
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// Whether that many more steps would leave some.
    pub(crate) fn can_afford(&self, steps: u64) -> bool {
        steps < self.left
    }

    /// For work that has another method to fall back on. `None` once the steps are used up, or the
    /// work is cancelled.
    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Option<()> {
        if self.deduct(steps as u64) && self.is_reported {
            self.control.report(Stage::Stepping, self.spent(), self.total);
        }
        (self.left > 0 && !self.control.is_cancelled()).then_some(())
    }

    /// For work that ends in an error at `limit`, and reports its own progress.
    #[inline]
    pub(crate) fn charge(&mut self, steps: u64, limit: impl FnOnce() -> Limit) -> Result<()> {
        self.deduct(steps);
        self.check(limit)
    }

    /// As [`charge`](Self::charge), and reports the steps as progress.
    #[inline]
    pub(crate) fn advance(&mut self, steps: u64, limit: impl FnOnce() -> Limit) -> Result<()> {
        if self.deduct(steps) {
            self.control.report(Stage::Stepping, self.spent(), 0);
        }
        self.check(limit)
    }

    /// Fails now if steps that are certain to come would pass the limit.
    pub(crate) fn foresee(&self, steps: u64, limit: Limit) -> Result<()> {
        if self.can_afford(steps) { Ok(()) } else { Err(limit.into_error()) }
    }

    /// Gives the notice now, if steps that are certain to come make the work long.
    #[inline]
    pub(crate) fn anticipate(&mut self, steps: u64) {
        let due = self.spent().saturating_add(steps);
        if self.notice.as_ref().is_some_and(|&(_, long)| due >= long) {
            self.announce();
        }
    }

    /// Gives the notice, unless it has been given.
    pub(crate) fn announce(&mut self) {
        let Some((aim, _)) = self.notice.take() else { return };
        self.control.note(match self.total {
            u64::MAX => aim,
            limit => format!("{aim}; this gives up at {} steps", grouped(limit)),
        });
    }

    /// Gives whether a report of progress is due.
    #[inline]
    fn deduct(&mut self, steps: u64) -> bool {
        let before = self.left;
        self.left = before.saturating_sub(steps);
        (before ^ self.left) >> REPORT_SHIFT != 0
    }

    #[inline]
    fn check(&mut self, limit: impl FnOnce() -> Limit) -> Result<()> {
        self.control.check_cancelled()?;
        if self.is_spent() {
            return Err(limit().into_error());
        }
        self.anticipate(0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_step_of_a_budget_is_one_too_many() {
        let control = Control::new();
        let mut budget = Budget::new(10, &control);
        assert_eq!((budget.can_afford(9), budget.can_afford(10)), (true, false));
        assert_eq!([9, 1, 0].map(|steps| budget.spend(steps)), [Some(()), None, None]);
        assert_eq!(budget.spent(), 10);
    }
}
