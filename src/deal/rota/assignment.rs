//! Fills a draft round by round, each with a cheapest assignment.
//!
//! A change costs more than all else in a round together. So each round has the fewest changes that
//! its bans and loads allow, and their sum is a lower bound for a repair.

use super::draft::Draft;
use crate::deal::math::hungarian::{BARRED, hungarian};
use crate::deal::math::transport::successive_shortest_paths;
use crate::deal::model::{Cell, OPEN};
use crate::random::Random;
use crate::work::Budget;

/// What all else in a cell may cost, and a broken rule.
const MOST_FOR_THE_REST: i64 = 1 << 18;
const A_BREACH: i64 = 1 << 16;
/// For each round in which an item has had more than its least load. Without repeats, the items that
/// fall behind could not catch up in the last rounds.
const A_SURPLUS: i64 = 1 << 6;
/// With more columns than this, the Hungarian method is the quicker.
const FEW_COLUMNS: usize = 64;

/// What comes first in a repair.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Priority {
    FewChanges,
    /// A change then ripples through the later rounds, and the changes are no bound.
    Rules,
}

/// Why a draft could not be filled.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stuck {
    /// The bans and the loads of this round do not go together.
    Round(u32),
    OutOfSteps,
}

pub(super) fn fill(
    draft: &mut Draft,
    priority: Priority,
    random: &mut Random,
    budget: &mut Budget<'_>,
) -> Result<(), Stuck> {
    let rules = draft.rules.clone();
    let instance = &rules.instance;
    // Rounds that can stay as they are go first, so that the others are dealt with those in view.
    let rounds = Vec::from_iter(
        (0..instance.rounds).filter(|&round| priority == Priority::Rules || !keep(draft, round)),
    );
    for round in rounds {
        let mut cells: Vec<Cell> = instance.open_in(round).collect();
        random.shuffle(&mut cells);
        let items = cheapest(draft, priority, &cells, random, budget);
        let items =
            items.ok_or(if budget.is_spent() { Stuck::OutOfSteps } else { Stuck::Round(round) })?;
        cells.into_iter().zip(items).for_each(|(cell, item)| draft.fill(cell, item));
        if (0..instance.choices()).any(|item| draft.vacancies(round, item)[0] > 0) {
            return Err(Stuck::Round(round));
        }
    }
    Ok(())
}

/// Fills the round with what it had before a repair, if that is whole and keeps to the bans and loads.
fn keep(draft: &mut Draft, round: u32) -> bool {
    let rules = draft.rules.clone();
    let (instance, mut kept) = (&rules.instance, Vec::new());
    let is_whole = instance.open_in(round).all(|cell| {
        let item = rules.before.get(instance.index(cell)).copied().unwrap_or(OPEN);
        let fits = item < instance.choices()
            && instance.allows(cell.player, item)
            && draft.vacancies(round, item)[1] > 0;
        if fits {
            draft.fill(cell, item);
            kept.push(cell);
        }
        fits
    });
    let stays =
        is_whole && (0..instance.choices()).all(|item| draft.vacancies(round, item)[0] == 0);
    kept.into_iter().filter(|_| !stays).for_each(|cell| _ = draft.open(cell));
    stays
}

fn cheapest(
    draft: &Draft,
    priority: Priority,
    cells: &[Cell],
    random: &mut Random,
    budget: &mut Budget<'_>,
) -> Option<Vec<u32>> {
    let (instance, Some(&Cell { round, .. })) = (draft.instance(), cells.first()) else {
        return Some(Vec::new());
    };
    // One more player moves others along a path, which has each item once at most.
    let longest = cells.len().min(2 * instance.choices() as usize) as i64 + 1;
    let (a_change, a_need) =
        (longest * MOST_FOR_THE_REST, longest * (longest + 1) * MOST_FOR_THE_REST);
    // An item has a column for the places that must be filled, and one for those that may.
    let columns = (0..instance.choices()).flat_map(|item| {
        let [least, most] = draft.vacancies(round, item).map(|it| it.min(cells.len() as u32));
        [(item, least, 0), (item, most - least, a_need)]
    });
    let mut columns: Vec<(u32, u32, i64)> = columns.filter(|it| it.1 > 0).collect();
    random.shuffle(&mut columns);
    if columns.iter().map(|it| it.1 as usize).sum::<usize>() < cells.len() {
        return None;
    }
    budget.spend(16 * cells.len() * columns.len())?;
    let surplus = |&(item, _, extra): &(u32, u32, i64)| {
        let has_surplus =
            |&it: &u32| draft.holders(it, item).len() as u32 > instance.load(it, item)[0];
        let counts = extra > 0 && instance.constraints.even && !instance.constraints.repeat;
        if counts { A_SURPLUS * (0..instance.rounds).filter(has_surplus).count() as i64 } else { 0 }
    };
    let surpluses = Vec::from_iter(columns.iter().map(surplus));
    let mut costs = Vec::with_capacity(cells.len() * columns.len());
    for &cell in cells {
        costs.extend(columns.iter().zip(&surpluses).map(|(&(item, _, extra), surplus)| {
            if !instance.allows(cell.player, item) {
                return BARRED;
            }
            let score = draft.marginal(cell, item);
            let rest = A_BREACH * score.broken + score.cost / 16 + surplus;
            extra
                + match priority {
                    Priority::FewChanges => {
                        a_change * score.changes + rest.clamp(0, MOST_FOR_THE_REST)
                    }
                    Priority::Rules => {
                        (rest + A_BREACH / 64 * score.changes).clamp(0, MOST_FOR_THE_REST)
                    }
                }
        }));
    }
    let found = if columns.len() <= FEW_COLUMNS {
        successive_shortest_paths(&costs, columns.iter().map(|it| it.1).collect(), budget)
    } else {
        let places =
            (0..).zip(&columns).flat_map(|(at, it)| std::iter::repeat_n(at, it.1 as usize));
        hungarian(&costs, columns.len(), &Vec::from_iter(places), budget)
    };
    Some(found?.into_iter().map(|column| columns[column as usize].0).collect())
}
