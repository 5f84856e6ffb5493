//! Counts lost starts by meeting in the middle. It takes a few piles, whose histograms may have
//! many prefixes, and gives the ordered starts whose values XOR to 0.
//!
//! Each [level](super::levels) needs the number at vector 0 in the product of every pile's terms.
//! Here the product of half the piles is stored, and each term of the other half's is looked up in
//! it. With T terms a pile, 2 piles cost T, and 3 or 4 cost T².

use std::cmp::Reverse;

use dashu_int::{IBig, UBig};

use super::histogram::Prefixes;
use super::levels::{TERM_STEPS, WalshTerms, multiply, term_of};
use super::ring::CountRing;
use crate::error::Result;
use crate::piles::question::sizes::Sizes;
use crate::work::{Control, Stage};

/// A bound on the piles, since each is multiplied in by itself.
const MOST_PILES: u64 = 64;

/// Upper bounds on what a method of counting takes.
#[derive(Default)]
pub(super) struct MethodCost {
    pub(super) steps: u64,
    /// The entries in its largest table.
    pub(super) entries: u64,
}

/// The piles, each as the index of its range in `prefixes`. Each range's prefixes rise.
pub(super) struct MeetInTheMiddle<'a> {
    prefixes: &'a [Prefixes],
    bits: usize,
    /// The half whose product is stored.
    stored: Vec<usize>,
    /// The other half but for `last`, by whose terms its product is multiplied on the fly.
    others: Vec<usize>,
    last: usize,
}

impl<'a> MeetInTheMiddle<'a> {
    /// For so many piles from each range, or `None` if they are none or far too many.
    pub(super) fn new(prefixes: &'a [Prefixes], piles: &[u64], bits: usize) -> Option<Self> {
        if piles.iter().copied().fold(0, u64::saturating_add) > MOST_PILES {
            return None;
        }
        let mut ranges: Vec<usize> =
            (0..piles.len()).flat_map(|range| (0..piles[range]).map(move |_| range)).collect();
        ranges.sort_by_key(|&range| Reverse(prefixes[range].len()));
        let (&last, rest) = ranges.split_first()?;
        let [stored, others] =
            [0, 1].map(|half| rest.iter().copied().skip(half).step_by(2).collect());
        Some(Self { prefixes, bits, stored, others, last })
    }

    pub(super) fn cost(&self) -> MethodCost {
        let piles = (self.stored.len() + self.others.len() + 1) as u64;
        let term_steps = TERM_STEPS + 20 * piles * (self.bits as u64 / 64);
        let all_prefixes: u64 = self.prefixes.iter().map(|prefixes| prefixes.len() as u64).sum();
        let mut cost = MethodCost::default();
        for level in 0..self.bits {
            // The prefixes that end below this all have the vector 0.
            let block = UBig::ONE << (level + 1);
            let vectors = 1u64 << (self.bits - level - 1).min(62);
            let terms = |range: usize| {
                let prefixes = &self.prefixes[range];
                let higher = prefixes.len() - prefixes.partition_point(|(end, _)| *end < block);
                (higher as u64 + 1).min(vectors)
            };
            let (mut pairs, mut size) = (all_prefixes / 2, 1u64);
            for half in [&self.stored, &self.others] {
                size = 1;
                let mut bound = 1u64;
                for (at, &range) in half.iter().enumerate() {
                    pairs = pairs.saturating_add(size.saturating_mul(terms(range)));
                    // Among piles of one range, the order of their terms makes no difference.
                    let alike = half[..at].iter().filter(|&&other| other == range).count() as u64;
                    bound = bound
                        .checked_mul(terms(range) + alike)
                        .map_or(u64::MAX, |product| product / (alike + 1));
                    size = bound.min(vectors);
                }
                cost.entries = cost.entries.max(size);
            }
            pairs = pairs.saturating_add(size.saturating_mul(terms(self.last)));
            cost.steps = cost.steps.saturating_add(pairs.saturating_mul(term_steps));
        }
        cost
    }

    /// The starts, in order, whose values XOR to 0.
    pub(super) fn lost_starts(&self, ranges: &[Sizes], control: &Control) -> Result<IBig> {
        let exact = CountRing::exact(0);
        // Under the mask 0 every size counts as +1.
        let piles = self.stored.iter().chain(&self.others).chain([&self.last]);
        let mut sum: IBig = piles.map(|&range| IBig::from(ranges[range].len())).product();
        for level in 0..self.bits {
            control.report(Stage::Counting, level as u64, self.bits as u64);
            let terms: Vec<WalshTerms> =
                self.prefixes.iter().map(|prefixes| terms_by_vector(prefixes, level)).collect();
            let [stored, others] = [&self.stored, &self.others].map(|half| {
                let one = WalshTerms::from_iter([(UBig::ZERO, IBig::ONE)]);
                half.iter()
                    .fold(one, |all, &range| multiply(&all, &terms[range], usize::MAX, &exact))
            });
            for (vector, number) in &others {
                control.check_cancelled()?;
                let matches = terms[self.last]
                    .iter()
                    .filter_map(|(last, factor)| Some(stored.get(&(vector ^ last))? * factor));
                sum += (matches.sum::<IBig>() * number) << (self.bits - level - 1);
            }
        }
        Ok(sum >> self.bits)
    }
}

fn terms_by_vector(prefixes: &Prefixes, level: usize) -> WalshTerms {
    let mut terms = WalshTerms::default();
    for (vector, number) in prefixes.iter().map(|prefix| term_of(prefix, level)) {
        *terms.entry(vector).or_default() += number;
    }
    terms.retain(|_, number| !number.is_zero());
    terms
}
