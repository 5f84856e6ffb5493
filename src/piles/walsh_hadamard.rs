//! The fast Walsh-Hadamard transform. It takes a histogram of nim-values, and gives the histogram's
//! *Walsh coefficient* for each bit mask.
//!
//! Count a value as +1 if it has an even number of bits under the mask, and as -1 otherwise. The
//! coefficient is the sum. The sign of `a ^ b` is the product of the signs of `a` and `b`, so the
//! transform turns XOR convolution into multiplication.

use std::ops::{Add, Sub};

/// Replaces the counts, indexed by value, with the coefficients, indexed by mask. The length is a
/// power of two. `[1, 2, 0, 1]` becomes `[4, -2, 2, 0]`.
pub(super) fn walsh_hadamard<T>(entries: &mut [T])
where
    for<'a> &'a T: Add<Output = T> + Sub<Output = T>,
{
    for half in (0..entries.len().ilog2()).map(|bit| 1 << bit) {
        for block in entries.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = (&*a + &*b, &*a - &*b);
            }
        }
    }
}
