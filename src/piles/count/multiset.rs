//! Signed counts of unordered starts.
//!
//! If `plus` sizes count as +1 and `minus` sizes as -1, the multisets of K piles add up to the
//! coefficient of x^K in (1 - x)^-plus (1 + x)^-minus.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::modular::Reduced;
use dashu_int::{IBig, UBig};

use super::ring::Ring;
use crate::error::{Cause, Result};
use crate::limits::{Limit, UNORDERED_PILES};
use crate::number::primes_up_to;
use crate::piles::work::hold;
use crate::work::{Control, Stage};

/// The piles that are added between two reports of progress.
const REPORT_EVERY: usize = 256;

pub(super) struct Multisets<'a> {
    piles: usize,
    control: &'a Control,
    method: Method,
}

/// The series' differential equation gives each coefficient from the two before it, but divides by
/// its number.
enum Method {
    Exact,
    /// The modulus shares no prime with K!, whose inverse this is.
    Coprime(ConstDivisor, UBig),
    Binomials(Binomials),
}

impl<'a> Multisets<'a> {
    /// What one count costs, if so many piles are within the limits. This is quick.
    pub(super) fn steps(ring: &Ring, piles: u64, control: &Control) -> Result<u64> {
        let piles = usize::try_from(piles).ok().filter(|&piles| piles <= UNORDERED_PILES);
        let piles = piles.ok_or_else(|| Limit::UnorderedPiles.into_error())?;
        let Some(modulus) = &ring.modulus else {
            return Ok(piles as u64 * (100 + 8 * ring.words()));
        };
        let each = 32 + 8 * ring.words() as usize;
        hold(control, piles.saturating_mul(each * (control.pool().size() + 2)))?;
        let is_coprime = shared_primes(&at_least_two(modulus), piles).is_empty();
        let each = if is_coprime { ring.multiply_steps() / 2 } else { 3 * ring.multiply_steps() };
        Ok(piles as u64 * each)
    }

    /// For piles that [`steps`](Self::steps) has let through.
    pub(super) fn new(ring: &Ring, piles: u64, control: &'a Control) -> Self {
        let piles = piles as usize;
        let Some(modulus) = &ring.modulus else {
            return Self { piles, control, method: Method::Exact };
        };
        let modulus = at_least_two(modulus);
        let divisor = ConstDivisor::new(modulus.clone());
        let factorial =
            (1..=piles).fold(divisor.reduce(1u8), |product, n| product * divisor.reduce(n));
        let method = match factorial.inv().map(|inverse| inverse.residue()) {
            Some(inverse) => Method::Coprime(divisor, inverse),
            None => Method::Binomials(Binomials::new(modulus, piles)),
        };
        Self { piles, control, method }
    }

    /// Tells how far one count has come. With few piles the counts are quick, and tell nothing.
    fn report(&self, done: usize) {
        if done > 0 && done.is_multiple_of(REPORT_EVERY) {
            self.control.report(Stage::Stepping, done as u64, self.piles as u64);
        }
    }

    /// The count for `len` sizes, of which `surplus` more count as +1 than as -1. It is not
    /// below 0.
    pub(super) fn signed(&self, len: &IBig, surplus: &IBig) -> IBig {
        match &self.method {
            Method::Exact => {
                let (mut earlier, mut count) = (IBig::ZERO, IBig::ONE);
                for n in 0..self.piles {
                    self.report(n);
                    let next = (surplus * &count + (len + n - 1u8) * earlier) / (n + 1);
                    (earlier, count) = (count, next);
                }
                count
            }
            Method::Coprime(divisor, inverse) => {
                let [zero, one, two] = [0u8, 1, 2].map(|number| divisor.reduce(number));
                let [surplus, mut rise] =
                    [surplus, len].map(|number| divisor.reduce(number.clone()));
                // The nth count is kept times n!, and `weight` is n (len + n - 1).
                let (mut earlier, mut count, mut weight) = (zero.clone(), one, zero);
                for n in 0..self.piles {
                    self.report(n);
                    earlier *= &weight;
                    earlier += &surplus * &count;
                    std::mem::swap(&mut earlier, &mut count);
                    weight += &rise;
                    rise += &two;
                }
                (count * divisor.reduce(inverse.clone())).residue().into()
            }
            Method::Binomials(binomials) => self.by_binomials(binomials, len, surplus),
        }
    }

    fn by_binomials(&self, binomials: &Binomials, len: &IBig, surplus: &IBig) -> IBig {
        // The series is also (1 - x²)^-minus (1 - x)^-surplus.
        let pairs: Vec<_> =
            binomials.series(&((len - surplus) / 2u8)).take(self.piles / 2 + 1).collect();
        let singles =
            binomials.series(surplus).take(self.piles + 1).skip(self.piles % 2).step_by(2);
        let products = singles.zip(pairs.iter().rev()).enumerate().map(|(at, (single, pair))| {
            self.report(2 * at);
            single * pair
        });
        products.fold(binomials.divisor.reduce(0u8), |sum, product| sum + product).residue().into()
    }
}

/// The count times K!, as a polynomial in the surplus: its factors from the constant on.
pub(super) fn polynomial(len: &IBig, piles: u64) -> Vec<IBig> {
    let (mut earlier, mut count) = (Vec::new(), vec![IBig::ONE]);
    for n in 0..piles {
        let mut next = [&[IBig::ZERO], &count[..]].concat();
        let weight = (len + n - 1u8) * n;
        next.iter_mut().zip(earlier).for_each(|(next, earlier)| *next += &weight * earlier);
        (earlier, count) = (count, next);
    }
    count
}

/// Everything is 0 modulo 1, which any larger modulus shows as well.
fn at_least_two(modulus: &UBig) -> UBig {
    modulus.clone().max(2u8.into())
}

/// The primes of the modulus, up to `most`.
fn shared_primes(modulus: &UBig, most: usize) -> Vec<u32> {
    let primes = primes_up_to(most).into_iter().map(|prime| prime as u32);
    primes.filter(|&prime| modulus % prime == 0).collect()
}

/// Binomial coefficients for any modulus. The primes that it shares with the denominators are
/// counted, and only what is left of each denominator is inverted.
struct Binomials {
    divisor: ConstDivisor,
    primes: Vec<u32>,
    /// A coefficient stays the same when this is added to its top.
    period: UBig,
    /// For each n from 1 on, the inverse of n without those primes.
    inverses: Vec<UBig>,
}

impl Binomials {
    fn new(modulus: UBig, most: usize) -> Self {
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
        // One inversion serves them all.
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
    fn series(&self, kinds: &IBig) -> impl Iterator<Item = Reduced<'_>> {
        let one = self.divisor.reduce(1u8);
        // The period is added so that no factor is 0.
        let mut top = kinds.clone().into_parts().1 % &self.period + &self.period;
        let mut shared: Vec<_> =
            self.primes.iter().map(|&prime| Shared::new(prime, &top, &one)).collect();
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
struct Shared<'a> {
    prime: u32,
    exponent: usize,
    powers: Vec<Reduced<'a>>,
    /// The remainders of the next factor above and below the line.
    above: u32,
    below: u32,
}

impl<'a> Shared<'a> {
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
