//! How many steps an attempt at fractions may take, before decimals are used instead.
//!
//! Steps are counted and never timed, so that a game is solved the same way on every machine. Here
//! a step is about one multiplication of words, or a nanosecond.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::Result;
use crate::work::{Budget, Control};

/// How hard fractions are tried for.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Effort {
    /// So many times less than cheap, for a sweep whose earlier settings have wasted work.
    Slight(u64),
    /// Under a second, and half of what decimals would take.
    Cheap,
    /// A minute or two, where nothing else gives an answer.
    LastResort,
    Unlimited,
}

/// What fractions may cost in the smallest game without loops.
pub(crate) const SPARE_WORK: u64 = 800_000_000;
/// The same for lifting and for carrying chances forward, of which one answer may need several.
const SPARE_WORK_A_PART: u64 = 200_000_000;
/// How many times less each slighter effort is, and the slightest.
const SLIGHTER: u64 = 4;
const SLIGHTEST: u64 = 64;

impl Effort {
    fn steps(self, cheap: u64, last_resort: u64) -> u64 {
        match self {
            Self::Slight(times) => cheap / times,
            Self::Cheap => cheap,
            Self::LastResort => last_resort,
            Self::Unlimited => u64::MAX,
        }
    }

    pub(crate) fn slighter(self) -> Self {
        Self::Slight(if let Self::Slight(times) = self {
            SLIGHTEST.min(times * SLIGHTER)
        } else {
            SLIGHTER
        })
    }
}

/// Half of what decimals cost for a position, for a move, and for each column of a move.
const ALLOWED_A_POSITION: u64 = 500;
const ALLOWED_A_MOVE: u64 = 130;
const ALLOWED_A_COLUMN: u64 = 3;

/// The spare steps that went into attempts which then ran out. A sweep tries less hard as it grows.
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
    spare: u64,
    waste: &'c Waste,
}

impl<'c> Attempt<'c> {
    /// For lifting, or for carrying chances forward.
    pub(crate) fn new(effort: Effort, control: &'c Control, waste: &'c Waste) -> Self {
        let spare = effort.steps(SPARE_WORK_A_PART, 20_000_000_000);
        Self { budget: Budget::new(spare, control).unreported(), spare, waste }
    }

    /// For backward induction. Success saves the decimals, so a larger game is allowed more.
    pub(crate) fn backward(
        effort: Effort,
        [positions, moves, columns]: [usize; 3],
        control: &'c Control,
        waste: &'c Waste,
    ) -> Self {
        let spare = effort.steps(SPARE_WORK, 120_000_000_000);
        let each_move = ALLOWED_A_MOVE + ALLOWED_A_COLUMN * columns as u64;
        let steps = spare
            .saturating_add((moves as u64).saturating_mul(each_move))
            .saturating_add(positions as u64 * ALLOWED_A_POSITION);
        Self { budget: Budget::new(steps, control).unreported(), spare, waste }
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
            self.waste.0.fetch_add(self.spare, Ordering::Relaxed);
        }
    }
}
