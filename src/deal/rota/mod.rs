//! Deals under the rules that the other solvers do not know, and repairs under any.
//!
//! Those rules are even loads, a gap between duties, balanced successions and mixed partners.
//!
//! 1. Counting shows the plainest [`obstacles`].
//! 2. An [`assignment`] for each round gives a full [`draft`], and a lower bound on the changes.
//! 3. [`annealing`] mends what that breaks across the rounds.
//! 4. If that fails, or stays above the bound, a [`complete`] search decides.
//!
//! Seeded deals depend on this order, on the budgets, and on every call to [`Random`].

mod annealing;
mod assignment;
mod backtracking;
mod complete;
mod draft;
mod obstacles;
mod rules;
mod williams;

use std::sync::Arc;

use self::annealing::Annealer;
use self::assignment::{Priority, Stuck};
pub(super) use self::backtracking::Backtracker;
use self::complete::Verdict;
use self::draft::Draft;
pub(super) use self::rules::Rules;
use super::draw::DrawKind;
use super::input::roster::Roster;
use super::solve::{self, Allowance, Infeasibility};
use crate::error::{Cause, Result};
use crate::limits::{Limit, REPEAT_STEPS};
use crate::random::Random;
use crate::work::{Budget, Control};

/// A step of annealing is about one cell filled or opened. A run has the first of these for each open
/// cell up to a hundred, the second for each other, and at most the third.
const MENDING: [u64; 3] = [10_000, 1_000, 40_000_000];
const POLISHING: [u64; 3] = [10_000, 10_000, 6_000_000];
/// A second run of mending has this many times the steps.
const LONG_RUN: u64 = 8;
/// Up to this many steps of backtracking, the solutions are counted, and so can be drawn uniformly.
const COUNTING_STEPS: u64 = 2_000_000;

/// How a problem with such rules is drawn.
#[derive(Debug)]
pub(super) struct RotaPlan {
    pub(super) rules: Arc<Rules>,
    /// A solution that no seed has a part in.
    witness: Vec<u32>,
    /// How many there are, if few enough to go through.
    count: Option<u64>,
}

/// A solution, and whether none has fewer changes.
pub(super) struct Mended {
    pub(super) cells: Vec<u32>,
    pub(super) is_proven: bool,
}

impl RotaPlan {
    /// The given cells must break no rule. Fails if there is no deal.
    pub(super) fn new(roster: &Roster, rules: Rules, control: &Control) -> Result<Self> {
        let rules = Arc::new(rules);
        let witness = solve(roster, &rules, &mut Random::new(0), control)?.cells;
        let count = (!rules.has_preferences())
            .then(|| Backtracker::new(&rules).count(Budget::new(COUNTING_STEPS, control)));
        control.check_cancelled()?;
        Ok(Self { rules, witness, count: count.flatten() })
    }

    pub(super) fn kind(&self) -> DrawKind {
        match self.count {
            Some(_) => DrawKind::Uniform,
            None if self.rules.instance.constraints.mix => DrawKind::Partners,
            None if self.rules.instance.constraints.repeat => DrawKind::Spread,
            None => DrawKind::Searched,
        }
    }

    pub(super) fn draw(&self, random: &mut Random, control: &Control) -> Result<Vec<u32>> {
        let cells = match self.count {
            Some(count) => {
                let (mut all, budget) =
                    (Backtracker::new(&self.rules), &mut Budget::new(u64::MAX, control));
                (0..random.below(count)).for_each(|_| _ = all.next_solution(budget));
                all.next_solution(budget).map(<[u32]>::to_vec)
            }
            None => find_quickly(&self.rules, random, control),
        };
        let cells =
            polished(&self.rules, cells.unwrap_or_else(|| self.witness.clone()), random, control);
        control.check_cancelled().map(|()| cells)
    }
}

/// A solution with the fewest changes that can be found.
pub(super) fn repair(
    roster: &Roster,
    rules: Rules,
    random: &mut Random,
    control: &Control,
) -> Result<Mended> {
    let rules = Arc::new(rules);
    let mended = solve(roster, &rules, random, control)?;
    let cells = polished(&rules, mended.cells, random, control);
    control.check_cancelled().map(|()| Mended { cells, ..mended })
}

/// A solution by the quick steps alone. `None` proves nothing.
pub(super) fn find_quickly(
    rules: &Arc<Rules>,
    random: &mut Random,
    control: &Control,
) -> Option<Vec<u32>> {
    let instance = &rules.instance;
    let (all, ways) = instance.successions();
    (!instance.constraints.balanced || all.is_multiple_of(ways)).then_some(())?;
    by_design(rules, random).or_else(|| {
        let mut draft = Draft::new(rules);
        assignment::fill(
            &mut draft,
            Priority::FewChanges,
            random,
            &mut Budget::new(REPEAT_STEPS, control),
        )
        .ok()?;
        Annealer::new(&mut draft, random, Budget::new(steps(rules, MENDING), control))
            .mend(i64::MAX)
    })
}

fn by_design(rules: &Arc<Rules>, random: &mut Random) -> Option<Vec<u32>> {
    let instance = &rules.instance;
    (instance.constraints.balanced && rules.before.is_empty()).then_some(())?;
    let (cells, mut draft) = (williams::design(instance, random)?, Draft::new(rules));
    for (index, &item) in (0..).zip(&cells) {
        let cell = instance.cell_at(index);
        (instance.is_open(cell) && draft.admits(cell, item)).then(|| draft.fill(cell, item))?;
    }
    let are_loads_met =
        |round| (0..instance.items()).all(|item| draft.vacancies(round, item)[0] == 0);
    (0..instance.rounds).all(are_loads_met).then_some(cells)
}

fn solve(
    roster: &Roster,
    rules: &Arc<Rules>,
    random: &mut Random,
    control: &Control,
) -> Result<Mended> {
    let instance = &rules.instance;
    let explain =
        |certificate: Infeasibility| solve::explain(&certificate, roster, instance, control);
    if let Some(cells) = by_design(rules, random) {
        return Ok(Mended { cells, is_proven: true });
    }
    let (given, mut draft) = (Draft::new(rules), Draft::new(rules));
    let filled = assignment::fill(
        &mut draft,
        Priority::FewChanges,
        random,
        &mut Budget::new(REPEAT_STEPS, control),
    );
    control.check_cancelled()?;
    filled.map_err(|stuck| match stuck {
        Stuck::Round(round) => obstacles::in_round(roster, rules, round, control),
        Stuck::OutOfSteps => Limit::Rota.into_error(),
    })?;
    obstacles::require_right_sizes(roster, instance)?;
    if !instance.constraints.repeat && draft.score.broken > 0 {
        solve::refute(instance, control)?.map_or(Ok(()), |it| Err(explain(it)))?;
    }

    // Short attempts at a solution and at a proof come before long ones at either.
    let (at_least, mut best) = (draft.score.changes, None::<(i64, Vec<u32>)>);
    // A balance that a short search leaves open is beyond a long one too.
    let full = if instance.constraints.balanced { Allowance::Small } else { Allowance::Full };
    for (times, allowance) in [(1, Allowance::Small), (LONG_RUN, full)] {
        if times > 1 && best.is_none() && !rules.before.is_empty() {
            let (mut afresh, budget) = (given.clone(), &mut Budget::new(REPEAT_STEPS, control));
            if assignment::fill(&mut afresh, Priority::Rules, random, budget).is_ok() {
                draft = afresh;
            }
        }
        let budget = Budget::new(times * steps(rules, MENDING), control);
        let found = Annealer::new(&mut draft, random, budget).mend(at_least);
        best = found
            .map(|cells| (draft.score.changes, cells))
            .into_iter()
            .chain(best)
            .min_by_key(|it| it.0);
        let limit = best.as_ref().map(|best| best.0);
        let verdict = match limit.is_some_and(|changes| changes <= at_least) {
            true => Some(Verdict::NoneBelow),
            false => complete::search(&given, limit.map(|it| it as usize), allowance, control),
        };
        control.check_cancelled()?;
        let cells = match verdict {
            Some(Verdict::Best(cells)) => cells,
            Some(Verdict::NoneBelow) => best.ok_or_else(|| explain(Infeasibility::Search))?.1,
            None => continue,
        };
        return Ok(Mended { cells, is_proven: true });
    }
    let (_, cells) = best.ok_or_else(|| obstacles::gave_up(instance))?;
    Ok(Mended { cells, is_proven: false })
}

fn polished(
    rules: &Arc<Rules>,
    cells: Vec<u32>,
    random: &mut Random,
    control: &Control,
) -> Vec<u32> {
    if !rules.has_preferences() {
        return cells;
    }
    let (mut draft, steps) = (Draft::new(rules), steps(rules, POLISHING));
    draft.set(&cells);
    Annealer::new(&mut draft, random, Budget::new(steps, control)).polish(steps);
    draft.cells
}

fn steps(rules: &Rules, [first, later, most]: [u64; 3]) -> u64 {
    let cells = rules.instance.open_count() as u64;
    // The fewer the cells, the sooner every way has been tried.
    (first * cells.min(100) * cells.min(30) / 30 + later * cells.saturating_sub(100)).min(most)
}
