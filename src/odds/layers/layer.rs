//! The positions of one rank: their keys in the order of solving, and a table to find each by.

use super::encoding::Key;
use super::sorting::Sorting;
use super::turns::Target;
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
    /// The place of each key, by open addressing. Every key that is looked for is there.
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

    /// Gives each target the place of its key. `wrong` is a buffer as long as they are.
    ///
    /// The first two loops take no branch on what they read, so that their cache misses overlap.
    #[inline(always)]
    pub(super) fn locate(&self, keys: &[K], targets: &mut [Target], wrong: &mut [u32]) {
        let (known, table, mut count) = (&self.keys[..], &self.table[..], 0);
        for (target, &key) in targets.iter_mut().zip(keys) {
            target.place = table[home(key, table.len())];
        }
        for (at, (target, &key)) in targets.iter().zip(keys).enumerate() {
            wrong[count] = at as u32;
            count += usize::from(known[target.place as usize] != key);
        }
        for at in wrong[..count].iter().map(|&at| at as usize) {
            let mut places = slots(keys[at], table.len()).skip(1).map(|slot| table[slot]);
            let place = places.find(|&place| known[place as usize] == keys[at]);
            targets[at].place = place.expect("every target is a position");
        }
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
