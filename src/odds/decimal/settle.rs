//! Solves one loop by rounds: survey it in doubles, then correct it for the strategy as it stands.
//!
//! That is Newton's method, which for choices is policy iteration.

use std::ops::RangeInclusive;

use super::component::Loop;
use super::direct;
use super::kernel::{Choosing, Kernel};
use super::lanes::{LANES, Lanes, Row, Singles, Table};
use super::plan::Plan;
use super::relax::{PIECE, Piece, Relaxation};
use super::survey::{Findings, Survey};
use crate::error::Result;
use crate::odds::columns::Columns;
use crate::odds::model::Model;
use crate::vector::vectorized;
use crate::work::Stage;

/// The proof needs only a rough count of the steps.
const STEPS_NEED: f64 = 1e-3;
/// Residuals this small can come from switching between options that count as equal.
const TIES: f64 = 4e-12;
const MOST_ROUNDS_OVER_TIES: usize = 12;
/// With three or more sides no stable strategy need exist, so the search stops after this many.
const MOST_ROUNDS_FOR_MANY_SIDES: usize = 128;
/// How far one round's sweeps go: a little way while the picks change, and else as far as singles can.
const ROUGH: Reach = Reach { sweeps: 24, change: 3e-3 };
const FINE: Reach = Reach { sweeps: 256, change: 4e-7 };
const MOST_LEAPS: usize = 64;
/// Sweeps before elimination is first tried, and the most times that it is used.
const SWEEPS_BEFORE_ELIMINATION: usize = 400;
const MOST_ELIMINATIONS: usize = 256;
/// A survey counts as this many sweeps.
const SURVEY_SWEEPS: usize = 4;
/// A loop is given up after this many moves are followed, though never before the least sweeps.
const MOST_MOVES: u64 = 40_000_000_000;
const SWEEPS: RangeInclusive<u64> = 10_000..=2_000_000;

struct Reach {
    sweeps: usize,
    /// Sweeps stop when their change is this part of the correction.
    change: f32,
}

/// How choices are made, and the residual that a chance may keep. With a toll, only the steps are
/// settled.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) choosing: Choosing,
    pub(super) settled: f64,
}

/// The columns that are being settled.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    All,
    Steps,
}

/// What has been spent on one loop.
#[derive(Default)]
struct Spent {
    sweeps: usize,
    leaps: usize,
    eliminations: usize,
}

pub(super) struct Settler<'m> {
    model: &'m Model<'m>,
    plan: &'m Plan,
    kernels: Vec<Kernel<'m>>,
    relaxation: Relaxation<'m>,
    /// The memory in use besides the model and the relaxation.
    bytes_held: usize,
}

impl<'m> Settler<'m> {
    pub(super) fn new(
        model: &'m Model<'m>,
        plan: &'m Plan,
        threads: usize,
        bytes_held: usize,
    ) -> Self {
        let kernels = vec![Kernel::new(model, plan); threads];
        Self {
            model,
            plan,
            kernels,
            relaxation: Relaxation::new(plan.width, &plan.shifts),
            bytes_held,
        }
    }

    pub(super) fn kernel(&mut self) -> &mut Kernel<'m> {
        &mut self.kernels[0]
    }

    /// Gives false if it takes too long.
    pub(super) fn settle(
        &mut self,
        table: &mut Table,
        component: Loop<'_>,
        Aim { choosing, settled }: Aim,
    ) -> Result<bool> {
        let settled = settled.max(self.plan.roundings as f64 * f64::EPSILON);
        self.relaxation
            .pieces
            .resize_with(component.positions.len().div_ceil(PIECE), Piece::default);
        self.model.check(self.bytes(component))?;
        // What this thread solved before must not sway how far the sweeps go.
        self.kernel().take_changed_picks();
        if choosing.improves && component.positions.len() <= PIECE {
            // This spreads what is solved through the loop, for a better first strategy.
            self.sweep_in_place(table, component, choosing);
        }
        let goal = if choosing.toll.is_some() { Goal::Steps } else { Goal::All };
        self.rounds(table, component, choosing, goal, settled)
    }

    fn sweep_in_place(&mut self, table: &mut Table, component: Loop<'_>, choosing: Choosing) {
        vectorized(
            #[inline(always)]
            || {
                for member in component.members() {
                    let row = self.kernels[0].row_of(member, table, choosing);
                    table.row_mut(member.row).copy_from_slice(row);
                }
            },
        );
    }

    fn bytes(&self, component: Loop<'_>) -> usize {
        self.bytes_held.saturating_add(self.relaxation.row_bytes(component.positions.len()))
    }

    fn rounds(
        &mut self,
        table: &mut Table,
        component: Loop<'_>,
        mut choosing: Choosing,
        goal: Goal,
        settled: f64,
    ) -> Result<bool> {
        let (model, bytes_held) = (self.model, self.bytes(component));
        let moves: usize = component.members().map(|member| member.targets.len()).sum();
        // Steps that will not settle cost only the bound on regret, so they are not waited for.
        let patience = if goal == Goal::All { MOST_MOVES / moves as u64 } else { 0 };
        let most_sweeps = patience.clamp(*SWEEPS.start(), *SWEEPS.end()) as usize;
        let (mut spent, mut next_elimination) = (Spent::default(), SWEEPS_BEFORE_ELIMINATION);
        let (mut round, mut rounds_over_ties) = (0usize, 0);
        while spent.sweeps < most_sweeps && spent.eliminations < MOST_ELIMINATIONS {
            (round, spent.sweeps) = (round + 1, spent.sweeps + SURVEY_SWEEPS);
            if component.positions.len() > PIECE || spent.sweeps > SWEEPS_BEFORE_ELIMINATION {
                model.setting.control.report(Stage::Iterating, spent.sweeps as u64, 0);
            }
            let writes_equations = round == 1 || choosing.improves || goal == Goal::Steps;
            let survey = Survey { model, table, component, choosing, writes_equations };
            let found = survey.run(&mut self.kernels, &mut self.relaxation.pieces, bytes_held)?;
            let needs = self.needs(&found, goal, settled);
            let columns = 0..model.columns.len();
            if columns.into_iter().all(|at| found.residuals.column(at) <= needs.column(at)) {
                return Ok(true);
            }
            rounds_over_ties +=
                usize::from(model.columns.chances().all(|at| found.residuals.column(at) <= TIES));
            choosing.improves &= rounds_over_ties < MOST_ROUNDS_OVER_TIES
                && spent.sweeps < most_sweeps / 2
                && (round < MOST_ROUNDS_FOR_MANY_SIDES || model.setting.sides.have_one_value());

            self.relaxation.start();
            // Between rivals Newton's method can go round in circles, which plain steps cannot. So
            // after a while the two take turns, for ever longer stretches.
            let is_plain_step = choosing.improves && round >= 32 && round.ilog2() % 2 == 0;
            if !is_plain_step {
                if spent.sweeps >= next_elimination {
                    // It may cost as much as all the sweeps so far.
                    let budget = spent.sweeps.saturating_mul(moves * model.columns.len());
                    let equations: usize =
                        self.relaxation.pieces.iter().map(Piece::bytes_used).sum();
                    let allowance =
                        direct::Allowance { budget, bytes_held: bytes_held + equations };
                    let columns = if goal == Goal::All { model.columns.len() } else { 1 };
                    let (kernel, fixed) =
                        (&mut self.kernels[0], Choosing { improves: false, ..choosing });
                    if direct::correct(table, kernel, component, fixed, columns, allowance)? {
                        spent.eliminations += 1;
                        continue;
                    }
                    next_elimination = 2 * spent.sweeps;
                }
                self.relax(&needs, if found.changed_picks { &ROUGH } else { &FINE }, &mut spent)?;
            }
            self.apply(table, component, goal);
        }
        Ok(false)
    }

    /// The largest residual that each column may keep.
    fn needs(&self, found: &Findings, goal: Goal, settled: f64) -> Vec<Lanes> {
        let mut needs = vec![Lanes([f64::INFINITY; LANES]); self.plan.width];
        let columns = &self.model.columns;
        for column in 0..columns.len() {
            let scaled = 4.0 * settled * found.values.column(column).max(1.0);
            *needs.column_mut(column) = match column {
                Columns::STEPS => (scaled / 16.0).max(STEPS_NEED),
                _ if goal == Goal::Steps => f64::INFINITY,
                _ if columns.chances().contains(&column) => settled,
                _ => scaled,
            };
        }
        needs
    }

    fn relax(&mut self, needs: &[Lanes], reach: &Reach, spent: &mut Spent) -> Result<()> {
        for _ in 0..reach.sweeps {
            self.relaxation.sweep(&self.model.setting.control)?;
            spent.sweeps += 1;
            let is_close = self.relaxation.trends.iter().zip(needs).all(|(trend, need)| {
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
            } else if spent.leaps < MOST_LEAPS {
                spent.leaps += usize::from(self.relaxation.leap());
            }
        }
        Ok(())
    }

    fn apply(&self, table: &mut Table, component: Loop<'_>, goal: Goal) {
        let rows = self.relaxation.corrections().chunks_exact(table.width);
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
