//! Arithmetic modulo a prime of 61 bits.

use dashu_base::RemEuclid;
use dashu_int::{IBig, UBig};

use super::linear::{Entry, Field};

/// The second and third are for the rare game in which a pivot is a multiple of the first.
pub(crate) const PRIMES: [Modulo; 3] =
    [Modulo((1 << 61) - 31), Modulo((1 << 61) - 45), Modulo((1 << 61) - 229)];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Modulo(pub(crate) u64);

impl Modulo {
    pub(crate) fn residue(self, number: &IBig) -> u64 {
        match i128::try_from(number) {
            Ok(small) => small.rem_euclid(self.0.into()) as u64,
            Err(_) => u64::try_from(number.rem_euclid(IBig::from(self.0))).unwrap_or_default(),
        }
    }

    pub(crate) fn inverse(self, number: &UBig) -> Option<u64> {
        self.invert(number % self.0)
    }

    /// By Fermat's little theorem.
    fn invert(self, number: u64) -> Option<u64> {
        let exponent = self.0 - 2;
        let step = |power: u64, bit: u32| {
            let square = self.multiply_add(power, power, 0);
            if exponent >> bit & 1 == 1 { self.multiply_add(square, number, 0) } else { square }
        };
        (number != 0).then(|| (0..u64::BITS).rev().fold(1, step))
    }

    /// The prime is 2^61 less a little, so the high bits fold down with no division.
    #[inline(always)]
    fn reduce(self, wide: u128) -> u64 {
        const LOW: u128 = (1 << 61) - 1;
        let little = u128::from((1 << 61) - self.0);
        let fold = |wide: u128| (wide >> 61) * little + (wide & LOW);
        let folded = fold(fold(wide)) as u64;
        if folded >= self.0 { folded - self.0 } else { folded }
    }
}

impl Field for Modulo {
    type Number = u64;

    #[inline(always)]
    fn multiply_add(&self, a: u64, b: u64, c: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b) + u128::from(c))
    }

    fn add(&self, a: u64, b: u64) -> u64 {
        (a + b) % self.0
    }

    fn visits(&self, stay: u64) -> Option<u64> {
        if stay == 0 { Some(1) } else { self.invert((self.0 + 1 - stay) % self.0) }
    }

    /// Products have 122 bits, so many fit in 128 before they need reducing.
    fn dot(&self, start: u64, row: &[Entry<Self>], x: &[u64]) -> u64 {
        row.chunks(63).fold(start, |sum, terms| {
            let products =
                terms.iter().map(|&(at, factor)| u128::from(factor) * u128::from(x[at as usize]));
            self.reduce(products.sum::<u128>() + u128::from(sum))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn folding_agrees_with_division_and_inverses_invert() {
        let mut random = Random::new(7);
        for prime in PRIMES {
            let edges = [0, u128::MAX, prime.0.into(), (1 << 61) - 1];
            let noise = (0..1_000)
                .map(|_| u128::from(random.next_u64()) << 64 | u128::from(random.next_u64()));
            for wide in edges.into_iter().chain(noise) {
                let residue = prime.reduce(wide);
                assert_eq!(u128::from(residue), wide % u128::from(prime.0));
                let product =
                    prime.invert(residue).map(|inverse| prime.multiply_add(inverse, residue, 0));
                assert_eq!(product, (residue != 0).then_some(1));
            }
        }
    }
}
