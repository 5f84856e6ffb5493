//! The row offsets of a compressed sparse row layout: where each of many lists starts in one
//! shared vector, in four bytes a list however long the vector is.

use std::ops::Range;

use crate::collections::heap_bytes;

#[derive(Debug)]
pub(crate) struct Offsets {
    /// The low 32 bits of each start, and of the last list's end.
    lows: Vec<u32>,
    /// The entries at which the high bits go up by one.
    carries: Vec<usize>,
}

impl Offsets {
    pub(crate) fn new() -> Self {
        Self { lows: vec![0], carries: Vec::new() }
    }

    pub(crate) fn push(&mut self, length: u32) {
        let (end, carries) = self.lows[self.lows.len() - 1].overflowing_add(length);
        self.carries.extend(carries.then_some(self.lows.len()));
        self.lows.push(end);
    }

    #[inline(always)]
    pub(crate) fn range(&self, list: usize) -> Range<usize> {
        let (low, next) = (self.lows[list], self.lows[list + 1]);
        let high = self.carries.iter().take_while(|&&carry| carry <= list).count() as u64;
        let start = (high << 32 | u64::from(low)) as usize;
        start..start + next.wrapping_sub(low) as usize
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.lows)
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    #[test]
    fn ranges_follow_one_another_past_32_bits() {
        let lengths = [3, 0, u32::MAX - 3, 1, 0, 7, u32::MAX, u32::MAX, 2];
        let (mut offsets, mut start) = (Offsets::new(), 0);
        lengths.iter().for_each(|&length| offsets.push(length));
        for (list, length) in (0..).zip(lengths) {
            assert_eq!(offsets.range(list), start..start + length as usize);
            start += length as usize;
        }
    }
}
