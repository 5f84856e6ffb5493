//! How many steps an attempt at fractions may take, before decimals are used instead.
//!
//! Steps are counted and never timed, so that a game is solved the same way on every machine. Here
//! a step is about one multiplication of words, or a nanosecond.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::work::{Budget, Control};

/// How hard fractions are tried for.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub(crate) enum Effort {
    /// The cheap budget divided by this, for a sweep whose earlier settings ran out of it.
    Reduced(u64),
    /// Under a second, and half of what decimals would take.
    Cheap,
    /// A minute or two, where nothing else gives an answer.
    LastResort,
    Unlimited,
}

/// The cheap budget for backward induction, before what is added for the size of the game.
const BASE_STEPS: u64 = 800_000_000;
/// The cheap budget for lifting or for a forward pass, of which one answer may need several.
const STEPS_PER_PART: u64 = 200_000_000;
/// Each reduction divides the budget by the first, and all of them by at most the second.
const REDUCTION: u64 = 4;
const MOST_REDUCTION: u64 = 64;

impl Effort {
    fn steps(self, cheap: u64, last_resort: u64) -> u64 {
        match self {
            Self::Reduced(divisor) => cheap / divisor,
            Self::Cheap => cheap,
            Self::LastResort => last_resort,
            Self::Unlimited => u64::MAX,
        }
    }

    fn reduced(self) -> Self {
        let divisor = if let Self::Reduced(divisor) = self { divisor } else { 1 };
        Self::Reduced(MOST_REDUCTION.min(divisor * REDUCTION))
    }
}

/// The effort for each of many like games. It falls, since fractions that proved too long in some
/// are likely to in the rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backoff {
    pub(crate) effort: Effort,
    /// The steps that the latest game wasted, and that all have.
    latest: u64,
    total: u64,
}

impl Backoff {
    pub(crate) fn new() -> Self {
        Self { effort: Effort::Cheap, latest: 0, total: 0 }
    }

    pub(crate) fn after_wasting(self, steps: u64) -> Self {
        let total = self.total + steps;
        let backs_off = steps > 0 && total >= BASE_STEPS;
        let effort = if backs_off { self.effort.reduced() } else { self.effort };
        Self { effort, latest: steps, total }
    }

    /// The effort for this game and each later one, if they all go as the latest did.
    pub(crate) fn forecast(self) -> impl Iterator<Item = Effort> {
        std::iter::successors(Some(self), |it| Some(it.after_wasting(it.latest)))
            .map(|it| it.effort)
    }
}

/// Half of what decimals cost for a position, for a move, and for each column of a move.
const STEPS_PER_POSITION: u64 = 500;
const STEPS_PER_MOVE: u64 = 130;
const STEPS_PER_COLUMN: u64 = 3;

/// The budget for backward induction.
pub(crate) fn backward_steps(effort: Effort, [positions, moves, columns]: [u64; 3]) -> u64 {
    (effort.steps(BASE_STEPS, 120_000_000_000))
        .saturating_add(moves.saturating_mul(STEPS_PER_MOVE + STEPS_PER_COLUMN * columns))
        .saturating_add(positions * STEPS_PER_POSITION)
}

/// The base steps of attempts which then ran out. A sweep tries less hard as it grows.
/// Clones share one sum.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waste(Arc<AtomicU64>);

impl Waste {
    pub(crate) fn total(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Work under the [`Budget`] that an [`Effort`] allows. If that runs out, it counts as [`Waste`].
pub(crate) struct Attempt<'c> {
    budget: Budget<'c>,
    /// The part of the budget that does not grow with the game.
    base: u64,
    waste: &'c Waste,
}

impl<'c> Attempt<'c> {
    /// For lifting, or for carrying chances forward.
    pub(crate) fn new(effort: Effort, control: &'c Control, waste: &'c Waste) -> Self {
        Self::within(effort.steps(STEPS_PER_PART, 20_000_000_000), control, waste)
    }

    pub(crate) fn within(steps: u64, control: &'c Control, waste: &'c Waste) -> Self {
        Self { budget: Budget::new(steps, control).unreported(), base: steps, waste }
    }

    pub(crate) fn control(&self) -> &'c Control {
        self.budget.control()
    }

    /// For backward induction. Success saves the decimals, so a larger game is allowed more.
    pub(crate) fn backward(
        effort: Effort,
        size: [usize; 3],
        control: &'c Control,
        waste: &'c Waste,
    ) -> Self {
        let [base, steps] =
            [[0; 3], size].map(|size| backward_steps(effort, size.map(|it| it as u64)));
        Self { budget: Budget::new(steps, control).unreported(), base, waste }
    }

    /// Gives whether any steps are left. Cancellation is an error, so that it is never taken for a
    /// reason to try another method.
    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<bool> {
        match self.budget.spend(steps) {
            Some(()) => Ok(true),
            None => self.budget.control().check_cancelled().map(|()| false),
        }
    }
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        if self.budget.is_spent() {
            self.waste.0.fetch_add(self.base, Ordering::Relaxed);
        }
    }
}
