//! Rational reconstruction: the fraction that a residue stands for.
//!
//! It takes a residue and its modulus, and gives a fraction whose terms are both short, if there is
//! one. The method is Wang's: the extended Euclidean algorithm, stopped half way, and here sped up
//! by Lehmer's method.

use dashu_base::{BitTest, DivRem, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// A fraction is believed once this many bits of the digits are left over to confirm it.
pub(crate) const SPARE_BITS: usize = 64;
/// The leading bits from which quotients are foreseen. With a cofactor added they fit an `i128`.
const HEAD_BITS: usize = 125;

pub(crate) fn nearest_zero(residue: UBig, modulus: &UBig) -> IBig {
    if residue > modulus >> 1 { IBig::from(residue) - modulus } else { residue.into() }
}

/// A fraction with this residue whose parts both have well under half the bits of the modulus,
/// by Euclid's algorithm stopped half way.
pub(crate) fn simplest_fraction(residue: UBig, modulus: &UBig) -> Option<(IBig, UBig)> {
    let most_bits = modulus.bit_len().saturating_sub(SPARE_BITS) / 2;
    let mut euclid = Euclid::new(modulus.clone(), residue.clone());
    while euclid.remainders[1].bit_len() > most_bits {
        // Steps taken at once must not pass the remainder to stop at.
        if euclid.remainders[1].bit_len() <= most_bits + HEAD_BITS || !euclid.lehmer_steps() {
            euclid.step();
        }
    }
    let [_, below] = euclid.cofactors;
    (below.bit_len() <= most_bits)
        .then(|| (nearest_zero((residue * &below).rem_euclid(modulus), modulus), below))
}

/// The last two remainders, and the size of the second number's cofactor in each.
#[derive(Debug, PartialEq)]
struct Euclid {
    remainders: [UBig; 2],
    cofactors: [UBig; 2],
}

impl Euclid {
    fn new(larger: UBig, smaller: UBig) -> Self {
        Self { remainders: [larger, smaller], cofactors: [UBig::ZERO, UBig::ONE] }
    }

    fn step(&mut self) {
        let Self { remainders, cofactors } = self;
        let quotient;
        (quotient, remainders[0]) = (&remainders[0]).div_rem(&remainders[1]);
        cofactors[0] += quotient * &cofactors[1];
        remainders.swap(0, 1);
        cofactors.swap(0, 1);
    }

    /// Lehmer's method: takes at once all the steps whose quotients the leading bits decide. Gives
    /// whether there were any.
    fn lehmer_steps(&mut self) -> bool {
        let shift = self.remainders[0].bit_len().saturating_sub(HEAD_BITS);
        let head = |number: &UBig| i128::try_from(number >> shift).unwrap_or_default();
        let [mut x, mut y] = self.remainders.each_ref().map(head);
        let ([mut a, mut b], [mut c, mut d]) = ([1, 0], [0, 1]);
        while y + c > 0 && y + d > 0 && (x + a) / (y + c) == (x + b) / (y + d) {
            let quotient = (x + a) / (y + c);
            ([a, b], [c, d]) = ([c, d], [a - quotient * c, b - quotient * d]);
            (x, y) = (y, x - quotient * y);
        }
        let ([larger, smaller], [earlier, later]) = (&self.remainders, &self.cofactors);
        let rows = [[a, b], [c, d]];
        // The cofactors alternate in sign as each row does, so their sizes add up.
        (self.remainders, self.cofactors) = (
            rows.map(|[p, q]| (larger * IBig::from(p) + smaller * IBig::from(q)).unsigned_abs()),
            rows.map(|[p, q]| earlier * p.unsigned_abs() + later * q.unsigned_abs()),
        );
        b != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn lehmer_lands_where_plain_steps_do() {
        let (mut random, mut shortcuts) = (Random::new(5), 0);
        for _ in 0..300 {
            let mut number = || {
                let words = 3 + random.below(4);
                (0..words).fold(UBig::ONE, |high, _| (high << 64) + random.next_u64())
            };
            let (smaller, more) = (number(), number());
            let [mut lehmer, mut plain] =
                [(); 2].map(|()| Euclid::new(&smaller + &more, smaller.clone()));
            while lehmer.remainders[1].bit_len() > HEAD_BITS {
                if lehmer.lehmer_steps() {
                    shortcuts += 1;
                } else {
                    lehmer.step();
                }
                while plain.remainders[1] > lehmer.remainders[1] {
                    plain.step();
                }
                assert_eq!(lehmer, plain);
            }
        }
        assert!(shortcuts > 300, "{shortcuts}");
    }
}
