//! Solves a batch of small components, which the threads share.

use super::component::{Extract, Loop, Member};
use super::lanes::Table;
use super::plan::Plan;
use super::settle::{Aim, Settler};
use crate::error::Result;
use crate::odds::model::Model;
use crate::vector::vectorized;

/// Waking a thread costs about as much as solving this many positions.
const POSITIONS_A_THREAD: usize = 512;
/// Each thread comes back for more this many times, so that all finish together.
const HELPINGS: usize = 16;

/// What is known when a batch begins.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) ranks: &'a [u32],
    /// A solved position, whose row the members of a loop start from.
    pub(super) guess: Option<u32>,
    pub(super) aim: Aim,
}

pub(super) struct Team<'m> {
    model: &'m Model<'m>,
    workers: Vec<Worker<'m>>,
}

impl<'m> Team<'m> {
    /// `bytes_held` is the memory in use besides the model.
    pub(super) fn new(model: &'m Model<'m>, plan: &'m Plan, bytes_held: usize) -> Self {
        let worker = || Worker {
            model,
            settler: Settler::new(model, plan, 1, bytes_held),
            extract: Extract::new(plan.width),
            positions: Vec::new(),
            rows: Table::new(plan.width, 0),
            outcome: Ok(true),
        };
        let threads = model.setting.control.pool().size();
        Self { model, workers: std::iter::repeat_with(worker).take(threads).collect() }
    }

    /// Gives whether every component settled.
    pub(super) fn solve(
        &mut self,
        table: &mut Table,
        batch: &[u32],
        positions: usize,
        known: Known<'_>,
    ) -> Result<bool> {
        let busy = (positions / POSITIONS_A_THREAD).clamp(1, self.workers.len().min(batch.len()));
        let helpings = batch.chunks(batch.len().div_ceil(busy * HELPINGS));
        let pool = self.model.setting.control.pool();
        pool.distribute(&mut self.workers[..busy], helpings, |worker, numbers| {
            if matches!(worker.outcome, Ok(true)) {
                worker.outcome = worker.solve_all(numbers, table, known);
            }
        });
        let mut all_settled = true;
        for worker in &mut self.workers[..busy] {
            for (row, position) in (0..).zip(worker.positions.drain(..)) {
                table.row_mut(position).copy_from_slice(worker.rows.row(row));
            }
            worker.rows.values.clear();
            all_settled &= std::mem::replace(&mut worker.outcome, Ok(true))?;
        }
        Ok(all_settled)
    }
}

struct Worker<'m> {
    model: &'m Model<'m>,
    settler: Settler<'m>,
    extract: Extract,
    /// What it has solved in this batch.
    positions: Vec<u32>,
    rows: Table,
    outcome: Result<bool>,
}

impl Worker<'_> {
    fn solve_all(&mut self, numbers: &[u32], table: &Table, known: Known<'_>) -> Result<bool> {
        let Model { graph, components, .. } = self.model;
        for members in numbers.iter().map(|&number| components.get(number)) {
            if graph.is_loop(members) {
                let component = Loop::in_place(members, graph, known.ranks);
                let (copy, component) = self.extract.fill(table, component, known.guess);
                if !self.settler.settle(copy, component, known.aim)? {
                    return Ok(false);
                }
                self.rows.values.extend_from_slice(&copy.values[..members.len() * table.width]);
            } else {
                let (kernel, member) = (self.settler.kernel(), Member::in_place(members[0], graph));
                vectorized(
                    #[inline(always)]
                    || self.rows.push(kernel.row_of(member, table, known.aim.choosing)),
                );
            }
            self.positions.extend_from_slice(members);
        }
        Ok(true)
    }
}
