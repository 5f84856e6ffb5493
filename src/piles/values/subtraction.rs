//! Nim-values of a subtraction game, in which a move takes one of a fixed set of amounts. It takes
//! the amounts as runs, and gives the mex for one block of piles after another.
//!
//! Most amounts are *far*: from every pile of the block they lead to a pile before it, whose value
//! is known. Those are handled for the whole block at once, which vector instructions do well.

use super::generator::ValueGenerator;
use crate::error::Result;
use crate::vector::{each_lane, lanes_at, vectorized};

/// Piles that are worked on at once.
const BLOCK: usize = 128;
/// Amounts to a run, on average, from which it pays to follow only the ends of the runs.
const LONG_RUN: usize = 16;
/// What following the ends of one run costs for each pile, in steps.
const RUN_STEPS: u64 = 20;

/// The three methods, with what each keeps from block to block.
pub(super) enum SubtractionValues {
    /// While every value is below 16, `bits` has `1 << value` for each pile, so a pile's options
    /// are an OR. It starts with `BLOCK` zeros, which stand for piles below 0.
    OneHot { amounts: Vec<usize>, bits: Vec<u16> },
    /// For larger values. `seen[value][lane]` says whether that pile of the block has a move to the
    /// value.
    Flags { amounts: Vec<usize>, seen: Vec<[bool; BLOCK]> },
    /// For long runs. The piles that a run leads to are a window that slides by one for each pile.
    /// `counts` has how often each value occurs in the windows, and `missing` the values that do
    /// not.
    SlidingWindows { runs: Vec<(usize, usize)>, counts: Vec<u32>, missing: LayeredBitSet },
}

impl SubtractionValues {
    pub(super) fn new(runs: Vec<(usize, usize)>) -> Self {
        let amounts = runs.iter().flat_map(|&(first, last)| first..=last);
        if amounts.clone().nth(runs.len() * LONG_RUN).is_some() {
            return Self::SlidingWindows {
                runs,
                counts: vec![0],
                missing: LayeredBitSet::default(),
            };
        }
        let bits = [vec![0; BLOCK], vec![1]].concat();
        Self::OneHot { amounts: amounts.collect(), bits }
    }
}

impl ValueGenerator for SubtractionValues {
    fn advance(&mut self, values: &mut Vec<u32>, len: usize) -> Result<u64> {
        let piles = values.len()..len.min(values.len() + BLOCK);
        let usable = |amounts: &[usize], pile| amounts.partition_point(|&amount| amount <= pile);
        Ok(match self {
            Self::OneHot { amounts, bits } => {
                let (near, all) =
                    (usable(amounts, BLOCK), usable(amounts, piles.start + BLOCK - 1));
                let (near, far) = amounts[..all].split_at(near);
                let far_options = vectorized(
                    #[inline(always)]
                    || option_bits(bits, far),
                );
                for far_options in far_options.into_iter().take(piles.len()) {
                    let options =
                        near.iter().fold(far_options, |all, n| all | bits[bits.len() - n]);
                    values.push(options.trailing_ones());
                    let Some(bit) = 1u16.checked_shl(options.trailing_ones()) else {
                        *self = Self::Flags {
                            amounts: std::mem::take(amounts),
                            seen: vec![[false; BLOCK]; 17],
                        };
                        return Ok(0);
                    };
                    bits.push(bit);
                }
                (BLOCK * near.len() + BLOCK / 8 * far.len()) as u64
            }
            Self::Flags { amounts, seen } => {
                // An amount is far if every pile of the block can take it, and lands before the block.
                let (far_end, near_end) = (usable(amounts, piles.start), usable(amounts, BLOCK));
                let far = near_end.min(far_end)..far_end;
                seen.fill([false; BLOCK]);
                for amount in &amounts[far.clone()] {
                    for (lane, &value) in
                        lanes_at::<_, BLOCK>(values, piles.start - amount).iter().enumerate()
                    {
                        seen[value as usize][lane] = true;
                    }
                }
                for (lane, pile) in piles.enumerate() {
                    for amount in
                        amounts[..far.start].iter().chain(&amounts[far.end..usable(amounts, pile)])
                    {
                        seen[values[pile - amount] as usize][lane] = true;
                    }
                    let value = seen.iter().position(|piles| !piles[lane]).unwrap_or(seen.len());
                    seen.resize(seen.len().max(value + 1), [false; BLOCK]);
                    values.push(value as u32);
                }
                (3 * BLOCK * (far.end + seen.len())) as u64
            }
            Self::SlidingWindows { runs, counts, missing } => {
                for pile in piles {
                    for &(first, last) in runs.iter().take_while(|&&(first, _)| first <= pile) {
                        let entering = values[pile - first] as usize;
                        counts[entering] += 1;
                        missing.set(entering, false);
                        if last < pile {
                            let leaving = values[pile - last - 1] as usize;
                            counts[leaving] -= 1;
                            missing.set(leaving, counts[leaving] == 0);
                        }
                    }
                    let value = missing.least().unwrap_or(counts.len());
                    counts.resize(counts.len().max(value + 1), 0);
                    missing.set(value, true);
                    values.push(value as u32);
                }
                RUN_STEPS * BLOCK as u64 * runs.len() as u64
            }
        })
    }

    fn least_steps(&self, pile: usize) -> u64 {
        match self {
            // An amount costs least as one-hot bits, and nothing in the block that outgrows them.
            Self::OneHot { amounts, .. } | Self::Flags { amounts, .. } => amounts
                .iter()
                .map(|&amount| pile.saturating_sub(amount + 2 * BLOCK) as u64 / 8)
                .sum(),
            Self::SlidingWindows { runs, .. } => RUN_STEPS * pile as u64 * runs.len() as u64,
        }
    }
}

/// For each pile of the next block, a bit for each value that taking one of the amounts leads to.
#[inline(always)]
fn option_bits(bits: &[u16], amounts: &[usize]) -> [u16; BLOCK] {
    let mut options = [0; BLOCK];
    for amount in amounts {
        each_lane(&mut options, lanes_at(bits, bits.len() - amount), |options, bit| {
            *options |= bit;
        });
    }
    options
}

/// A set of numbers that finds its least in five steps. The first layer has a bit for each number,
/// and each further layer a bit for each word of the one before that is not 0.
pub(super) struct LayeredBitSet([Vec<u64>; 5]);

impl Default for LayeredBitSet {
    /// The set of 0 alone.
    fn default() -> Self {
        Self([(); 5].map(|()| vec![1]))
    }
}

impl LayeredBitSet {
    fn set(&mut self, mut number: usize, mut is_in: bool) {
        for layer in &mut self.0 {
            layer.resize(layer.len().max(number / 64 + 1), 0);
            let word = &mut layer[number / 64];
            let was_empty = *word == 0;
            *word = *word & !(1 << (number % 64)) | u64::from(is_in) << (number % 64);
            if was_empty == (*word == 0) {
                return;
            }
            (number, is_in) = (number / 64, was_empty);
        }
    }

    fn least(&self) -> Option<usize> {
        self.0.iter().rev().try_fold(0, |word, layer| {
            (layer[word] != 0).then(|| word * 64 + layer[word].trailing_zeros() as usize)
        })
    }
}
