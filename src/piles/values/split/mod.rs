//! Values of games in which piles split. Trying every split would cost half the pile each time.
//!
//! In most such games nearly all values are *common*: under some mask they have an odd number of
//! bits. Two common values XOR to a rare one, so only a split with a rare part can lead to a common
//! value, and those splits are few. That gives the least common value that no move leads to. It is
//! the answer unless a smaller rare value is missing too, and those soon turn up among the splits.
//!
//! No guess can make a value wrong: a poor mask or poor helpers only cost time.

mod census;
mod planes;
mod row;
mod space;
mod sums;

use std::mem;

use self::census::Census;
use self::planes::{BLOCK, Planes, bit_in_word};
use self::row::{Lane, Row};
use self::space::Space;
use self::sums::Sums;
use super::Source;
use crate::error::Result;
use crate::piles::rule::Cuts;
use crate::vector::vectorized;

/// With values from here on, a pile's row of bits costs more than marking its options one by one.
const WIDEST_PLANES: usize = 512;
/// A mask is of use if at most one pile in so many is rare.
const SPARSE: usize = 8;

/// Values are held as narrow as they fit, so that an instruction compares as many as it can.
enum Rows {
    Bytes(Row<u8>),
    Halves(Row<u16>),
    Words(Row<u32>),
}

pub(super) struct Splitter<'a> {
    rows: Rows,
    plan: Plan<'a>,
}

/// How the next stretch of piles is worked out.
struct Plan<'a> {
    cuts: &'a Cuts,
    census: Census,
    space: Space,
    /// The piles whose values are rare.
    rare: Vec<u32>,
    /// Common piles with varied values. Splitting them off turns up most rare values at once.
    helpers: Vec<u32>,
    helpers_a_value: usize,
    /// If these are not in use, options are marked one by one.
    planes: Option<Planes>,
    /// In place of all that, while it is cheaper than what a pile last cost without it.
    sums: Option<Sums>,
    steps_a_pile: u64,
    /// The pile at which all this is chosen again.
    end: usize,
    /// Steps spent since then on helpers, and on searching for what they missed.
    helping: u64,
    searching: u64,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(cuts: &'a Cuts) -> Self {
        let plan = Plan {
            cuts,
            census: Census::new(),
            space: Space::default(),
            rare: Vec::new(),
            helpers: Vec::new(),
            helpers_a_value: 1,
            planes: None,
            sums: None,
            steps_a_pile: 0,
            end: 0,
            helping: 0,
            searching: 0,
        };
        Self { rows: Rows::Bytes(Row::of(&[0])), plan }
    }
}

impl Source for Splitter<'_> {
    fn advance(&mut self, values: &mut Vec<u32>, len: usize) -> Result<u64> {
        let Self { rows, plan } = self;
        if values.len() >= plan.end {
            // A value that outgrows the row also outgrows the span, which brings the review on.
            plan.review(values);
            match (&rows, plan.census.span()) {
                (Rows::Bytes(_), 0x101..) => *rows = Rows::Halves(Row::of(values)),
                (Rows::Halves(_), 0x1_0001..) => *rows = Rows::Words(Row::of(values)),
                _ => {}
            }
        }
        Ok(match rows {
            Rows::Bytes(row) => plan.advance(row, values, len),
            Rows::Halves(row) => plan.advance(row, values, len),
            Rows::Words(row) => plan.advance(row, values, len),
        })
    }
}

impl Plan<'_> {
    fn review(&mut self, values: &[u32]) {
        let len = values.len();
        let (best, rare_count) = self.census.best_space(self.cuts);
        let is_sparse = len > 2 * BLOCK + self.cuts.most_taken() && rare_count * SPARSE <= len;
        let space = if is_sparse { best } else { Space::default() };
        if mem::replace(&mut self.space, space) != space {
            let is_rare = |&pile: &u32| !space.is_common(values[pile as usize], pile as usize);
            self.rare =
                if is_sparse { (1..len as u32).filter(is_rare).collect() } else { Vec::new() };
        }
        let (helping, searching) = (mem::take(&mut self.helping), mem::take(&mut self.searching));
        if searching > helping {
            self.helpers_a_value = (self.helpers_a_value * 3 / 2 + 1).min(census::KEPT);
        } else if searching < helping / 4 {
            self.helpers_a_value = self.helpers_a_value * 3 / 4;
        }
        let by_planes = is_sparse && self.census.span() <= WIDEST_PLANES;
        self.helpers =
            self.census.early_piles(self.helpers_a_value, if by_planes { BLOCK } else { 0 });
        self.helpers
            .retain(|&pile| !is_sparse || space.is_common(values[pile as usize], pile as usize));
        self.end = len + (len / 4).clamp(BLOCK, 1 << 19);
        let spare = self.planes.take();
        let by_sums = Sums::steps(len, self.census.span(), self.cuts) < self.steps_a_pile;
        self.sums = by_sums.then(|| self.sums.take().unwrap_or_default());
        if by_planes && !by_sums {
            self.planes = Some(Planes::new(self, values, spare));
        }
    }

    /// Adds up to a block of values, and gives the steps that it took.
    fn advance<V: Lane>(&mut self, row: &mut Row<V>, values: &mut Vec<u32>, len: usize) -> u64 {
        let end = len.min(self.end).min(values.len() + BLOCK);
        let (first, before) = (values.len(), self.helping + self.searching);
        row.make_room(end);
        if let Some(mut sums) = self.sums.take() {
            let span = self.census.span();
            if !self.record(sums.next_value(values, span, self.cuts), row, values) {
                self.end = 0;
            }
            self.sums = Some(sums);
            return Sums::steps(first, span, self.cuts);
        }
        let steps = vectorized(
            #[inline(always)]
            || match self.planes.take() {
                Some(planes) => self.by_planes(planes, row, values, end),
                None => self.by_marks(row, values, end),
            },
        );
        let steps = steps + self.helping + self.searching - before;
        self.steps_a_pile = steps / (values.len() - first) as u64;
        steps
    }

    #[inline(always)]
    fn by_planes<V: Lane>(
        &mut self,
        mut planes: Planes,
        row: &mut Row<V>,
        values: &mut Vec<u32>,
        end: usize,
    ) -> u64 {
        let first = values.len();
        planes.start_block(first);
        for pile in first..end {
            let common = self.least_common(&mut planes, row, pile);
            let value = self.least_rare(&mut planes, row, pile, common).unwrap_or(common);
            if !self.record(value, row, values) || !planes.record(value, pile, self.cuts) {
                self.end = 0;
                break;
            }
        }
        let (steps, helping) = planes.take_steps(values.len() - first);
        self.helping += helping;
        self.planes = Some(planes);
        steps
    }

    /// For a word of indices in one class, those to which no move from the pile has been seen.
    #[inline(always)]
    fn unseen<V: Lane>(
        &self,
        planes: &mut Planes,
        row: &Row<V>,
        is_common: bool,
        pile: usize,
        word: usize,
    ) -> u64 {
        let mut seen = planes.seen(is_common, pile, word);
        for amount in &self.cuts.leaving_one {
            let value = row.get(pile - amount);
            let bit = bit_in_word(self.space.index(value), word);
            seen |= if self.space.is_common(value, pile) == is_common { bit } else { 0 };
        }
        !seen
    }

    /// The least common value that no move leads to.
    #[inline(always)]
    fn least_common<V: Lane>(&mut self, planes: &mut Planes, row: &Row<V>, pile: usize) -> u32 {
        let mut word = 0;
        loop {
            let mut unseen = self.unseen(planes, row, true, pile, word);
            while unseen != 0 {
                let index = 64 * word + unseen.trailing_zeros() as usize;
                let value = self.space.value(index, true, pile);
                if planes.covers(index)
                    || !row.leads_to(value, pile, self.cuts, true, &mut self.searching)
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
    fn least_rare<V: Lane>(
        &mut self,
        planes: &mut Planes,
        row: &Row<V>,
        pile: usize,
        bound: u32,
    ) -> Option<u32> {
        for word in 0..self.space.highest_index(bound) / 64 + 1 {
            let mut unseen = self.unseen(planes, row, false, pile, word);
            // A helper may have been paired with itself, which gives 0.
            unseen |= u64::from(self.cuts.unequal && word == 0);
            while unseen != 0 {
                let value =
                    self.space.value(64 * word + unseen.trailing_zeros() as usize, false, pile);
                if value > bound {
                    return None;
                } else if !row.leads_to(value, pile, self.cuts, true, &mut self.searching) {
                    return Some(value);
                }
                unseen &= unseen - 1;
            }
        }
        None
    }

    #[inline(always)]
    fn by_marks<V: Lane>(&mut self, row: &mut Row<V>, values: &mut Vec<u32>, end: usize) -> u64 {
        let cuts = self.cuts;
        let mut seen = vec![false; self.census.span()];
        let mut steps = 0;
        for pile in values.len()..end {
            seen.fill(false);
            for sum in cuts.leaving_two.iter().filter_map(|&amount| pile.checked_sub(amount)) {
                steps += row.mark(sum, &self.rare, &mut seen) + seen.len() as u64 / 8;
                self.helping += row.mark(sum, &self.helpers, &mut seen);
            }
            seen[0] &= !(cuts.unequal && pile % 2 == 0);
            let mut value = 0;
            while let Some(&is_seen) = seen.get(value as usize) {
                let may_split = !self.space.is_common(value, pile);
                if !is_seen && !row.leads_to(value, pile, cuts, may_split, &mut self.searching) {
                    break;
                }
                value += 1;
            }
            if !self.record(value, row, values) {
                self.end = 0;
                break;
            }
        }
        steps
    }

    /// Gives whether the plan still fits.
    #[inline(always)]
    fn record<V: Lane>(&mut self, value: u32, row: &mut Row<V>, values: &mut Vec<u32>) -> bool {
        let pile = values.len();
        values.push(value);
        row.set(pile, value);
        if self.space.is_sparse() && !self.space.is_common(value, pile) {
            self.rare.push(pile as u32);
        }
        self.census.count(value, pile)
    }
}
