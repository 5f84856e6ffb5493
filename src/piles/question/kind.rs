//! The families of pile games, each of which has its own methods.

use std::sync::Arc;

use dashu_int::UBig;

use crate::error::{Cause, Result};
use crate::number::primes_up_to;
use crate::piles::error::PilesError;
use crate::rules::Condition;

/// The family that a rule belongs to. It does not depend on the spelling: `0.33` and `take:1,2` are
/// both `Interval(1, 2)`.
#[derive(Clone, Debug)]
pub(crate) enum RuleKind {
    /// Takes any amount.
    Nim,
    Wythoff,
    FibonacciNim,
    /// Takes from 1 to a maximum that depends on the pile.
    MaximumNim(MaxTake),
    /// Takes any amount from the first number to the second. This subtraction game has a formula.
    Interval(UBig, UBig),
    /// Takes an amount from any other fixed set.
    Subtraction(SubtractionSet),
    /// Takes an amount for which a condition in the rules language holds.
    Conditional(Arc<Condition>),
    TakeAndBreak(TakeAndBreak),
}

/// The amounts that a move of a subtraction game may take.
#[derive(Clone, Debug)]
pub(crate) enum SubtractionSet {
    /// Runs of amounts as `(first, last)`, in rising order and with gaps between them. An amount
    /// too large for a `usize` is held as `usize::MAX`.
    Runs(Vec<(usize, usize)>),
    Squares,
    Primes,
    Fibonacci,
}

/// A game in which a move takes an amount, and may break what is left in two: an octal game, or
/// Grundy's game.
///
/// Each list has the amounts, in rising order, after which that many piles may remain. Kayles,
/// `0.77`, has 1 and 2 in all three. Grundy's game only has 0 in `leaving_two`.
#[derive(Clone, Debug, Default)]
pub(crate) struct TakeAndBreak {
    pub(crate) leaving_none: Vec<usize>,
    pub(crate) leaving_one: Vec<usize>,
    pub(crate) leaving_two: Vec<usize>,
    /// Whether the two piles must differ in size.
    pub(crate) unequal: bool,
}

/// The most that a move of Maximum Nim may take, before it is rounded down.
#[derive(Clone, Debug)]
pub(crate) enum MaxTake {
    /// The pile divided by this, which is at least 2.
    Fraction(UBig),
    SquareRoot,
}

impl RuleKind {
    /// Fails for the games in which a pile by itself has no nim-value.
    pub(crate) fn check_has_values(&self) -> Result<()> {
        match self {
            Self::Wythoff => Err(PilesError::WythoffValues.into_error()),
            Self::FibonacciNim => Err(PilesError::FibonacciValues.into_error()),
            _ => Ok(()),
        }
    }

    /// Whether the game is known to be *tame*: misère play goes by the nim-values, as it does in
    /// Nim. Ferguson proved that of every subtraction game, and
    /// [`maximum_nim`](crate::piles::values::maximum_nim) shows it for Maximum Nim.
    pub(crate) fn is_tame(&self) -> bool {
        matches!(self, Self::Nim | Self::Interval(..) | Self::Subtraction(_) | Self::MaximumNim(_))
    }
}

impl TakeAndBreak {
    pub(crate) fn most_taken(&self) -> usize {
        let lists = [&self.leaving_none, &self.leaving_one, &self.leaving_two];
        lists.into_iter().flatten().copied().max().unwrap_or(0)
    }

    /// The largest that the smaller part can be, when the two add up to `sum`.
    #[inline(always)]
    pub(crate) fn max_smaller_part(&self, sum: usize) -> usize {
        sum.saturating_sub(self.unequal.into()) / 2
    }
}

impl SubtractionSet {
    /// The runs of amounts up to `most`.
    pub(crate) fn runs(&self, most: usize) -> Vec<(usize, usize)> {
        let singles = |amounts: &mut dyn Iterator<Item = usize>| {
            amounts.take_while(|&amount| amount <= most).map(|amount| (amount, amount)).collect()
        };
        match self {
            Self::Runs(runs) => {
                let within = runs.iter().take_while(|&&(first, _)| first <= most);
                within.map(|&(first, last)| (first, last.min(most))).collect()
            }
            Self::Squares => singles(&mut (1..).map(|root| root * root)),
            Self::Primes => singles(&mut primes_up_to(most).into_iter()),
            Self::Fibonacci => {
                let pairs = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b)));
                singles(&mut pairs.map(|(amount, _)| amount))
            }
        }
    }
}
