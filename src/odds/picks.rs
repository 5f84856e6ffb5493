//! A strategy: for each of each position's choices, the option taken.

use std::sync::atomic::{AtomicU8, Ordering};

use super::graph::Graph;
use super::offsets::Offsets;
use super::shape::Step;
use crate::collections::heap_bytes;
use crate::error::Result;

/// A pick takes as few bytes as the game's widest choice needs. Only one thread works on a
/// position at a time, so no order between threads is needed.
#[derive(Debug)]
pub(super) struct Strategy {
    bytes: Vec<AtomicU8>,
    bytes_each: usize,
    starts: Offsets,
}

impl Strategy {
    /// Takes the first option everywhere. `check` is told the memory that it will take.
    pub(super) fn new(graph: &Graph, check: impl Fn(usize) -> Result<()>) -> Result<Self> {
        let options = |step: &Step| match step {
            Step::Choice { options, .. } => options.len(),
            Step::Chance(_) => 0,
        };
        let widest = graph.shapes.iter().flat_map(|shape| &shape.steps).map(options).max();
        let bytes_each = (usize::BITS - widest.unwrap_or(0).leading_zeros()).div_ceil(8) as usize;
        let (mut starts, mut total) = (Offsets::new(), 0usize);
        for position in (0..graph.len() as u32).take_while(|_| bytes_each > 0) {
            let bytes = graph.shape(position).choices * bytes_each;
            starts.push(bytes as u32);
            total = total.saturating_add(bytes);
        }
        check(total.saturating_add(starts.bytes()))?;
        let bytes = std::iter::repeat_with(AtomicU8::default).take(total).collect();
        Ok(Self { bytes, bytes_each, starts })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    #[inline(always)]
    pub(super) fn at(&self, position: u32) -> Picks<'_> {
        let bytes =
            if self.is_empty() { &[][..] } else { &self.bytes[self.starts.range(position)] };
        Picks { bytes, bytes_each: self.bytes_each }
    }

    /// The picks as they are now, for [`Self::restore`].
    pub(super) fn save(&self) -> Vec<u8> {
        self.bytes.iter().map(|byte| byte.load(Ordering::Relaxed)).collect()
    }

    pub(super) fn restore(&self, saved: &[u8]) {
        self.bytes.iter().zip(saved).for_each(|(byte, &old)| byte.store(old, Ordering::Relaxed));
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.bytes) + self.starts.bytes()
    }
}

/// One position's picks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Picks<'s> {
    bytes: &'s [AtomicU8],
    bytes_each: usize,
}

impl<'s> Picks<'s> {
    #[inline(always)]
    pub(super) fn of(self, choice: usize) -> Pick<'s> {
        Pick(&self.bytes[choice * self.bytes_each..][..self.bytes_each])
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = Pick<'s>> {
        self.bytes.chunks(self.bytes_each.max(1)).map(Pick)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pick<'s>(&'s [AtomicU8]);

impl Pick<'_> {
    #[inline(always)]
    pub(super) fn get(self) -> usize {
        let read = |byte: &AtomicU8| usize::from(byte.load(Ordering::Relaxed));
        match self.0 {
            [only] => read(only),
            bytes => bytes.iter().rev().fold(0, |option, byte| option << 8 | read(byte)),
        }
    }

    pub(super) fn set(self, option: usize) {
        for (byte, value) in self.0.iter().zip(option.to_le_bytes()) {
            byte.store(value, Ordering::Relaxed);
        }
    }
}
