//! The seeded generator. A seed must replay for ever, so ranges and shuffles are our own.

use std::borrow::Cow;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// One of many unrelated streams from a seed, for work that threads share.
    pub(crate) fn stream(seed: u64, number: u64) -> Self {
        let mut random = Self::new(seed);
        random.0.set_stream(number);
        random
    }

    pub(crate) fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub(crate) fn coin(&mut self) -> bool {
        self.0.next_u32() & 1 == 1
    }

    /// Each of `0..bound` exactly as often, by Lemire's multiply and reject. `bound` is positive.
    #[inline]
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// The same for a bound that may pass 64 bits.
    #[inline]
    pub(crate) fn below_wide(&mut self, bound: u128) -> u128 {
        if let Ok(bound) = u64::try_from(bound) {
            return self.below(bound).into();
        }
        loop {
            let noise = u128::from(self.next_u64()) << 64 | u128::from(self.next_u64());
            if noise >> bound.leading_zeros() < bound {
                return noise >> bound.leading_zeros();
            }
        }
    }

    /// From 0 up to 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// An index into `weights`, in proportion to them. None is negative, and one is positive.
    pub(crate) fn weighted(&mut self, weights: &[i64]) -> u64 {
        let total: u128 = weights.iter().map(|&weight| weight as u128).sum();
        let mut ticket = self.below_wide(total);
        let is_hit =
            |&weight: &i64| ticket.checked_sub(weight as u128).map(|rest| ticket = rest).is_none();
        weights.iter().position(is_hit).unwrap_or_default() as u64
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// A way to draw one of some numbered outcomes.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Lot<'a> {
    Even(u64),
    /// By how far the total is above the lowest.
    Dice {
        count: u64,
        sides: u64,
    },
    Weighted(Cow<'a, [i64]>),
    /// Outcome 0 is a hit.
    Chance {
        hits: u64,
        tries: u64,
    },
}

impl Lot<'_> {
    #[inline(always)]
    pub(crate) fn draw(&self, random: &mut Random) -> u64 {
        match *self {
            Self::Even(outcomes) => random.below(outcomes),
            Self::Dice { count, sides } => (0..count).map(|_| random.below(sides)).sum(),
            Self::Weighted(ref weights) => random.weighted(weights),
            Self::Chance { hits, tries } => (random.below(tries) >= hits).into(),
        }
    }

    pub(crate) fn into_owned(self) -> Lot<'static> {
        match self {
            Self::Even(outcomes) => Lot::Even(outcomes),
            Self::Dice { count, sides } => Lot::Dice { count, sides },
            Self::Weighted(weights) => Lot::Weighted(weights.into_owned().into()),
            Self::Chance { hits, tries } => Lot::Chance { hits, tries },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_is_the_chacha8_stream_for_a_zero_key() {
        let first = Random::new(0).next_u64().to_le_bytes();
        assert_eq!(first, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn weights_beyond_64_bits_keep_their_proportions() {
        let weights = [1, 0, 1, 1, 1].map(|weight| weight * i64::MAX);
        let mut random = Random::new(1);
        let mut counts = [0; 5];
        for _ in 0..8_000 {
            counts[random.weighted(&weights) as usize] += 1;
        }
        assert!((1_850..2_150).contains(&counts[0]), "{counts:?}");
        assert_eq!(counts[1], 0);
    }

    #[test]
    fn a_bound_near_the_word_size_is_not_biased() {
        // Without rejection, half the results would be multiples of three.
        let mut random = Random::new(2);
        let multiples = (0..9_000).filter(|_| random.below(3 << 62).is_multiple_of(3)).count();
        assert!((2_800..3_200).contains(&multiples), "{multiples}");
    }
}
