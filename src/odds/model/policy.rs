//! A deterministic policy: for each choice in each position's turn, the *action* that is taken.

use std::sync::atomic::{AtomicU8, Ordering};

use crate::collections::Id;
use crate::error::Result;
use crate::odds::graph::Graph;
use crate::odds::graph::positions::PositionId;
use crate::odds::math::offsets::Offsets;
use crate::odds::turn::shape::Node;
use crate::work::{Ledger, Reservation};

/// An action takes as few bytes as the game's widest choice needs. Only one thread works on a
/// position at a time, so no order between threads is needed.
#[derive(Debug)]
pub(crate) struct Policy {
    bytes: Vec<AtomicU8>,
    bytes_each: usize,
    starts: Offsets,
    _held: Reservation,
}

impl Policy {
    /// Takes the first option everywhere.
    pub(crate) fn new(graph: &Graph, memory: &Ledger) -> Result<Self> {
        let options = |node: &Node| match node {
            Node::Choice { options, .. } => options.len(),
            Node::Chance(_) => 0,
        };
        let widest = graph.shapes.iter().flat_map(|shape| &shape.nodes).map(options).max();
        let bytes_each = (usize::BITS - widest.unwrap_or(0).leading_zeros()).div_ceil(8) as usize;
        let (mut starts, mut total) = (Offsets::new(), 0usize);
        for position in graph.ids().take_while(|_| bytes_each > 0) {
            let bytes = graph.shape(position).choices * bytes_each;
            starts.push(bytes as u32);
            total = total.saturating_add(bytes);
        }
        let held = memory.reserve(total.saturating_add(starts.bytes()))?;
        let bytes = std::iter::repeat_with(AtomicU8::default).take(total).collect();
        Ok(Self { bytes, bytes_each, starts, _held: held })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    #[inline(always)]
    pub(crate) fn at(&self, position: PositionId) -> Actions<'_> {
        let bytes = if self.is_empty() {
            &[][..]
        } else {
            &self.bytes[self.starts.range(position.index())]
        };
        Actions { bytes, bytes_each: self.bytes_each }
    }

    /// The actions as they are now, for [`Self::restore`].
    pub(crate) fn save(&self) -> Vec<u8> {
        self.bytes.iter().map(|byte| byte.load(Ordering::Relaxed)).collect()
    }

    pub(crate) fn restore(&self, saved: &[u8]) {
        self.bytes.iter().zip(saved).for_each(|(byte, &old)| byte.store(old, Ordering::Relaxed));
    }
}

/// One position's actions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actions<'s> {
    bytes: &'s [AtomicU8],
    bytes_each: usize,
}

impl<'s> Actions<'s> {
    #[inline(always)]
    pub(crate) fn of(self, choice: usize) -> Action<'s> {
        Action(&self.bytes[choice * self.bytes_each..][..self.bytes_each])
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = Action<'s>> {
        self.bytes.chunks(self.bytes_each.max(1)).map(Action)
    }
}

/// Where the policy keeps the number of the option taken at one choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Action<'s>(&'s [AtomicU8]);

impl Action<'_> {
    #[inline(always)]
    pub(crate) fn get(self) -> usize {
        let read = |byte: &AtomicU8| usize::from(byte.load(Ordering::Relaxed));
        match self.0 {
            [only] => read(only),
            bytes => bytes.iter().rev().fold(0, |option, byte| option << 8 | read(byte)),
        }
    }

    pub(crate) fn set(self, option: usize) {
        for (byte, value) in self.0.iter().zip(option.to_le_bytes()) {
            byte.store(value, Ordering::Relaxed);
        }
    }
}
