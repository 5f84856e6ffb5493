//! Solves `x = b + Px` on one block by Gauss-Seidel sweeps.
//!
//! A layer is sorted so that most moves lead to an earlier position, whose figure a sweep has already
//! renewed. A small [`feedback`] set gives a start that is all but exact, and otherwise the sweeps are
//! hastened by [`extrapolation`].

mod extrapolation;
mod feedback;
mod kernels;

use std::ops::Range;

use self::extrapolation::CANCELLED;
pub(super) use self::extrapolation::{History, largest};
use self::feedback::Affine;
use self::kernels::Sweep;
use crate::error::Result;
use crate::odds::layers::lanes::LANES;
use crate::odds::solve::layered::equations::Equations;
use crate::odds::solve::layered::problem::{Problem, Quantity};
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
        let mut solved = Solved::default();
        if let Some(moved) = self.solve_directly(x, block.clone(), rows).filter(|_| is_utility) {
            return Ok(Solved { moved, largest: largest(&x[block]), ..solved });
        }
        let (own, figures) = (block.start * width..block.end * width, block.len() * width);
        let cycle = History::cycle(figures);
        history.changes.resize(history.changes.len().max(cycle * figures), 0.0);
        let (mut stored, mut to_halve) = (0, f64::INFINITY);
        let size = |x: &[f64]| {
            vectorized(
                #[inline(always)]
                || largest(&x[own.clone()]),
            )
        };
        let (first_size, goal) =
            (size(x), |size: f64| tolerance.absolute.max(tolerance.relative * size));
        for sweeps in 0.. {
            let changes = &mut history.changes[stored * figures..][..figures];
            self.sweep(x, block.clone(), changes);
            // A residual is a mean of changes that came too late in the sweep for it.
            solved.residual = vectorized(
                #[inline(always)]
                || largest(changes) * (1.0 + f64::from(f32::EPSILON)),
            );
            solved.moved += solved.residual;
            if solved.residual <= goal(first_size + solved.moved)
                && solved.residual <= goal(size(x))
            {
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
        Ok(Solved { largest: size(x), ..solved })
    }

    /// Gives how far a figure may have moved. `None` unless the block has a small feedback set.
    fn solve_directly(
        &self,
        x: &mut [f64],
        block: Range<usize>,
        rows: &mut Vec<Affine>,
    ) -> Option<f64> {
        let (batches, signed) = (self.batches, |chance: f64| chance);
        match (self.problem.width(self.quantity), self.problem.quantities[self.quantity]) {
            (1, quantity) => {
                let weight =
                    |chance: f64| if quantity == Quantity::Utility { chance } else { chance.abs() };
                let figures =
                    feedback::solve(batches, block.clone(), weight, |all, lane| all[lane], rows)?;
                let change =
                    |(old, new): (&mut f64, f64)| (std::mem::replace(old, new) - new).abs();
                // As in `largest`, what is not a number counts as the most.
                let changes = x[block].iter_mut().zip(figures).map(change);
                changes.map(f64::to_bits).max().map(f64::from_bits)
            }
            // Handing play over keeps the mean of two players' figures, and negates their difference.
            (2, _) => {
                let pairs = &mut x.as_chunks_mut().0[block.clone()];
                let mean = |all: &[f64], lane: usize| (all[2 * lane] + all[2 * lane + 1]) / 2.0;
                let means = feedback::solve(batches, block.clone(), f64::abs, mean, rows)?;
                pairs.iter_mut().zip(means).for_each(|(pair, mean)| *pair = [mean; 2]);
                let lead = |all: &[f64], lane: usize| (all[2 * lane] - all[2 * lane + 1]) / 2.0;
                let leads = feedback::solve(batches, block, signed, lead, rows)?;
                pairs
                    .iter_mut()
                    .zip(leads)
                    .for_each(|(pair, lead)| *pair = [pair[0] + lead, pair[1] - lead]);
                Some(f64::INFINITY)
            }
            _ => None,
        }
    }

    /// Gives the figures of positions whose equations have no terms.
    pub(super) fn copy_constants(&self, x: &mut [f64]) -> Solved {
        let chunks = x.chunks_mut(LANES * self.problem.width(self.quantity));
        chunks.zip(self.batches).for_each(|(x, batch)| x.copy_from_slice(batch.constants));
        Solved { largest: largest(x), ..Solved::default() }
    }

    fn sweep(&self, x: &mut [f64], block: Range<usize>, changes: &mut [f32]) {
        let (problem, sweep) = (self.problem, Sweep { batches: self.batches, block, x, changes });
        match (problem.width(self.quantity), problem.quantities[self.quantity]) {
            (1, Quantity::Utility) => sweep.single(|chance| chance),
            (1, _) => sweep.single(f64::abs),
            (2, _) => sweep.pair(),
            (players, _) => sweep.wide(players, problem.seatings.values()),
        }
    }
}
