//! Steps against a limit, with a word to the user once they are many.

use super::error::PilesError;
use crate::control::{Control, Stage};
use crate::effort::Effort;
use crate::error::{Cause, Mark, Result};
use crate::limits::Limit;
use crate::text::grouped;

/// The steps from which work counts as long, where a step is about one cycle of the processor.
const LONG: u64 = 1_000_000_000;
/// The steps between two reports of progress.
const REPORT_EVERY: u64 = 1 << 24;

/// Fails if work that holds so many bytes may not go on.
#[inline]
pub(super) fn hold(control: &Control, bytes: usize) -> Result<()> {
    control.check(bytes).map_err(|error| match error.is(Mark::OutOfMemory) {
        true => PilesError::Memory(error.message().to_owned()).into_error(),
        false => error,
    })
}

pub(super) struct Work<'a> {
    effort: Effort<'a>,
    /// What is being tried, until that has been said.
    aim: Option<String>,
    long: u64,
}

impl<'a> Work<'a> {
    pub(super) fn new(aim: impl Into<String>, limit: u64, control: &'a Control) -> Self {
        control.report(Stage::Stepping, 0, 0);
        let effort = Effort::new(limit, control);
        Self { effort, aim: Some(aim.into()), long: LONG }
    }

    /// For work that always runs to its end.
    pub(super) fn unlimited(aim: &str, control: &'a Control) -> Self {
        Self::new(aim, u64::MAX, control)
    }

    /// For work whose steps are slower than a cycle.
    pub(super) fn long_from(self, steps: u64) -> Self {
        Self { long: steps, ..self }
    }

    pub(super) fn control(&self) -> &'a Control {
        self.effort.control
    }

    /// Whether that many more steps stay within the limit.
    pub(super) fn can_afford(&self, steps: u64) -> bool {
        self.effort.spent().saturating_add(steps) < self.effort.total
    }

    /// Fails now if steps that are certain to come would pass the limit.
    pub(super) fn foresee(&self, steps: u64, limit: Limit) -> Result<()> {
        if self.can_afford(steps) { Ok(()) } else { Err(limit.into_error()) }
    }

    /// Spends steps, for work that reports its own progress.
    #[inline]
    pub(super) fn charge(&mut self, steps: u64, limit: impl FnOnce() -> Limit) -> Result<()> {
        self.effort.charge(steps, limit)?;
        self.anticipate(0);
        Ok(())
    }

    /// Spends steps, for work that has no better measure of its progress than them.
    #[inline]
    pub(super) fn advance(&mut self, steps: u64) -> Result<()> {
        let reports = self.effort.spent() / REPORT_EVERY;
        self.charge(steps, || Limit::StartSteps)?;
        if self.effort.spent() / REPORT_EVERY > reports {
            self.control().report(Stage::Stepping, self.effort.spent(), 0);
        }
        Ok(())
    }

    /// Says now what is being tried, if steps that are certain to come make the work long.
    pub(super) fn anticipate(&mut self, steps: u64) {
        if self.effort.spent().saturating_add(steps) >= self.long {
            self.announce();
        }
    }

    /// Says what is being tried, once.
    pub(super) fn announce(&mut self) {
        let Some(aim) = self.aim.take() else { return };
        self.control().note(match self.effort.total {
            u64::MAX => aim,
            limit => format!("{aim}; this gives up at {} steps", grouped(limit)),
        });
    }
}
