//! Finds one solution of an instance, or proves that there is none.
//!
//! [`decide`] tries the cheapest means first:
//!
//! 1. Maximum flows look for a [certificate] that there is no solution.
//! 2. If the instance [is an edge colouring](Instance::is_edge_colouring), the flows have decided,
//!    and [`edge_colouring`] builds a solution.
//! 3. Otherwise the problem is NP-complete. [`tabu_search`] finds most solutions. The [`sat`]
//!    solver and exact counting settle the rest, or give up.
//!
//! Seeded deals start from the solutions that are found here. So they depend on the order of these
//! attempts, on their budgets, and on every call to [`Random`].

mod certificate;
mod cyclic;
mod edge_colouring;
mod explain;
mod formula;
mod sat;
mod tabu_search;

use std::sync::Arc;

use self::certificate::Feasibility;
pub(super) use self::certificate::{Infeasibility, match_round};
use self::cyclic::cyclic_start;
use self::edge_colouring::colour_edges;
pub(super) use self::explain::{explain, require_enough_items};
pub(super) use self::formula::Allowance;
pub(super) use self::sat::Encoding;
use self::tabu_search::tabu_search;
use super::input::roster::Roster;
use super::model::{Board, Instance};
use super::ranking::Ranking;
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::random::Random;
use crate::work::{Budget, Control};

/// Up to this many cells times items, a search from an empty board is quick.
const SMALL: u64 = 4_000_000;
/// The items that a search may look at, besides a number for each cell.
const SEARCH_STEPS: u64 = 20_000_000;
const SEARCH_STEPS_A_CELL: u64 = 2_000;

/// One solution, or an error that tells the user why there is none. The given cells must break no rule.
pub(super) fn witness(
    roster: &Roster,
    instance: &Arc<Instance>,
    control: &Control,
) -> Result<Vec<u32>> {
    decide(instance, control)?.map_err(|it| explain(&it, roster, instance, control))
}

/// The given cells must break no rule. It fails if it gives up. Its randomness has a fixed seed, so
/// whether a deal exists never depends on the user's.
pub(super) fn decide(instance: &Arc<Instance>, control: &Control) -> Result<Feasibility> {
    let random = &mut Random::new(0);
    if let Some(certificate) = certificate::in_any_line(instance, control)? {
        return Ok(Err(certificate));
    }
    let mut board = cyclic_start(instance, random);
    let totals = match certificate::totals(&board, control)? {
        Ok(totals) => totals,
        Err(certificate) => return Ok(Err(certificate)),
    };
    if instance.is_edge_colouring() {
        colour_edges(&mut board, totals, random, control)?;
        return Ok(Ok(board.cells));
    }
    // Short attempts at a solution and at a proof come before long ones at either.
    let budget = |times| search_budget(instance, times, control);
    let decision = (tabu_search(board, random, budget(1)).map(Ok))
        .or_else(|| find_independent(instance, random, control).map(Ok))
        .or_else(|| sat::solve(instance, Allowance::Small, control))
        .or_else(|| decide_by_counting(instance, control))
        .or_else(|| tabu_search(Board::new(instance), random, budget(20)).map(Ok))
        .or_else(|| sat::solve(instance, Allowance::Full, control));
    control.check_cancelled()?;
    decision.ok_or_else(|| Limit::DealSearch.into_error())
}

/// Why there is no solution, if the flows show it. They hold whatever other rules there are.
pub(super) fn refute(instance: &Arc<Instance>, control: &Control) -> Result<Option<Infeasibility>> {
    match certificate::in_any_line(instance, control)? {
        None => Ok(certificate::totals(&Board::new(instance), control)?.err()),
        found => Ok(found),
    }
}

/// The same for the first round by itself.
pub(super) fn in_first_round(
    instance: &Arc<Instance>,
    control: &Control,
) -> Result<Option<Infeasibility>> {
    certificate::in_one_round(&Board::new(instance), 0, control)
}

/// Rounds that are all alike are a symmetry that slows a SAT solver, but that counting exploits.
fn decide_by_counting(instance: &Arc<Instance>, control: &Control) -> Option<Feasibility> {
    let ranking = Ranking::new(instance, &mut Budget::new(5 * SEARCH_STEPS, control))?;
    Some(if ranking.total > 0 { Ok(ranking.unrank(0)) } else { Err(Infeasibility::Search) })
}

/// A solution by the quick steps of [`decide`] alone. `None` proves nothing.
pub(super) fn find_quickly(
    instance: &Arc<Instance>,
    random: &mut Random,
    control: &Control,
) -> Option<Vec<u32>> {
    let Ok(None) = certificate::in_any_line(instance, control) else { return None };
    let mut board = cyclic_start(instance, random);
    let Ok(Ok(totals)) = certificate::totals(&board, control) else { return None };
    if !instance.is_edge_colouring() {
        return tabu_search(board, random, search_budget(instance, 1, control));
    }
    colour_edges(&mut board, totals, random, control).ok().map(|()| board.cells)
}

/// A solution to start a Markov chain from, which is independent of any found before.
pub(super) fn find_independent(
    instance: &Arc<Instance>,
    random: &mut Random,
    control: &Control,
) -> Option<Vec<u32>> {
    // A cyclic start leaves a pattern that a chain might never get rid of. An empty one does not.
    let is_small = instance.cells.len() as u64 * u64::from(instance.choices()) <= SMALL;
    let searched = is_small
        .then(|| tabu_search(Board::new(instance), random, search_budget(instance, 1, control)));
    searched.flatten().or_else(|| find_quickly(instance, random, control))
}

/// Steps for filling each cell once, and `times` a share for getting out of trouble.
fn search_budget<'c>(instance: &Instance, times: u64, control: &'c Control) -> Budget<'c> {
    let for_cells = (SEARCH_STEPS_A_CELL * instance.cells.len() as u64).min(50 * SEARCH_STEPS);
    Budget::new(times * SEARCH_STEPS.min(100 * for_cells) + for_cells, control)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deal::{Options, Problem, Sheet, check};

    /// Local search finds nearly every small deal first, so the solver is tried by itself here.
    #[test]
    fn the_complete_search_agrees_with_counting() {
        let (mut random, control, mut verdicts) = (Random::new(1), Control::new(), [0; 2]);
        for _ in 0..1_500 {
            let (players, rounds, each_other) =
                (3 + random.index(3), 1 + random.index(3), random.coin());
            let names = &["A", "B", "C", "D", "E"][..players];
            let items = if each_other { names } else { &["x", "y", "z"] };
            let mut rows = vec![["name", "never", "1", "2", "3"][..2 + rounds].to_vec()];
            for &name in names {
                let cell = |_| {
                    ["", "", "", "", "", "", "-", items[random.index(items.len())]][random.index(8)]
                };
                rows.push([name].into_iter().chain((0..=rounds).map(cell)).collect());
            }
            let options = match each_other {
                true => {
                    Options::new().each_other(true).no_mutual(random.coin()).one_loop(random.coin())
                }
                false => {
                    Options::new().items([["x", "x*2"][random.index(2)], "y", "z"]).sit_out(true)
                }
            };
            let problem =
                Problem::from_sheet(Sheet::from_rows(rows.clone()).unwrap(), &options).unwrap();
            if check(&problem).is_empty() {
                let exists = Ranking::new(problem.instance(), &mut Budget::new(u64::MAX, &control))
                    .unwrap()
                    .total
                    > 0;
                let verdict = sat::solve(problem.instance(), Allowance::Full, &control).unwrap();
                assert_eq!(verdict.is_ok(), exists, "{rows:?} {options:?}");
                verdicts[usize::from(exists)] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
    }
}
