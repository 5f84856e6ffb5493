//! Nim-values of Maximum Nim, by a recurrence. It takes piles of any size, and gives their values,
//! the move to a value, or how often each value occurs.
//!
//! A move takes from 1 to f(pile), where f(0) = 0 and f rises by at most 1 at a time.
//!
//! Call the piles from n - f(n) to n the *window* of n: the pile and its options. **A window holds
//! each value from 0 to f(n) once.** By induction: where f rises, the options of n are the whole
//! window of n - 1, so n gets the new value f(n). Elsewhere they are that window without its first
//! pile, so n gets the value that has dropped out. That is the recurrence
//!
//! ```text
//! g(n) = f(n)               if f(n) > f(n - 1)
//! g(n) = g(n - f(n) - 1)    otherwise
//! ```
//!
//! For f(n) = ⌊n/2⌋, g(11) = g(5) = g(2) = 1. Three things follow from the windows:
//!
//! - A pile has just one move to each other value up to f(n).
//! - The piles below any size can be cut into windows, which tells how often each value occurs.
//! - A pile of value 0 that has a move has one to value 1. That is all that the strategy for misère
//!   Nim needs beyond the nim-values, so it holds here too.

mod fenwick;
mod fraction;
pub(crate) mod root;

use dashu_base::{BitTest, SquareRoot};
use dashu_int::UBig;

use crate::error::{Cause, Result};
use crate::limits::{LISTED_WORDS, Limit, START_STEPS};
use crate::piles::error::PilesError;
use crate::piles::limits::{foresee_table, step_budget};
use crate::piles::question::kind::MaxTake;
use crate::piles::question::sizes::Sizes;
use crate::work::{Budget, Control};

/// What one jump of the recurrence costs on small numbers, in steps.
const JUMP_STEPS: u64 = 200;

/// A budget for following the recurrence. `steps` are upper bounds on all the work, so if they pass
/// the limit it is refused now, and otherwise it cannot run out.
pub(crate) fn recurrence_budget<'a>(
    steps: impl IntoIterator<Item = u64>,
    control: &'a Control,
) -> Result<Budget<'a>> {
    if steps.into_iter().fold(0, u64::saturating_add) > START_STEPS {
        return Err(PilesError::RecurrenceSteps.into_error());
    }
    Ok(step_budget("following the recurrence of the nim-values", u64::MAX, control))
}

impl MaxTake {
    /// f(`pile`): the most that may be taken from it.
    pub(crate) fn of(&self, pile: &UBig) -> UBig {
        match self {
            Self::Fraction(divisor) => pile / divisor,
            Self::SquareRoot => pile.sqrt(),
        }
    }

    /// The first pile from which `most` may be taken.
    fn first_pile(&self, most: &UBig) -> UBig {
        match self {
            Self::Fraction(divisor) => most * divisor,
            Self::SquareRoot => most.sqr(),
        }
    }

    /// A bound on the jumps between a pile and 0, where one jump makes all the steps of the
    /// recurrence that have the same f.
    pub(crate) fn jumps(&self, pile: &UBig) -> u64 {
        let most = self.of(pile);
        let jumps = match self {
            // K steps shrink a pile by a factor of e, so each bit of it above K² takes 0.7 K of
            // them. Below K², only K values of f are left.
            Self::Fraction(divisor) if most > *divisor => {
                (divisor * (10 + 7 * (&most / divisor).bit_len()) / 10u8 + 1u8).min(most)
            }
            _ => most,
        };
        u64::try_from(jumps + 1u8).unwrap_or(u64::MAX)
    }

    /// What a jump costs near this pile, in steps.
    fn jump_steps(&self, pile: &UBig) -> u64 {
        let words = pile.bit_len() as u64 / 64 + 1;
        let shorter = match self {
            Self::Fraction(divisor) => (divisor.bit_len() as u64 / 64 + 1).min(words),
            Self::SquareRoot => words,
        };
        JUMP_STEPS + 12 * words * shorter
    }

    /// A bound on the steps of [`value`](Self::value), [`move_to`](Self::move_to) or
    /// [`occurrences`](Self::occurrences).
    pub(crate) fn steps(&self, pile: &UBig) -> u64 {
        match self {
            Self::Fraction(_) => self.jumps(pile).saturating_mul(self.jump_steps(pile)),
            Self::SquareRoot => 0,
        }
    }

    pub(crate) fn value(&self, pile: &UBig, budget: &mut Budget<'_>) -> Result<UBig> {
        match self {
            Self::Fraction(divisor) => {
                let steps = self.jump_steps(pile);
                let charge = || budget.advance(steps, || Limit::StartSteps);
                Ok(fraction::values(divisor, pile, 1, charge)?.remove(0))
            }
            Self::SquareRoot => Ok(root::value(pile)),
        }
    }

    /// The values of a range of piles, or `None` if [`root::value`] gives each as it is needed.
    pub(crate) fn values(&self, sizes: &Sizes, control: &Control) -> Result<Option<Vec<UBig>>> {
        let Self::Fraction(divisor) = self else { return Ok(None) };
        let words = self.of(&sizes.largest()).bit_len() / 64 + 1;
        let len = usize::try_from(sizes.len()).ok().filter(|&len| len - 1 <= LISTED_WORDS / words);
        let len = len.ok_or_else(|| PilesError::ListedValues.into_error())?;
        foresee_table(control, len * (size_of::<UBig>() + 8 * words))?;
        let steps = self.jump_steps(&sizes.end);
        let mut budget = recurrence_budget([self.steps(&sizes.low), steps * len as u64], control)?;
        budget.anticipate(steps * len as u64);
        let charge = || budget.advance(steps, || Limit::StartSteps);
        fraction::values(divisor, &sizes.low, len, charge).map(Some)
    }

    /// What the one move to a value leaves, if there is such a move.
    pub(crate) fn move_to(
        &self,
        value: &UBig,
        pile: &UBig,
        budget: &mut Budget<'_>,
    ) -> Result<Option<UBig>> {
        let most = self.of(pile);
        if *value > most {
            return Ok(None);
        }
        let left = match self {
            Self::Fraction(divisor) => {
                let steps = self.jump_steps(pile);
                let charge = || budget.advance(steps, || Limit::StartSteps);
                fraction::first_from(divisor, value, &(pile - most), charge)?
            }
            Self::SquareRoot => root::in_window(value, pile),
        };
        Ok((left < *pile).then_some(left))
    }

    /// How many piles below `end` have the value.
    pub(crate) fn occurrences(
        &self,
        value: &UBig,
        end: &UBig,
        budget: &mut Budget<'_>,
    ) -> Result<UBig> {
        if matches!(self, Self::SquareRoot) {
            return Ok(root::occurrences(value, end));
        }
        let mut occurrences = UBig::ZERO;
        self.each_window(end, budget, |len, times| {
            if len > *value {
                occurrences += times;
            }
        })?;
        Ok(occurrences)
    }

    /// Cuts the piles below `end` into windows, from the top. Gives `visit` each length, and how
    /// many windows have it.
    pub(crate) fn each_window(
        &self,
        end: &UBig,
        budget: &mut Budget<'_>,
        mut visit: impl FnMut(UBig, UBig),
    ) -> Result<()> {
        let (steps, mut end) = (self.jump_steps(end), end.clone());
        while !end.is_zero() {
            budget.advance(steps, || Limit::StartSteps)?;
            let top = &end - 1u8;
            let most = self.of(&top);
            let len = &most + 1u8;
            let times = (top - self.first_pile(&most)) / &len + 1u8;
            end -= &len * &times;
            visit(len, times);
        }
        Ok(())
    }
}
