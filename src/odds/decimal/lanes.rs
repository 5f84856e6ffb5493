//! Eight doubles in one cache line.
//!
//! The loops below become vector instructions of whatever width the caller was compiled for. They
//! never fuse or reorder, so every processor gives the same bits.

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [f64; LANES]);

impl Lanes {
    #[inline(always)]
    pub(super) fn zip(mut self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }

    #[inline(always)]
    pub(super) fn times(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }

    /// The larger of each lane and the size of the other's.
    #[inline(always)]
    pub(super) fn at_least(self, other: Self) -> Self {
        self.zip(other, |most, b| if b.abs() > most { b.abs() } else { most })
    }
}

/// One position's figures, as consecutive [`Lanes`].
pub(super) trait Row {
    fn column(&self, column: usize) -> f64;
    fn column_mut(&mut self, column: usize) -> &mut f64;
}

impl Row for [Lanes] {
    #[inline(always)]
    fn column(&self, column: usize) -> f64 {
        self[column / LANES].0[column % LANES]
    }

    #[inline(always)]
    fn column_mut(&mut self, column: usize) -> &mut f64 {
        &mut self[column / LANES].0[column % LANES]
    }
}
