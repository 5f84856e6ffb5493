//! The values so far, laid out so that one instruction looks at many splits.

use std::ops::{BitXor, Range};

use crate::piles::rule::Cuts;
use crate::vector::lanes_at;

/// Splits that are compared before looking whether one was a hit.
const CHUNK: usize = 64;

/// A width for values.
pub(super) trait Lane:
    Copy + Default + Eq + BitXor<Output = Self> + Into<u32> + TryFrom<u32>
{
}

impl Lane for u8 {}
impl Lane for u16 {}
impl Lane for u32 {}

pub(super) struct Row<V> {
    forward: Vec<V>,
    /// The same from the far end, so that the two parts of a split both run upwards.
    mirror: Vec<V>,
}

impl<V: Lane> Row<V> {
    pub(super) fn of(values: &[u32]) -> Self {
        let narrow = |&value| V::try_from(value).unwrap_or_default();
        let forward: Vec<V> = values.iter().map(narrow).collect();
        Self { mirror: forward.iter().rev().copied().collect(), forward }
    }

    pub(super) fn make_room(&mut self, len: usize) {
        let held = self.forward.len();
        if len > held {
            let more = len + len / 2 - held;
            self.forward.resize(held + more, V::default());
            self.mirror = [&vec![V::default(); more][..], &self.mirror].concat();
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, pile: usize) -> u32 {
        self.forward[pile].into()
    }

    /// After a value that does not fit, the row must be made anew.
    #[inline(always)]
    pub(super) fn set(&mut self, pile: usize, value: u32) {
        let value = V::try_from(value).unwrap_or_default();
        self.forward[pile] = value;
        self.mirror[self.forward.len() - 1 - pile] = value;
    }

    /// Marks the value of each split of `sum` into one of `parts`, which rise, and the rest. Gives
    /// the steps that it took.
    #[inline(always)]
    pub(super) fn mark(&self, sum: usize, parts: &[u32], seen: &mut [bool]) -> u64 {
        let parts = &parts[..parts.partition_point(|&part| (part as usize) < sum)];
        let (firsts, rests) =
            (&self.forward[..sum], &self.mirror[self.mirror.len() - 1 - sum..][..sum]);
        for &part in parts {
            seen[(firsts[part as usize] ^ rests[part as usize]).into() as usize] = true;
        }
        4 * parts.len() as u64
    }

    /// Whether a move from `pile` leads to the value, where splits count only if it `may_split`.
    #[inline(always)]
    pub(super) fn leads_to(
        &self,
        value: u32,
        pile: usize,
        cuts: &Cuts,
        may_split: bool,
        steps: &mut u64,
    ) -> bool {
        let Ok(narrow) = V::try_from(value) else { return false };
        if value == 0 && cuts.leaving_none.contains(&pile) {
            return true;
        }
        *steps += cuts.leaving_one.len() as u64;
        for &amount in &cuts.leaving_one {
            if amount < pile && self.forward[pile - amount] == narrow {
                return true;
            }
        }
        // The amounts take turns, since a value may come from only one of them.
        let mut parts = 1..1 + 4 * CHUNK;
        while may_split && parts.start <= pile / 2 {
            for &amount in &cuts.leaving_two {
                let sum = pile.saturating_sub(amount);
                let end = parts.end.min(cuts.half(sum) + 1);
                if parts.start < end && self.splits_to(narrow, sum, parts.start..end, steps) {
                    return true;
                }
            }
            parts = parts.end..2 * parts.end - 1;
        }
        false
    }

    #[inline(always)]
    fn splits_to(&self, value: V, sum: usize, parts: Range<usize>, steps: &mut u64) -> bool {
        let (firsts, rests) =
            (&self.forward[..parts.end], &self.mirror[self.mirror.len() - 1 - sum..]);
        *steps += 30;
        if parts.end <= CHUNK {
            return parts.into_iter().any(|part| firsts[part] ^ rests[part] == value);
        }
        // The last chunk overlaps the one before it.
        let (mut start, last) = (parts.start, parts.end - CHUNK);
        loop {
            let at = start.min(last);
            let is_found = has_pair(lanes_at(firsts, at), lanes_at(rests, at), value);
            if is_found || at == last {
                *steps += ((start - parts.start) * size_of::<V>() / 16) as u64;
                return is_found;
            }
            start += CHUNK;
        }
    }
}

/// It has no early exit, so that it becomes vector code.
#[inline(always)]
fn has_pair<V: Lane>(firsts: &[V; CHUNK], rests: &[V; CHUNK], value: V) -> bool {
    let mut is_found = false;
    for lane in 0..CHUNK {
        is_found |= firsts[lane] ^ rests[lane] == value;
    }
    is_found
}
