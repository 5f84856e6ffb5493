//! The packed positions, numbered in order of arrival.

use hashbrown::HashTable;

use crate::collections::{Id, hash_of, heap_bytes, id_type, table_bytes};

id_type! {
    /// A position's number: first the query's roots, and then the rest, breadth first.
    PositionId
}

impl PositionId {
    /// The first root, from which the game is played.
    pub(crate) const ORIGIN: Self = Self(0);
    /// Stands for a position that has no number yet.
    pub(crate) const UNKNOWN: Self = Self(u32::MAX);
}

/// A position's *key* is its variables packed into words, as the player to move sees them.
///
/// Keys lie side by side, padded with zero words to the length of the longest, so a position costs
/// no offset and a look-up touches one place fewer.
#[derive(Debug)]
pub(crate) struct Positions {
    words: Vec<u64>,
    stride: usize,
    len: usize,
    numbers: HashTable<PositionId>,
}

impl Positions {
    /// The first numbers are kept for the roots, which have no keys.
    pub(crate) fn after_roots(roots: usize) -> Self {
        Self { words: vec![0; roots], stride: 1, len: roots, numbers: HashTable::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn get(&self, number: PositionId) -> &[u64] {
        unpadded(&self.words, self.stride, number)
    }

    #[inline]
    pub(crate) fn find(&self, key: &[u64]) -> Option<PositionId> {
        self.numbers.find(hash_of(key), |&number| self.get(number).iter().eq(key)).copied()
    }

    /// The caller keeps the count within 32 bits.
    pub(crate) fn intern(&mut self, key: &[u64]) -> PositionId {
        self.find(key).unwrap_or_else(|| {
            if key.len() > self.stride {
                self.widen(key.len().max(self.stride + self.stride / 4));
            }
            let number = PositionId::new(self.len());
            let Self { words, stride, len, numbers } = self;
            *len += 1;
            words.extend(key.iter().copied().chain(std::iter::repeat(0)).take(*stride));
            numbers
                .insert_unique(hash_of(key), number, |&old| hash_of(unpadded(words, *stride, old)));
            number
        })
    }

    /// Frees the table by which keys are found.
    pub(crate) fn forget_numbers(&mut self) {
        self.numbers = HashTable::new();
    }

    /// Frees all but the count.
    pub(crate) fn forget_keys(&mut self) {
        self.words = Vec::new();
    }

    /// In place, from the back, so that two copies never exist.
    fn widen(&mut self, stride: usize) {
        let (count, old) = (self.len(), self.stride);
        self.words.resize(count * stride, 0);
        for number in (0..count).rev() {
            self.words.copy_within(number * old..(number + 1) * old, number * stride);
            self.words[number * stride + old..(number + 1) * stride].fill(0);
        }
        self.stride = stride;
    }

    /// How much more the keys so far would take, if one of this length came next.
    #[inline]
    pub(crate) fn widening_bytes(&self, key_length: usize) -> usize {
        self.len() * size_of::<u64>() * key_length.saturating_sub(self.stride)
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.words) + table_bytes(&self.numbers)
    }
}

#[inline(always)]
fn unpadded(words: &[u64], stride: usize, number: PositionId) -> &[u64] {
    let padded = &words[number.index() * stride..][..stride];
    &padded[..padded.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_survive_widening() {
        let keys: Vec<Vec<u64>> =
            (0..300).map(|n| (0..n / 20).map(|at| at % 2).chain([n + 1]).collect()).collect();
        let mut positions = Positions::after_roots(2);
        assert_eq!(positions.intern(&[]).index(), 2);
        let numbers: Vec<PositionId> = keys.iter().map(|key| positions.intern(key)).collect();
        assert_eq!(numbers, Vec::from_iter(PositionId::range(3..303)));
        for (key, number) in keys.iter().zip(numbers) {
            assert_eq!((positions.find(key), positions.get(number)), (Some(number), &key[..]));
        }
    }
}
