//! Chooses how to get the nim-values of a rule: by a formula, by a table with a proven period, or
//! by a table that reaches the largest pile.

use dashu_int::UBig;

use super::periodicity::PeriodTheorem;
use super::table::ValueTable;
use super::tabulate::{Purpose, tabulate};
use crate::error::{Cause, Result};
use crate::limits::{
    Limit, PERIOD_PILE, PILE, PILE_TAKING_IF, PILE_TAKING_PRIMES, PILE_TAKING_SQUARES,
};
use crate::number::Integer;
use crate::piles::basis::{Basis, Period};
use crate::piles::question::kind::{RuleKind, SubtractionSet};
use crate::work::Control;

/// A period is looked for this far even if the piles are smaller, since it makes the answer more
/// useful.
const LEAST_PERIOD_SEARCH: usize = 2_000;
/// The nim-values of a rule, from pile 0 on.
#[derive(Clone, Debug)]
pub(crate) enum NimValues {
    /// A pile's value is its size.
    Nim,
    /// The values rise from 0, each `least` times, and start again every `length` piles. For
    /// `take:2..5` they are 0, 0, 1, 1, 2, 2, 3, and `length` is 7.
    Interval {
        least: UBig,
        length: UBig,
    },
    Table(ValueTable),
}

impl NimValues {
    /// Values for every pile up to `largest`. If that is too large for a table, only a period can
    /// give them.
    pub(crate) fn up_to(kind: &RuleKind, largest: &UBig, control: &Control) -> Result<Self> {
        if let Some(formula) = Self::formula(kind)? {
            return Ok(formula);
        }
        let theorem = PeriodTheorem::for_rule(kind);
        let table = match (check_size(kind, largest), theorem) {
            (Ok(size), None) => tabulate(kind, size, None, Purpose::Values, control)?,
            (Ok(size), _) => {
                tabulate(kind, size.max(LEAST_PERIOD_SEARCH), theorem, Purpose::Values, control)?
            }
            (Err(error), None) => return Err(error),
            (Err(_), Some(_)) => return Self::periodic(kind, None, control),
        };
        Ok(Self::Table(table))
    }

    /// The same, but every value is computed even if they repeat.
    pub(crate) fn without_period(
        kind: &RuleKind,
        largest: &UBig,
        control: &Control,
    ) -> Result<Self> {
        let narrow = |amount: &UBig| usize::try_from(amount).unwrap_or(usize::MAX);
        let kind = match kind {
            RuleKind::Nim | RuleKind::Wythoff | RuleKind::FibonacciNim => {
                return Self::up_to(kind, largest, control);
            }
            RuleKind::Interval(a, b) => {
                &RuleKind::Subtraction(SubtractionSet::Runs(vec![(narrow(a), narrow(b))]))
            }
            kind => kind,
        };
        tabulate(kind, check_size(kind, largest)?, None, Purpose::Values, control).map(Self::Table)
    }

    /// Values with a formula or a proven period, looked for in the piles up to `up_to`.
    pub(crate) fn periodic(kind: &RuleKind, up_to: Option<u64>, control: &Control) -> Result<Self> {
        if let Some(formula) = Self::formula(kind)? {
            return Ok(formula);
        }
        let theorem =
            PeriodTheorem::for_rule(kind).ok_or_else(|| Limit::NoPeriod(0).into_error())?;
        if theorem.most_taken >= PILE {
            return Err(Limit::Amount.into_error());
        }
        let (size, purpose) = match up_to {
            Some(size) => (size.min(PILE as u64) as usize, Purpose::PeriodUpTo),
            // A period is seldom shorter than the most that can be taken.
            None => {
                (theorem.most_taken.saturating_mul(8).clamp(PERIOD_PILE, PILE), Purpose::Period)
            }
        };
        if size < theorem.most_taken {
            return Err(Limit::NoPeriod(size).into_error());
        }
        let table = tabulate(kind, size, Some(theorem), purpose, control)?;
        let is_periodic = table.period.is_some();
        if is_periodic { Ok(Self::Table(table)) } else { Err(Limit::NoPeriod(size).into_error()) }
    }

    fn formula(kind: &RuleKind) -> Result<Option<Self>> {
        kind.check_has_values()?;
        Ok(match kind {
            RuleKind::Nim => Some(Self::Nim),
            RuleKind::Interval(least, most) => {
                Some(Self::Interval { least: least.clone(), length: least + most })
            }
            _ => None,
        })
    }

    pub(crate) fn of(&self, pile: &UBig) -> UBig {
        match self {
            Self::Nim => pile.clone(),
            Self::Interval { least, length } => pile % length / least,
            Self::Table(table) => table.values[table.reduce(pile).1].into(),
        }
    }

    pub(crate) fn basis(&self) -> Basis {
        let periodic = |start: usize, length: &UBig| {
            Basis::Period(Period { start: start.into(), length: Integer(length.clone().into()) })
        };
        match self {
            Self::Nim => Basis::Formula,
            Self::Interval { length, .. } => periodic(0, length),
            Self::Table(ValueTable { period: Some(period), .. }) => {
                periodic(period.start, &period.length.into())
            }
            Self::Table(_) => Basis::Computed,
        }
    }
}

/// Whether any number of values could prove a period.
pub(crate) fn is_provable(kind: &RuleKind) -> bool {
    matches!(kind, RuleKind::Interval(..)) || PeriodTheorem::for_rule(kind).is_some()
}

/// The pile as an index, if a table for this kind of rule may reach that far.
fn check_size(kind: &RuleKind, pile: &UBig) -> Result<usize> {
    let reach = match kind {
        RuleKind::Subtraction(SubtractionSet::Squares) => PILE_TAKING_SQUARES,
        RuleKind::Subtraction(SubtractionSet::Primes) => PILE_TAKING_PRIMES,
        RuleKind::Conditional(_) => PILE_TAKING_IF,
        _ => PILE,
    };
    let size = usize::try_from(pile).ok().filter(|&size| size <= reach);
    size.ok_or_else(|| Limit::Pile(reach).into_error())
}
