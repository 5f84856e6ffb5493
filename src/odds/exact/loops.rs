//! Exact worths in a game with loops, found by lifting and then verified by substitution.

use super::backward::worth_of;
use super::lifting::{Fractions, Lifting};
use super::system::System;
use super::worth::{Rows, Worth};
use super::{Budget, Effort};
use crate::error::{Cause, Result};
use crate::limits::{FRACTION_DIGITS, Limit};
use crate::number::bits_for_digits;
use crate::odds::model::Model;
use crate::odds::picks::Pick;
use crate::odds::ties;
use crate::work::Stage;

/// Past this many terms, lifting is never cheap, so it is not begun.
const CHEAP_TERMS: usize = 60_000;
const BYTES_A_TERM: usize = 120;
/// The picks come from the decimals, so only ties and near ties can be left to put right.
const MOST_IMPROVEMENTS: usize = 20;

/// A pick, and the option that it should be.
type Advice<'m> = (Pick<'m>, usize);

/// The worth of each root, and whether every pick is then the first of the best options.
pub(super) fn solve(
    model: &Model<'_>,
    effort: Effort,
    improves: bool,
    budget: &mut Budget,
) -> Result<Option<(Vec<Worth>, bool)>> {
    let terms = System::size(model);
    if (effort <= Effort::Cheap && terms > CHEAP_TERMS)
        || !budget.spend(terms.saturating_mul(1_000))
    {
        return Ok(None);
    }
    model.check(terms.saturating_mul(BYTES_A_TERM))?;
    let roots_only = |(mut worths, advice): (Vec<Worth>, _)| {
        worths.truncate(model.graph.roots);
        (worths, advice)
    };
    let Some((first, mut advice)) = evaluate(model, budget)?.map(roots_only) else {
        return Ok(None);
    };
    if advice.is_empty() || !improves {
        return Ok(Some((first, advice.is_empty())));
    }
    let mut undo = Vec::new();
    for _ in 0..MOST_IMPROVEMENTS {
        undo.extend(advice.iter().map(|&(pick, _)| (pick, pick.get())));
        advice.iter().for_each(|(pick, best)| pick.set(*best));
        match evaluate(model, budget).map(|solved| solved.map(roots_only)) {
            Ok(Some((worths, none))) if none.is_empty() => return Ok(Some((worths, true))),
            Ok(Some((_, more))) => advice = more,
            // The first strategy is solved already, and its regret is known.
            Ok(None) | Err(_) => break,
        }
    }
    undo.into_iter().rev().for_each(|(pick, option)| pick.set(option));
    model.check(0).map(|()| Some((first, false)))
}

/// Every position's worth under the picks as they are.
fn evaluate<'m>(
    model: &'m Model<'m>,
    budget: &mut Budget,
) -> Result<Option<(Vec<Worth>, Vec<Advice<'m>>)>> {
    let Some(mut lifting) = Lifting::new(model, &System::new(model)?, budget)? else {
        return Ok(None);
    };
    let mut next_try = 0;
    while budget.spend(lifting.lift()) {
        model.check(lifting.bytes())?;
        model.setting.control.report(Stage::Lifting, lifting.bits() as u64 * 3 / 20, 0);
        if lifting.bits() < next_try {
            continue;
        }
        next_try = lifting.bits() + lifting.bits() / 6;
        if let Some(mut worths) =
            lifting.fractions(model)?.and_then(|fractions| worths(model, &fractions))
            && let Some((advice, has_tie)) = verify(model, &worths)?
        {
            worths[0].has_ties = ties::are_met(model, |position, _| has_tie[position as usize])?;
            return Ok(Some((worths, advice)));
        }
        if lifting.bits() > 2 * bits_for_digits(FRACTION_DIGITS) {
            return Err(Limit::FractionDigits.into_error());
        }
    }
    Ok(None)
}

/// `None` if a chance is below 0 or above 1.
fn worths(
    model: &Model<'_>,
    Fractions { numerators, denominators }: &Fractions,
) -> Option<Vec<Worth>> {
    let rows = (0..).zip(numerators.chunks(model.columns.len()));
    rows.map(|(position, row)| {
        let denominator = &denominators[row.last()?.1];
        let over_one =
            |(numerator, own): &(_, usize)| numerator * (denominator / &denominators[*own]);
        let seated = model.graph.shape(position).seated;
        Rows::new(model).worth(seated, row.iter().map(over_one).collect(), denominator.clone())
    })
    .collect()
}

/// Checks that each worth follows from those of its targets. Play ends from every position that is
/// not marked endless, so only the true worths do. Gives the picks that could be better, and
/// for each position whether its own turn has a tie.
fn verify<'m>(
    model: &'m Model<'m>,
    worths: &[Worth],
) -> Result<Option<(Vec<Advice<'m>>, Vec<bool>)>> {
    let (mut advice, mut has_tie) = (Vec::new(), Vec::new());
    for (position, worth) in (0..).zip(worths) {
        let advise =
            |pick: Pick<'m>, best| advice.extend((pick.get() != best).then_some((pick, best)));
        let expected = match model.columns.never.filter(|_| model.is_endless(position)) {
            Some(never) => Rows::new(model).ending(model.graph.shape(position).seated, never)?,
            None => worth_of(model, position, |target| &worths[target as usize], advise, 0)?.0,
        };
        if !expected.equals(worth) {
            return Ok(None);
        }
        has_tie.push(expected.has_ties);
    }
    Ok(Some((advice, has_tie)))
}
