//! The solver in doubles: iterate each component until it settles, then prove a bound.

mod direct;
mod kernel;
mod lanes;
mod plan;
mod proof;
mod sweep;

use self::kernel::{Choosing, Kernel};
use self::lanes::{Lanes, Row};
pub(super) use self::plan::Plan;
use self::proof::Proof;
use self::sweep::{Hand, LARGE, Table, Trend};
use super::columns::Columns;
use super::figure::Figure;
use super::model::Model;
use super::shape::Step;
use crate::collections::heap_bytes;
use crate::control::Stage;
use crate::error::Result;

/// The bound that is promised for a chance.
pub(super) const PROMISE: f64 = 1e-9;
/// Options further than this below the best cannot matter to the regret, as the proof confirms.
const NEAR: f64 = 1e-6;
/// How little a sweep must change a chance. Choices need more, to tell which options are equal.
const SETTLED: f64 = 1e-12;
const SETTLED_WITH_CHOICES: f64 = 1e-14;
/// With three or more sides no stable strategy need exist, so the search stops after this many.
const MOST_SWEEPS_FOR_MANY_SIDES: usize = 500;
/// The strategy is fixed after this many sweeps in which only near ties can have moved it.
const MOST_SWEEPS_OVER_TIES: usize = 100;
const MOST_LEAPS: usize = 24;
/// Sweeps before elimination is first tried, and the most times that it is used.
const SWEEPS_BEFORE_ELIMINATION: usize = 256;
const MOST_ELIMINATIONS: usize = 64;
/// A component is given up after this many moves are followed, though never before the least sweeps.
const MOST_MOVES: u64 = 20_000_000_000;
const SWEEPS: std::ops::RangeInclusive<u64> = 5_000..=1_000_000;

pub(super) struct Decimals<'m> {
    model: &'m Model<'m>,
    plan: &'m Plan,
    table: Table,
    hands: Vec<Hand<'m>>,
    near: f64,
}

/// The figures of each root, column by column.
pub(super) struct Bounded {
    pub(super) roots: Vec<Vec<Figure>>,
    pub(super) regret: f64,
    /// No position has more steps to come than this, on average.
    pub(super) most_steps: f64,
}

impl<'m> Decimals<'m> {
    pub(super) fn new(model: &'m Model<'m>, plan: &'m Plan) -> Result<Self> {
        let (width, threads) = (plan.width, model.setting.control.crew().size());
        let largest = model.components.iter().map(<[u32]>::len).max().unwrap_or(0);
        let rows = model.graph.len() + largest + threads * plan.most_stages;
        model.check(
            plan.bytes().saturating_add(rows.saturating_mul(width * size_of::<Lanes>()))
                + 4 * largest,
        )?;
        let zeros = |rows: usize| vec![Lanes::default(); rows * width];
        let (values, changes) = (zeros(model.graph.len()), zeros(largest));
        let table = Table { width, values, changes, trends: vec![Trend::default(); width] };
        let hands = (0..threads).map(|_| Hand::new(Kernel::new(model, plan))).collect();
        Ok(Self { model, plan, table, hands, near: NEAR })
    }

    /// Works out every position, and with `improves` the strategy too. `None` if no bound within
    /// the promise can be proven.
    pub(super) fn solve(&mut self, improves: bool) -> Result<Option<Bounded>> {
        let settled = if self.model.has_best_play() { SETTLED_WITH_CHOICES } else { SETTLED };
        // A long game multiplies each residual by its length, so it needs them as small as they go.
        for (pass, (improves, settled)) in
            [(improves, settled), (false, 0.0)].into_iter().enumerate()
        {
            if !self.settle_all(improves, settled, pass == 0)? {
                break;
            }
            let proof = proof::prove(self.model, self.plan, &self.table, self.near)?;
            if let Some(proof) = proof.filter(|proof| proof.chances * self.root_steps() <= PROMISE)
            {
                let roots = (0..self.model.graph.roots as u32)
                    .map(|root| self.figures(root, &proof))
                    .collect();
                return Ok(Some(Bounded {
                    roots,
                    regret: self.regret(&proof)?,
                    most_steps: proof.most_steps,
                }));
            }
        }
        Ok(None)
    }

    fn root_steps(&self) -> f64 {
        let roots = 0..self.model.graph.roots as u32;
        roots.map(|root| self.table.row(root).column(Columns::STEPS)).fold(0.0, f64::max)
    }

    fn figures(&self, root: u32, proof: &Proof) -> Vec<Figure> {
        let (row, columns) = (self.table.row(root), &self.model.columns);
        let steps = row.column(Columns::STEPS);
        let figure = |column: usize| match column {
            _ if columns.chances().contains(&column) => {
                Figure::near(row.column(column).clamp(0.0, 1.0), proof.chances * steps)
            }
            Columns::STEPS | Columns::TURNS => {
                Figure::near(row.column(column), proof.turns * steps)
            }
            _ => Figure::near(row.column(column), proof.tallies * steps),
        };
        (0..columns.len()).map(figure).collect()
    }

    /// Counts ever more options as near until the proof holds. No gain can be more than 1.
    fn regret(&mut self, proof: &Proof) -> Result<f64> {
        let mut regret = proof.regret;
        while self.model.has_best_play() && regret.is_none() && self.near.is_finite() {
            self.near = if self.near == NEAR { NEAR.sqrt() } else { f64::INFINITY };
            if !self.settle_all(false, SETTLED_WITH_CHOICES, false)? {
                break;
            }
            regret = proof::prove(self.model, self.plan, &self.table, self.near)?
                .and_then(|proof| proof.regret);
        }
        Ok(regret.map_or(1.0, |per_step| (per_step * self.root_steps()).min(1.0)))
    }

    /// What each of the position's choices is worth to the chooser, in order.
    pub(super) fn choice_worths(&mut self, position: u32) -> Vec<f64> {
        let kernel = &mut self.hands[0].kernel;
        kernel.evaluate::<false>(
            position,
            &self.table.values,
            Choosing { improves: false, near: self.near },
        );
        let worth = |(at, step): (usize, &Step)| match step {
            Step::Choice { side, .. } => {
                Some(kernel.worth(kernel.stage(at), Some(self.model.columns.side(*side) as u32)))
            }
            Step::Chance(_) => None,
        };
        self.model.graph.shape(position).steps.iter().enumerate().filter_map(worth).collect()
    }

    /// Gives whether every component settled.
    fn settle_all(&mut self, improves: bool, settled: f64, is_first_pass: bool) -> Result<bool> {
        let Model { graph, columns, setting, .. } = self.model;
        let (mut done, mut latest) = (0, None);
        for members in self.model.components.iter() {
            if let Some(never) = columns.never.filter(|_| self.model.is_endless(members[0])) {
                members.iter().for_each(|&member| {
                    *self.table.row_mut(member).column_mut(columns.ending(never)) = 1.0
                });
            } else if !graph.is_loop(members) {
                self.sweep(members, Choosing { improves, near: self.near })?;
            } else {
                // Any solved row is a better guess than zeros, for its chances add up to 1.
                if let Some(latest) = latest.filter(|_| is_first_pass) {
                    let guess = self.table.row(latest).to_vec();
                    members
                        .iter()
                        .for_each(|&member| self.table.row_mut(member).copy_from_slice(&guess));
                }
                if !self.settle(members, improves && self.model.has_best_play(), settled)? {
                    return Ok(false);
                }
            }
            (done, latest) = (done + members.len() as u64, members.last().copied());
            setting.control.report(Stage::Solving, done, graph.len() as u64);
        }
        Ok(true)
    }

    fn sweep(&mut self, members: &[u32], choosing: Choosing) -> Result<()> {
        sweep::sweep(
            &mut self.table,
            &mut self.hands,
            members,
            choosing,
            &self.model.setting.control,
        )
    }

    fn settle(&mut self, members: &[u32], improves: bool, settled: f64) -> Result<bool> {
        // Positions that were found together lie together, and seldom lead to one another.
        let mut by_number = if members.len() >= LARGE { members.to_vec() } else { Vec::new() };
        by_number.sort_unstable_by(|a, b| b.cmp(a));
        let members = if by_number.is_empty() { members } else { &by_number };

        let moves: usize =
            members.iter().map(|&member| self.model.graph.targets(member).len()).sum();
        let most_sweeps =
            (MOST_MOVES / moves as u64).clamp(*SWEEPS.start(), *SWEEPS.end()) as usize;
        let many_sides = self.model.setting.sides.at_start() > 2;
        let last_improvement =
            if many_sides { MOST_SWEEPS_FOR_MANY_SIDES } else { most_sweeps / 2 };
        let settled = settled.max(self.plan.roundings as f64 * f64::EPSILON / 4.0);
        let mut choosing = Choosing { improves, near: self.near };
        let (mut leaps, mut sweeps_over_ties, mut eliminations) = (0, 0, 0);
        let mut next_elimination = SWEEPS_BEFORE_ELIMINATION;
        self.table.changes[..members.len() * self.table.width].fill(Lanes::default());
        for sweeps in 1..=most_sweeps {
            self.sweep(members, choosing)?;
            let (chances, others) = self.largest_changes();
            if chances <= settled && others <= settled {
                return Ok(true);
            }
            sweeps_over_ties += usize::from(chances <= 4.0 * SETTLED);
            choosing.improves &= chances > settled
                && sweeps_over_ties < MOST_SWEEPS_OVER_TIES
                && sweeps < last_improvement;
            if sweeps == next_elimination && eliminations < MOST_ELIMINATIONS {
                // It may cost as much as all the sweeps so far.
                let budget = sweeps.saturating_mul(moves * self.model.columns.len());
                let held = self.plan.bytes()
                    + heap_bytes(&self.table.values)
                    + heap_bytes(&self.table.changes);
                let kernel = &mut self.hands[0].kernel;
                let worked = direct::correct(
                    self.model,
                    &mut self.table,
                    kernel,
                    members,
                    choosing,
                    (budget, held),
                )?;
                eliminations += usize::from(worked);
                next_elimination += if worked { 3 } else { sweeps };
            } else if leaps < MOST_LEAPS && eliminations == 0 {
                leaps += usize::from(self.table.leap(members));
            }
        }
        Ok(false)
    }

    /// The last sweep's largest change to a chance, and to anything else on the same scale.
    fn largest_changes(&self) -> (f64, f64) {
        const STEPS_NEED: f64 = 1e-3;
        let chance_columns = self.model.columns.chances();
        let (mut chances, mut others) = (0.0, 0.0);
        for column in 0..self.model.columns.len() {
            let trend = &self.table.trends[column / lanes::LANES];
            let [change, size] =
                [trend.largest_change, trend.largest_value].map(|all| all.0[column % lanes::LANES]);
            if chance_columns.contains(&column) {
                chances = f64::max(chances, change);
            } else if column != Columns::STEPS || change > STEPS_NEED {
                others = f64::max(others, change / size.max(1.0) / 4.0);
            }
        }
        (chances, others)
    }
}
