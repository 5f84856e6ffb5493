//! Finds the options of a whole block of piles at once, with bitwise operations on vectors.
//!
//! The table has a row of bits for each pile. A common pile's row is *one-hot*: only the bit for
//! its value is set. Splitting off a fixed part XORs the value of the rest with the part's, which
//! only moves that bit. So a pile's options are an OR of moved rows, one for each part.
//!
//! The rows are cut into *columns* of one byte, and each column is stored in one piece, so one
//! vector holds a byte for many piles. The high bits of an XOR then only pick another column. The
//! low three move bits within bytes, which is done once for all the parts that share them.

use std::mem;
use std::ops::Range;

use super::histogram::ValueHistogram;
use super::partition::Partition;
use crate::piles::question::kind::TakeAndBreak;
use crate::vector::{each_lane, lanes_at};

/// The piles that are worked on at once.
pub(super) const BLOCK: usize = 256;
/// Parts smaller than a block are worked out for this many piles at once.
const STRIP: usize = 16;
/// The columns in one 64-bit word of results. A word is worked out only once a pile needs it.
const COLUMNS_A_WORD: usize = u64::BITS as usize / 8;
/// Stands for the index of a rare pile. It is so high that no XOR brings it into a word of results.
const NO_INDEX: u16 = 1 << 15;

/// A part that a move splits off.
#[derive(Clone, Copy)]
struct SplitPart {
    /// How much smaller the rest is than the pile: the part, and the amount that is taken.
    back: u32,
    /// The [index](Partition::index) of the part's value.
    index: u32,
}

/// The parts that lead to common values, or those that lead to rare ones, with the options that
/// they give the piles of the block.
#[derive(Default)]
struct OptionSets {
    /// Parts of at least a block, whose rest is known when the block starts. They are grouped by
    /// the low three bits of their indices.
    parts: [Vec<SplitPart>; 8],
    /// Parts of at least a strip, which are applied strip by strip.
    strip_parts: Vec<SplitPart>,
    /// Parts that are smaller still, or new in this block, which are applied pile by pile.
    late_parts: Vec<SplitPart>,
    words: Vec<OptionWord>,
    steps: u64,
}

struct OptionWord {
    /// For each pile of the block, a bit for each value that it leads to.
    seen: [u64; BLOCK],
    /// How many of those piles have had the strip parts added.
    ready: usize,
}

pub(super) struct OneHotTable {
    partition: Partition,
    /// The columns, one after another. Each is as long as `indices`.
    bytes: Vec<u8>,
    /// For each row, the number of the bit that is set.
    indices: Vec<u16>,
    /// How many columns the values so far take up.
    columns: usize,
    /// The first pile of the stretch.
    origin: usize,
    /// How many rows there are for piles before `origin`.
    reach: usize,
    /// The first pile of the current block.
    block: usize,
    /// Rare options come from splitting off a sample, and common ones from splitting off a rare
    /// pile.
    rare: OptionSets,
    common: OptionSets,
}

impl OneHotTable {
    /// A table for the piles from `values.len()` up to `end`. `spare` is an earlier one, whose
    /// memory is used again.
    pub(super) fn new(
        rule: &TakeAndBreak,
        values: &[u32],
        histogram: &ValueHistogram,
        partition: Partition,
        [rare_piles, samples]: [&[u32]; 2],
        end: usize,
        spare: Option<Self>,
    ) -> Self {
        let origin = values.len();
        let latest = rare_piles.last().max(samples.last()).map_or(0, |&pile| pile as usize);
        // While rare piles keep coming, the table reaches back far enough for the next ones too.
        let still_coming = rare_piles.last().is_some_and(|&pile| 2 * pile as usize > origin);
        let reach = if still_coming { end } else { latest } + rule.most_taken();
        // An odd number of cache lines, so that the columns do not compete for the same ones.
        let stride = ((reach + end - origin + BLOCK).div_ceil(64) | 1) * 64;
        let (mut bytes, mut indices) =
            spare.map(|old| (old.bytes, old.indices)).unwrap_or_default();
        bytes.clear();
        bytes.resize(histogram.value_bound().div_ceil(16) * stride, 0);
        indices.clear();
        indices.resize(stride, NO_INDEX);
        let columns = partition.highest_index(histogram.highest) / 8 + 1;
        let (rare, common) = Default::default();
        let mut table =
            Self { partition, bytes, indices, columns, origin, reach, block: 0, rare, common };
        for (pile, &value) in values.iter().enumerate().skip(origin.saturating_sub(reach).max(1)) {
            if partition.is_common(value, pile) {
                table.set(value, pile);
            }
        }
        for (options, piles) in [(&mut table.common, rare_piles), (&mut table.rare, samples)] {
            for &pile in piles {
                options.add(partition.index(values[pile as usize]), pile as usize, rule);
            }
            options.start_block();
            options.parts.iter_mut().for_each(|parts| parts.sort_by_key(|part| part.index));
        }
        table
    }

    #[inline(always)]
    fn set(&mut self, value: u32, pile: usize) {
        let (index, at) = (self.partition.index(value), pile + self.reach - self.origin);
        self.bytes[index / 8 * self.indices.len() + at] = 1 << (index % 8);
        self.indices[at] = index as u16;
    }

    /// Adds a pile's row. Gives `false` if the table is too short or too narrow to go on with.
    #[inline(always)]
    pub(super) fn record(&mut self, value: u32, pile: usize, rule: &TakeAndBreak) -> bool {
        if self.partition.is_common(value, pile) {
            self.set(value, pile);
        } else {
            self.common.add(self.partition.index(value), pile, rule);
            if pile + rule.most_taken() > self.reach {
                return false;
            }
        }
        self.covers(self.partition.index(value))
    }

    pub(super) fn start_block(&mut self, first_pile: usize) {
        self.block = first_pile;
        self.rare.start_block();
        self.common.start_block();
    }

    /// Whether the table shows every split that leads to the common value with this index.
    #[inline(always)]
    pub(super) fn covers(&self, index: usize) -> bool {
        index < 8 * self.columns
    }

    /// For the 64 common or rare indices from `64 * word` on, whether the pile has a split to that
    /// value among the known parts.
    #[inline(always)]
    pub(super) fn seen(&mut self, is_common: bool, pile: usize, word: usize) -> u64 {
        let options = if is_common { &mut self.common } else { &mut self.rare };
        while options.words.len() <= word {
            let first = options.words.len() * COLUMNS_A_WORD;
            let (bytes, stride) = (&self.bytes[self.block - self.origin..], self.indices.len());
            options.gather(
                bytes,
                stride,
                self.reach,
                first..self.columns.min(first + COLUMNS_A_WORD),
            );
        }
        let (OptionWord { seen, ready }, lane) =
            (&mut options.words[word], (pile - self.block) % BLOCK);
        if lane >= *ready {
            let (strip, mut more) = (lane / STRIP * STRIP, [0u64; STRIP]);
            for part in &options.strip_parts {
                let start = self.block + strip + self.reach - self.origin - part.back as usize;
                each_lane(&mut more, lanes_at(&self.indices, start), |more, rest| {
                    *more |= bit_in_word(usize::from(rest) ^ part.index as usize, word);
                });
            }
            each_lane(&mut seen.as_chunks_mut().0[lane / STRIP], &more, |seen, more| *seen |= more);
            options.steps += (STRIP / 2 * options.strip_parts.len()) as u64;
            *ready = strip + STRIP;
        }
        let mut seen = seen[lane];
        let earlier = &self.indices[..=pile + self.reach - self.origin];
        for part in &options.late_parts {
            let rest = earlier[earlier.len() - 1 - part.back as usize];
            seen |= bit_in_word(usize::from(rest) ^ part.index as usize, word);
        }
        seen
    }

    /// The steps spent since the last call: on rare parts and each pile's own work, and on samples.
    pub(super) fn take_steps(&mut self, piles: usize) -> (u64, u64) {
        let own =
            (piles * (40 + 2 * self.common.late_parts.len() * self.common.words.len())) as u64;
        (own + mem::take(&mut self.common.steps), mem::take(&mut self.rare.steps))
    }
}

/// The bit for an index in this word of results, or 0 if it lies in another.
#[inline(always)]
pub(super) fn bit_in_word(index: usize, word: usize) -> u64 {
    let place = (index ^ (64 * word)) as u64;
    if place < 64 { 1 << place } else { 0 }
}

impl OptionSets {
    fn add(&mut self, index: usize, pile: usize, rule: &TakeAndBreak) {
        let part = |amount| SplitPart { back: (pile + amount) as u32, index: index as u32 };
        self.late_parts.extend(rule.leaving_two.iter().map(part));
    }

    fn start_block(&mut self) {
        self.words.clear();
        for part in self.late_parts.extract_if(.., |part| part.back as usize >= STRIP) {
            let is_far = part.back as usize >= BLOCK;
            if is_far { &mut self.parts[part.index as usize % 8] } else { &mut self.strip_parts }
                .push(part);
        }
    }

    /// Adds a word of results. `bytes` starts `reach` before the block's first pile.
    #[inline(always)]
    fn gather(&mut self, bytes: &[u8], stride: usize, reach: usize, columns: Range<usize>) {
        let mut word = [0u64; BLOCK];
        for column in columns {
            let mut seen = [0u8; BLOCK];
            // The groups are in Gray-code order, ending at 0. So one swap after each group moves
            // all that has been gathered, and in the end each group has been XORed with its bits.
            for (low, step) in [(4, 1), (5, 2), (7, 1), (6, 4), (2, 1), (3, 2), (1, 1), (0, 0)] {
                for part in &self.parts[low] {
                    let source = column ^ (part.index as usize / 8);
                    let rows = lanes_at(bytes, source * stride + reach - part.back as usize);
                    each_lane(&mut seen, rows, |seen, bits| *seen |= bits);
                }
                self.steps += (self.parts[low].len() * BLOCK / 16) as u64;
                match step {
                    1 => swap_bits::<1, 0x55>(&mut seen),
                    2 => swap_bits::<2, 0x33>(&mut seen),
                    4 => swap_bits::<4, 0x0f>(&mut seen),
                    _ => {}
                }
            }
            each_lane(&mut word, &seen, |word, seen| {
                *word |= u64::from(seen) << (8 * (column % COLUMNS_A_WORD));
            });
        }
        self.words.push(OptionWord { seen: word, ready: 0 });
    }
}

/// Moves each bit to the place whose number differs by XOR with `STEP`.
#[inline(always)]
fn swap_bits<const STEP: u8, const LOWER: u8>(bytes: &mut [u8; BLOCK]) {
    for byte in bytes {
        *byte = (*byte & LOWER) << STEP | *byte >> STEP & LOWER;
    }
}
