//! The values so far, laid out so that one instruction looks at many splits.

use std::ops::{BitXor, Range};

use crate::piles::question::kind::TakeAndBreak;
use crate::vector::lanes_at;

/// Splits that are compared before looking whether one was a hit.
const CHUNK: usize = 64;

/// An integer type that values are packed into.
pub(super) trait PackedValue:
    Copy + Default + Eq + BitXor<Output = Self> + Into<u32> + TryFrom<u32>
{
}

impl PackedValue for u8 {}
impl PackedValue for u16 {}
impl PackedValue for u32 {}

/// Each pile's value, twice. As the first part of a split grows the second shrinks, so reading one
/// from each list lets both run upwards through memory.
pub(super) struct PackedValues<V> {
    forward: Vec<V>,
    /// `forward`, reversed.
    mirror: Vec<V>,
}

impl<V: PackedValue> PackedValues<V> {
    pub(super) fn of(values: &[u32]) -> Self {
        let narrow = |&value| V::try_from(value).unwrap_or_default();
        let forward: Vec<V> = values.iter().map(narrow).collect();
        Self { mirror: forward.iter().rev().copied().collect(), forward }
    }

    pub(super) fn reserve(&mut self, len: usize) {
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

    /// A value that does not fit is lost, so the values must then be packed again in a wider type.
    #[inline(always)]
    pub(super) fn set(&mut self, pile: usize, value: u32) {
        let value = V::try_from(value).unwrap_or_default();
        self.forward[pile] = value;
        self.mirror[self.forward.len() - 1 - pile] = value;
    }

    /// For each of the `parts`, which rise, sets the flag in `seen` for the value of splitting
    /// `sum` into that part and the rest. Gives the steps that it took.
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

    /// Whether a move from `pile` leads to the value. Splits are tried only if `may_split`.
    #[inline(always)]
    pub(super) fn leads_to(
        &self,
        value: u32,
        pile: usize,
        rule: &TakeAndBreak,
        may_split: bool,
        steps: &mut u64,
    ) -> bool {
        let Ok(narrow) = V::try_from(value) else { return false };
        if value == 0 && rule.leaving_none.contains(&pile) {
            return true;
        }
        *steps += rule.leaving_one.len() as u64;
        for &amount in &rule.leaving_one {
            if amount < pile && self.forward[pile - amount] == narrow {
                return true;
            }
        }
        // The amounts take turns over ever longer ranges of parts. A value may come from only one
        // amount, and searching another to its end first would be wasted.
        let mut parts = 1..1 + 4 * CHUNK;
        while may_split && parts.start <= pile / 2 {
            for &amount in &rule.leaving_two {
                let sum = pile.saturating_sub(amount);
                let end = parts.end.min(rule.max_smaller_part(sum) + 1);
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

/// Whether the two values in any lane XOR to `value`. It has no early exit, so that it becomes
/// vector code.
#[inline(always)]
fn has_pair<V: PackedValue>(firsts: &[V; CHUNK], rests: &[V; CHUNK], value: V) -> bool {
    let mut is_found = false;
    for lane in 0..CHUNK {
        is_found |= firsts[lane] ^ rests[lane] == value;
    }
    is_found
}
