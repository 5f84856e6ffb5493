//! Exact numbers, wrapped so that no dependency's type is part of the public promise.

mod fraction;
mod integer;
pub(crate) mod leb128;
#[cfg(feature = "serde")]
mod serde;

use dashu_base::Gcd;
use dashu_int::UBig;

pub use self::fraction::Fraction;
pub use self::integer::Integer;
use crate::collections::heap_bytes;

/// The least common multiple of two positive numbers, which are very often equal.
pub(crate) fn lcm(a: UBig, b: &UBig) -> UBig {
    if a == *b || b.is_one() {
        a
    } else if a.is_one() {
        b.clone()
    } else {
        b / (&a).gcd(b) * a
    }
}

/// The memory that a number holds beyond its own fields, which have room for two words.
pub(crate) fn big_bytes(number: &UBig) -> usize {
    let words = number.as_words();
    if words.len() > 2 { heap_bytes(words) + size_of_val(words) / 4 + 16 } else { 0 }
}

/// The most bits that a number of `digits` decimal digits can need.
pub(crate) const fn bits_for_digits(digits: usize) -> usize {
    (digits as u64 * 3_321_929 / 1_000_000) as usize + 1
}

pub(crate) fn primes_up_to(most: usize) -> Vec<usize> {
    let mut is_prime = vec![true; most + 1];
    for prime in 2..=most.isqrt() {
        if is_prime[prime] {
            is_prime[prime * prime..].iter_mut().step_by(prime).for_each(|flag| *flag = false);
        }
    }
    (2..=most).filter(|&number| is_prime[number]).collect()
}
