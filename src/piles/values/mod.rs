//! From a rule to the nim-value of every pile that is asked about.

mod period;
mod split;
mod takes;

use dashu_int::UBig;

pub(super) use self::period::Cycle;
use self::period::Proof;
use self::split::Splitter;
use self::takes::Taker;
use super::basis::{Basis, Period};
use super::error::PilesError;
use super::rule::{Amounts, Kind};
use super::work::{self, hold};
use crate::error::{Cause, Result};
use crate::limits::{
    Limit, PERIOD_PILE, PERIOD_STEPS, PILE, PILE_TAKING_IF, PILE_TAKING_PRIMES,
    PILE_TAKING_SQUARES, VALUE_STEPS,
};
use crate::number::Integer;
use crate::rules::Condition;
use crate::text::grouped;
use crate::work::{Control, Stage};

/// Values that are computed even for the smallest piles, since a short period tells the reader more.
const FIRST_LOOK: usize = 2_000;
/// What a value costs in the table, in its narrow copies and in the search for a period.
const BYTES_A_VALUE: usize = 16;
/// From this many values on, work is long however few steps each of them takes.
const MANY_VALUES: usize = 20_000_000;
/// An instruction of the rules machine, in steps.
const INSTRUCTION_STEPS: u64 = 5;

#[derive(Clone, Debug)]
pub(super) enum NimValues {
    /// A pile's value is its size.
    Nim,
    /// The values climb from 0, each `least` times, and start again every `length` piles.
    Stairs {
        least: UBig,
        length: UBig,
    },
    Table(Table),
}

/// The values from pile 0 on. With a cycle, they end with its first round.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) values: Vec<u32>,
    pub(super) cycle: Option<Cycle>,
}

impl NimValues {
    /// Enough for every pile up to `largest`.
    pub(super) fn up_to(kind: &Kind, largest: &UBig, control: &Control) -> Result<Self> {
        if let Some(formula) = Self::formula(kind)? {
            return Ok(formula);
        }
        let proof = Proof::for_rule(kind);
        let table = match (within_reach(kind, largest), proof) {
            (Ok(size), None) => Table::compute(kind, size, None, Allowance::FULL, control)?,
            (Ok(size), _) => {
                Table::compute(kind, size.max(FIRST_LOOK), proof, Allowance::FULL, control)?
            }
            (Err(error), None) => return Err(error),
            (Err(_), Some(_)) => return Self::periodic(kind, None, control),
        };
        Ok(Self::Table(table))
    }

    /// The same without leaning on a period.
    pub(super) fn each_up_to(kind: &Kind, largest: &UBig, control: &Control) -> Result<Self> {
        let narrow = |amount: &UBig| usize::try_from(amount).unwrap_or(usize::MAX);
        let kind = match kind {
            Kind::Nim | Kind::Wythoff | Kind::FibonacciNim => {
                return Self::up_to(kind, largest, control);
            }
            Kind::Between(a, b) => &Kind::Takes(Amounts::Runs(vec![(narrow(a), narrow(b))])),
            kind => kind,
        };
        Table::compute(kind, within_reach(kind, largest)?, None, Allowance::FULL, control)
            .map(Self::Table)
    }

    /// Values with a formula or a proven period, looked for in the piles up to `up_to`.
    pub(super) fn periodic(kind: &Kind, up_to: Option<u64>, control: &Control) -> Result<Self> {
        if let Some(formula) = Self::formula(kind)? {
            return Ok(formula);
        }
        let proof = Proof::for_rule(kind).ok_or_else(|| Limit::NoPeriod(0).into_error())?;
        if proof.window >= PILE {
            return Err(Limit::Amount.into_error());
        }
        let (size, budget) = match up_to {
            Some(size) => (size.min(PILE as u64) as usize, Allowance::ON_REQUEST),
            // A period is seldom shorter than the most that can be taken.
            None => (proof.window.saturating_mul(8).clamp(PERIOD_PILE, PILE), Allowance::ON_SPEC),
        };
        if size < proof.window {
            return Err(Limit::NoPeriod(size).into_error());
        }
        let table = Table::compute(kind, size, Some(proof), budget, control)?;
        let is_periodic = table.cycle.is_some();
        if is_periodic { Ok(Self::Table(table)) } else { Err(Limit::NoPeriod(size).into_error()) }
    }

    fn formula(kind: &Kind) -> Result<Option<Self>> {
        Ok(match kind {
            Kind::Wythoff => return Err(PilesError::WythoffValues.into_error()),
            Kind::FibonacciNim => return Err(PilesError::FibonacciValues.into_error()),
            Kind::Nim => Some(Self::Nim),
            Kind::Between(least, most) => {
                Some(Self::Stairs { least: least.clone(), length: least + most })
            }
            _ => None,
        })
    }

    pub(super) fn of(&self, pile: &UBig) -> UBig {
        match self {
            Self::Nim => pile.clone(),
            Self::Stairs { least, length } => pile % length / least,
            Self::Table(table) => table.values[table.fold(pile).1].into(),
        }
    }

    pub(super) fn basis(&self) -> Basis {
        let period = |start: usize, length: &UBig| {
            Basis::Period(Period { start: start.into(), length: Integer(length.clone().into()) })
        };
        match self {
            Self::Nim => Basis::Formula,
            Self::Stairs { length, .. } => period(0, length),
            Self::Table(Table { cycle: Some(cycle), .. }) => {
                period(cycle.start, &cycle.length.into())
            }
            Self::Table(_) => Basis::Computed,
        }
    }
}

/// Whether any number of values could prove a period.
pub(super) fn is_provable(kind: &Kind) -> bool {
    matches!(kind, Kind::Between(..)) || Proof::for_rule(kind).is_some()
}

fn within_reach(kind: &Kind, pile: &UBig) -> Result<usize> {
    let reach = match kind {
        Kind::Takes(Amounts::Squares) => PILE_TAKING_SQUARES,
        Kind::Takes(Amounts::Primes) => PILE_TAKING_PRIMES,
        Kind::TakesIf(_) => PILE_TAKING_IF,
        _ => PILE,
    };
    let size = usize::try_from(pile).ok().filter(|&size| size <= reach);
    size.ok_or_else(|| Limit::Pile(reach).into_error())
}

/// The steps that values may take, and the limit for the pile at which they run out.
#[derive(Clone, Copy)]
struct Allowance {
    steps: u64,
    limit: fn(usize) -> Limit,
    /// What the user is told about the piles, once the work is long.
    aim: &'static str,
}

impl Allowance {
    const FULL: Self = Self {
        steps: VALUE_STEPS,
        limit: Limit::ValueSteps,
        aim: "computing the nim-values of the piles",
    };
    /// For a period that may not exist.
    const ON_SPEC: Self = Self {
        steps: PERIOD_STEPS,
        limit: Limit::NoPeriod,
        aim: "looking for a period, which this rule may not have, in the piles",
    };
    /// For the same, when the user has said how far to look.
    const ON_REQUEST: Self = Self { aim: Self::ON_SPEC.aim, ..Self::FULL };
}

/// Computes further values from those so far.
trait Source {
    /// Adds at least one value, and none past `len`. Gives the steps that it took.
    fn advance(&mut self, values: &mut Vec<u32>, len: usize) -> Result<u64>;

    /// A lower bound on the steps that the values up to this pile take, before any is computed.
    fn least_steps(&self, _pile: usize) -> u64 {
        0
    }
}

impl Table {
    /// The values up to `largest`, or only until `proof` shows a period.
    fn compute(
        kind: &Kind,
        largest: usize,
        proof: Option<Proof>,
        budget: Allowance,
        control: &Control,
    ) -> Result<Self> {
        let mut source: Box<dyn Source> = match kind {
            Kind::Takes(amounts) => Box::new(Taker::new(amounts.runs(largest))),
            Kind::TakesIf(condition) => Box::new(Sifter { condition, control }),
            Kind::Cuts(cuts) => Box::new(Splitter::new(cuts)),
            Kind::Nim
            | Kind::Wythoff
            | Kind::FibonacciNim
            | Kind::Maximum(_)
            | Kind::Between(..) => unreachable!("these need no table"),
        };
        let aim = format!("{} up to {}", budget.aim, grouped(largest));
        let (mut values, mut work) = (vec![0], work::budget(aim, budget.steps, control));
        // No proof can end the work before it has a whole window of values.
        let certain = proof.map_or(largest, |proof| proof.window.min(largest));
        if !work.can_afford(source.least_steps(certain)) {
            return Err(PilesError::ManyAmounts { pile: certain, steps: budget.steps }.into_error());
        }
        let mut goal = if proof.is_some() { 2 } else { largest + 1 };
        loop {
            goal = goal.min(largest + 1);
            hold(control, goal * BYTES_A_VALUE)?;
            if goal >= MANY_VALUES {
                work.announce();
            }
            values.reserve_exact(goal - values.len());
            while values.len() < goal {
                let steps = source.advance(&mut values, goal)?;
                control.report(Stage::Valuing, values.len() as u64, largest as u64 + 1);
                work.charge(steps, || (budget.limit)(values.len() - 1))?;
            }
            match proof.map(|proof| proof.attempt(&values)) {
                Some(Ok(cycle)) => {
                    values.truncate(cycle.start + cycle.length);
                    return Ok(Self { values, cycle: Some(cycle) });
                }
                Some(Err(needed)) if goal <= largest => goal = needed.max(goal + goal / 8),
                _ => return Ok(Self { values, cycle: None }),
            }
        }
    }

    /// How many whole cycles a pile lies past its twin in the table, and that twin.
    pub(super) fn fold(&self, pile: &UBig) -> (UBig, usize) {
        match (usize::try_from(pile), self.cycle) {
            (Ok(pile), cycle) if cycle.is_none() || pile < self.values.len() => (UBig::ZERO, pile),
            (_, Some(Cycle { start, length })) => {
                let past = pile - start;
                (&past / length, start + past % length)
            }
            _ => unreachable!("a table without a cycle reaches every pile that is asked about"),
        }
    }

    #[inline]
    pub(super) fn at(&self, pile: usize) -> u32 {
        match self.cycle {
            Some(Cycle { start, length }) if pile >= self.values.len() => {
                self.values[start + (pile - start) % length]
            }
            _ => self.values[pile],
        }
    }
}

/// Values for `take-if`. What may be taken does not depend on them, so threads can find that.
struct Sifter<'a> {
    condition: &'a Condition,
    control: &'a Control,
}

impl Source for Sifter<'_> {
    fn advance(&mut self, values: &mut Vec<u32>, len: usize) -> Result<u64> {
        const BATCH: usize = 16;
        let piles = values.len()..len.min(values.len() + BATCH);
        let mut all_steps = 0;
        for sifted in self.control.pool().map(piles, |&pile| self.condition.takes(pile)) {
            let (takes, steps) = sifted?;
            let options = takes.iter().map(|&take| values[values.len() - take as usize]);
            values.push(least_missing(options));
            all_steps += steps * INSTRUCTION_STEPS;
        }
        Ok(all_steps)
    }
}

/// The least number that is none of the options.
pub(super) fn least_missing(options: impl ExactSizeIterator<Item = u32>) -> u32 {
    let mut seen = vec![false; options.len()];
    for option in options {
        if let Some(flag) = seen.get_mut(option as usize) {
            *flag = true;
        }
    }
    seen.iter().position(|&flag| !flag).unwrap_or(seen.len()) as u32
}
