//! Dixon's p-adic lifting. It takes a linear [`System`], and gives its solution in fractions.
//!
//! Eliminating in fractions would make every entry long. Instead the matrix is factored once modulo
//! a prime `p`. Solving with those factors gives the lowest digit of each unknown in base `p`.
//! Subtracting what that digit accounts for and dividing by `p` leaves the same system with a new
//! right side, which gives the next digit. Enough digits single out the fractions.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::modular::{Modulo, PRIMES};
use super::reconstruct::{SPARE_BITS, nearest_zero, simplest_fraction};
use super::system::System;
use crate::error::Result;
use crate::number::lcm;
use crate::odds::budget::Attempt;
use crate::odds::graph::positions::PositionId;
use crate::odds::math::linear::{Factors, Field};
use crate::odds::model::Model;
use crate::odds::model::chain::Weight;
use crate::odds::model::columns::Columns;
use crate::work::Stage;

const DIGIT_BITS: usize = 60;
/// What a term of the residual costs, in multiplications of words.
const WORK_A_TERM: usize = 8;

/// `total * x = residual + sum of weight * x'`, in integers.
struct Equation {
    total: IBig,
    /// Of `total`, modulo the prime.
    inverse: u64,
    terms: Vec<(u32, IBig)>,
    residual: IBig,
}

pub(crate) struct Lifting {
    prime: Modulo,
    equations: Vec<Equation>,
    factors: Factors<Modulo>,
    /// For each place, lowest first, every unknown's digit.
    digits: Vec<Vec<u64>>,
}

/// Numerators, each over one of the denominators. Each denominator divides the next.
pub(crate) struct Fractions {
    pub(crate) numerators: Vec<(IBig, usize)>,
    pub(crate) denominators: Vec<UBig>,
}

impl Lifting {
    /// `None` if the budget runs out.
    pub(crate) fn new(
        model: &Model,
        system: &System<'_>,
        attempt: &mut Attempt<'_>,
    ) -> Result<Option<Self>> {
        for prime in PRIMES {
            let Some(equations) = equations(system, prime) else { continue };
            let row = |Equation { terms, inverse, .. }: &Equation| {
                let chance = |weight| prime.multiply_add(prime.residue(weight), *inverse, 0);
                terms.iter().map(|(at, weight)| (*at, chance(weight))).collect()
            };
            let mut done = 0;
            let factors = Factors::new(
                prime,
                equations.iter().map(row).collect(),
                |multiplications, bytes| {
                    done += multiplications as u64;
                    model.control.report(Stage::Stepping, done, 0);
                    model.memory.foresee(bytes)?;
                    attempt.spend(2 * multiplications)
                },
            )?;
            if let Some(factors) = factors {
                return Ok(Some(Self { prime, equations, factors, digits: Vec::new() }));
            } else if !attempt.spend(0)? {
                break;
            }
        }
        Ok(None)
    }

    pub(crate) fn bits(&self) -> usize {
        self.digits.len() * DIGIT_BITS
    }

    /// What it holds, and the fractions that would be made of it.
    pub(crate) fn bytes(&self) -> usize {
        self.equations.len() * (200 + 16 * self.digits.len()) + 48 * self.factors.terms
    }

    /// Finds every unknown's next digit, and gives the work that it took.
    pub(crate) fn lift(&mut self) -> usize {
        let prime = self.prime;
        let right_side = |equation: &Equation| {
            prime.multiply_add(prime.residue(&equation.residual), equation.inverse, 0)
        };
        let mut digits: Vec<u64> = self.equations.iter().map(right_side).collect();
        self.factors.solve(&mut digits);
        let mut work = self.factors.terms;
        for (Equation { total, terms, residual, .. }, &digit) in
            self.equations.iter_mut().zip(&digits)
        {
            for (at, weight) in &*terms {
                *residual += weight * digits[*at as usize];
            }
            *residual -= &*total * digit;
            *residual /= prime.0;
            work += WORK_A_TERM * (terms.len() + 4) * (1 + total.bit_len() / 128);
        }
        self.digits.push(digits);
        // The last term is this digit's part in turning the digits into numbers.
        work + self.equations.len() * self.digits.len() / 2
    }

    /// The unknown modulo the prime to the power of `places`.
    fn value(&self, unknown: usize, places: usize) -> UBig {
        self.digits[..places].iter().rev().fold(UBig::ZERO, |mut value, digits| {
            value *= self.prime.0;
            value + digits[unknown]
        })
    }

    /// The simplest fractions that have these digits, if the digits are enough to single them out.
    /// They are still to be verified.
    pub(crate) fn fractions(&self, model: &Model) -> Result<Option<Fractions>> {
        let power = |places: usize| UBig::from(self.prime.0).pow(places);
        let (places, modulus) = (self.digits.len(), power(self.digits.len()));
        let mut found = Fractions { numerators: Vec::new(), denominators: vec![UBig::ONE] };
        let mut denominator = UBig::ONE;
        // Most unknowns have the denominator so far, and half of the digits are enough to see that.
        let enough = |denominator: &UBig| {
            (denominator.bit_len() + 2 * SPARE_BITS).div_ceil(DIGIT_BITS).min(places)
        };
        let (mut few, mut small_modulus) = (enough(&denominator), power(enough(&denominator)));
        for unknown in 0..self.equations.len() {
            model.control.check_cancelled()?;
            let scaled = self.value(unknown, few) * &denominator % &small_modulus;
            let mut numerator = nearest_zero(scaled, &small_modulus);
            if (&numerator).unsigned_abs().bit_len() + SPARE_BITS > small_modulus.bit_len() {
                let scaled = self.value(unknown, places) * &denominator % &modulus;
                let Some((above, below)) = simplest_fraction(scaled, &modulus) else {
                    return Ok(None);
                };
                (numerator, denominator) = (above, denominator * below);
                (few, small_modulus) = (enough(&denominator), power(enough(&denominator)));
                found.denominators.push(denominator.clone());
            }
            found.numerators.push((numerator, found.denominators.len() - 1));
        }
        Ok(Some(found))
    }
}

/// `None` if the prime divides a total.
fn equations(system: &System<'_>, prime: Modulo) -> Option<Vec<Equation>> {
    let mut shared = (UBig::ONE, 1);
    let equation = |(position, column): (PositionId, usize)| {
        let distribution = system.distribution(position);
        if column == 0 {
            let weights = distribution
                .moves
                .iter()
                .map(|way| &way.chance)
                .chain(distribution.gains.iter().map(|(_, gain)| gain));
            let total =
                weights.fold(UBig::ONE, |total, weight| lcm(total, weight.exact.denominator()));
            if total != shared.0 {
                shared = (total.clone(), prime.inverse(&total)?);
            }
        }
        let (total, inverse) = &shared;
        let whole =
            |Weight { exact, .. }: &Weight| exact.numerator() * (total / exact.denominator());
        let gains = distribution.gains.iter().filter(|(gaining, _)| *gaining == column);
        // Only a proof in decimals needs the steps.
        let terms = system.terms(position, column).filter(|_| column != Columns::STEPS);
        Some(Equation {
            total: total.clone().into(),
            inverse: *inverse,
            terms: terms.map(|(at, chance)| (at, whole(chance))).collect(),
            residual: gains.map(|(_, gain)| whole(gain)).sum(),
        })
    };
    system.unknowns().map(equation).collect()
}
