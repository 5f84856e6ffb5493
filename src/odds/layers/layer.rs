//! The positions of one rank: their keys in the order of solving, and a table to find each by.

use super::encoding::Key;
use super::lanes::LANES;
use super::sorting::Sorting;
use crate::collections::{hash_of, heap_bytes};

/// Slots in the table for each key.
const SLOTS_A_KEY: usize = 2;
const VACANT: u32 = u32::MAX;

#[derive(Debug)]
pub(crate) struct Layer<K> {
    pub(super) rank: i64,
    pub(super) keys: Vec<K>,
    /// The end of each *block*: a run of positions that no move within the layer leaves.
    /// Empty if every move leaves the layer.
    pub(super) block_ends: Vec<u32>,
    /// The place of each key, by open addressing.
    table: Vec<u32>,
}

impl<K: Key> Layer<K> {
    /// The memory of a position, once the layer is indexed.
    pub(super) const BYTES_EACH: usize = size_of::<K>() + SLOTS_A_KEY * size_of::<u32>();

    pub(super) fn new(rank: i64) -> Self {
        Self { rank, keys: Vec::new(), block_ends: Vec::new(), table: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.keys.len() * Self::BYTES_EACH + heap_bytes(&self.block_ends)
    }

    /// Puts the keys in order. That needs no `sorting` if every move leaves the layer.
    pub(super) fn index(&mut self, sorting: Option<&Sorting<'_, K>>) {
        self.keys.shrink_to_fit();
        match sorting {
            Some(sorting) => self.block_ends = sorting.sort(&mut self.keys),
            None => self.keys.sort_unstable(),
        }
        self.table = vec![VACANT; SLOTS_A_KEY * self.keys.len()];
        for (place, &key) in (0..).zip(&self.keys) {
            let slot = slots(key, self.table.len()).find(|&slot| self.table[slot] == VACANT);
            self.table[slot.expect("half of the slots are vacant")] = place;
        }
    }

    /// The key's place, unless another key has taken its slot.
    #[inline(always)]
    pub(super) fn guess(&self, key: K) -> u32 {
        self.table[home(key, self.table.len())]
    }

    /// The place of each of these keys that is there. The first two loops take no branch on what they
    /// read, so that their cache misses overlap.
    pub(super) fn search(&self, keys: &[K; LANES]) -> [Option<u32>; LANES] {
        let guesses = keys.map(|key| self.guess(key));
        let guessed = guesses.map(|place| self.keys[(place as usize).min(self.keys.len() - 1)]);
        std::array::from_fn(|lane| match keys[lane] {
            _ if guesses[lane] == VACANT => None,
            key if key == guessed[lane] => Some(guesses[lane]),
            key => {
                let places = slots(key, self.table.len()).skip(1).map(|slot| self.table[slot]);
                places.take_while(|&it| it != VACANT).find(|&it| self.keys[it as usize] == key)
            }
        })
    }

    /// The key's place, after a wrong [guess](Self::guess).
    #[inline(always)]
    pub(super) fn find(&self, key: K) -> u32 {
        let mut places = slots(key, self.table.len()).skip(1).map(|slot| self.table[slot]);
        places.find(|&place| self.keys[place as usize] == key).expect("every target is a position")
    }
}

#[inline(always)]
fn home(key: impl Key, slots: usize) -> usize {
    ((u128::from(hash_of(key)) * slots as u128) >> 64) as usize
}

/// The slots that the key may be in, in the order in which they are tried.
#[inline(always)]
fn slots(key: impl Key, slots: usize) -> impl Iterator<Item = usize> {
    let home = home(key, slots);
    (home..home + slots).map(move |slot| if slot < slots { slot } else { slot - slots })
}
