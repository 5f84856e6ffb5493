//! One Gauss-Seidel sweep: each row of `x` in turn becomes that row of `b + Px`.
//!
//! A third of a large solve is spent here, so each width has a loop of its own.

use std::ops::Range;

use crate::odds::layers::lanes::LANES;
use crate::odds::solve::layered::equations::{Equations, Matrix, Term};
use crate::vector::vectorized;

pub(super) struct Sweep<'a> {
    pub(super) batches: &'a [Equations<'a>],
    pub(super) block: Range<usize>,
    /// The figures of all positions in hand, and room for the changes of the block's.
    pub(super) x: &'a mut [f64],
    pub(super) changes: &'a mut [f32],
}

/// A batch's weights, if it has few enough to be looked up with no check of the index.
type Weights<W> = [W; 1 << u8::BITS];

impl Sweep<'_> {
    /// For one figure, whose terms have the `weight` of their signed chance.
    pub(super) fn single(self, weight: impl Fn(f64) -> f64) {
        self.narrow(weight, |weight, &[later], [sum]| *sum += weight * later);
    }

    /// For a figure of each of two players, which change places where play is handed over.
    pub(super) fn pair(self) {
        let weight = |chance: f64| [chance.max(0.0), (-chance).max(0.0)].map(|part| [part; 2]);
        self.narrow(weight, |[kept, swapped], later, sum: &mut [f64; 2]| {
            for at in 0..2 {
                sum[at] += kept[at] * later[at] + swapped[at] * later[1 - at];
            }
        });
    }

    /// `add` adds a term to a row's sum, given its weight and its target's figures.
    #[inline(always)]
    fn narrow<const WIDTH: usize, W: Copy + Default>(
        self,
        weight: impl Fn(f64) -> W,
        add: impl Fn(W, &[f64; WIDTH], &mut [f64; WIDTH]),
    ) {
        let (x, mut changes) = (self.x.as_chunks_mut().0, self.changes.as_chunks_mut().0);
        let mut weights: Weights<W> = [W::default(); _];
        for (batch, lanes) in Matrix::pieces(self.block) {
            let Equations { matrix, constants } = self.batches[batch];
            let mut piece = Piece {
                first: batch * LANES + lanes.start,
                constants: &constants.as_chunks().0[lanes.clone()],
                changes: changes.split_off_mut(..lanes.len()).unwrap_or_default(),
                x,
            };
            let is_small = matrix.chances.len() <= weights.len();
            weights.iter_mut().zip(&matrix.chances).for_each(|(it, &chance)| *it = weight(chance));
            let listed = |term: &Term| weights[usize::from(term.coefficient as u8)];
            // With their length a constant, the loops over the terms are unrolled.
            match matrix.length {
                4 if is_small => piece.renew(matrix.rows_of::<4>(lanes), listed, &add),
                5 if is_small => piece.renew(matrix.rows_of::<5>(lanes), listed, &add),
                6 if is_small => piece.renew(matrix.rows_of::<6>(lanes), listed, &add),
                _ => piece.renew(matrix.rows(lanes), |term| weight(matrix.chance(term)), &add),
            }
        }
    }

    /// For a figure of each of so many players. `seatings` has those of the problem, end to end.
    pub(super) fn wide(mut self, players: usize, seatings: &[u32]) {
        vectorized(
            #[inline(always)]
            || match players {
                // With the width a constant, sums stay in registers.
                3 => self.by_seating(seatings, &mut [0.0; 3], &mut [0.0; 3]),
                4 => self.by_seating(seatings, &mut [0.0; 4], &mut [0.0; 4]),
                5 => self.by_seating(seatings, &mut [0.0; 5], &mut [0.0; 5]),
                6 => self.by_seating(seatings, &mut [0.0; 6], &mut [0.0; 6]),
                8 => self.by_seating(seatings, &mut [0.0; 8], &mut [0.0; 8]),
                _ => self.by_seating(seatings, &mut vec![0.0; players], &mut vec![0.0; players]),
            },
        );
    }

    /// Terms with one seating are summed in `later`, so that the players are renumbered once for all.
    /// Nobody leaves within a layer.
    #[inline(always)]
    fn by_seating(&mut self, seatings: &[u32], sum: &mut [f64], later: &mut [f64]) {
        let (width, x) = (sum.len(), &mut *self.x);
        let mut changes = self.changes.chunks_exact_mut(width);
        for (batch, lanes) in Matrix::pieces(self.block.clone()) {
            let Equations { matrix, constants } = self.batches[batch];
            let seating_of = |term: &Term| matrix.seatings[term.coefficient as usize];
            for ((lane, mut terms), changes) in
                lanes.clone().zip(matrix.rows(lanes)).zip(&mut changes)
            {
                sum.copy_from_slice(&constants[lane * width..][..width]);
                while let Some(seating) = terms.first().map(seating_of) {
                    later.fill(0.0);
                    while let Some((term, rest)) = terms.split_first()
                        && seating_of(term) == seating
                    {
                        let (chance, row) =
                            (matrix.chance(term).abs(), &x[term.from as usize * width..][..width]);
                        for player in 0..width {
                            later[player] += chance * row[player];
                        }
                        terms = rest;
                    }
                    let seating = &seatings[seating as usize * width..][..width];
                    for player in 0..width {
                        sum[player] += later[seating[player] as usize];
                    }
                }
                replace(&mut x[(batch * LANES + lane) * width..][..width], sum, changes);
            }
        }
    }
}

/// The rows of a block that lie in one batch.
struct Piece<'a, const WIDTH: usize> {
    first: usize,
    constants: &'a [[f64; WIDTH]],
    changes: &'a mut [[f32; WIDTH]],
    x: &'a mut [[f64; WIDTH]],
}

impl<const WIDTH: usize> Piece<'_, WIDTH> {
    #[inline(always)]
    fn renew<'t, W>(
        &mut self,
        rows: impl Iterator<Item = &'t [Term]>,
        weight: impl Fn(&Term) -> W,
        add: impl Fn(W, &[f64; WIDTH], &mut [f64; WIDTH]),
    ) {
        let rows = rows.zip(self.constants).zip(&mut *self.changes);
        for (own, ((terms, &constants), changes)) in (self.first..).zip(rows) {
            let mut sum = constants;
            for term in terms {
                add(weight(term), &self.x[term.from as usize], &mut sum);
            }
            replace(&mut self.x[own], &sum, changes);
        }
    }
}

#[inline(always)]
fn replace(figures: &mut [f64], new: &[f64], changes: &mut [f32]) {
    for at in 0..new.len() {
        (changes[at], figures[at]) = ((new[at] - figures[at]) as f32, new[at]);
    }
}
