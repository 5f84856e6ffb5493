//! The Walsh spectrum of one range at one [level](super::levels). It takes the range's prefixes,
//! and gives each coefficient that occurs with the number of masks that have it.
//!
//! A coefficient is the sum of the level's terms, each with the sign that the mask gives its
//! vector. A term whose vector is independent of all those before it gets either sign equally
//! often, whatever they get. So only the terms up to the last dependent one need their masks tried.
//! For `take:1..pile/2` no term depends on the others, however many the values are.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::histogram::Prefixes;
use super::levels::{TERM_STEPS, XorBasis, terms_at};
use crate::collections::Map;

/// The most bits in the masks that are tried one by one.
const TRIED_BITS: usize = 20;
/// What giving one term its sign costs, in steps.
const SIGN_STEPS: u64 = 40;

pub(super) struct LevelSpectrum {
    /// The terms up to the last dependent one, with their vectors as coordinates.
    tried: Vec<(UBig, IBig)>,
    tried_bits: usize,
    /// The numbers of the later terms.
    free: Vec<IBig>,
}

impl LevelSpectrum {
    /// `None` if too many masks would have to be tried.
    pub(super) fn at(prefixes: &Prefixes, level: usize) -> Option<Self> {
        let (mut basis, mut terms) = (XorBasis::default(), Vec::new());
        let (mut tried, mut tried_bits) = (0, 0);
        for (vector, number) in terms_at(prefixes, level) {
            let rank = basis.rank();
            terms.push((basis.coordinates(vector), number));
            if basis.rank() == rank {
                (tried, tried_bits) = (terms.len(), rank);
            }
        }
        let free = terms.drain(tried..).map(|(_, number)| number).collect();
        (tried_bits <= TRIED_BITS).then_some(Self { tried: terms, tried_bits, free })
    }

    fn rank(&self) -> usize {
        self.tried_bits + self.free.len()
    }

    /// A bound on the different coefficients. Changing a sign never changes their parity.
    pub(super) fn most_coefficients(&self) -> u64 {
        let numbers = self.tried.iter().map(|(_, number)| number).chain(&self.free);
        let reach: UBig = numbers.map(|number| number.unsigned_abs()).sum();
        u64::try_from((reach + 1u8).min(UBig::ONE << self.rank())).unwrap_or(u64::MAX)
    }

    /// About what [`coefficients`](Self::coefficients) costs.
    pub(super) fn steps(&self) -> u64 {
        let trying = (SIGN_STEPS * self.tried.len() as u64) << self.tried_bits;
        self.most_coefficients().saturating_mul(3 * TERM_STEPS).saturating_add(trying)
    }

    /// Each coefficient, and how many of the level's 2^`mask_bits` masks give it.
    pub(super) fn coefficients(&self, mask_bits: usize) -> Map<IBig, UBig> {
        let mut coefficients: Map<IBig, UBig> = Map::default();
        for mask in 0..1u32 << self.tried_bits {
            let with_sign = |(vector, number): &(UBig, IBig)| match (vector & mask).count_ones() % 2
            {
                0 => number.clone(),
                _ => -number,
            };
            *coefficients.entry(self.tried.iter().map(with_sign).sum()).or_default() +=
                UBig::ONE << (mask_bits - self.rank());
        }
        for number in &self.free {
            for (coefficient, times) in std::mem::take(&mut coefficients) {
                *coefficients.entry(&coefficient - number).or_default() += &times;
                *coefficients.entry(coefficient + number).or_default() += times;
            }
        }
        coefficients
    }
}
