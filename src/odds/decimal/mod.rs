//! The solver in doubles: iterate each component until it settles, then prove a bound.

mod direct;
mod kernel;
mod lanes;
mod plan;
mod proof;
mod relax;
mod settle;
mod survey;

use self::kernel::Choosing;
use self::lanes::{Lanes, Row, Table};
pub(super) use self::plan::Plan;
use self::proof::Proof;
use self::settle::Settler;
use self::survey::Loop;
use super::columns::Columns;
use super::figure::Figure;
use super::model::Model;
use super::shape::Step;
use crate::control::Stage;
use crate::error::Result;

/// The bound that is promised for a chance.
pub(super) const PROMISE: f64 = 1e-9;
/// Options further than this below the best cannot matter to the regret, as the proof confirms.
const NEAR: f64 = 1e-6;
/// The residual that a chance may keep. Choices need less, to tell which options are equal.
const SETTLED: f64 = 1e-12;
const SETTLED_WITH_CHOICES: f64 = 1e-14;

pub(super) struct Decimals<'m> {
    model: &'m Model<'m>,
    plan: &'m Plan,
    table: Table,
    /// Each position's place in the order of solving.
    ranks: Vec<u32>,
    settler: Settler<'m>,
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
        let rows = model.graph.len() + threads * (plan.most_stages + 2);
        let bytes = rows.saturating_mul(width * size_of::<Lanes>() + size_of::<u32>());
        let bytes = bytes.saturating_add(plan.bytes());
        model.check(bytes)?;
        let table = Table { width, values: vec![Lanes::default(); model.graph.len() * width] };
        let mut ranks = vec![0; model.graph.len()];
        (0..).zip(&model.components.nodes).for_each(|(rank, &node)| ranks[node as usize] = rank);
        Ok(Self {
            model,
            plan,
            table,
            ranks,
            settler: Settler::new(model, plan, bytes),
            near: NEAR,
        })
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
        let kernel = &mut self.settler.kernels[0];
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
        let Self { table, ranks, settler, .. } = self;
        let choosing =
            Choosing { improves: improves && self.model.has_best_play(), near: self.near };
        let (mut done, mut latest) = (0, None);
        for members in self.model.components.iter() {
            if let Some(never) = columns.never.filter(|_| self.model.is_endless(members[0])) {
                for &member in members {
                    *table.row_mut(member).column_mut(columns.ending(never)) = 1.0;
                }
            } else if !graph.is_loop(members) {
                settler.sweep_in_place(table, members, choosing);
            } else {
                // Any solved row is a better guess than zeros, for its chances add up to 1.
                if let Some(latest) = latest.filter(|_| is_first_pass) {
                    let guess = table.row(latest).to_vec();
                    members
                        .iter()
                        .for_each(|&member| table.row_mut(member).copy_from_slice(&guess));
                }
                let component = Loop { members, ranks, first_rank: done };
                if !settler.settle(table, component, choosing, settled)? {
                    return Ok(false);
                }
            }
            (done, latest) = (done + members.len() as u32, members.last().copied());
            setting.control.report(Stage::Solving, done.into(), graph.len() as u64);
            setting.control.check(0)?;
        }
        Ok(true)
    }
}
