//! The Walsh-Hadamard transform, which turns XOR convolution into multiplication.

use std::ops::{Add, Sub};

/// Entry `s` becomes the sum of all entries `v`, negated where `s & v` has an odd number of bits.
/// The length is a power of two.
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
