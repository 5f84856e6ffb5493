//! What backward induction costs, in the steps of an [`Attempt`](crate::odds::budget::Attempt).
//!
//! The figures are fitted to timings of games with short and long fractions, and with few and many
//! columns. Sizes are in words.

/// Keeping and finding a position's value.
pub(crate) const POSITION: usize = 600;

/// Long numbers are multiplied in less than quadratic time.
pub(crate) fn product(a: usize, b: usize) -> usize {
    let (short, long) = (a.min(b), a.max(b));
    long * short.min(10 * short.isqrt())
}

/// Scaling one way's `numbers` by a factor. Those that are `boxed` cost an allocation and a second
/// pass, and finding the factor takes a few divisions of the denominator.
pub(crate) fn way(size: usize, factor: usize, numbers: usize, boxed: usize) -> usize {
    let products = product(size, factor).saturating_mul(numbers + boxed / 2 + 10);
    (150 + 30 * boxed).saturating_add(products).saturating_add(products / 5)
}

/// The greatest common divisor of two numbers that are `excess` words longer than it.
pub(crate) fn gcd(size: usize, excess: usize) -> usize {
    size.saturating_mul(25 + 3 * excess).saturating_add(400)
}
