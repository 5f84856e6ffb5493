//! Nim-values of a take-and-break game, by the sparse-space method. It takes the rule, and gives
//! the values of one block of piles after another. Trying every split would cost half the pile each
//! time.
//!
//! In most such games there is a bit mask under which nearly all values have an odd number of bits.
//! Those are *common*, and the others, which make up the sparse space, are *rare*. Two common
//! values XOR to a rare one, so only a split with a rare part can lead to a common value. A pile's
//! value is then found in three steps:
//!
//! 1. The few splits with a rare part give the least common value that no move leads to.
//! 2. That is the answer unless a smaller rare value is missing too. Splitting off each of a few
//!    *sample* piles, chosen for their varied values, shows moves to nearly all rare values.
//! 3. Each smaller rare value that has still not been seen is searched for among all the splits.
//!
//! No guess can make a value wrong: a poor mask or poor samples only cost time.

mod by_sum;
mod histogram;
mod one_hot;
mod packed;
mod partition;

use std::mem;

use self::by_sum::SplitsBySum;
use self::histogram::{MOST_SAMPLES, ValueHistogram};
use self::one_hot::{BLOCK, OneHotTable, bit_in_word};
use self::packed::{PackedValue, PackedValues};
use self::partition::Partition;
use super::generator::ValueGenerator;
use crate::error::Result;
use crate::piles::question::kind::TakeAndBreak;
use crate::vector::vectorized;

/// If values go past this, a [`OneHotTable`] costs more than flagging each pile's options one by
/// one.
const ONE_HOT_VALUES: usize = 512;
/// A mask is of use only if at most one pile in so many is rare.
const PILES_A_RARE_ONE: usize = 8;

/// Values are held as narrow as they fit, so that an instruction compares as many as it can.
enum AnyPackedValues {
    U8(PackedValues<u8>),
    U16(PackedValues<u16>),
    U32(PackedValues<u32>),
}

pub(super) struct TakeAndBreakValues<'a> {
    packed: AnyPackedValues,
    method: SparseSpaceMethod<'a>,
}

/// The state of the method, which is tuned afresh for each stretch of piles.
struct SparseSpaceMethod<'a> {
    rule: &'a TakeAndBreak,
    histogram: ValueHistogram,
    partition: Partition,
    /// The piles whose values are rare, in rising order.
    rare: Vec<u32>,
    /// The first few piles with each common value, in rising order.
    samples: Vec<u32>,
    samples_a_value: usize,
    /// Does the first two steps for a block of piles at once. Without it, each pile's options are
    /// flagged one by one.
    one_hot: Option<OneHotTable>,
    /// Takes the place of all three steps while it is the cheaper way.
    by_sum: Option<SplitsBySum>,
    /// What a pile last cost by the three steps.
    steps_a_pile: u64,
    /// The pile at which the stretch ends. It is set to 0 to end it at once.
    end: usize,
    /// The steps spent in this stretch on samples, and on searching for what they missed. The
    /// number of samples is tuned to keep the two in balance.
    sample_steps: u64,
    search_steps: u64,
}

impl<'a> TakeAndBreakValues<'a> {
    pub(super) fn new(rule: &'a TakeAndBreak) -> Self {
        let method = SparseSpaceMethod {
            rule,
            histogram: ValueHistogram::new(),
            partition: Partition::default(),
            rare: Vec::new(),
            samples: Vec::new(),
            samples_a_value: 1,
            one_hot: None,
            by_sum: None,
            steps_a_pile: 0,
            end: 0,
            sample_steps: 0,
            search_steps: 0,
        };
        Self { packed: AnyPackedValues::U8(PackedValues::of(&[0])), method }
    }
}

impl ValueGenerator for TakeAndBreakValues<'_> {
    fn advance(&mut self, values: &mut Vec<u32>, len: usize) -> Result<u64> {
        let Self { packed, method } = self;
        if values.len() >= method.end {
            // A value too wide to pack also raises the bound on values, which ends the stretch. So
            // this is the only place where the width has to be looked at.
            method.retune(values);
            match (&packed, method.histogram.value_bound()) {
                (AnyPackedValues::U8(_), 0x101..) => {
                    *packed = AnyPackedValues::U16(PackedValues::of(values));
                }
                (AnyPackedValues::U16(_), 0x1_0001..) => {
                    *packed = AnyPackedValues::U32(PackedValues::of(values));
                }
                _ => {}
            }
        }
        Ok(match packed {
            AnyPackedValues::U8(packed) => method.advance(packed, values, len),
            AnyPackedValues::U16(packed) => method.advance(packed, values, len),
            AnyPackedValues::U32(packed) => method.advance(packed, values, len),
        })
    }
}

impl SparseSpaceMethod<'_> {
    /// Starts a new stretch: chooses the mask, the samples and the way to apply them.
    fn retune(&mut self, values: &[u32]) {
        let len = values.len();
        let (best, rare_count) = self.histogram.best_partition(self.rule);
        let is_sparse =
            len > 2 * BLOCK + self.rule.most_taken() && rare_count * PILES_A_RARE_ONE <= len;
        let partition = if is_sparse { best } else { Partition::default() };
        let is_common = |&pile: &u32| partition.is_common(values[pile as usize], pile as usize);
        if mem::replace(&mut self.partition, partition) != partition {
            self.rare.clear();
            if is_sparse {
                self.rare.extend((1..len as u32).filter(|pile| !is_common(pile)));
            }
        }

        self.balance_samples();
        let value_bound = self.histogram.value_bound();
        let fits_one_hot = is_sparse && value_bound <= ONE_HOT_VALUES;
        // The table is quickest with parts that are at least a block long.
        let smallest_sample = if fits_one_hot { BLOCK } else { 0 };
        self.samples = self.histogram.early_piles(self.samples_a_value, smallest_sample);
        if is_sparse {
            self.samples.retain(is_common);
        }

        self.end = len + (len / 4).clamp(BLOCK, 1 << 19);
        let spare = self.one_hot.take();
        let uses_by_sum = SplitsBySum::steps(len, value_bound, self.rule) < self.steps_a_pile;
        self.by_sum = uses_by_sum.then(|| self.by_sum.take().unwrap_or_default());
        if fits_one_hot && !uses_by_sum {
            let Self { rule, histogram, rare, samples, end, .. } = &*self;
            let parts = [&rare[..], &samples[..]];
            let table = OneHotTable::new(rule, values, histogram, partition, parts, *end, spare);
            self.one_hot = Some(table);
        }
    }

    /// Takes more samples if searching cost more than they did, and fewer if it cost far less.
    fn balance_samples(&mut self) {
        let sample_steps = mem::take(&mut self.sample_steps);
        let search_steps = mem::take(&mut self.search_steps);
        if search_steps > sample_steps {
            self.samples_a_value = (self.samples_a_value * 3 / 2 + 1).min(MOST_SAMPLES);
        } else if search_steps < sample_steps / 4 {
            self.samples_a_value = self.samples_a_value * 3 / 4;
        }
    }

    /// Adds up to a block of values, and gives the steps that it took.
    fn advance<V: PackedValue>(
        &mut self,
        packed: &mut PackedValues<V>,
        values: &mut Vec<u32>,
        len: usize,
    ) -> u64 {
        let end = len.min(self.end).min(values.len() + BLOCK);
        let (first, before) = (values.len(), self.sample_steps + self.search_steps);
        packed.reserve(end);
        if let Some(mut by_sum) = self.by_sum.take() {
            let value_bound = self.histogram.value_bound();
            if !self.record(by_sum.next_value(values, value_bound, self.rule), packed, values) {
                self.end = 0;
            }
            self.by_sum = Some(by_sum);
            return SplitsBySum::steps(first, value_bound, self.rule);
        }
        let steps = vectorized(
            #[inline(always)]
            || match self.one_hot.take() {
                Some(one_hot) => self.by_one_hot(one_hot, packed, values, end),
                None => self.by_flags(packed, values, end),
            },
        );
        let steps = steps + self.sample_steps + self.search_steps - before;
        self.steps_a_pile = steps / (values.len() - first) as u64;
        steps
    }

    /// Adds the values up to the pile `end` with a [`OneHotTable`]. Gives the steps that it took,
    /// apart from those on samples and searching.
    #[inline(always)]
    fn by_one_hot<V: PackedValue>(
        &mut self,
        mut one_hot: OneHotTable,
        packed: &mut PackedValues<V>,
        values: &mut Vec<u32>,
        end: usize,
    ) -> u64 {
        let first = values.len();
        one_hot.start_block(first);
        for pile in first..end {
            let common = self.least_common(&mut one_hot, packed, pile);
            let value = self.least_rare(&mut one_hot, packed, pile, common).unwrap_or(common);
            if !self.record(value, packed, values) || !one_hot.record(value, pile, self.rule) {
                self.end = 0;
                break;
            }
        }
        let (steps, sample_steps) = one_hot.take_steps(values.len() - first);
        self.sample_steps += sample_steps;
        self.one_hot = Some(one_hot);
        steps
    }

    /// A bit for each of the 64 [indices](Partition::index) from `64 * word` on, among the common
    /// values or the rare ones. It is set if no move from the pile to that value has been seen.
    #[inline(always)]
    fn unseen<V: PackedValue>(
        &self,
        one_hot: &mut OneHotTable,
        packed: &PackedValues<V>,
        is_common: bool,
        pile: usize,
        word: usize,
    ) -> u64 {
        let mut seen = one_hot.seen(is_common, pile, word);
        for amount in &self.rule.leaving_one {
            let value = packed.get(pile - amount);
            let bit = bit_in_word(self.partition.index(value), word);
            seen |= if self.partition.is_common(value, pile) == is_common { bit } else { 0 };
        }
        !seen
    }

    /// The least common value that no move leads to.
    #[inline(always)]
    fn least_common<V: PackedValue>(
        &mut self,
        one_hot: &mut OneHotTable,
        packed: &PackedValues<V>,
        pile: usize,
    ) -> u32 {
        let mut word = 0;
        loop {
            let mut unseen = self.unseen(one_hot, packed, true, pile, word);
            while unseen != 0 {
                let index = 64 * word + unseen.trailing_zeros() as usize;
                let value = self.partition.value(index, true, pile);
                if one_hot.covers(index)
                    || !packed.leads_to(value, pile, self.rule, true, &mut self.search_steps)
                {
                    return value;
                }
                unseen &= unseen - 1;
            }
            word += 1;
        }
    }

    /// The least rare value below `bound` that no move leads to.
    #[inline(always)]
    fn least_rare<V: PackedValue>(
        &mut self,
        one_hot: &mut OneHotTable,
        packed: &PackedValues<V>,
        pile: usize,
        bound: u32,
    ) -> Option<u32> {
        for word in 0..self.partition.highest_index(bound) / 64 + 1 {
            let mut unseen = self.unseen(one_hot, packed, false, pile, word);
            // A sample may have been paired with itself, which gives 0 but is no move here.
            unseen |= u64::from(self.rule.unequal && word == 0);
            while unseen != 0 {
                let value =
                    self.partition.value(64 * word + unseen.trailing_zeros() as usize, false, pile);
                if value > bound {
                    return None;
                } else if !packed.leads_to(value, pile, self.rule, true, &mut self.search_steps) {
                    return Some(value);
                }
                unseen &= unseen - 1;
            }
        }
        None
    }

    /// The same without a table, for large values or where no mask is of use.
    #[inline(always)]
    fn by_flags<V: PackedValue>(
        &mut self,
        packed: &mut PackedValues<V>,
        values: &mut Vec<u32>,
        end: usize,
    ) -> u64 {
        let rule = self.rule;
        let mut seen = vec![false; self.histogram.value_bound()];
        let mut steps = 0;
        for pile in values.len()..end {
            seen.fill(false);
            for sum in rule.leaving_two.iter().filter_map(|&amount| pile.checked_sub(amount)) {
                steps += packed.mark(sum, &self.rare, &mut seen) + seen.len() as u64 / 8;
                self.sample_steps += packed.mark(sum, &self.samples, &mut seen);
            }
            // As in `least_rare`, two equal parts may have been flagged that are no move.
            seen[0] &= !(rule.unequal && pile % 2 == 0);
            let mut value = 0;
            while let Some(&is_seen) = seen.get(value as usize) {
                let may_split = !self.partition.is_common(value, pile);
                if !is_seen
                    && !packed.leads_to(value, pile, rule, may_split, &mut self.search_steps)
                {
                    break;
                }
                value += 1;
            }
            if !self.record(value, packed, values) {
                self.end = 0;
                break;
            }
        }
        steps
    }

    /// Appends the next pile's value. Gives `false` if it raises the bound on values.
    #[inline(always)]
    fn record<V: PackedValue>(
        &mut self,
        value: u32,
        packed: &mut PackedValues<V>,
        values: &mut Vec<u32>,
    ) -> bool {
        let pile = values.len();
        values.push(value);
        packed.set(pile, value);
        if self.partition.is_sparse() && !self.partition.is_common(value, pile) {
            self.rare.push(pile as u32);
        }
        self.histogram.count(value, pile)
    }
}
