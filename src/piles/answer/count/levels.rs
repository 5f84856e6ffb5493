//! The Walsh-Hadamard transform of a histogram that is given as prefixes, for values that are too
//! many to list. It gives the mean signed count over the masks of one level.
//!
//! A *level* is all the masks whose lowest bit is at one place. Under such a mask, the values below
//! a prefix's end cancel in blocks, all but the last few. Those add up to a number that is the same
//! for the whole level, with a sign that depends on the mask and on the end's higher bits. So a
//! range's Walsh coefficient is a short sum of *terms*, each a number and a vector of those higher
//! bits.
//!
//! Multiplying terms XORs their vectors. A term whose vector is not 0 has either sign equally
//! often, so the mean over the masks is the number at the vector 0.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::histogram::Prefixes;
use super::ring::CountRing;
use crate::collections::Map;
use crate::error::{Cause, Result};
use crate::limits::{Limit, PARTIAL_SUMS};
use crate::piles::limits::foresee_table;
use crate::work::Budget;

/// A sum of terms: the number at each vector.
pub(super) type WalshTerms = Map<UBig, IBig>;

/// What finding a term among the others costs, in steps.
pub(super) const TERM_STEPS: u64 = 400;

/// The vector and the number that one prefix has at a level.
pub(super) fn term_of((end, times): &(UBig, IBig), level: usize) -> (UBig, IBig) {
    let (rest, vector) = end.clone().split_bits(level + 1);
    let coefficient = if rest.bit(level) { (UBig::ONE << (level + 1)) - rest } else { rest };
    (vector, times * coefficient)
}

/// A short histogram's terms at a level, in the order of its prefixes.
pub(super) fn terms_at(prefixes: &Prefixes, level: usize) -> Vec<(UBig, IBig)> {
    let mut terms: Vec<(UBig, IBig)> = Vec::new();
    for (vector, more) in prefixes.iter().map(|prefix| term_of(prefix, level)) {
        match terms.iter_mut().find(|(other, _)| *other == vector) {
            Some((_, number)) => *number += more,
            None => terms.push((vector, more)),
        }
    }
    terms.retain(|(_, number)| !number.is_zero());
    terms
}

/// A basis over GF(2), grown by Gaussian elimination from the vectors that it is shown.
#[derive(Default)]
pub(super) struct XorBasis(Vec<UBig>);

impl XorBasis {
    /// How many of the vectors so far were independent.
    pub(super) fn rank(&self) -> usize {
        self.0.len()
    }

    /// The vector in terms of the basis, whose nth member is bit n. A vector that is independent of
    /// the earlier ones extends the basis.
    pub(super) fn coordinates(&mut self, mut vector: UBig) -> UBig {
        let mut coordinates = UBig::ZERO;
        for (bit, earlier) in self.0.iter().enumerate() {
            if vector.bit(earlier.bit_len() - 1) {
                vector ^= earlier;
                coordinates.set_bit(bit);
            }
        }
        if !vector.is_zero() {
            coordinates.set_bit(self.0.len());
            self.0.push(vector);
        }
        coordinates
    }
}

/// The mean, over the masks of a level, of the product of every pile's Walsh coefficient. Each
/// range comes with its number of piles.
pub(super) fn mean_product<'a>(
    ranges: impl Iterator<Item = (&'a Prefixes, u64)>,
    level: usize,
    ring: &CountRing,
    budget: &mut Budget<'_>,
) -> Result<IBig> {
    // Each range's first vector is taken out as a factor, and they are all gathered in `start`.
    let (mut basis, mut start, mut factors) = (XorBasis::default(), UBig::ZERO, Vec::new());
    for (prefixes, piles) in ranges {
        let terms = terms_at(prefixes, level);
        let Some((first, _)) = terms.first().cloned() else { return Ok(IBig::ZERO) };
        let earlier_rank = basis.rank();
        budget.charge(10 * earlier_rank as u64, || Limit::DifferentRanges)?;
        let terms: WalshTerms =
            terms.into_iter().map(|(v, n)| (basis.coordinates(v ^ &first), n)).collect();
        factors.push((terms, piles, earlier_rank));
        if piles % 2 == 1 {
            start ^= first;
        }
    }
    let mut product = WalshTerms::from_iter([(basis.coordinates(start), IBig::ONE)]);
    // From the last range back, so a term is dropped as soon as the rest cannot bring it to 0.
    for (terms, piles, earlier_rank) in factors.into_iter().rev() {
        let factor = power(terms, piles, ring);
        let words = product.values().map(|number| number.bit_len() as u64 / 64).max().unwrap_or(0);
        let pairs = (product.len() * factor.len()) as u64;
        budget.charge(pairs * (TERM_STEPS + 20 * words), || Limit::DifferentRanges)?;
        product = multiply(&product, &factor, earlier_rank, ring);
        if product.len() > PARTIAL_SUMS {
            return Err(Limit::DifferentRanges.into_error());
        }
        foresee_table(budget.control(), product.len() * (200 + 24 * words as usize))?;
    }
    Ok(product.remove(&UBig::ZERO).unwrap_or_default())
}

/// The product of two sums of terms, without the terms whose vectors have more than `rank` bits.
pub(super) fn multiply(
    left: &WalshTerms,
    right: &WalshTerms,
    rank: usize,
    ring: &CountRing,
) -> WalshTerms {
    let mut product = WalshTerms::default();
    for (a, x) in left {
        for (vector, y) in right.iter().map(|(b, y)| (a ^ b, y)) {
            if vector.bit_len() <= rank {
                *product.entry(vector).or_default() += x * y;
            }
        }
    }
    product.values_mut().for_each(|number| *number = ring.reduce(std::mem::take(number)));
    product
}

fn power(base: WalshTerms, exponent: u64, ring: &CountRing) -> WalshTerms {
    (0..exponent.ilog2()).rev().fold(base.clone(), |half, bit| {
        let square = multiply(&half, &half, usize::MAX, ring);
        if exponent >> bit & 1 == 1 { multiply(&square, &base, usize::MAX, ring) } else { square }
    })
}
