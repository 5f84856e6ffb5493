//! The numbers that chances are carried forward in: fractions, ball arithmetic, and plain doubles.

use std::cmp::Ordering;

use dashu_int::UBig;
use dashu_ratio::{RBig, Relaxed};

use crate::odds::figure::Figure;
use crate::odds::model::chain::Weight;

/// What a forward pass needs of a number.
pub(crate) trait Scalar: Clone + Default {
    fn whole(number: i64) -> Self;
    fn weight(weight: &Weight) -> Self;
    /// A chance, which is above 0.
    fn ratio(part: UBig, whole: &UBig) -> Self;
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    /// Not less than the truth, but for one rounding.
    fn most(&self) -> f64;
    /// Whether it is exactly zero.
    fn is_nothing(&self) -> bool;
    /// The words that it holds on the heap.
    fn words(&self) -> usize;
    /// `left_out` bounds what was not followed. With fractions everything is.
    fn figure(&self, left_out: f64) -> Figure;

    fn fraction(fraction: &RBig) -> Self {
        if fraction.is_zero() { Self::default() } else { Self::weight(&fraction.clone().into()) }
    }
}

/// What a best response needs besides.
pub(crate) trait Ordered: Scalar {
    /// As far as their midpoints tell.
    fn order(&self, other: &Self) -> Ordering;
    fn greater(self, other: &Self) -> Self;
}

impl Ordered for RBig {
    fn order(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }

    fn greater(self, other: &Self) -> Self {
        if *other > self { other.clone() } else { self }
    }
}

impl Ordered for f64 {
    fn order(&self, other: &Self) -> Ordering {
        self.total_cmp(other)
    }

    fn greater(self, other: &Self) -> Self {
        self.max(*other)
    }
}

impl Ordered for Ball {
    fn order(&self, other: &Self) -> Ordering {
        self.value.total_cmp(&other.value)
    }

    fn greater(self, other: &Self) -> Self {
        Self { value: self.value.max(other.value), error: self.error.max(other.error) }
    }
}

impl Scalar for RBig {
    fn whole(number: i64) -> Self {
        number.into()
    }

    fn weight(weight: &Weight) -> Self {
        weight.exact.clone()
    }

    fn ratio(part: UBig, whole: &UBig) -> Self {
        Self::from_parts(part.into(), whole.clone())
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    /// No fraction is ever small enough to leave out.
    fn most(&self) -> f64 {
        if self.is_zero() { 0.0 } else { 1.0 }
    }

    fn is_nothing(&self) -> bool {
        self.is_zero()
    }

    fn words(&self) -> usize {
        2 * self.denominator().as_words().len()
    }

    fn figure(&self, _: f64) -> Figure {
        Figure::exactly(self.clone())
    }
}

/// For sums of positive terms, whose user counts the roundings and adds them to what is left out.
impl Scalar for f64 {
    fn whole(number: i64) -> Self {
        number as Self
    }

    fn weight(weight: &Weight) -> Self {
        weight.near
    }

    fn ratio(part: UBig, whole: &UBig) -> Self {
        match (u32::try_from(&part), u32::try_from(whole)) {
            (Ok(part), Ok(whole)) => Self::from(part) / Self::from(whole),
            _ => Relaxed::from_parts(part.into(), whole.clone()).to_f64().value(),
        }
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn most(&self) -> f64 {
        *self
    }

    fn is_nothing(&self) -> bool {
        *self == 0.0
    }

    fn words(&self) -> usize {
        0
    }

    fn figure(&self, left_out: f64) -> Figure {
        Figure::near(*self, (left_out + TINY) * SAFETY)
    }
}

/// A midpoint and a radius, between which the truth is known to lie. Each operation widens the
/// radius by the most that it can round.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ball {
    pub(super) value: f64,
    pub(super) error: f64,
}

/// The most that one operation rounds by, relative to its result.
const ROUNDING: f64 = f64::EPSILON / 2.0;
/// Covers underflow, and is large enough that a product of two errors is not subnormal and slow.
pub(super) const TINY: f64 = 1e-100;
/// Covers the rounding of the errors themselves, through far more operations than are ever made.
const SAFETY: f64 = 1.001;

impl Scalar for Ball {
    fn whole(number: i64) -> Self {
        let value = number as f64;
        Self {
            value,
            error: if number.unsigned_abs() <= 1 << 53 { 0.0 } else { value.abs() * ROUNDING },
        }
    }

    fn weight(weight: &Weight) -> Self {
        Self { value: weight.near, error: weight.near.abs() * ROUNDING + TINY }
    }

    fn ratio(part: UBig, whole: &UBig) -> Self {
        let value = f64::ratio(part, whole);
        Self { value, error: value * ROUNDING + TINY }
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.value += other.value;
        // A sum is off by no more than its smaller part, which keeps long tails cheap.
        self.error += other.error + f64::min(self.value.abs() * ROUNDING, other.value.abs());
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        if self.is_nothing() || other.is_nothing() {
            return Self::default();
        }
        let value = self.value * other.value;
        let carried =
            self.value.abs() * other.error + self.error * (other.value.abs() + other.error);
        let error = carried + value.abs() * ROUNDING + TINY;
        if value.abs() < TINY {
            Self { value: 0.0, error: error + TINY }
        } else {
            Self { value, error }
        }
    }

    fn most(&self) -> f64 {
        self.value + self.error
    }

    #[inline(always)]
    fn is_nothing(&self) -> bool {
        self.value == 0.0 && self.error == 0.0
    }

    fn words(&self) -> usize {
        0
    }

    fn figure(&self, left_out: f64) -> Figure {
        Figure::near(self.value, (self.error + left_out) * SAFETY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_error_always_covers_the_exact_result() {
        let mut random = Random::new(8);
        for _ in 0..100 {
            let (mut exact, mut ball) = (RBig::whole(1), Ball::whole(1));
            for _ in 0..40 {
                let above = (random.next_u64() as i64 >> random.below(64)).into();
                let weight = RBig::from_parts(above, (random.next_u64() | 1).into()).into();
                if random.coin() {
                    Scalar::add(&mut exact, &RBig::weight(&weight));
                    ball.add(&Ball::weight(&weight));
                } else {
                    (exact, ball) =
                        (exact.times(&RBig::weight(&weight)), ball.times(&Ball::weight(&weight)));
                }
                assert!((ball.figure(0.0).low()..=ball.figure(0.0).high()).contains(&exact));
            }
        }
    }
}
