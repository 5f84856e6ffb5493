//! Signed counts of unordered starts, by a generating function. It takes a range's length and Walsh
//! coefficient, and gives the signed count of the multisets of K sizes.
//!
//! If `plus` sizes count as +1 and `minus` sizes as -1, the multisets of K piles add up to the
//! coefficient of x^K in (1 - x)^-plus (1 + x)^-minus.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

use super::binomials::{Binomials, shared_primes};
use super::ring::CountRing;
use crate::error::{Cause, Result};
use crate::limits::{Limit, UNORDERED_PILES};
use crate::piles::limits::foresee_table;
use crate::work::{Control, Stage};

/// The piles that are added between two reports of progress.
const REPORT_EVERY: usize = 256;

pub(super) struct Multisets<'a> {
    piles: usize,
    control: &'a Control,
    method: MultisetMethod,
}

/// The series' differential equation gives its nth coefficient from the two before it, with a
/// division by n. The methods differ in how they get round that division.
enum MultisetMethod {
    Exact,
    /// The modulus shares no prime with K!, whose inverse this is.
    Coprime(ConstDivisor, UBig),
    /// The modulus shares a prime with K!, so the count is found as a sum of binomial coefficients.
    Binomials(Binomials),
}

impl<'a> Multisets<'a> {
    /// What one count costs, if so many piles are within the limits. This is quick.
    pub(super) fn steps(ring: &CountRing, piles: u64, control: &Control) -> Result<u64> {
        let piles = usize::try_from(piles).ok().filter(|&piles| piles <= UNORDERED_PILES);
        let piles = piles.ok_or_else(|| Limit::UnorderedPiles.into_error())?;
        let Some(modulus) = &ring.modulus else {
            return Ok(piles as u64 * (100 + 8 * ring.words()));
        };
        foresee_table(control, Self::bytes(ring, piles, 1))?;
        let is_coprime = shared_primes(&at_least_two(modulus), piles).is_empty();
        let each = if is_coprime { ring.multiply_steps() / 2 } else { 3 * ring.multiply_steps() };
        Ok(piles as u64 * each)
    }

    /// The memory of the shared tables, and of a count on each of so many threads.
    fn bytes(ring: &CountRing, piles: usize, threads: usize) -> usize {
        let each = if ring.modulus.is_some() { 32 + 8 * ring.words() as usize } else { 0 };
        piles.saturating_mul(each * (threads + 2))
    }

    /// How many counts there is memory to run at once.
    pub(super) fn most_threads(&self, ring: &CountRing) -> usize {
        let memory = self.control.ledger();
        let fits =
            |&threads: &usize| memory.foresee(Self::bytes(ring, self.piles, threads)).is_ok();
        (2..=self.control.pool().size()).rev().find(fits).unwrap_or(1)
    }

    /// For piles that [`steps`](Self::steps) has let through.
    pub(super) fn new(ring: &CountRing, piles: u64, control: &'a Control) -> Self {
        let piles = piles as usize;
        let Some(modulus) = &ring.modulus else {
            return Self { piles, control, method: MultisetMethod::Exact };
        };
        let modulus = at_least_two(modulus);
        let divisor = ConstDivisor::new(modulus.clone());
        let factorial =
            (1..=piles).fold(divisor.reduce(1u8), |product, n| product * divisor.reduce(n));
        let method = match factorial.inv().map(|inverse| inverse.residue()) {
            Some(inverse) => MultisetMethod::Coprime(divisor, inverse),
            None => MultisetMethod::Binomials(Binomials::new(modulus, piles)),
        };
        Self { piles, control, method }
    }

    /// Tells how far one count has come. With few piles the counts are quick, and tell nothing.
    fn report(&self, done: usize) {
        if done > 0 && done.is_multiple_of(REPORT_EVERY) {
            self.control.report(Stage::Stepping, done as u64, self.piles as u64);
        }
    }

    /// The signed count for `len` sizes, of which `walsh_coefficient` more count as +1 than as -1.
    /// That must not be negative.
    pub(super) fn signed_count(&self, len: &IBig, walsh_coefficient: &IBig) -> IBig {
        match &self.method {
            MultisetMethod::Exact => {
                let (mut earlier, mut count) = (IBig::ZERO, IBig::ONE);
                for n in 0..self.piles {
                    self.report(n);
                    let next = (walsh_coefficient * &count + (len + n - 1u8) * earlier) / (n + 1);
                    (earlier, count) = (count, next);
                }
                count
            }
            MultisetMethod::Coprime(divisor, inverse) => {
                let [zero, one, two] = [0u8, 1, 2].map(|number| divisor.reduce(number));
                let [walsh_coefficient, mut rise] =
                    [walsh_coefficient, len].map(|number| divisor.reduce(number.clone()));
                // The nth count is kept times n!, and `weight` is n (len + n - 1).
                let (mut earlier, mut count, mut weight) = (zero.clone(), one, zero);
                for n in 0..self.piles {
                    self.report(n);
                    earlier *= &weight;
                    earlier += &walsh_coefficient * &count;
                    std::mem::swap(&mut earlier, &mut count);
                    weight += &rise;
                    rise += &two;
                }
                (count * divisor.reduce(inverse.clone())).residue().into()
            }
            MultisetMethod::Binomials(binomials) => {
                self.by_binomials(binomials, len, walsh_coefficient)
            }
        }
    }

    fn by_binomials(&self, binomials: &Binomials, len: &IBig, walsh_coefficient: &IBig) -> IBig {
        // The series is also (1 - x²)^-minus (1 - x)^-(plus - minus).
        let pairs: Vec<_> =
            binomials.series(&((len - walsh_coefficient) / 2u8)).take(self.piles / 2 + 1).collect();
        let singles = binomials
            .series(walsh_coefficient)
            .take(self.piles + 1)
            .skip(self.piles % 2)
            .step_by(2);
        let products = singles.zip(pairs.iter().rev()).enumerate().map(|(at, (single, pair))| {
            self.report(2 * at);
            single * pair
        });
        products.fold(binomials.divisor.reduce(0u8), |sum, product| sum + product).residue().into()
    }
}

/// The count times K!, as a polynomial in the Walsh coefficient: its factors from the constant on.
pub(super) fn count_polynomial(len: &IBig, piles: u64) -> Vec<IBig> {
    let (mut earlier, mut count) = (Vec::new(), vec![IBig::ONE]);
    for n in 0..piles {
        let mut next = [&[IBig::ZERO], &count[..]].concat();
        let weight = (len + n - 1u8) * n;
        next.iter_mut().zip(earlier).for_each(|(next, earlier)| *next += &weight * earlier);
        (earlier, count) = (count, next);
    }
    count
}

/// Modular arithmetic needs a modulus of at least 2. Any will do in place of 1, since the result is
/// reduced to 0 afterwards.
fn at_least_two(modulus: &UBig) -> UBig {
    modulus.clone().max(2u8.into())
}
