//! Solves a batch of small components, which the threads share.

use super::component::{Extract, Loop, Member};
use super::flat::FlatModel;
use super::lanes::RowTable;
use super::policy_iteration::{LoopSolver, Objective};
use crate::collections::{Id, IdVec};
use crate::error::Result;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::vector::vectorized;
use crate::work::Ledger;

/// Waking a thread costs about as much as solving this many positions.
const POSITIONS_A_THREAD: usize = 512;
/// Each thread comes back for more this many times, so that all finish together.
const JOBS_A_THREAD: usize = 16;

/// What is known when a batch begins.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    /// Each position's place in the order of the components.
    pub(crate) ranks: &'a IdVec<PositionId, u32>,
    /// A solved position, whose row the members of a loop start from.
    pub(crate) guess: Option<PositionId>,
    pub(crate) objective: Objective,
}

pub(crate) struct BatchSolver<'m> {
    model: &'m Model,
    workers: Vec<Worker<'m>>,
}

impl<'m> BatchSolver<'m> {
    pub(crate) fn new(
        model: &'m Model,
        flat: &'m FlatModel,
        threads: usize,
        memory: &Ledger,
    ) -> Self {
        let worker = || Worker {
            model,
            loop_solver: LoopSolver::new(model, flat, 1, memory),
            extract: Extract::new(flat.width),
            positions: Vec::new(),
            rows: RowTable::new(flat.width, 0),
            outcome: Ok(true),
        };
        Self { model, workers: std::iter::repeat_with(worker).take(threads).collect() }
    }

    /// Gives whether every component converged.
    pub(crate) fn solve(
        &mut self,
        table: &mut RowTable,
        batch: &[u32],
        positions: usize,
        known: Known<'_>,
    ) -> Result<bool> {
        let busy = (positions / POSITIONS_A_THREAD).clamp(1, self.workers.len().min(batch.len()));
        let jobs = batch.chunks(batch.len().div_ceil(busy * JOBS_A_THREAD));
        let pool = self.model.control.pool();
        pool.distribute(&mut self.workers[..busy], jobs, |worker, numbers| {
            if matches!(worker.outcome, Ok(true)) {
                worker.outcome = worker.solve_all(numbers, table, known);
            }
        });
        let mut all_converged = true;
        for worker in &mut self.workers[..busy] {
            for (row, position) in PositionId::range(0..positions).zip(worker.positions.drain(..)) {
                table.row_mut(position).copy_from_slice(worker.rows.row(row));
            }
            worker.rows.values.clear();
            all_converged &= std::mem::replace(&mut worker.outcome, Ok(true))?;
        }
        Ok(all_converged)
    }
}

struct Worker<'m> {
    model: &'m Model,
    loop_solver: LoopSolver<'m>,
    extract: Extract,
    /// What it has solved in this batch.
    positions: Vec<PositionId>,
    rows: RowTable,
    outcome: Result<bool>,
}

impl Worker<'_> {
    fn solve_all(&mut self, numbers: &[u32], table: &RowTable, known: Known<'_>) -> Result<bool> {
        let Model { graph, components, .. } = self.model;
        for members in numbers.iter().map(|&number| components.get(number)) {
            if graph.is_loop(members) {
                let component = Loop::in_place(members, graph, known.ranks);
                let (copy, component) = self.extract.fill(table, component, known.guess);
                if !self.loop_solver.solve(copy, component, known.objective)? {
                    return Ok(false);
                }
                self.rows.values.extend_from_slice(&copy.values[..members.len() * table.width]);
            } else {
                let (operator, member) =
                    (self.loop_solver.operator(), Member::in_place(members[0], graph));
                vectorized(
                    #[inline(always)]
                    || self.rows.push(operator.row_of(member, table, known.objective.rule)),
                );
            }
            self.positions.extend_from_slice(members);
        }
        Ok(true)
    }
}
