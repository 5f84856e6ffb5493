//! The machine's memory, and the lists that lie in it. [`code`](crate::rules::code) has its map.

use std::ops::{Index, IndexMut};

use crate::rules::code::{Items, Slot};

#[derive(Clone, Debug)]
pub(super) struct Memory(pub(super) Vec<i64>);

impl Index<Slot> for Memory {
    type Output = i64;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &i64 {
        &self.0[slot.index()]
    }
}

impl IndexMut<Slot> for Memory {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut i64 {
        &mut self.0[slot.index()]
    }
}

impl Memory {
    #[inline]
    pub(super) fn len_of(&self, list: Items) -> u128 {
        list.len_in(&self.0)
    }

    pub(super) fn item(&self, list: Items, offset: u64) -> i64 {
        let at = self[list.first].wrapping_add_unsigned(offset);
        if list.stored { self.0[at as usize] } else { at }
    }

    /// Where the item stands in the list. It saturates, which only a list too long to index does.
    #[inline(always)]
    pub(super) fn find(&self, item: i64, list: Items) -> Option<i64> {
        let (first, last) = (self[list.first], self[list.last]);
        if list.stored {
            let stored = &self.0[first as usize..(last + 1) as usize];
            stored.iter().position(|&value| value == item).map(|offset| offset as i64)
        } else {
            (first <= item && item <= last).then(|| item.saturating_sub(first))
        }
    }
}
