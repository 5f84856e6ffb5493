//! The Bellman residual pass: applies the operator to each member of a loop, in doubles.
//!
//! A *residual* is the value that the operator gives, less the one in the table. The pass gives
//! every residual, improves the policy if asked to, and writes the equations that the sweeps will
//! solve.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::bellman::{BellmanOperator, ChoiceRule};
use super::component::{Loop, Member};
use super::gauss_seidel::{PIECE, Piece};
use super::lanes::{Lanes, RowTable};
use crate::collections::Id;
use crate::error::Result;
use crate::odds::model::Model;
use crate::odds::model::policy::Action;
use crate::vector::vectorized;
use crate::work::Ledger;

/// Positions whose memory is asked for together, before any of them is worked on.
const FETCHED_TOGETHER: usize = 32;

pub(crate) struct PassSummary {
    /// The largest in each column.
    pub(crate) residuals: Vec<Lanes>,
    pub(crate) values: Vec<Lanes>,
    pub(crate) changed_policy: bool,
}

impl PassSummary {
    fn new(width: usize) -> Self {
        let zeros = vec![Lanes::default(); width];
        Self { residuals: zeros.clone(), values: zeros, changed_policy: false }
    }

    #[inline(always)]
    fn note(&mut self, part: usize, residual: Lanes, value: Lanes) {
        self.residuals[part] = self.residuals[part].at_least(residual);
        self.values[part] = self.values[part].at_least(value);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ResidualPass<'a, 'm> {
    pub(crate) model: &'m Model,
    pub(crate) table: &'a RowTable,
    pub(crate) component: Loop<'a>,
    pub(crate) rule: ChoiceRule,
    /// Whether the equations are written anew. Without choices they never change.
    pub(crate) writes_equations: bool,
}

impl<'m> ResidualPass<'_, 'm> {
    /// Fills in the pieces. Fails if their equations do not fit in `memory`.
    pub(crate) fn run(
        &self,
        operators: &mut [BellmanOperator<'m>],
        pieces: &mut [Piece],
        memory: &Ledger,
    ) -> Result<PassSummary> {
        // It only grows, so whether it fails does not depend on the order of the pieces.
        let held = Mutex::new(memory.reservation());
        let start = |operator| (operator, Ok(PassSummary::new(self.table.width)));
        let mut workers: Vec<_> = operators.iter_mut().map(start).collect();
        let (pool, jobs) = (self.model.control.pool(), pieces.iter_mut().enumerate());
        pool.distribute(&mut workers, jobs, |(operator, result), (number, piece)| {
            let Ok(found) = result else { return };
            self.fill(piece, number * PIECE, operator, found);
            let fits = held.lock().unwrap_or_else(PoisonError::into_inner).grow(piece.bytes());
            if let Err(error) = self.model.control.check_cancelled().and(fits) {
                *result = Err(error);
            }
        });
        let mut results = workers.into_iter().map(|(_, result)| result);
        let first = results.next().expect("there is an operator")?;
        results.try_fold(first, |mut all, some| {
            let some = some?;
            (0..self.table.width)
                .for_each(|part| all.note(part, some.residuals[part], some.values[part]));
            all.changed_policy |= some.changed_policy;
            Ok(all)
        })
    }

    fn fill(
        &self,
        piece: &mut Piece,
        start: usize,
        operator: &mut BellmanOperator<'_>,
        found: &mut PassSummary,
    ) {
        piece.residuals.clear();
        if self.writes_equations {
            piece.clear_equations();
        }
        vectorized(
            #[inline(always)]
            || match self.table.width {
                1 => self.fill_rows::<true>(piece, start, operator, found),
                _ => self.fill_rows::<false>(piece, start, operator, found),
            },
        );
        found.changed_policy |= operator.take_changed_policy();
        if self.component.positions.len() > PIECE {
            piece.shrink();
        }
    }

    #[inline(always)]
    fn fill_rows<const NARROW: bool>(
        &self,
        piece: &mut Piece,
        start: usize,
        operator: &mut BellmanOperator<'_>,
        found: &mut PassSummary,
    ) {
        let Self { table, component, rule, .. } = *self;
        let end = component.positions.len().min(start + PIECE);
        let mut terms = Vec::new();
        for at in start..end {
            if at % FETCHED_TOGETHER == 0 && component.positions.len() > PIECE {
                self.fetch(at..end.min(at + FETCHED_TOGETHER));
            }
            let member = component.member(at);
            let fresh = operator.evaluate::<NARROW>(member, &table.values, rule);
            for (part, (&fresh, &stored)) in fresh.iter().zip(table.row(member.row)).enumerate() {
                found.note(part, fresh.minus(stored), fresh);
                piece.residuals.push(fresh.minus(stored).narrowed());
            }
            if self.writes_equations {
                terms.clear();
                operator.each_term(member, |shift, target, weight| {
                    terms.extend(component.owner(target).map(|from| (shift, from, weight as f32)));
                });
                piece.add_equation(at as u32, &mut terms);
            }
        }
    }

    /// Reads what these members need in two tight loops, so that their cache misses overlap.
    #[inline(always)]
    fn fetch(&self, members: Range<usize>) {
        let (Self { model, table, component, .. }, mut read) = (*self, 0);
        let members = members.map(|at| component.member(at));
        for Member { position, row, targets } in members.clone() {
            read ^= (targets[0].index() ^ targets[targets.len() - 1].index()) as u64;
            read ^= (model.graph.shape_id(position).index()
                ^ model.actions(position).iter().next().map_or(0, Action::get))
                as u64;
            read ^= table.row(row)[0].0[0].to_bits();
        }
        for &target in members.flat_map(|member| member.targets) {
            let row = table.row(target);
            read ^= row[0].0[0].to_bits() ^ row[row.len() - 1].0[0].to_bits();
            if self.writes_equations {
                read ^= u64::from(component.owner(target).unwrap_or(0));
            }
        }
        std::hint::black_box(read);
    }
}
