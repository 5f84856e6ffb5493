//! Chooses between fractions and decimals. It takes any model, and gives its solution.
//!
//! Fractions are tried first, within a budget, and decimals follow if that runs out. Each also
//! backs up the other: decimals find the policy that fractions start from in a game with loops, and
//! fractions get a larger budget where no bound on the decimals can be proven.

use super::decimal::{Bounded, Decimals, FlatModel, MAX_ERROR, Regret};
use super::exact::{self, Exact};
use super::support::{self, Support};
use crate::error::{Cause, ErrorKind, Result};
use crate::limits::Limit;
use crate::odds::answer::{Solution, Workload};
use crate::odds::budget::Effort;
use crate::odds::figure::{Figure, Method};
use crate::odds::model::Model;
use crate::odds::options::Precision;
use crate::odds::turn::exit::Exit;

/// A policy with less regret than this is close enough to stable for fractions to finish it.
const NEARLY_STABLE: f64 = 1e-6;

/// No side can gain more than every win, which stands in where nothing less is proven.
pub(crate) const MOST_REGRET: f64 = 1.0;

/// Leaves the policy that the figures describe in the model.
pub(crate) fn solve(model: &Model, precision: Precision) -> Result<Solution> {
    let in_decimals =
        || Decimals::new(model, &FlatModel::new(model, &model.memory)?, &model.memory)?.solve();
    // In loops, fractions start from the policy that decimals find.
    let early = (model.has_best_play() && model.has_loops()).then(in_decimals).transpose()?;
    let regret = early.as_ref().and_then(Option::as_ref).and_then(|bounded| bounded.regret);
    let regret = regret.map(|regret| regret.gain);
    // Among sides that are not rivals there may be no stable policy for fractions to reach.
    let improves = model.has_one_value || regret.is_none_or(|regret| regret < NEARLY_STABLE);
    let from_exact = |exact: Exact| {
        let regret =
            if exact.is_best { 0.0 } else { regret.map_or_else(|| most_regret(model), Ok)? };
        Ok(of_exact(model, exact, regret))
    };

    if let Some(effort) = precision.effort() {
        match exact::solve(model, effort, improves) {
            // Figures for a policy that nothing vouches for are worth more work.
            Ok(Some(exact)) if !exact.is_best && regret.is_none() && effort <= Effort::Cheap => {
                let better = exact::solve(model, Effort::LastResort, true)?;
                return from_exact(better.unwrap_or(exact));
            }
            Ok(Some(exact)) => return from_exact(exact),
            Err(error) if precision == Precision::Exact || error.kind() != ErrorKind::Limit => {
                return Err(error);
            }
            Ok(None) if precision == Precision::Exact => {
                return Err(Limit::FractionDigits.into_error());
            }
            Ok(None) | Err(_) => {}
        }
    }
    let (bounded, mut limit) = (early.map_or_else(in_decimals, Ok)?, Limit::Unproven);
    if bounded.as_ref().is_some_and(|it| it.regret.is_none()) && model.sides.goal.is_some() {
        limit = Limit::UnprovenRegret;
    } else if let Some(bounded) = bounded {
        let solution = of_bounded(model, bounded)?;
        let mut shares = solution.roots.iter().flat_map(|row| &row[model.columns.shares()]);
        // An option that only seems to tie may be all that makes a win possible, or uncertain.
        let is_in_doubt =
            |share: &Figure| share.error() > 0.0 && [0.0, 1.0].contains(&share.value());
        let is_loose = precision == Precision::Decimal
            && model.sides.goal.is_none()
            && shares.any(|it| it.error() > MAX_ERROR || (solution.has_ties && is_in_doubt(it)));
        let closer = is_loose.then(|| rounded_from_fractions(model)).transpose()?;
        return Ok(closer.flatten().unwrap_or(solution));
    }
    let last_resort = matches!(precision, Precision::Auto(_))
        .then(|| exact::solve(model, Effort::LastResort, true));
    last_resort.transpose()?.flatten().map_or_else(|| Err(limit.into_error()), from_exact)
}

/// What stands in where no regret is proven. Points have no such ceiling.
fn most_regret(model: &Model) -> Result<f64> {
    model.sides.goal.map_or(Ok(MOST_REGRET), |_| Err(Limit::UnprovenRegret.into_error()))
}

/// Doubles cannot rule out that an option which seems to tie gains a trifle each turn, and in a
/// long game that adds up. Fractions can, so even decimals use them for that if they are cheap.
fn rounded_from_fractions(model: &Model) -> Result<Option<Solution>> {
    let actions = model.policy.save();
    let Ok(Some(exact @ Exact { is_best: true, .. })) = exact::solve(model, Effort::Cheap, true)
    else {
        model.policy.restore(&actions);
        return model.control.check_cancelled().map(|()| None);
    };
    let mut solution = of_exact(model, exact, 0.0);
    let figures = solution.roots.iter_mut().flatten().chain(&mut solution.regret);
    figures.for_each(|figure| *figure = figure.rounded());
    Ok(Some(Solution { method: Method::Bounded, ..solution }))
}

fn of_exact(model: &Model, exact: Exact, regret: f64) -> Solution {
    let Exact { mut roots, fixed_turns, is_best, has_ties } = exact;
    if !is_best {
        roots.iter_mut().for_each(|row| cover_true_value(model, row, regret));
    }
    let regret = if is_best { Figure::exactly(0) } else { Figure::near(regret, regret) };
    Solution { fixed_turns, has_ties, ..solution(model, Method::Exact, roots, regret) }
}

fn of_bounded(model: &Model, bounded: Bounded) -> Result<Solution> {
    let Bounded { mut roots, regret, has_ties, .. } = bounded;
    let Regret { gain, value_error } =
        regret.unwrap_or(Regret { gain: MOST_REGRET, value_error: MOST_REGRET });
    let columns = &model.columns;
    let is_in_question = roots.iter().any(|row| support::is_in_question(row, columns));
    let support = is_in_question.then(|| Support::new(model)).transpose()?;
    for (root, row) in model.graph.root_ids().zip(&mut roots) {
        let moved = support.as_ref().map_or(0.0, |support| {
            support::make_sure(row, columns, |column| support.is_possible(root, column))
        });
        if model.has_best_play() && model.sides.goal.is_some() {
            cover_true_value(model, row, value_error);
        } else if model.has_best_play() && !support.as_ref().is_some_and(|it| it.is_forced(root)) {
            cover_true_value(model, row, value_error + moved);
            if has_ties {
                row[columns.shares()].iter_mut().for_each(Figure::doubt);
            }
        }
    }
    Ok(Solution { has_ties, ..solution(model, Method::Bounded, roots, Figure::near(gain, gain)) })
}

/// The figures describe the policy found. Where the game has one true value, what the sides
/// play for must cover that too, and it is at most `error` away.
fn cover_true_value(model: &Model, row: &mut [Figure], error: f64) {
    if model.has_one_value {
        for column in model.columns.stakes() {
            let wider = row[column].widened_to(error);
            row[column] = if model.sides.goal.is_some() { wider } else { wider.within_0_and_1() };
        }
    }
}

fn solution(model: &Model, method: Method, roots: Vec<Vec<Figure>>, regret: Figure) -> Solution {
    let Model { graph, columns, .. } = model;
    let mut reached: Vec<bool> =
        (0..columns.labels.len()).map(|label| columns.never == Some(label)).collect();
    for exit in graph.exits.iter() {
        if let Exit::End(label) = exit {
            reached[*label as usize] = true;
        }
    }
    let workload = Workload::Positions(graph.count() as u64);
    Solution {
        regret: graph.has_choices.then_some(regret),
        has_one_value: model.has_one_value,
        ..Solution::new(method, workload, columns.clone(), roots, reached)
    }
}
