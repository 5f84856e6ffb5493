//! Gauss-Seidel sweeps in single precision, with Aitken extrapolation.
//!
//! They take a loop's residuals `r` and its equations, and give the correction `x = r + Px`.
//! Singles are enough, since the next round measures what is left in doubles and corrects that.
//!
//! Most of a large solve is spent here. The equations are copied out flat and hold only the moves
//! within the component, so a sweep streams through memory and takes no branch on the data.

use super::flat::Shift;
use super::lanes::{LANES, Lanes, Singles, each_lane};
use crate::error::Result;
use crate::vector::{Shuffler, vectorized};
use crate::work::Control;

/// The members that one thread takes at a time.
pub(crate) const PIECE: usize = 2_048;
/// The pieces of a wave see none of one another's new figures, which lets threads share them and
/// makes the result the same for any number of threads. More waves converge faster.
const WAVES: usize = 8;
const LARGEST_WAVE: usize = 64;
/// With fewer pieces than this, waking the threads would cost more than they save.
const FEWEST_TO_SHARE: usize = 64;
const TERMS: usize = 4;

/// Terms of one equation whose columns all shift alike. Spare ones have weight 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bundle {
    weights: [f32; TERMS],
    from: [u32; TERMS],
    shift: u32,
    ends_equation: bool,
}

/// The equations of up to [`PIECE`] consecutive members.
#[derive(Debug, Default)]
pub(crate) struct Piece {
    bundles: Vec<Bundle>,
    pub(crate) residuals: Vec<Singles>,
    /// What the last sweep did to each correction.
    changes: Vec<Singles>,
}

impl Piece {
    pub(crate) fn clear_equations(&mut self) {
        self.bundles.clear();
    }

    /// Adds the equation of `member`. Each term is a shift, another member and a weight.
    #[inline(always)]
    pub(crate) fn add_equation(&mut self, member: u32, terms: &mut [(u32, u32, f32)]) {
        let blank =
            Bundle { weights: [0.0; TERMS], from: [member; TERMS], shift: 0, ends_equation: false };
        if !terms.is_sorted_by_key(|&(shift, ..)| shift) {
            terms.sort_by_key(|&(shift, ..)| shift);
        }
        let (mut bundle, mut used) = (blank, 0);
        for &(shift, from, weight) in &*terms {
            if used == TERMS || (used > 0 && shift != bundle.shift) {
                self.bundles.push(bundle);
                (bundle, used) = (blank, 0);
            }
            (bundle.shift, bundle.from[used], bundle.weights[used]) = (shift, from, weight);
            used += 1;
        }
        self.bundles.push(Bundle { ends_equation: true, ..bundle });
    }

    /// The memory of its equations. Unlike their capacity, it does not depend on what went before.
    pub(crate) fn bytes_used(&self) -> usize {
        size_of_val(&self.bundles[..])
    }

    /// The same, with the spare room that [`Self::shrink`] leaves.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes_used() + self.bytes_used() / 8
    }

    pub(crate) fn shrink(&mut self) {
        self.bundles.shrink_to(self.bundles.len() + self.bundles.len() / 8);
    }
}

/// What a sweep did to eight columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trend {
    pub(crate) largest_change: Singles,
    pub(crate) largest_correction: Singles,
    /// Dot products of this sweep's changes and the last one's.
    now_now: Singles,
    now_last: Singles,
    last_last: Singles,
}

impl Trend {
    #[inline(always)]
    fn of(new: Singles, now: Singles, last: Singles) -> Self {
        Self {
            largest_change: now,
            largest_correction: new,
            now_now: now.times(now),
            now_last: now.times(last),
            last_last: last.times(last),
        }
    }

    #[inline(always)]
    fn merge(self, other: Self) -> Self {
        Self {
            largest_change: self.largest_change.at_least(other.largest_change),
            largest_correction: self.largest_correction.at_least(other.largest_correction),
            now_now: self.now_now.plus(other.now_now),
            now_last: self.now_last.plus(other.now_last),
            last_last: self.last_last.plus(other.last_last),
        }
    }

    /// Where a column's changes are the last ones times a fixed ratio, the sum of the rest of that
    /// geometric series, in multiples of the latest (Aitken's method). Elsewhere 0.
    fn rest_of_series(&self) -> Singles {
        const ALIKE: f64 = 0.9995;
        Singles(each_lane(|lane| {
            let [now, both, last] =
                [self.now_now, self.now_last, self.last_last].map(|dot| f64::from(dot.0[lane]));
            let ratio = both / last;
            let is_steady = both * both > ALIKE * now * last && ratio.abs() < ALIKE;
            if is_steady { (ratio / (1.0 - ratio)) as f32 } else { 0.0 }
        }))
    }
}

/// A thread's buffers.
#[derive(Debug, Default)]
struct Scratch {
    /// The piece's corrections, and a spare row for sums that are not yet whole.
    rows: Vec<Singles>,
    unshifted: Vec<Singles>,
    sum: Vec<Singles>,
    trends: Vec<Trend>,
}

#[derive(Debug)]
pub(crate) struct GaussSeidel<'p> {
    width: usize,
    shifts: &'p [Shift],
    pub(crate) pieces: Vec<Piece>,
    /// A row for each member, after enough `padding` to start on a cache line.
    corrections: Vec<Singles>,
    padding: usize,
    pub(crate) trends: Vec<Trend>,
    scratches: Vec<Scratch>,
}

impl<'p> GaussSeidel<'p> {
    pub(crate) fn new(width: usize, shifts: &'p [Shift]) -> Self {
        let (pieces, corrections, scratches) = Default::default();
        Self {
            width,
            shifts,
            pieces,
            corrections,
            padding: 0,
            trends: vec![Trend::default(); width],
            scratches,
        }
    }

    /// The memory of the rows for this many members: corrections, residuals, changes and scratch.
    pub(crate) fn row_bytes(&self, members: usize) -> usize {
        (3 * members + members.min(LARGEST_WAVE * PIECE)) * self.width * size_of::<Singles>()
    }

    /// Takes the residuals as the corrections, which is one step of value iteration.
    pub(crate) fn start(&mut self) {
        self.corrections.clear();
        self.corrections.reserve_exact(
            1 + self.pieces.iter().map(|piece| piece.residuals.len()).sum::<usize>(),
        );
        self.padding =
            usize::from(!self.corrections.as_ptr().addr().is_multiple_of(align_of::<Lanes>()));
        self.corrections.resize(self.padding, Singles::default());
        for piece in &mut self.pieces {
            self.corrections.extend_from_slice(&piece.residuals);
            piece.changes.clear();
            piece.changes.resize(piece.residuals.len(), Singles::default());
        }
    }

    pub(crate) fn corrections(&self) -> &[Singles] {
        &self.corrections[self.padding..]
    }

    pub(crate) fn sweep(&mut self, control: &Control) -> Result<()> {
        let Self { width, shifts, pieces, corrections, padding, trends, scratches } = self;
        let corrections = &mut corrections[*padding..];
        let wave =
            if pieces.len() < FEWEST_TO_SHARE { 1 } else { LARGEST_WAVE.min(pieces.len() / WAVES) };
        scratches.resize_with(scratches.len().max(wave), Scratch::default);
        trends.fill(Trend::default());
        for (pieces, first) in pieces.chunks_mut(wave).zip((0..).step_by(wave * PIECE)) {
            let sweep = SweepInput { width: *width, shifts, corrections };
            if let [piece] = pieces {
                sweep.run(piece, &mut scratches[0], first);
            } else {
                let starts = (first..).step_by(PIECE);
                let mut jobs: Vec<_> = pieces.iter_mut().zip(&mut *scratches).zip(starts).collect();
                control.pool().for_each(&mut jobs, |((piece, scratch), start)| {
                    sweep.run(piece, scratch, *start);
                });
            }
            for (scratch, start) in scratches[..pieces.len()].iter().zip((first..).step_by(PIECE)) {
                let rows = &scratch.rows[..scratch.rows.len() - *width];
                corrections[start * *width..][..rows.len()].copy_from_slice(rows);
                trends
                    .iter_mut()
                    .zip(&scratch.trends)
                    .for_each(|(all, some)| *all = all.merge(*some));
            }
            control.check_cancelled()?;
        }
        Ok(())
    }

    /// Skips ahead in the columns that converge steadily. Gives whether there were any.
    pub(crate) fn extrapolate(&mut self) -> bool {
        let mut any_steady = false;
        for (part, trend) in self.trends.iter().enumerate() {
            let factors = trend.rest_of_series();
            if factors.0 == [0.0; LANES] {
                continue;
            }
            any_steady = true;
            let kept = Singles(factors.0.map(|factor| f32::from(factor == 0.0)));
            for (piece, rows) in self
                .pieces
                .iter_mut()
                .zip(self.corrections[self.padding..].chunks_mut(PIECE * self.width))
            {
                for at in (part..rows.len()).step_by(self.width) {
                    rows[at] = rows[at].plus(piece.changes[at].times(factors));
                    piece.changes[at] = piece.changes[at].times(kept);
                }
            }
        }
        any_steady
    }
}

#[derive(Clone, Copy)]
struct SweepInput<'a> {
    width: usize,
    shifts: &'a [Shift],
    corrections: &'a [Singles],
}

impl SweepInput<'_> {
    /// Leaves the new corrections of the piece that begins at member `start` in `scratch`.
    fn run(self, piece: &mut Piece, scratch: &mut Scratch, start: usize) {
        let Scratch { rows, unshifted, sum, trends } = scratch;
        let old = &self.corrections[start * self.width..][..piece.residuals.len()];
        old.clone_into(rows);
        rows.resize(old.len() + self.width, Singles::default());
        unshifted.resize(self.width, Singles::default());
        sum.resize(self.width, Singles::default());
        trends.clear();
        vectorized(
            #[inline(always)]
            || {
                // With the width a constant, sums stay in registers.
                let zero = Singles::default();
                match self.width {
                    1 => self.solve(piece, start, rows, &mut [zero], &mut [zero]),
                    2 => self.solve(piece, start, rows, &mut [zero; 2], &mut [zero; 2]),
                    _ => self.solve(piece, start, rows, sum, unshifted),
                }
                for part in 0..self.width {
                    let mut trend = Trend::default();
                    for at in (part..old.len()).step_by(self.width) {
                        let now = rows[at].minus(old[at]);
                        let last = std::mem::replace(&mut piece.changes[at], now);
                        trend = trend.merge(Trend::of(rows[at], now, last));
                    }
                    trends.push(trend);
                }
            },
        );
    }

    #[inline(always)]
    fn solve(
        self,
        piece: &Piece,
        start: usize,
        rows: &mut [Singles],
        sum: &mut [Singles],
        unshifted: &mut [Singles],
    ) {
        use std::hint::select_unpredictable as select;
        let (width, shuffler) = (sum.len(), Shuffler::new());
        let (members, mut member) = (piece.residuals.len() / width, 0);
        for bundle in &piece.bundles {
            for (part, total) in unshifted.iter_mut().enumerate() {
                let term = |number: usize| {
                    let from = bundle.from[number] as usize;
                    let own = from.wrapping_sub(start);
                    let (all, at) = select(own < members, (&*rows, own), (self.corrections, from));
                    all[at * width + part].scaled(bundle.weights[number])
                };
                *total = term(0).plus(term(1)).plus(term(2).plus(term(3)));
            }
            let to = select(bundle.ends_equation, member, members);
            for (part, sum) in sum.iter_mut().enumerate() {
                let Shift { from, kept } = &self.shifts[bundle.shift as usize * width + part];
                let shifted = Singles(match *unshifted {
                    [only] => shuffler.pick(only.0, *from),
                    [low, high] => {
                        let (low, high) =
                            (shuffler.pick(low.0, *from), shuffler.pick(high.0, *from));
                        each_lane(|lane| select(from[lane] < LANES as u32, low[lane], high[lane]))
                    }
                    _ => each_lane(|lane| {
                        unshifted[from[lane] as usize / LANES].0[from[lane] as usize % LANES]
                    }),
                });
                *sum = sum.plus(shifted.times(*kept));
                rows[to * width + part] = sum.plus(piece.residuals[member * width + part]);
                *sum = sum.scaled(f32::from(!bundle.ends_equation));
            }
            member += usize::from(bundle.ends_equation);
        }
    }
}
