//! One pass in doubles over a component: its residuals, its best picks, and its flat equations.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::component::{Loop, Member};
use super::kernel::{Choosing, Kernel};
use super::lanes::{Lanes, Table};
use super::relax::{PIECE, Piece};
use crate::error::Result;
use crate::odds::model::Model;
use crate::odds::picks::Pick;
use crate::vector::vectorized;

/// Positions whose memory is asked for together, before any of them is worked on.
const FETCHED_TOGETHER: usize = 32;

pub(super) struct Findings {
    /// The largest in each column.
    pub(super) residuals: Vec<Lanes>,
    pub(super) values: Vec<Lanes>,
    pub(super) changed_picks: bool,
}

impl Findings {
    fn new(width: usize) -> Self {
        let zeros = vec![Lanes::default(); width];
        Self { residuals: zeros.clone(), values: zeros, changed_picks: false }
    }

    #[inline(always)]
    fn note(&mut self, part: usize, residual: Lanes, value: Lanes) {
        self.residuals[part] = self.residuals[part].at_least(residual);
        self.values[part] = self.values[part].at_least(value);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Survey<'a, 'm> {
    pub(super) model: &'m Model<'m>,
    pub(super) table: &'a Table,
    pub(super) component: Loop<'a>,
    pub(super) choosing: Choosing,
    /// Whether the equations are written anew. Without choices they never change.
    pub(super) writes_equations: bool,
}

impl<'m> Survey<'_, 'm> {
    /// Fills in the pieces. `bytes_held` is the memory in use besides the model and the equations.
    pub(super) fn run(
        &self,
        kernels: &mut [Kernel<'m>],
        pieces: &mut [Piece],
        bytes_held: usize,
    ) -> Result<Findings> {
        let bytes = AtomicUsize::new(bytes_held);
        let start = |kernel| (kernel, Ok(Findings::new(self.table.width)));
        let mut hands: Vec<_> = kernels.iter_mut().map(start).collect();
        let (pool, jobs) = (self.model.setting.control.pool(), pieces.iter_mut().enumerate());
        pool.distribute(&mut hands, jobs, |(kernel, result), (number, piece)| {
            let Ok(found) = result else { return };
            self.fill(piece, number * PIECE, kernel, found);
            let held = bytes.fetch_add(piece.bytes(), Ordering::Relaxed) + piece.bytes();
            if let Err(error) = self.model.check(held) {
                *result = Err(error);
            }
        });
        let mut results = hands.into_iter().map(|(_, result)| result);
        let first = results.next().expect("there is a kernel")?;
        results.try_fold(first, |mut all, some| {
            let some = some?;
            (0..self.table.width)
                .for_each(|part| all.note(part, some.residuals[part], some.values[part]));
            all.changed_picks |= some.changed_picks;
            Ok(all)
        })
    }

    fn fill(&self, piece: &mut Piece, start: usize, kernel: &mut Kernel<'_>, found: &mut Findings) {
        piece.residuals.clear();
        if self.writes_equations {
            piece.clear_equations();
        }
        vectorized(
            #[inline(always)]
            || match self.table.width {
                1 => self.fill_rows::<true>(piece, start, kernel, found),
                _ => self.fill_rows::<false>(piece, start, kernel, found),
            },
        );
        found.changed_picks |= kernel.take_changed_picks();
        if self.component.positions.len() > PIECE {
            piece.shrink();
        }
    }

    #[inline(always)]
    fn fill_rows<const NARROW: bool>(
        &self,
        piece: &mut Piece,
        start: usize,
        kernel: &mut Kernel<'_>,
        found: &mut Findings,
    ) {
        let Self { table, component, choosing, .. } = *self;
        let end = component.positions.len().min(start + PIECE);
        let mut terms = Vec::new();
        for at in start..end {
            if at % FETCHED_TOGETHER == 0 && component.positions.len() > PIECE {
                self.fetch(at..end.min(at + FETCHED_TOGETHER));
            }
            let member = component.member(at);
            let fresh = kernel.evaluate::<NARROW>(member, &table.values, choosing);
            for (part, (&fresh, &stored)) in fresh.iter().zip(table.row(member.row)).enumerate() {
                found.note(part, fresh.minus(stored), fresh);
                piece.residuals.push(fresh.minus(stored).narrowed());
            }
            if self.writes_equations {
                terms.clear();
                kernel.each_term(member, |shift, target, weight| {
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
            read ^= u64::from(targets[0] ^ targets[targets.len() - 1]);
            read ^= (model.graph.shape_number(position)
                ^ model.picks(position).iter().next().map_or(0, Pick::get))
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
