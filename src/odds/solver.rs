//! Chooses between fractions and decimals for an explored game.

use super::answer::{Basis, Method, Solution};
use super::decimal::{Bounded, Decimals, Plan};
use super::exact::{self, Effort, Exact};
use super::figure::Figure;
use super::model::Model;
use super::options::Precision;
use super::outline::Exit;
use crate::error::{Cause, ErrorKind, Result};
use crate::limits::Limit;

/// A strategy with less regret than this is close enough to stable for fractions to finish it.
const NEARLY_STABLE: f64 = 1e-6;

/// No side can gain more than every win, which stands in where nothing less is proven.
pub(crate) const MOST_REGRET: f64 = 1.0;

/// Leaves the strategy that the figures describe in the model's picks.
pub(super) fn solve(model: &Model<'_>, precision: Precision) -> Result<Solution> {
    let in_decimals = || Decimals::new(model, &Plan::new(model)?)?.solve(true);
    // In loops, fractions start from the strategy that decimals find.
    let early = (model.has_best_play() && model.has_loops()).then(in_decimals).transpose()?;
    let regret = early.as_ref().and_then(Option::as_ref).and_then(|bounded| bounded.regret);
    let improves = regret.is_none_or(|regret| regret < NEARLY_STABLE);
    let from_exact = |exact| of_exact(model, exact, regret.unwrap_or(MOST_REGRET));

    if let Some(effort) = precision.effort() {
        match exact::solve(model, effort, improves) {
            // Figures for a strategy that nothing vouches for are worth more work.
            Ok(Some(exact)) if !exact.is_best && regret.is_none() && effort == Effort::Cheap => {
                let better = exact::solve(model, Effort::LastResort, true)?;
                return Ok(from_exact(better.unwrap_or(exact)));
            }
            Ok(Some(exact)) => return Ok(from_exact(exact)),
            Err(error) if precision == Precision::Exact || error.kind() != ErrorKind::Limit => {
                return Err(error);
            }
            Ok(None) if precision == Precision::Exact => {
                return Err(Limit::FractionDigits.into_error());
            }
            Ok(None) | Err(_) => {}
        }
    }
    if let Some(bounded) = early.map_or_else(in_decimals, Ok)? {
        return Ok(of_bounded(model, bounded));
    }
    let last_resort =
        (precision == Precision::Auto).then(|| exact::solve(model, Effort::LastResort, true));
    last_resort.transpose()?.flatten().map(from_exact).ok_or_else(|| Limit::Unproven.into_error())
}

fn of_exact(
    model: &Model<'_>,
    Exact { roots, fixed_turns, is_best }: Exact,
    regret: f64,
) -> Solution {
    let regret = if is_best { Figure::exactly(0) } else { Figure::near(regret, regret) };
    Solution { fixed_turns, ..solution(model, Method::Exact, roots, regret) }
}

fn of_bounded(model: &Model<'_>, Bounded { roots, regret, .. }: Bounded) -> Solution {
    let regret = regret.unwrap_or(MOST_REGRET);
    solution(model, Method::Bounded, roots, Figure::near(regret, regret))
}

fn solution(
    model: &Model<'_>,
    method: Method,
    roots: Vec<Vec<Figure>>,
    regret: Figure,
) -> Solution {
    let Model { graph, columns, .. } = model;
    let mut reached: Vec<bool> =
        (0..columns.labels.len()).map(|label| columns.never == Some(label)).collect();
    for exit in &graph.exits {
        if let Exit::End(label) = exit {
            reached[*label as usize] = true;
        }
    }
    Solution {
        method,
        basis: Basis::Positions(graph.count() as u64),
        columns: columns.clone(),
        roots,
        reached,
        regret: graph.has_choices.then_some(regret),
        fixed_turns: None,
        length: None,
    }
}
