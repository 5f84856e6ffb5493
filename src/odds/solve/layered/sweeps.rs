//! Solves `x = b + Px` on one block by Gauss-Seidel sweeps.
//!
//! A layer is sorted so that most moves lead to an earlier position, whose figure a sweep has already
//! renewed. A small [`feedback`] set gives a start that is all but exact, and otherwise the sweeps are
//! hastened by [`extrapolation`](super::extrapolation).

use std::ops::Range;

use super::equations::{Equations, Matrix, Term};
use super::extrapolation::{CANCELLED, History, largest};
use super::feedback::{self, Affine};
use super::problem::{Problem, Quantity};
use crate::error::Result;
use crate::odds::layers::lanes::LANES;
use crate::vector::vectorized;
use crate::work::Control;

/// Sweeps give up if so many of them have not halved the change.
const PATIENCE: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct System<'a> {
    pub(super) problem: &'a Problem,
    pub(super) quantity: usize,
    pub(super) batches: &'a [Equations<'a>],
    pub(super) control: &'a Control,
}

/// The residual to reach: this, or that part of the largest figure if it is more.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    pub(super) absolute: f64,
    pub(super) relative: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Solved {
    /// But for rounding, no residual is larger than this.
    pub(super) residual: f64,
    /// No figure has moved further than this, or is larger than that.
    pub(super) moved: f64,
    pub(super) largest: f64,
    /// Whether the sweeps gave up short of the tolerance.
    pub(super) is_stuck: bool,
}

impl Solved {
    pub(super) fn worst(self, other: Self) -> Self {
        Self {
            residual: self.residual.max(other.residual),
            moved: self.moved.max(other.moved),
            largest: self.largest.max(other.largest),
            is_stuck: self.is_stuck || other.is_stuck,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Buffers {
    pub(super) history: History,
    rows: Vec<Affine>,
}

impl System<'_> {
    /// Improves the figures in `x` of these positions, which depend on no others there.
    pub(super) fn solve(
        &self,
        x: &mut [f64],
        block: Range<usize>,
        tolerance: Tolerance,
        Buffers { history, rows }: &mut Buffers,
    ) -> Result<Solved> {
        let width = self.problem.width(self.quantity);
        // Policy iteration checks the utility anyway, so it needs no sweep to make sure.
        let is_utility = self.problem.quantities[self.quantity] == Quantity::Utility;
        if is_utility && feedback::solve(self.batches, block.clone(), |chance| chance, x, rows) {
            return Ok(Solved {
                moved: f64::INFINITY,
                largest: largest(&x[block]),
                ..Solved::default()
            });
        } else if !is_utility && width == 1 {
            feedback::solve(self.batches, block.clone(), f64::abs, x, rows);
        }
        let (own, figures) = (block.start * width..block.end * width, block.len() * width);
        let cycle = History::cycle(figures);
        history.changes.resize(history.changes.len().max(cycle * figures), 0.0);
        let (mut solved, mut stored, mut to_halve) = (Solved::default(), 0, f64::INFINITY);
        for sweeps in 0.. {
            let changes = &mut history.changes[stored * figures..][..figures];
            self.sweep(x, block.clone(), changes);
            // A residual is a mean of changes that came too late in the sweep for it.
            [solved.residual, solved.largest] = vectorized(
                #[inline(always)]
                || [largest(changes) * (1.0 + f64::from(f32::EPSILON)), largest(&x[own.clone()])],
            );
            solved.moved += solved.residual;
            if solved.residual <= tolerance.absolute.max(tolerance.relative * solved.largest) {
                break;
            } else if sweeps % PATIENCE == 0 {
                // Also if it is not a number.
                solved.is_stuck = solved.residual.total_cmp(&(to_halve / 2.0)).is_ge();
                to_halve = solved.residual;
                if solved.is_stuck {
                    break;
                }
            }
            stored += 1;
            let left = vectorized(
                #[inline(always)]
                || history.extend(stored, figures),
            );
            if stored == cycle || left < CANCELLED {
                solved.moved += vectorized(
                    #[inline(always)]
                    || history.extrapolate(stored, &mut x[own.clone()]),
                );
                stored = 0;
                let expected = solved.residual * left.max(CANCELLED).sqrt();
                if is_utility && expected <= tolerance.absolute {
                    solved.residual = expected;
                    break;
                }
            }
            self.control.check_cancelled()?;
        }
        Ok(solved)
    }

    /// Gives the figures of positions whose equations have no terms.
    pub(super) fn copy_constants(&self, x: &mut [f64]) -> Solved {
        let chunks = x.chunks_mut(LANES * self.problem.width(self.quantity));
        chunks.zip(self.batches).for_each(|(x, batch)| x.copy_from_slice(batch.constants));
        Solved { largest: largest(x), ..Solved::default() }
    }

    fn sweep(&self, x: &mut [f64], block: Range<usize>, changes: &mut [f32]) {
        let (problem, rows) = (self.problem, (x, block, changes));
        match (problem.width(self.quantity), problem.quantities[self.quantity]) {
            (1, Quantity::Utility) => {
                self.sweep_narrow(rows, |chance, from, x, [sum]| *sum += chance * x[from])
            }
            (1, _) => {
                self.sweep_narrow(rows, |chance, from, x, [sum]| *sum += chance.abs() * x[from])
            }
            (2, _) => self.sweep_narrow(rows, |chance, from, x, [mine, theirs]| {
                let (pair, flip) =
                    (&x.as_chunks::<2>().0[from], usize::from(chance.is_sign_negative()));
                *mine += chance.abs() * pair[flip];
                *theirs += chance.abs() * pair[1 - flip];
            }),
            (width, _) => {
                let (x, block, changes) = rows;
                vectorized(
                    #[inline(always)]
                    || {
                        let rows = (&mut *x, block.clone(), &mut *changes);
                        // With the width a constant, sums stay in registers.
                        match width {
                            3 => self.sweep_wide(rows, &mut [0.0; 3], &mut [0.0; 3]),
                            4 => self.sweep_wide(rows, &mut [0.0; 4], &mut [0.0; 4]),
                            5 => self.sweep_wide(rows, &mut [0.0; 5], &mut [0.0; 5]),
                            6 => self.sweep_wide(rows, &mut [0.0; 6], &mut [0.0; 6]),
                            8 => self.sweep_wide(rows, &mut [0.0; 8], &mut [0.0; 8]),
                            _ => {
                                self.sweep_wide(rows, &mut vec![0.0; width], &mut vec![0.0; width])
                            }
                        }
                    },
                );
            }
        }
    }

    /// `add` adds one term to a row's sum, given its signed chance and its target.
    #[inline(always)]
    fn sweep_narrow<const WIDTH: usize>(
        &self,
        rows: Rows<'_>,
        add: impl Fn(f64, usize, &[f64], &mut [f64; WIDTH]),
    ) {
        self.each_row(
            rows,
            &mut [0.0; WIDTH],
            #[inline(always)]
            |matrix, terms, x, sum| {
                let sum: &mut [f64; WIDTH] = sum.try_into().expect("it has that width");
                for term in terms {
                    add(matrix.chance(term), term.from as usize, x, sum);
                }
            },
        );
    }

    /// Terms with one seating are summed first, so that the players are renumbered once for all.
    /// Nobody leaves within a layer.
    #[inline(always)]
    fn sweep_wide(&self, rows: Rows<'_>, sum: &mut [f64], later: &mut [f64]) {
        let (width, seatings) = (sum.len(), self.problem.seatings.values());
        self.each_row(
            rows,
            sum,
            #[inline(always)]
            |matrix, mut terms, x, sum| {
                let seating_of = |term: &Term| matrix.seatings[term.coefficient as usize];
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
            },
        );
    }

    /// `add_terms` adds a row of `Px` to `sum`, which is as long as a position's figures.
    #[inline(always)]
    fn each_row(
        &self,
        (x, block, changes): Rows<'_>,
        sum: &mut [f64],
        mut add_terms: impl FnMut(&Matrix, &[Term], &[f64], &mut [f64]),
    ) {
        let (width, mut changes) = (sum.len(), changes);
        for (batch, lanes) in Matrix::pieces(block) {
            let (Equations { matrix, constants }, lane, count) =
                (self.batches[batch], lanes.start, lanes.len());
            let (constants, own) =
                (&constants[lane * width..][..count * width], (batch * LANES + lane) * width);
            let changes = changes.split_off_mut(..count * width).unwrap_or_default();
            macro_rules! renew {
                ($rows:expr) => {
                    for (row, terms) in $rows.enumerate() {
                        sum.copy_from_slice(&constants[row * width..][..width]);
                        add_terms(matrix, terms, x, sum);
                        let figures = &mut x[own + row * width..][..width];
                        let changes = &mut changes[row * width..][..width];
                        for at in 0..width {
                            (changes[at], figures[at]) = ((sum[at] - figures[at]) as f32, sum[at]);
                        }
                    }
                };
            }
            // With their length a constant, the loops over the terms are unrolled.
            match matrix.length {
                4 if width <= 2 => renew!(matrix.terms.as_chunks::<4>().0[lane..][..count].iter()),
                5 if width <= 2 => renew!(matrix.terms.as_chunks::<5>().0[lane..][..count].iter()),
                6 if width <= 2 => renew!(matrix.terms.as_chunks::<6>().0[lane..][..count].iter()),
                _ => renew!(matrix.rows(lanes)),
            }
        }
    }
}

/// All figures, the positions to renew, and room for their changes.
type Rows<'a> = (&'a mut [f64], Range<usize>, &'a mut [f32]);
