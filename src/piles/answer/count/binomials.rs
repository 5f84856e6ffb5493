//! Binomial coefficients modulo a number that shares primes with their denominators, so that those
//! have no inverse.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::modular::Reduced;
use dashu_int::{IBig, UBig};

use crate::number::primes_up_to;

/// The primes of the modulus, up to `most`.
pub(super) fn shared_primes(modulus: &UBig, most: usize) -> Vec<u32> {
    let primes = primes_up_to(most).into_iter().map(|prime| prime as u32);
    primes.filter(|&prime| modulus % prime == 0).collect()
}

/// Binomial coefficients for any modulus. The primes that it shares with the denominators are
/// counted, and only what is left of each denominator is inverted.
pub(super) struct Binomials {
    pub(super) divisor: ConstDivisor,
    primes: Vec<u32>,
    /// A coefficient stays the same when this is added to its top.
    period: UBig,
    /// For each n from 1 on, the inverse of n without those primes.
    inverses: Vec<UBig>,
}

impl Binomials {
    pub(super) fn new(modulus: UBig, most: usize) -> Self {
        let primes = shared_primes(&modulus, most);
        let highest_power = |&prime: &u32| prime.pow((most as u32).ilog(prime));
        let period =
            primes.iter().map(highest_power).fold(modulus.clone(), |all, power| all * power);
        let divisor = ConstDivisor::new(modulus);

        let mut units: Vec<u32> = (1..=most as u32).collect();
        for prime in &primes {
            for unit in units.iter_mut().skip(*prime as usize - 1).step_by(*prime as usize) {
                while *unit % prime == 0 {
                    *unit /= prime;
                }
            }
        }
        // Montgomery's batch inversion: one inversion of the product serves them all.
        let mut product = divisor.reduce(1u8);
        let mut inverses = Vec::with_capacity(most);
        for &unit in &units {
            inverses.push(product.residue());
            product *= divisor.reduce(unit);
        }
        let mut inverse = product.inv().expect("no prime of the modulus is left in the product");
        for (entry, &unit) in inverses.iter_mut().zip(&units).rev() {
            *entry = (divisor.reduce(std::mem::take(entry)) * &inverse).residue();
            inverse *= divisor.reduce(unit);
        }
        Self { divisor, primes, period, inverses }
    }

    /// The coefficients of (1 - x)^-`kinds`: the ways to pick 0, 1, 2, ... of that many kinds.
    pub(super) fn series(&self, kinds: &IBig) -> impl Iterator<Item = Reduced<'_>> {
        let one = self.divisor.reduce(1u8);
        // The period is added so that no factor is 0.
        let mut top = kinds.clone().into_parts().1 % &self.period + &self.period;
        let mut shared: Vec<_> =
            self.primes.iter().map(|&prime| PrimeExponent::new(prime, &top, &one)).collect();
        let mut unit = one.clone();
        let later = (1u32..).zip(&self.inverses).map(move |(picks, inverse)| {
            let mut factor = top.clone();
            top += 1u8;
            shared.iter_mut().for_each(|shared| shared.step(&mut factor, picks, &self.divisor));
            unit *= self.divisor.reduce(factor) * self.divisor.reduce(inverse.clone());
            let present = shared.iter().filter(|shared| shared.exponent > 0);
            present.fold(unit.clone(), |product, shared| product * &shared.powers[shared.exponent])
        });
        std::iter::once(one).chain(later)
    }
}

/// How often one prime of the modulus divides the latest coefficient.
struct PrimeExponent<'a> {
    prime: u32,
    exponent: usize,
    powers: Vec<Reduced<'a>>,
    /// The remainders of the next factor above and below the line.
    above: u32,
    below: u32,
}

impl<'a> PrimeExponent<'a> {
    fn new(prime: u32, top: &UBig, one: &Reduced<'a>) -> Self {
        Self { prime, exponent: 0, powers: vec![one.clone()], above: top % prime, below: 1 }
    }

    /// Multiplies by `factor`, out of which it takes the prime, and divides by `picks`.
    fn step(&mut self, factor: &mut UBig, mut picks: u32, divisor: &'a ConstDivisor) {
        while self.above == 0 && &*factor % self.prime == 0 {
            *factor /= self.prime;
            self.exponent += 1;
        }
        while self.below == 0 && picks.is_multiple_of(self.prime) {
            picks /= self.prime;
            self.exponent -= 1;
        }
        while self.powers.len() <= self.exponent {
            self.powers.push(&self.powers[self.powers.len() - 1] * divisor.reduce(self.prime));
        }
        for remainder in [&mut self.above, &mut self.below] {
            *remainder = if *remainder + 1 == self.prime { 0 } else { *remainder + 1 };
        }
    }
}
