//! Dixon's p-adic lifting. It takes linear [`Equation`]s, and gives their solution in fractions.
//!
//! Eliminating in fractions would make every entry long. Instead the matrix is factored once modulo
//! a prime `p`. Solving with those factors gives the lowest digit of each unknown in base `p`.
//! Subtracting what that digit accounts for and dividing by `p` leaves the same system with a new
//! right side, which gives the next digit. Enough digits single out the fractions.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::linear::{Factors, Field};
use super::modular::{Modulo, PRIMES};
use super::reconstruct::{SPARE_BITS, nearest_zero, simplest_fraction};
use crate::error::{Cause, Result};
use crate::limits::{FRACTION_DIGITS, Limit};
use crate::number::bits_for_digits;
use crate::odds::budget::Attempt;
use crate::work::{Control, Ledger, Stage};

/// Past this many terms, lifting is never cheap, so it is not begun.
pub(crate) const CHEAP_TERMS: usize = 60_000;
/// What a term costs before any digit is found, in memory and in steps.
pub(crate) const BYTES_A_TERM: usize = 120;
pub(crate) const STEPS_A_TERM: usize = 1_000;
const DIGIT_BITS: usize = 60;
/// What a term of the residual costs, in multiplications of words.
const WORK_A_TERM: usize = 8;

/// `total * x = constant + sum of weight * x'`, in integers.
pub(crate) struct Equation {
    pub(crate) total: IBig,
    pub(crate) terms: Vec<(u32, IBig)>,
    pub(crate) constant: IBig,
}

/// The first fractions that `verify` makes something of. It must check them, since too few digits
/// can give wrong ones. `None` if the budget runs out.
pub(crate) fn solve<T>(
    equations: Vec<Equation>,
    memory: &Ledger,
    attempt: &mut Attempt<'_>,
    mut verify: impl FnMut(&Fractions) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let Some(mut lifting) = Lifting::new(equations, memory, attempt)? else { return Ok(None) };
    let (control, mut held, mut next_try) = (attempt.control(), memory.reservation(), 0);
    while attempt.spend(lifting.lift())? {
        held.resize(lifting.bytes())?;
        control.report(Stage::Lifting, lifting.bits() as u64 * 3 / 20, 0);
        if lifting.bits() < next_try {
            continue;
        }
        // Reconstruction is costly, so it is tried only as the digits grow by a sixth.
        next_try = lifting.bits() + lifting.bits() / 6;
        if let Some(fractions) = lifting.fractions(control)?
            && let Some(verified) = verify(&fractions)?
        {
            return Ok(Some(verified));
        }
        if lifting.bits() > 2 * bits_for_digits(FRACTION_DIGITS) {
            return Err(Limit::FractionDigits.into_error());
        }
    }
    Ok(None)
}

struct Lifting {
    prime: Modulo,
    /// Their constants are what the digits so far leave to be accounted for.
    equations: Vec<Equation>,
    /// Of each equation's total, modulo the prime.
    inverses: Vec<u64>,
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
    fn new(
        equations: Vec<Equation>,
        memory: &Ledger,
        attempt: &mut Attempt<'_>,
    ) -> Result<Option<Self>> {
        for prime in PRIMES {
            let Some(inverses) = inverses(&equations, prime) else { continue };
            let row = |(Equation { terms, .. }, &inverse): (&Equation, &u64)| {
                let chance = |weight| prime.multiply_add(prime.residue(weight), inverse, 0);
                terms.iter().map(|(at, weight)| (*at, chance(weight))).collect()
            };
            let mut done = 0;
            let factors = Factors::new(
                prime,
                equations.iter().zip(&inverses).map(row).collect(),
                |multiplications, bytes| {
                    done += multiplications as u64;
                    attempt.control().report(Stage::Stepping, done, 0);
                    memory.foresee(bytes)?;
                    attempt.spend(2 * multiplications)
                },
            )?;
            if let Some(factors) = factors {
                return Ok(Some(Self { prime, equations, inverses, factors, digits: Vec::new() }));
            } else if !attempt.spend(0)? {
                break;
            }
        }
        Ok(None)
    }

    fn bits(&self) -> usize {
        self.digits.len() * DIGIT_BITS
    }

    /// What it holds, and the fractions that would be made of it.
    fn bytes(&self) -> usize {
        self.equations.len() * (200 + 16 * self.digits.len()) + 48 * self.factors.terms
    }

    /// Finds every unknown's next digit, and gives the work that it took.
    fn lift(&mut self) -> usize {
        let prime = self.prime;
        let right_side = |(equation, &inverse): (&Equation, &u64)| {
            prime.multiply_add(prime.residue(&equation.constant), inverse, 0)
        };
        let mut digits: Vec<u64> =
            self.equations.iter().zip(&self.inverses).map(right_side).collect();
        self.factors.solve(&mut digits);
        let mut work = self.factors.terms;
        for (Equation { total, terms, constant: residual }, &digit) in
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
    fn fractions(&self, control: &Control) -> Result<Option<Fractions>> {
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
            control.check_cancelled()?;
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
fn inverses(equations: &[Equation], prime: Modulo) -> Option<Vec<u64>> {
    let mut inverses = Vec::with_capacity(equations.len());
    for alike in equations.chunk_by(|a, b| a.total == b.total) {
        let inverse = prime.inverse(alike[0].total.as_ubig()?)?;
        inverses.extend(std::iter::repeat_n(inverse, alike.len()));
    }
    Some(inverses)
}
