//! Modified policy iteration on one loop, with iterative refinement.
//!
//! It takes a loop whose targets outside it are solved, and leaves its members' values in the table
//! and their actions in the policy. Each round makes a Bellman residual pass in doubles, which also
//! improves the policy, and then solves that policy's linear equations for a correction. That is
//! Newton's method on the Bellman equations.

use std::ops::RangeInclusive;

use super::bellman::{BellmanOperator, ChoiceRule};
use super::component::Loop;
use super::elimination;
use super::flat::FlatModel;
use super::gauss_seidel::{GaussSeidel, PIECE, Piece};
use super::lanes::{LANES, Lanes, Row, RowTable, Singles};
use super::residuals::{PassSummary, ResidualPass};
use crate::error::Result;
use crate::odds::model::Model;
use crate::odds::model::columns::Columns;
use crate::vector::vectorized;
use crate::work::{Ledger, Stage};

/// The proof needs only a rough count of the steps.
const STEPS_NEED: f64 = 1e-3;
/// Residuals this small can come from switching between options that count as equal.
const TIES: f64 = 4e-12;
const MOST_ROUNDS_OVER_TIES: usize = 12;
/// With three or more sides no stable policy need exist, so the search stops after this many.
const MOST_ROUNDS_FOR_MANY_SIDES: usize = 128;
/// How far one round's sweeps go: a little way while the actions change, and else as far as singles
/// can.
const ROUGH: Reach = Reach { sweeps: 24, change: 3e-3 };
const FINE: Reach = Reach { sweeps: 256, change: 4e-7 };
const MOST_EXTRAPOLATIONS: usize = 64;
/// Sweeps before elimination is first tried, and the most times that it is used.
const SWEEPS_BEFORE_ELIMINATION: usize = 400;
const MOST_ELIMINATIONS: usize = 256;
/// A residual pass counts as this many sweeps.
const SWEEPS_A_PASS: usize = 4;
/// A loop is given up after this many moves are followed, though never before the least sweeps.
const MOST_MOVES: u64 = 40_000_000_000;
const SWEEPS: RangeInclusive<u64> = 10_000..=2_000_000;

struct Reach {
    sweeps: usize,
    /// Sweeps stop when their change is this part of the correction.
    change: f32,
}

/// How choices are made, and the residual that a chance may keep. With a penalty, only the steps
/// are solved for.
#[derive(Clone, Copy)]
pub(crate) struct Objective {
    pub(crate) rule: ChoiceRule,
    pub(crate) tolerance: f64,
}

/// The columns that are being solved for.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    All,
    Steps,
}

/// What has been spent on one loop.
#[derive(Default)]
struct Spent {
    sweeps: usize,
    extrapolations: usize,
    eliminations: usize,
}

pub(crate) struct LoopSolver<'m> {
    model: &'m Model,
    flat: &'m FlatModel,
    operators: Vec<BellmanOperator<'m>>,
    gauss_seidel: GaussSeidel<'m>,
    /// Its own fork, so that no loop is solved differently for what another thread holds.
    memory: Ledger,
}

impl<'m> LoopSolver<'m> {
    pub(crate) fn new(
        model: &'m Model,
        flat: &'m FlatModel,
        threads: usize,
        memory: &Ledger,
    ) -> Self {
        let operators = vec![BellmanOperator::new(model, flat); threads];
        Self {
            model,
            flat,
            operators,
            gauss_seidel: GaussSeidel::new(flat.width, &flat.shifts),
            memory: memory.snapshot(),
        }
    }

    pub(crate) fn operator(&mut self) -> &mut BellmanOperator<'m> {
        &mut self.operators[0]
    }

    /// Gives false if it takes too long.
    pub(crate) fn solve(
        &mut self,
        table: &mut RowTable,
        component: Loop<'_>,
        Objective { rule, tolerance }: Objective,
    ) -> Result<bool> {
        let tolerance = tolerance.max(self.flat.roundings as f64 * f64::EPSILON);
        self.gauss_seidel
            .pieces
            .resize_with(component.positions.len().div_ceil(PIECE), Piece::default);
        let _rows_held =
            self.memory.reserve(self.gauss_seidel.row_bytes(component.positions.len()))?;
        // What this thread solved before must not sway how far the sweeps go.
        self.operator().take_changed_policy();
        if rule.improves && component.positions.len() <= PIECE {
            // This spreads what is solved through the loop, for a better first policy.
            self.sweep_in_place(table, component, rule);
        }
        let goal = if rule.penalty.is_some() { Goal::Steps } else { Goal::All };
        self.rounds(table, component, rule, goal, tolerance)
    }

    fn sweep_in_place(&mut self, table: &mut RowTable, component: Loop<'_>, rule: ChoiceRule) {
        vectorized(
            #[inline(always)]
            || {
                for member in component.members() {
                    let row = self.operators[0].row_of(member, table, rule);
                    table.row_mut(member.row).copy_from_slice(row);
                }
            },
        );
    }

    fn rounds(
        &mut self,
        table: &mut RowTable,
        component: Loop<'_>,
        mut rule: ChoiceRule,
        goal: Goal,
        tolerance: f64,
    ) -> Result<bool> {
        let model = self.model;
        let moves: usize = component.members().map(|member| member.targets.len()).sum();
        // Steps that will not converge cost only the bound on regret, so they are not waited for.
        let patience = if goal == Goal::All { MOST_MOVES / moves as u64 } else { 0 };
        let most_sweeps = patience.clamp(*SWEEPS.start(), *SWEEPS.end()) as usize;
        let (mut spent, mut next_elimination) = (Spent::default(), SWEEPS_BEFORE_ELIMINATION);
        let (mut round, mut rounds_over_ties) = (0usize, 0);
        while spent.sweeps < most_sweeps && spent.eliminations < MOST_ELIMINATIONS {
            (round, spent.sweeps) = (round + 1, spent.sweeps + SWEEPS_A_PASS);
            if component.positions.len() > PIECE || spent.sweeps > SWEEPS_BEFORE_ELIMINATION {
                model.control.report(Stage::Iterating, spent.sweeps as u64, 0);
            }
            let writes_equations = round == 1 || rule.improves || goal == Goal::Steps;
            let pass = ResidualPass { model, table, component, rule, writes_equations };
            let found =
                pass.run(&mut self.operators, &mut self.gauss_seidel.pieces, &self.memory)?;
            let needs = self.needs(&found, goal, tolerance);
            let columns = 0..model.columns.len();
            if columns.into_iter().all(|at| found.residuals.column(at) <= needs.column(at)) {
                return Ok(true);
            }
            rounds_over_ties += usize::from(self.only_ties_are_left(&found));
            rule.improves &= rounds_over_ties < MOST_ROUNDS_OVER_TIES
                && spent.sweeps < most_sweeps / 2
                && (round < MOST_ROUNDS_FOR_MANY_SIDES || model.has_one_value);

            self.gauss_seidel.start();
            // Between rivals Newton's method can go round in circles, which value iteration cannot.
            // So after a while the two take turns, for ever longer stretches.
            let is_value_iteration = rule.improves && round >= 32 && round.ilog2() % 2 == 0;
            if !is_value_iteration {
                if spent.sweeps >= next_elimination {
                    // It may cost as much as all the sweeps so far.
                    let budget = spent.sweeps.saturating_mul(moves * model.columns.len());
                    let equations = self.gauss_seidel.pieces.iter().map(Piece::bytes_used).sum();
                    let _equations_held = self.memory.reserve(equations)?;
                    let columns = if goal == Goal::All { model.columns.len() } else { 1 };
                    let (operator, fixed) =
                        (&mut self.operators[0], ChoiceRule { improves: false, ..rule });
                    if elimination::correct(
                        table,
                        operator,
                        component,
                        fixed,
                        columns,
                        budget,
                        &self.memory,
                    )? {
                        spent.eliminations += 1;
                        continue;
                    }
                    next_elimination = 2 * spent.sweeps;
                }
                self.relax(&needs, if found.changed_policy { &ROUGH } else { &FINE }, &mut spent)?;
            }
            self.apply(table, component, goal);
        }
        Ok(false)
    }

    fn only_ties_are_left(&self, found: &PassSummary) -> bool {
        let Model { columns, sides, .. } = self.model;
        let is_small = |at| found.residuals.column(at) <= TIES * found.values.column(at).max(1.0);
        match sides.goal {
            Some(_) => columns.stakes().all(is_small),
            None => columns.chances().all(is_small),
        }
    }

    /// The largest residual that each column may keep.
    fn needs(&self, found: &PassSummary, goal: Goal, tolerance: f64) -> Vec<Lanes> {
        let mut needs = vec![Lanes([f64::INFINITY; LANES]); self.flat.width];
        let columns = &self.model.columns;
        for column in 0..columns.len() {
            let scaled = 4.0 * tolerance * found.values.column(column).max(1.0);
            *needs.column_mut(column) = match column {
                Columns::STEPS => (scaled / 16.0).max(STEPS_NEED),
                _ if goal == Goal::Steps => f64::INFINITY,
                _ if columns.chances().contains(&column) => tolerance,
                _ => scaled,
            };
        }
        needs
    }

    fn relax(&mut self, needs: &[Lanes], reach: &Reach, spent: &mut Spent) -> Result<()> {
        for _ in 0..reach.sweeps {
            self.gauss_seidel.sweep(&self.model.control)?;
            spent.sweeps += 1;
            let is_close = self.gauss_seidel.trends.iter().zip(needs).all(|(trend, need)| {
                let enough = need
                    .narrowed()
                    .scaled(0.5)
                    .at_least(trend.largest_correction.scaled(reach.change));
                trend
                    .largest_change
                    .0
                    .iter()
                    .zip(enough.0)
                    .all(|(&change, enough)| change <= enough)
            });
            if is_close {
                break;
            } else if spent.extrapolations < MOST_EXTRAPOLATIONS {
                spent.extrapolations += usize::from(self.gauss_seidel.extrapolate());
            }
        }
        Ok(())
    }

    fn apply(&self, table: &mut RowTable, component: Loop<'_>, goal: Goal) {
        let rows = self.gauss_seidel.corrections().chunks_exact(table.width);
        for (member, corrections) in component.members().zip(rows) {
            let row = table.row_mut(member.row);
            if goal == Goal::Steps {
                *row.column_mut(Columns::STEPS) += f64::from(corrections[0].0[Columns::STEPS]);
                continue;
            }
            for (value, correction) in
                row.iter_mut().zip(corrections.iter().copied().map(Singles::widened))
            {
                *value = value.plus(correction);
            }
        }
    }
}
