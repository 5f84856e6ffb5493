//! Fills a table of nim-values. It takes a rule and the largest pile that is needed, and stops
//! early if the values so far prove a period.

use super::conditional::ConditionalValues;
use super::generator::ValueGenerator;
use super::periodicity::PeriodTheorem;
use super::sparse_space::TakeAndBreakValues;
use super::subtraction::SubtractionValues;
use super::table::ValueTable;
use crate::error::{Cause, Result};
use crate::limits::{Limit, PERIOD_STEPS, VALUE_STEPS};
use crate::piles::error::PilesError;
use crate::piles::limits::{foresee_table, step_budget};
use crate::piles::question::kind::RuleKind;
use crate::text::grouped;
use crate::work::{Control, Stage};

/// What a value costs in the table, in its packed copies and in the search for a period.
const BYTES_A_VALUE: usize = 16;
/// From this many values on, work is long however few steps each of them takes.
const MANY_VALUES: usize = 20_000_000;

/// Why values are computed, which sets the limit on steps and what the user is told.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Purpose {
    /// The values themselves are needed.
    Values,
    /// A period is looked for as far as the user has said.
    PeriodUpTo,
    /// A period is looked for, and since there may be none, this gives up sooner.
    Period,
}

impl Purpose {
    fn step_limit(self) -> u64 {
        if self == Self::Period { PERIOD_STEPS } else { VALUE_STEPS }
    }

    /// The cause of the error if the steps run out at this pile.
    fn limit_at(self, pile: usize) -> Limit {
        if self == Self::Period { Limit::NoPeriod(pile) } else { Limit::ValueSteps(pile) }
    }

    fn notice(self, largest: usize) -> String {
        let aim = match self {
            Self::Values => "computing the nim-values of the piles",
            Self::PeriodUpTo | Self::Period => {
                "looking for a period, which this rule may not have, in the piles"
            }
        };
        format!("{aim} up to {}", grouped(largest))
    }
}

/// The values up to the pile `largest`, or only until `theorem` proves a period.
pub(super) fn tabulate(
    kind: &RuleKind,
    largest: usize,
    theorem: Option<PeriodTheorem>,
    purpose: Purpose,
    control: &Control,
) -> Result<ValueTable> {
    let mut generator = generator_for(kind, largest, control);
    let mut budget = step_budget(purpose.notice(largest), purpose.step_limit(), control);
    // No proof can end the work before it has the values up to the largest amount.
    let certain = theorem.map_or(largest, |theorem| theorem.most_taken.min(largest));
    if !budget.can_afford(generator.least_steps(certain)) {
        let steps = purpose.step_limit();
        return Err(PilesError::ManyAmounts { pile: certain, steps }.into_error());
    }

    let mut values = vec![0];
    // How many values to have before the next attempt at a proof.
    let mut goal = if theorem.is_some() { 2 } else { largest + 1 };
    loop {
        goal = goal.min(largest + 1);
        foresee_table(control, goal * BYTES_A_VALUE)?;
        if goal >= MANY_VALUES {
            budget.announce();
        }
        values.reserve_exact(goal - values.len());
        while values.len() < goal {
            let steps = generator.advance(&mut values, goal)?;
            control.report(Stage::Valuing, values.len() as u64, largest as u64 + 1);
            budget.charge(steps, || purpose.limit_at(values.len() - 1))?;
        }
        match theorem.map(|theorem| theorem.find_period(&values)) {
            Some(Ok(period)) => {
                values.truncate(period.start + period.length);
                return Ok(ValueTable { values, period: Some(period) });
            }
            // Growing by at least an eighth keeps the cost of all the attempts linear.
            Some(Err(needed)) if goal <= largest => goal = needed.max(goal + goal / 8),
            _ => return Ok(ValueTable { values, period: None }),
        }
    }
}

fn generator_for<'a>(
    kind: &'a RuleKind,
    largest: usize,
    control: &'a Control,
) -> Box<dyn ValueGenerator + 'a> {
    match kind {
        RuleKind::Subtraction(amounts) => Box::new(SubtractionValues::new(amounts.runs(largest))),
        RuleKind::Conditional(condition) => Box::new(ConditionalValues { condition, control }),
        RuleKind::TakeAndBreak(rule) => Box::new(TakeAndBreakValues::new(rule)),
        RuleKind::Nim
        | RuleKind::Wythoff
        | RuleKind::FibonacciNim
        | RuleKind::MaximumNim(_)
        | RuleKind::Interval(..) => unreachable!("these need no table"),
    }
}
