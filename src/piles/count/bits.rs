//! Counting by bits, for values that are too many to list.
//!
//! Take all the masks whose lowest bit is at one *level*. Under them, the values below some end
//! cancel in blocks, all but the last few. Those leave a surplus that is the same for every such
//! mask, with a sign that the end's higher bits decide. So a range's transform is a short sum of
//! terms, each a number and a vector of bits. Multiplying terms XORs their vectors, and the mean over
//! the masks keeps just the terms whose vector is 0.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::histogram::Steps;
use super::ring::Ring;
use crate::collections::Map;
use crate::error::{Cause, Result};
use crate::limits::{Limit, PARTIAL_SUMS};
use crate::piles::work::hold;
use crate::work::Budget;

/// Numbers by their vectors.
pub(super) type Terms = Map<UBig, IBig>;

/// What finding a term among the others costs, in steps.
pub(super) const TERM_STEPS: u64 = 400;

/// The vector and the number that one step of a histogram has at a level.
pub(super) fn term((end, times): &(UBig, IBig), level: usize) -> (UBig, IBig) {
    let (rest, vector) = end.clone().split_bits(level + 1);
    let surplus = if rest.bit(level) { (UBig::ONE << (level + 1)) - rest } else { rest };
    (vector, times * surplus)
}

pub(super) fn terms_at(steps: &Steps, level: usize) -> Vec<(UBig, IBig)> {
    let mut terms: Vec<(UBig, IBig)> = Vec::new();
    for (vector, more) in steps.iter().map(|step| term(step, level)) {
        match terms.iter_mut().find(|(other, _)| *other == vector) {
            Some((_, number)) => *number += more,
            None => terms.push((vector, more)),
        }
    }
    terms.retain(|(_, number)| !number.is_zero());
    terms
}

/// Rewrites vectors by those that came first and were independent, the nth of which becomes bit n.
#[derive(Default)]
pub(super) struct Coordinates(Vec<UBig>);

impl Coordinates {
    /// How many of the vectors so far were independent.
    pub(super) fn rank(&self) -> usize {
        self.0.len()
    }

    pub(super) fn of(&mut self, mut vector: UBig) -> UBig {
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

/// The mean, over the masks of a level, of the product of every pile's surplus.
pub(super) fn mean_product<'a>(
    ranges: impl Iterator<Item = (&'a Steps, u64)>,
    level: usize,
    ring: &Ring,
    work: &mut Budget<'_>,
) -> Result<IBig> {
    // Each range's first vector is taken out as a factor, and they are all gathered in `start`.
    let (mut coordinates, mut start, mut factors) =
        (Coordinates::default(), UBig::ZERO, Vec::new());
    for (steps, piles) in ranges {
        let terms = terms_at(steps, level);
        let Some((first, _)) = terms.first().cloned() else { return Ok(IBig::ZERO) };
        let earlier_rank = coordinates.rank();
        work.charge(10 * earlier_rank as u64, || Limit::DifferentRanges)?;
        let terms: Terms =
            terms.into_iter().map(|(v, n)| (coordinates.of(v ^ &first), n)).collect();
        factors.push((terms, piles, earlier_rank));
        if piles % 2 == 1 {
            start ^= first;
        }
    }
    let mut product = Terms::from_iter([(coordinates.of(start), IBig::ONE)]);
    // From the last range back, so a term is dropped as soon as the rest cannot bring it to 0.
    for (terms, piles, earlier_rank) in factors.into_iter().rev() {
        let factor = power(terms, piles, ring);
        let words = product.values().map(|number| number.bit_len() as u64 / 64).max().unwrap_or(0);
        let pairs = (product.len() * factor.len()) as u64;
        work.charge(pairs * (TERM_STEPS + 20 * words), || Limit::DifferentRanges)?;
        product = multiply(&product, &factor, earlier_rank, ring);
        if product.len() > PARTIAL_SUMS {
            return Err(Limit::DifferentRanges.into_error());
        }
        hold(work.control(), product.len() * (200 + 24 * words as usize))?;
    }
    Ok(product.remove(&UBig::ZERO).unwrap_or_default())
}

/// Keeps only the terms whose vectors have at most `rank` bits.
pub(super) fn multiply(left: &Terms, right: &Terms, rank: usize, ring: &Ring) -> Terms {
    let mut product = Terms::default();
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

fn power(base: Terms, exponent: u64, ring: &Ring) -> Terms {
    (0..exponent.ilog2()).rev().fold(base.clone(), |half, bit| {
        let square = multiply(&half, &half, usize::MAX, ring);
        if exponent >> bit & 1 == 1 { multiply(&square, &base, usize::MAX, ring) } else { square }
    })
}
