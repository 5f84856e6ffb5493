//! Policy iteration in fractions, for a model with loops.
//!
//! It starts from the model's policy. Each round evaluates the policy by lifting, verifies the
//! values by putting them back into the Bellman equations, and switches every action that is not
//! the first of the best. It gives the roots' values, and whether the policy is proven best.

use super::backward::bellman_backup;
use super::system::System;
use super::value::{Value, ValueOps};
use crate::collections::Id;
use crate::error::Result;
use crate::odds::budget::{Attempt, Effort};
use crate::odds::graph::positions::PositionId;
use crate::odds::math::lifting::{self, BYTES_A_TERM, CHEAP_TERMS, Fractions, STEPS_A_TERM};
use crate::odds::model::Model;
use crate::odds::model::policy::Action;
use crate::odds::model::ties;

/// The actions come from the decimals, so only ties and near ties can be left to put right.
const MOST_IMPROVEMENTS: usize = 20;

/// An action, and the option that it should be.
type Improvement<'m> = (Action<'m>, usize);

/// The value of each root, and whether every action is then the first of the best options.
pub(crate) fn solve(
    model: &Model,
    effort: Effort,
    improves: bool,
    attempt: &mut Attempt<'_>,
) -> Result<Option<(Vec<Value>, bool)>> {
    let terms = System::size(model);
    if (effort <= Effort::Cheap && terms > CHEAP_TERMS)
        || !attempt.spend(terms.saturating_mul(STEPS_A_TERM))?
    {
        return Ok(None);
    }
    model.memory.foresee(terms.saturating_mul(BYTES_A_TERM))?;
    let roots_only = |(mut values, improvements): (Vec<Value>, _)| {
        values.truncate(model.graph.roots);
        (values, improvements)
    };
    let Some((first, mut improvements)) = evaluate(model, attempt)?.map(roots_only) else {
        return Ok(None);
    };
    if improvements.is_empty() || !improves {
        return Ok(Some((first, improvements.is_empty())));
    }
    let mut undo = Vec::new();
    for _ in 0..MOST_IMPROVEMENTS {
        undo.extend(improvements.iter().map(|&(action, _)| (action, action.get())));
        improvements.iter().for_each(|(action, best)| action.set(*best));
        match evaluate(model, attempt).map(|solved| solved.map(roots_only)) {
            Ok(Some((values, none))) if none.is_empty() => return Ok(Some((values, true))),
            Ok(Some((_, more))) => improvements = more,
            // The first policy is solved already, and its regret is known.
            Ok(None) | Err(_) => break,
        }
    }
    undo.into_iter().rev().for_each(|(action, option)| action.set(option));
    model.control.check_cancelled().map(|()| Some((first, false)))
}

/// Every position's value under the policy as it is.
fn evaluate<'m>(
    model: &'m Model,
    attempt: &mut Attempt<'_>,
) -> Result<Option<(Vec<Value>, Vec<Improvement<'m>>)>> {
    let equations = System::new(model)?.equations();
    lifting::solve(equations, &model.memory, attempt, |fractions| {
        let Some(mut values) = values(model, fractions) else { return Ok(None) };
        let Some((improvements, has_tie)) = verify(model, &values)? else { return Ok(None) };
        values[0].has_ties = ties::are_met(model, |position, _| has_tie[position.index()])?;
        Ok(Some((values, improvements)))
    })
}

/// `None` if a chance is below 0 or above 1.
fn values(model: &Model, Fractions { numerators, denominators }: &Fractions) -> Option<Vec<Value>> {
    let rows = model.graph.ids().zip(numerators.chunks(model.columns.len()));
    rows.map(|(position, row)| {
        let denominator = &denominators[row.last()?.1];
        let over_one =
            |(numerator, own): &(_, usize)| numerator * (denominator / &denominators[*own]);
        let seated = model.graph.shape(position).seated;
        ValueOps::new(model).value(seated, row.iter().map(over_one).collect(), denominator.clone())
    })
    .collect()
}

/// Checks that each value follows from those of its targets. Play ends from every position that is
/// not marked endless, so only the true values do. Gives the actions that could be better, and
/// for each position whether its own turn has a tie.
fn verify<'m>(
    model: &'m Model,
    values: &[Value],
) -> Result<Option<(Vec<Improvement<'m>>, Vec<bool>)>> {
    let (mut improvements, mut has_tie) = (Vec::new(), Vec::new());
    for (position, value) in model.graph.ids().zip(values) {
        let advise = |action: Action<'m>, best| {
            improvements.extend((action.get() != best).then_some((action, best)));
        };
        let expected = match model.columns.never.filter(|_| model.is_endless(position)) {
            Some(never) => {
                ValueOps::new(model).ending(model.graph.shape(position).seated, never)?
            }
            None => {
                bellman_backup(
                    model,
                    position,
                    |target: PositionId| &values[target.index()],
                    advise,
                )?
                .0
            }
        };
        if !expected.equals(value) {
            return Ok(None);
        }
        has_tie.push(expected.has_ties);
    }
    Ok(Some((improvements, has_tie)))
}
