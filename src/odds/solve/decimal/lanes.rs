//! Eight numbers that are worked on at once.
//!
//! The loops below become vector instructions of whatever width the caller was compiled for. They
//! never fuse or reorder, so every processor gives the same bits.

use crate::collections::Id;
use crate::odds::graph::positions::PositionId;

pub(crate) const LANES: usize = 8;

/// Like `array::from_fn`, which is not always inlined and then stays scalar.
#[inline(always)]
pub(crate) fn each_lane<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; LANES] {
    let mut lanes = [T::default(); LANES];
    for (lane, slot) in lanes.iter_mut().enumerate() {
        *slot = value(lane);
    }
    lanes
}

/// Doubles, which fill one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f64; LANES]);

/// Singles, for corrections.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Singles(pub(crate) [f32; LANES]);

macro_rules! arithmetic {
    ($lanes:ty, $number:ty) => {
        impl $lanes {
            #[inline(always)]
            pub(crate) fn zip(
                mut self,
                other: Self,
                combine: impl Fn($number, $number) -> $number,
            ) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = combine(self.0[lane], other.0[lane]);
                }
                self
            }

            #[inline(always)]
            pub(crate) fn plus(self, other: Self) -> Self {
                self.zip(other, |a, b| a + b)
            }

            #[inline(always)]
            pub(crate) fn minus(self, other: Self) -> Self {
                self.zip(other, |a, b| a - b)
            }

            #[inline(always)]
            pub(crate) fn scaled(self, factor: $number) -> Self {
                self.zip(self, |a, _| a * factor)
            }

            /// The larger of each lane and the size of the other's.
            #[inline(always)]
            pub(crate) fn at_least(self, other: Self) -> Self {
                self.zip(other, |most, b| if b.abs() > most { b.abs() } else { most })
            }
        }
    };
}

arithmetic!(Lanes, f64);
arithmetic!(Singles, f32);

impl Lanes {
    #[inline(always)]
    pub(crate) fn narrowed(self) -> Singles {
        Singles(each_lane(|lane| self.0[lane] as f32))
    }
}

impl Singles {
    #[inline(always)]
    pub(crate) fn widened(self) -> Lanes {
        Lanes(each_lane(|lane| self.0[lane].into()))
    }

    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

/// One position's figures, as consecutive [`Lanes`].
pub(crate) trait Row {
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

/// A row for each position.
#[derive(Debug)]
pub(crate) struct RowTable {
    pub(crate) width: usize,
    pub(crate) values: Vec<Lanes>,
}

impl RowTable {
    pub(crate) fn new(width: usize, rows: usize) -> Self {
        Self { width, values: vec![Lanes::default(); rows * width] }
    }

    /// Adds a row, and gives its number.
    #[inline(always)]
    pub(crate) fn push(&mut self, row: &[Lanes]) -> PositionId {
        let number = self.values.len() as u32 / self.width as u32;
        row.iter().for_each(|&lanes| self.values.push(lanes));
        PositionId::new(number as usize)
    }

    #[inline(always)]
    pub(crate) fn row(&self, position: PositionId) -> &[Lanes] {
        &self.values[position.index() * self.width..][..self.width]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, position: PositionId) -> &mut [Lanes] {
        &mut self.values[position.index() * self.width..][..self.width]
    }
}
