//! Reduced rank extrapolation (Eddy, 1979).
//!
//! The error that sweeps leave shrinks in a few slow modes. Every few sweeps the iterates are combined
//! so that their changes cancel as far as they can, which removes those modes. It is GMRES, without a
//! second copy of the figures.

/// The most sweeps from one extrapolation to the next, and the memory that their changes may take
/// before that falls to the least.
const LONGEST_CYCLE: usize = 8;
const SHORTEST_CYCLE: usize = 3;
const HISTORY_BYTES: usize = 16 << 20;
/// Changes are kept in singles, so they cannot cancel further than this, squared.
pub(super) const CANCELLED: f64 = 1e-12;

/// What each sweep since the last extrapolation changed, end to end.
#[derive(Debug, Default)]
pub(crate) struct History {
    pub(super) changes: Vec<f32>,
    /// The Cholesky factor `L` of their dot products, and the `y` for which `Ly` is all ones.
    factor: [[f64; LONGEST_CYCLE]; LONGEST_CYCLE],
    ones: [f64; LONGEST_CYCLE],
}

impl History {
    pub(super) fn cycle(figures: usize) -> usize {
        (HISTORY_BYTES / size_of::<f32>() / figures).clamp(SHORTEST_CYCLE, LONGEST_CYCLE)
    }

    /// The ledger holds a large one only while it is in use.
    pub(crate) fn free_if_large(&mut self) {
        if size_of_val(&self.changes[..]) > HISTORY_BYTES / 16 {
            self.changes = Vec::new();
        }
    }

    /// Its memory for a block of this many figures.
    pub(crate) fn bytes(figures: usize) -> usize {
        Self::cycle(figures) * figures * size_of::<f32>()
    }

    /// Takes in the latest of `stored` sweeps. Gives the squared length of the best combination of
    /// their changes, as a part of the latest's.
    #[inline(always)]
    pub(super) fn extend(&mut self, stored: usize, figures: usize) -> f64 {
        let (new, changes) =
            (stored - 1, |sweep: usize| &self.changes[sweep * figures..][..figures]);
        let mut square = 0.0;
        for old in 0..stored {
            square = dot(changes(old), changes(new));
            let known: f64 = (0..old).map(|at| self.factor[new][at] * self.factor[old][at]).sum();
            self.factor[new][old] = match old == new {
                true => (square - known).max(square * CANCELLED / 100.0).sqrt(),
                false => (square - known) / self.factor[old][old],
            };
        }
        let known: f64 = (0..new).map(|at| self.factor[new][at] * self.ones[at]).sum();
        self.ones[new] = (1.0 - known) / self.factor[new][new];
        1.0 / (square * self.ones[..stored].iter().map(|y| y * y).sum::<f64>())
    }

    /// Replaces the latest iterate with the best combination of all. Gives how far a figure moved.
    #[inline(always)]
    pub(super) fn extrapolate(&self, stored: usize, x: &mut [f64]) -> f64 {
        let mut weights = self.ones;
        for at in (0..stored).rev() {
            let known: f64 = (at + 1..stored).map(|row| self.factor[row][at] * weights[row]).sum();
            weights[at] = (weights[at] - known) / self.factor[at][at];
        }
        let (total, mut earlier, mut moved) = (weights[..stored].iter().sum::<f64>(), 0.0, 0.0);
        // An iterate is the latest less the changes since.
        for (sweep, changes) in self.changes.chunks(x.len()).enumerate().take(stored).skip(1) {
            earlier += weights[sweep - 1] / total;
            for at in 0..x.len() {
                x[at] -= earlier * f64::from(changes[at]);
            }
            moved += earlier.abs() * largest(changes);
        }
        moved
    }
}

/// So many running results are kept side by side, in the same way on every processor.
const SIDE_BY_SIDE: usize = 16;

#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<SIDE_BY_SIDE>(), b.as_chunks::<SIDE_BY_SIDE>());
    let product = |a: f32, b: f32| f64::from(a) * f64::from(b);
    let mut sums = [0.0; SIDE_BY_SIDE];
    for chunk in 0..a.len().min(b.len()) {
        for at in 0..SIDE_BY_SIDE {
            sums[at] += product(a[chunk][at], b[chunk][at]);
        }
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(&a, &b)| product(a, b)).sum::<f64>()
}

/// The largest size of any, which is not a number if one of them is not.
#[inline(always)]
pub(crate) fn largest<T: Copy + Into<f64>>(numbers: &[T]) -> f64 {
    // The sizes of doubles sort as their bits do, and what is not a number comes last.
    let mut most = 0;
    for &number in numbers {
        most = most.max(number.into().abs().to_bits());
    }
    f64::from_bits(most)
}
