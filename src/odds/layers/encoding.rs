//! Packs a position into one integer, its *key*, with a field of fixed width for each cell.
//!
//! So a move is a few operations on the key, whatever the size of the position. The widths come from
//! the values that have been seen, and grow when one does not fit.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Shl, Shr};

use crate::collections::IdVec;
use crate::rules::template::{
    CellLayout, LARGEST_CELL, Outcome, OutcomeId, Pass, Template, Term, TermId,
};

/// `u64`, or for a game that needs more `u128`.
pub(crate) trait Key:
    Copy
    + Debug
    + Default
    + Hash
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    /// No position has it, since the highest bit is always spare.
    const UNUSED: Self;

    fn truncate(wide: u128) -> Self;
    fn widen(self) -> u128;

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self::truncate(self.widen().wrapping_add(other.widen()))
    }
}

impl Key for u64 {
    const BITS: u32 = Self::BITS;
    const UNUSED: Self = Self::MAX;

    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        wide as Self
    }

    #[inline(always)]
    fn widen(self) -> u128 {
        self.into()
    }
}

impl Key for u128 {
    const BITS: u32 = Self::BITS;
    const UNUSED: Self = Self::MAX;

    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        wide
    }

    #[inline(always)]
    fn widen(self) -> u128 {
        self
    }
}

/// The least and the most of some numbers.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Interval {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Interval {
    pub(crate) const EMPTY: Self = Self { low: i64::MAX, high: i64::MIN };

    #[inline(always)]
    pub(crate) fn of(value: i64) -> Self {
        Self { low: value, high: value }
    }

    #[inline(always)]
    pub(crate) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The furthest from zero of its numbers.
    pub(crate) fn magnitude(self) -> u64 {
        if self == Self::EMPTY { 0 } else { self.low.unsigned_abs().max(self.high.unsigned_abs()) }
    }
}

/// Holds a cell's value less `low`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Field {
    pub(crate) shift: u32,
    pub(crate) bits: u32,
    pub(crate) low: i64,
}

impl Field {
    /// With `spare` more bits than the values need, so that it has to grow less often.
    fn holding(values: Interval, spare: u32) -> Self {
        let Interval { low, high } =
            if values == Interval::EMPTY { Interval::of(0) } else { values };
        let (low, high) = match (low, high) {
            // A constant or a flag is likely to stay one.
            _ if spare == 0 || low == high || (low, high) == (0, 1) => (low, high),
            _ => (low.min(0) << spare, high.max(0) << spare),
        };
        let field = Self { shift: 0, bits: u64::BITS - high.abs_diff(low).leading_zeros(), low };
        // With all its room above, a variable that counts down would outgrow it at every step.
        let room = field.largest() - high.abs_diff(low);
        if spare > 0 || low == 0 { field } else { Self { low: low - (room / 2) as i64, ..field } }
    }

    #[inline(always)]
    pub(crate) fn largest(self) -> u64 {
        (1 << self.bits) - 1
    }

    pub(crate) fn mask(self) -> u128 {
        u128::from(self.largest()) << self.shift
    }

    fn holds(self, values: Interval) -> bool {
        values.low >= self.low && values.high <= self.low + self.largest() as i64
    }

    /// The number at the field's place, modulo the size of a key.
    pub(super) fn placed(self, number: i64) -> u128 {
        (i128::from(number) << self.shift) as u128
    }
}

/// The shared cells are lowest, and then come the players'. Those of absent players are all zeros.
#[derive(Clone, Debug)]
pub(crate) struct Encoding {
    pub(crate) layout: CellLayout,
    /// For each cell.
    pub(crate) fields: Vec<Field>,
    pub(crate) shared_bits: u32,
    pub(crate) player_bits: u32,
}

impl Encoding {
    /// For these values of each variable, unless they need as many as `bits`.
    pub(crate) fn new(layout: CellLayout, values: &[Interval], bits: u32) -> Option<Self> {
        values.iter().all(|values| values.magnitude() <= LARGEST_CELL as u64).then_some(())?;
        [2, 1, 0].into_iter().find_map(|spare| {
            let (mut fields, mut shift) = (Vec::new(), 0);
            for cell in 0..layout.cells() {
                let field = Field::holding(values[layout.variable_of(cell)], spare);
                fields.push(Field { shift, ..field });
                shift = Some(shift + field.bits).filter(|&total| total < bits)?;
            }
            let width = |cells: &[Field]| cells.iter().map(|field| field.bits).sum();
            let (shared, own) = fields[..layout.variables()].split_at(layout.shared);
            Some(Self { layout, shared_bits: width(shared), player_bits: width(own), fields })
        })
    }

    /// Whether these values of a variable fit.
    pub(crate) fn holds(&self, variable: usize, values: Interval) -> bool {
        self.fields[variable].holds(values)
    }

    pub(crate) fn decode(&self, key: u128, cells: &mut Vec<i64>) {
        let value = |field: &Field| field.low + ((key & field.mask()) >> field.shift) as i64;
        cells.clear();
        cells.extend(self.fields.iter().map(value));
    }

    pub(crate) fn encode(&self, cells: &[i64]) -> u128 {
        let used = self.layout.first_of(self.layout.players - cells[CellLayout::ABSENT] as usize);
        let placed = cells[..used].iter().zip(&self.fields).map(|(it, to)| to.placed(it - to.low));
        placed.fold(0, BitOr::bitor)
    }

    /// For each of the template's outcomes, which are empty but for a pass.
    pub(crate) fn transitions<K: Key>(
        &self,
        template: &Template,
    ) -> IdVec<OutcomeId, Transition<K>> {
        let transition = |outcome: &Outcome| match outcome {
            Outcome::Pass(pass) => self.transition(pass, template),
            Outcome::Win(_) | Outcome::End(_) => Transition::default(),
        };
        template.outcomes.iter().map(transition).collect()
    }

    fn transition<K: Key>(&self, pass: &Pass, template: &Template) -> Transition<K> {
        let (mut kept, mut added, mut computed) = (u128::MAX, 0u128, Vec::new());
        for &(cell, value) in &pass.changes {
            let field = self.fields[cell as usize];
            if value.term.is_some_and(|term| template.terms.term(term) == Term::Cell(cell)) {
                added = added.wrapping_add(field.placed(value.offset));
                continue;
            }
            kept &= !field.mask();
            added = added.wrapping_add(field.placed(value.offset.wrapping_sub(field.low)));
            computed.extend(value.term.map(|term| (term, field.shift)));
        }
        // Players who stay side by side are moved as one.
        let mut runs = vec![(0, self.shared_bits, 0)];
        for (place, player) in (0..).zip(pass.ring.everyone()) {
            let [from, to] = [player, place].map(|it| self.shared_bits + it * self.player_bits);
            match runs.last_mut() {
                Some((start, bits, _)) if *start + *bits == from => *bits += self.player_bits,
                _ => runs.push((from, self.player_bits, to)),
            }
        }
        let runs = runs.into_iter().filter(|&(_, bits, _)| bits > 0);
        let segment = |(from, bits, to): (u32, u32, u32)| Segment {
            from,
            mask: K::truncate((1 << bits) - 1),
            to,
        };
        let mut segments: Vec<_> = runs.map(segment).collect();
        // Passing round the table takes three at most, and so many have a loop of their own.
        segments.resize_with(segments.len().max(3), || segment((0, 0, 0)));
        Transition { kept: K::truncate(kept), added: K::truncate(added), computed, segments }
    }
}

/// What one pass does to a key: it changes some fields, and then renumbers the players.
#[derive(Debug, Default)]
pub(crate) struct Transition<K> {
    kept: K,
    added: K,
    /// The terms that are added too, each with the shift of its field.
    pub(crate) computed: Vec<(TermId, u32)>,
    segments: Vec<Segment<K>>,
}

#[derive(Debug)]
struct Segment<K> {
    from: u32,
    mask: K,
    to: u32,
}

impl<K: Key> Transition<K> {
    /// The key with its constant changes. The [`computed`](Self::computed) terms are still to add.
    #[inline(always)]
    pub(crate) fn change(&self, key: K) -> K {
        (key & self.kept).wrapping_add(self.added)
    }

    #[inline(always)]
    pub(crate) fn renumber(&self, keys: &mut [K]) {
        let moved = |key: K, it: &Segment<K>| (key >> it.from & it.mask) << it.to;
        match &self.segments[..] {
            [first, second, third] => {
                for key in keys {
                    *key = moved(*key, first) | moved(*key, second) | moved(*key, third);
                }
            }
            all => {
                for key in keys {
                    *key = all.iter().fold(K::default(), |sum, it| sum | moved(*key, it));
                }
            }
        }
    }
}

/// A sum of a weight times each field, worked out a byte of the key at a time.
#[derive(Debug)]
pub(crate) struct LinearForm(Vec<(u32, [i64; 256])>);

impl LinearForm {
    /// With a weight for each variable. No sum may overflow.
    pub(crate) fn new(encoding: &Encoding, weights: &[i64]) -> Self {
        let mut by_bit = [0i64; u128::BITS as usize];
        for (cell, field) in encoding.fields.iter().enumerate() {
            let weight = weights[encoding.layout.variable_of(cell)];
            (0..field.bits).for_each(|bit| by_bit[(field.shift + bit) as usize] = weight << bit);
        }
        let table = |bits: &[i64]| {
            let set = |byte: usize| (0..8).filter(move |bit| byte >> bit & 1 == 1);
            std::array::from_fn(|byte| set(byte).fold(0i64, |sum, bit| sum.wrapping_add(bits[bit])))
        };
        let bytes = (0..).step_by(8).zip(by_bit.chunks(8));
        let weighed = bytes.filter(|(_, bits)| bits.iter().any(|&weight| weight != 0));
        Self(weighed.map(|(shift, bits)| (shift, table(bits))).collect())
    }

    pub(crate) fn at<K: Key>(&self, key: K) -> i64 {
        let mut sum = [0];
        self.add(&[key], &mut sum);
        sum[0]
    }

    /// Adds its value at each key to the sum beside it.
    #[inline(always)]
    pub(crate) fn add<K: Key>(&self, keys: &[K], sums: &mut [i64]) {
        for (shift, table) in &self.0 {
            for (sum, &key) in sums.iter_mut().zip(keys) {
                *sum = sum.wrapping_add(table[usize::from((key >> *shift).widen() as u8)]);
            }
        }
    }
}
