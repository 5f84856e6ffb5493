//! Arithmetic that is exact or has a modulus, and what it costs.

use dashu_base::{BitTest, RemEuclid};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

/// The integers, or the integers modulo some number.
#[derive(Clone, Debug)]
pub(super) struct CountRing {
    pub(super) modulus: Option<UBig>,
    /// About the length of the numbers, for estimating steps.
    bits: u64,
}

impl CountRing {
    pub(super) fn exact(bits: u64) -> Self {
        Self { modulus: None, bits }
    }

    pub(super) fn modulo(modulus: UBig) -> Self {
        Self { bits: modulus.bit_len() as u64, modulus: Some(modulus) }
    }

    /// The ring whose results can still be divided by 2^`bits`.
    pub(super) fn widened(&self, bits: usize) -> Self {
        match &self.modulus {
            Some(modulus) if !modulus.bit(0) => Self::modulo(modulus << bits),
            _ => self.clone(),
        }
    }

    /// Divides a result of the [`widened`](Self::widened) ring by 2^`bits`.
    pub(super) fn divide_by_power_of_two(&self, number: IBig, bits: usize) -> IBig {
        match &self.modulus {
            Some(odd) if odd.bit(0) => {
                number * self.power(&IBig::from((odd + 1u8) / 2u8), bits as u64)
            }
            _ => self.reduce(number) >> bits,
        }
    }

    pub(super) fn reduce(&self, number: IBig) -> IBig {
        match &self.modulus {
            Some(modulus) => number.rem_euclid(IBig::from(modulus.clone())).into(),
            None => number,
        }
    }

    /// `base` is not below 0.
    pub(super) fn power(&self, base: &IBig, exponent: u64) -> IBig {
        match &self.modulus {
            Some(modulus) if modulus.is_one() => IBig::ZERO,
            Some(modulus) => {
                let divisor = ConstDivisor::new(modulus.clone());
                divisor.reduce(base.clone()).pow(&exponent.into()).residue().into()
            }
            None if *base <= IBig::ONE => base.clone(),
            // The limit on digits keeps the exponent small.
            None => base.pow(exponent as usize),
        }
    }

    /// Multiplies as a balanced tree, so that long numbers are multiplied only a few times.
    pub(super) fn product(&self, mut factors: Vec<IBig>) -> IBig {
        if factors.len() < 2 {
            return factors.pop().unwrap_or(IBig::ONE);
        }
        let rest = factors.split_off(factors.len() / 2);
        self.reduce(self.product(factors) * self.product(rest))
    }

    pub(super) fn words(&self) -> u64 {
        self.bits / 64 + 1
    }

    pub(super) fn multiply_steps(&self) -> u64 {
        let division = if self.modulus.is_some() { 3 } else { 1 };
        division * multiply_steps(self.words())
    }

    /// For one range's power and its share of a product. Without a modulus, the last multiplication
    /// outweighs all the others.
    pub(super) fn power_steps(&self, exponent: u64, ranges: usize) -> u64 {
        match self.modulus {
            Some(_) => u64::from(exponent.ilog2() + 1) * self.multiply_steps(),
            None => 50 + self.multiply_steps() / ranges as u64,
        }
    }
}

/// The steps in multiplying two numbers whose product has this many words.
fn multiply_steps(words: u64) -> u64 {
    50 + words * (4 * words.isqrt()).min(600)
}
