//! The chance of each total so far.

use std::collections::BTreeMap;

use super::ball::Scalar;

/// Totals are kept in blocks of this many in a row. So close ones are added as vectors, and far
/// ones leave no long run of zeros between them.
const BLOCK: usize = 32;
/// Totals stay within this size, so that no block's end overflows.
const LARGEST_TOTAL: u64 = i64::MAX as u64 - 2 * BLOCK as u64;

#[derive(Clone, Debug, Default)]
pub(super) struct Histogram<A> {
    /// By first total, divided by the block's length.
    blocks: BTreeMap<i64, Box<[A; BLOCK]>>,
    /// The most times that any chance has been rounded, were they doubles. No term is negative,
    /// so each rounding moves it by the same small part at most.
    pub(super) roundings: u64,
    /// About the most words in any chance.
    words: usize,
}

impl<A: Scalar> Histogram<A> {
    /// `None` if the total is too large.
    pub(super) fn certain(total: i128) -> Option<Self> {
        let (mut zero, mut moved) = (Self::default(), Self::default());
        zero.block(0)[0] = A::whole(1);
        moved.add(&zero, total, &A::whole(1), 0).map(|()| moved)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Each total that has a chance, in rising order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (i64, &A)> {
        let blocks = self.blocks.iter();
        let all = blocks.flat_map(|(number, chances)| (number * BLOCK as i64..).zip(&**chances));
        all.filter(|(_, chance)| !chance.is_nothing())
    }

    pub(super) fn blocks(&self) -> usize {
        self.blocks.len()
    }

    pub(super) fn bytes(&self) -> usize {
        let each = BLOCK * (size_of::<A>() + 8 * self.words) + 48;
        self.blocks.len() * each + if self.is_empty() { 0 } else { 256 }
    }

    /// About the steps of adding it to another.
    pub(super) fn work(&self) -> usize {
        let fractions = if self.words > 0 { self.iter().count() } else { 0 };
        40 + self.blocks.len() * 30 + fractions * 60 * self.words.pow(2)
    }

    fn block(&mut self, number: i64) -> &mut [A; BLOCK] {
        self.blocks.entry(number).or_insert_with(|| Box::new(std::array::from_fn(|_| A::default())))
    }

    /// Adds the other's chances times a factor that has been rounded so often, with their totals
    /// moved by `shift`. `None` if a total grows too large.
    pub(super) fn add(
        &mut self,
        other: &Self,
        shift: i128,
        factor: &A,
        roundings: u64,
    ) -> Option<()> {
        let (whole, part) =
            (shift.div_euclid(BLOCK as i128), shift.rem_euclid(BLOCK as i128) as usize);
        for (&number, chances) in &other.blocks {
            let number = i128::from(number) + whole;
            (number.unsigned_abs() <= u128::from(LARGEST_TOTAL / BLOCK as u64)).then_some(())?;
            let (low, high) = chances.split_at(BLOCK - part);
            for (number, first, chances) in
                [(number as i64, part, low), (number as i64 + 1, 0, high)]
            {
                if chances.iter().all(A::is_nothing) {
                    continue;
                }
                let mut words = self.words;
                for (sum, chance) in self.block(number)[first..].iter_mut().zip(chances) {
                    sum.add(&chance.times(factor));
                    words = words.max(sum.words());
                }
                self.words = words;
            }
        }
        self.roundings = self.roundings.max(other.roundings + roundings + 1) + 1;
        Some(())
    }

    /// Drops each block that has less than this chance in all, and gives what they had.
    pub(super) fn prune(&mut self, negligible: f64) -> f64 {
        let mut dropped = 0.0;
        self.blocks.retain(|_, chances| {
            let most: f64 = chances.iter().map(A::most).sum();
            dropped += if most < negligible { most } else { 0.0 };
            most >= negligible
        });
        dropped
    }
}

#[cfg(test)]
mod tests {
    use dashu_ratio::RBig;

    use super::*;
    use crate::random::Random;

    #[test]
    fn blocks_add_up_as_single_totals_do() {
        let mut random = Random::new(12);
        for _ in 0..50 {
            let (mut blocks, mut plain) =
                (Histogram::certain(-3).unwrap(), BTreeMap::from([(-3, RBig::ONE)]));
            for _ in 0..6 {
                let shift = random.next_u64() as i64 >> (54 + random.below(10));
                let factor = RBig::ratio(1u8.into(), &(2 + random.below(5)).into());
                blocks.add(&blocks.clone(), shift.into(), &factor, 0).unwrap();
                for (total, chance) in plain.clone() {
                    *plain.entry(total + shift).or_default() += chance * &factor;
                }
            }
            assert!(blocks.iter().eq(plain.iter().map(|(&total, chance)| (total, chance))));
        }
    }
}
