//! Finds the options of a whole block of piles at once.
//!
//! Each common pile's value is one bit in a row of bits. Splitting off a fixed part XORs that value
//! with the part's, which only moves the bit. So the options are an OR of moved rows. The rows are
//! cut into planes of one byte a pile: the high bits of an XOR then pick another plane, for nothing,
//! and the low three move bits within bytes, once for all the parts that share them.

use std::mem;
use std::ops::Range;

use super::Plan;
use super::space::Space;
use crate::piles::rule::Cuts;
use crate::vector::{each_lane, lanes_at};

pub(super) const BLOCK: usize = 256;
/// Parts smaller than a block are worked out for this many piles at once.
const STRIP: usize = 16;
/// Planes to a word of results. Words are worked out only once a pile needs them.
const WORD: usize = u64::BITS as usize / 8;
/// In place of the index of a pile that is not common. No XOR brings it into a word.
const NO_INDEX: u16 = 1 << 15;

/// A part that is split off: how far before a pile the rest lies, and the index of the part's value.
#[derive(Clone, Copy)]
struct Part {
    back: u32,
    index: u32,
}

/// The options of one class.
#[derive(Default)]
struct Options {
    /// By the low three bits of their indices.
    parts: [Vec<Part>; 8],
    /// Parts that are too small to be worked out for the whole block at its start.
    strip_parts: Vec<Part>,
    /// Those that are too small even for a strip, or new in this block.
    late_parts: Vec<Part>,
    words: Vec<Word>,
    steps: u64,
}

struct Word {
    /// For each pile of the block, a bit for each value that it leads to.
    seen: [u64; BLOCK],
    /// How many of those piles have had the strip parts added.
    ready: usize,
}

pub(super) struct Planes {
    space: Space,
    bytes: Vec<u8>,
    /// The same piles' indices, as numbers.
    indices: Vec<u16>,
    /// How many planes can hold the answer, unless it is a new highest.
    needed: usize,
    /// The planes start `reach` before the pile `origin`.
    origin: usize,
    reach: usize,
    block: usize,
    /// Rare options come from the helpers, and common ones from the rare piles.
    rare: Options,
    common: Options,
}

impl Planes {
    /// `spare` gives its memory.
    pub(super) fn new(plan: &Plan<'_>, values: &[u32], spare: Option<Self>) -> Self {
        let (space, origin) = (plan.space, values.len());
        let latest = plan.rare.last().max(plan.helpers.last()).map_or(0, |&pile| pile as usize);
        // While rare piles keep coming, the planes reach back far enough for the next ones too.
        let still_coming = plan.rare.last().is_some_and(|&pile| 2 * pile as usize > origin);
        let reach = if still_coming { plan.end } else { latest } + plan.cuts.most_taken();
        // An odd number of cache lines, so that the planes do not compete for the same ones.
        let stride = ((reach + plan.end - origin + BLOCK).div_ceil(64) | 1) * 64;
        let (mut bytes, mut indices) =
            spare.map(|old| (old.bytes, old.indices)).unwrap_or_default();
        bytes.clear();
        bytes.resize(plan.census.span().div_ceil(16) * stride, 0);
        indices.clear();
        indices.resize(stride, NO_INDEX);
        let needed = space.highest_index(plan.census.highest) / 8 + 1;
        let (rare, common) = Default::default();
        let mut planes =
            Self { space, bytes, indices, needed, origin, reach, block: 0, rare, common };
        for (pile, &value) in values.iter().enumerate().skip(origin.saturating_sub(reach).max(1)) {
            if space.is_common(value, pile) {
                planes.set(value, pile);
            }
        }
        for (options, piles) in
            [(&mut planes.common, &plan.rare), (&mut planes.rare, &plan.helpers)]
        {
            for &pile in piles {
                options.add(space.index(values[pile as usize]), pile as usize, plan.cuts);
            }
            options.start_block();
            options.parts.iter_mut().for_each(|parts| parts.sort_by_key(|part| part.index));
        }
        planes
    }

    #[inline(always)]
    fn set(&mut self, value: u32, pile: usize) {
        let (index, at) = (self.space.index(value), pile + self.reach - self.origin);
        self.bytes[index / 8 * self.indices.len() + at] = 1 << (index % 8);
        self.indices[at] = index as u16;
    }

    /// Gives whether the planes still serve.
    #[inline(always)]
    pub(super) fn record(&mut self, value: u32, pile: usize, cuts: &Cuts) -> bool {
        if self.space.is_common(value, pile) {
            self.set(value, pile);
        } else {
            self.common.add(self.space.index(value), pile, cuts);
            if pile + cuts.most_taken() > self.reach {
                return false;
            }
        }
        self.covers(self.space.index(value))
    }

    pub(super) fn start_block(&mut self, first_pile: usize) {
        self.block = first_pile;
        self.rare.start_block();
        self.common.start_block();
    }

    /// Whether the planes show every split that leads to the common value with this index.
    #[inline(always)]
    pub(super) fn covers(&self, index: usize) -> bool {
        index < 8 * self.needed
    }

    /// For the 64 indices from `64 * word` on in one class, whether the pile is seen to split so.
    #[inline(always)]
    pub(super) fn seen(&mut self, is_common: bool, pile: usize, word: usize) -> u64 {
        let options = if is_common { &mut self.common } else { &mut self.rare };
        while options.words.len() <= word {
            let first = options.words.len() * WORD;
            let (bytes, stride) = (&self.bytes[self.block - self.origin..], self.indices.len());
            options.gather(bytes, stride, self.reach, first..self.needed.min(first + WORD));
        }
        let (Word { seen, ready }, lane) = (&mut options.words[word], (pile - self.block) % BLOCK);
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

    /// The steps spent since the last call: on rare piles and each pile's own work, and on helpers.
    pub(super) fn take_steps(&mut self, piles: usize) -> (u64, u64) {
        let own =
            (piles * (40 + 2 * self.common.late_parts.len() * self.common.words.len())) as u64;
        (own + mem::take(&mut self.common.steps), mem::take(&mut self.rare.steps))
    }
}

#[inline(always)]
pub(super) fn bit_in_word(index: usize, word: usize) -> u64 {
    let place = (index ^ (64 * word)) as u64;
    if place < 64 { 1 << place } else { 0 }
}

impl Options {
    fn add(&mut self, index: usize, pile: usize, cuts: &Cuts) {
        let part = |amount| Part { back: (pile + amount) as u32, index: index as u32 };
        self.late_parts.extend(cuts.leaving_two.iter().map(part));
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
    fn gather(&mut self, bytes: &[u8], stride: usize, reach: usize, planes: Range<usize>) {
        let mut word = [0u64; BLOCK];
        for plane in planes {
            let mut seen = [0u8; BLOCK];
            // In this order each group differs from the next in one bit, and the last is 0.
            for (low, step) in [(4, 1), (5, 2), (7, 1), (6, 4), (2, 1), (3, 2), (1, 1), (0, 0)] {
                for part in &self.parts[low] {
                    let source = plane ^ (part.index as usize / 8);
                    let row = lanes_at(bytes, source * stride + reach - part.back as usize);
                    each_lane(&mut seen, row, |seen, bits| *seen |= bits);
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
                *word |= u64::from(seen) << (8 * (plane % WORD));
            });
        }
        self.words.push(Word { seen: word, ready: 0 });
    }
}

/// Moves each bit to the place whose number differs by XOR with `STEP`.
#[inline(always)]
fn swap_bits<const STEP: u8, const LOWER: u8>(bytes: &mut [u8; BLOCK]) {
    for byte in bytes {
        *byte = (*byte & LOWER) << STEP | *byte >> STEP & LOWER;
    }
}
