//! The memory limit, and the ledger that keeps work within it.
//!
//! Whatever holds much memory keeps a [`Reservation`] beside it, and tells that its own size. The
//! [`Ledger`] adds them up, so no part needs to know what the others hold:
//!
//! ```text
//! let memory = control.ledger();
//! let mut graph = memory.reserve(600 * MB)?;
//! graph.resize(900 * MB)?;
//! memory.reserve(200 * MB)      // fails under a limit of 1 GB
//! drop(graph);
//! memory.reserve(200 * MB)      // succeeds
//! ```
//!
//! Sizes are worked out from lengths and never asked of the allocator, so that work fits or fails
//! alike on every machine. For the same reason, threads do not race for the room in one ledger:
//! each takes a [snapshot](Ledger::snapshot) or a [portion](Ledger::portion) of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::wire::Wire;

/// What a process takes whatever it does.
const PROCESS_BYTES: u64 = 6 << 20;
/// A limit too small for that cannot be kept to, and then bounds this much work alone.
const SMALL_JOB_BYTES: u64 = 4 << 20;
/// An estimate may be too high by one part in this many.
const ESTIMATE_PARTS: u64 = 32;
/// A coarse snapshot counts in whole parts of the limit, of which there are this many.
const COARSE_PARTS: u64 = 64;

/// The memory limit, and the sum of the reservations against it. Clones share that sum.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    limit: u64,
    held: Arc<AtomicU64>,
}

impl Ledger {
    pub(super) fn new(limit: u64) -> Self {
        Self { limit, held: Arc::default() }
    }

    /// A ledger that starts from what this one holds now. Neither sees the other's later changes.
    pub(crate) fn snapshot(&self) -> Self {
        Self { limit: self.limit, held: Arc::new(self.held().into()) }
    }

    /// A snapshot that overlooks a little of what is held. While results pile up it changes only now
    /// and then, so the room for a later solve can be told beforehand.
    pub(crate) fn coarse_snapshot(&self) -> Self {
        let part = (self.allowance() / COARSE_PARTS).max(1);
        Self { limit: self.limit, held: Arc::new((self.held() / part * part).into()) }
    }

    /// A snapshot with one of `parts` equal parts of the free memory, for one of so many threads.
    pub(crate) fn portion(&self, parts: usize) -> Self {
        let others = self.free() - self.free() / parts as u64;
        Self { limit: self.limit, held: Arc::new((self.held() + others).into()) }
    }

    /// A reservation of nothing yet.
    pub(crate) fn reservation(&self) -> Reservation {
        Reservation { ledger: self.clone(), bytes: 0, is_estimate: false }
    }

    /// The same, for sizes that are only good to a few parts in a hundred, such as a syntax tree's.
    /// They are given the benefit of the doubt, since work that fits must not fail.
    pub(crate) fn estimate(&self) -> Reservation {
        Reservation { ledger: self.clone(), bytes: 0, is_estimate: true }
    }

    /// Holds this much until the reservation is dropped, or fails if it does not fit.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation> {
        let mut reservation = self.reservation();
        reservation.resize(bytes).map(|()| reservation)
    }

    /// The same, for an [estimate](Self::estimate).
    pub(crate) fn reserve_estimate(&self, bytes: usize) -> Result<Reservation> {
        let mut reservation = self.estimate();
        reservation.resize(bytes).map(|()| reservation)
    }

    /// Fails if this much more would not fit. It holds nothing, so it is for asking ahead, and for
    /// memory that is freed before anything else is reserved.
    #[inline]
    pub(crate) fn foresee(&self, bytes: usize) -> Result<()> {
        self.admit(self.held().saturating_add(bytes as u64))
    }

    /// How many more bytes would fit.
    pub(crate) fn free(&self) -> u64 {
        self.allowance().saturating_sub(self.held())
    }

    pub(crate) fn is_mostly_held(&self) -> bool {
        self.held() > self.allowance() / 2
    }

    #[inline]
    fn held(&self) -> u64 {
        self.held.load(Ordering::Relaxed)
    }

    /// The part of the limit that is left for work.
    #[inline]
    fn allowance(&self) -> u64 {
        self.limit.saturating_sub(PROCESS_BYTES).max(self.limit.min(SMALL_JOB_BYTES))
    }

    #[inline]
    fn admit(&self, total: u64) -> Result<()> {
        if total > self.allowance() { Err(Limit::Memory(self.limit).into_error()) } else { Ok(()) }
    }
}

impl Wire for Ledger {
    fn put(&self, out: &mut Vec<u8>) {
        (self.limit, self.held()).put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        <(u64, u64)>::take(input).map(|(limit, held)| Self { limit, held: Arc::new(held.into()) })
    }
}

impl Default for Ledger {
    fn default() -> Self {
        Self::new(2 << 30)
    }
}

/// One holder's entry in a [`Ledger`], which is struck out when it is dropped.
#[derive(Debug)]
#[must_use = "the memory is given back when this is dropped"]
pub(crate) struct Reservation {
    ledger: Ledger,
    bytes: usize,
    is_estimate: bool,
}

impl Reservation {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Changes the size, unless the new one does not fit.
    #[inline]
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<()> {
        self.foresee(bytes).map(|()| self.record(bytes))
    }

    #[inline]
    pub(crate) fn grow(&mut self, more: usize) -> Result<()> {
        self.resize(self.bytes.saturating_add(more))
    }

    /// Fails if [`resize`](Self::resize) would, and changes nothing.
    #[inline]
    pub(crate) fn foresee(&self, bytes: usize) -> Result<()> {
        let others = self.ledger.held() - self.charge(self.bytes);
        self.ledger.admit(others.saturating_add(self.charge(bytes)))
    }

    /// Changes the size whether or not it fits, for memory that is already in use.
    #[inline]
    pub(crate) fn record(&mut self, bytes: usize) {
        if bytes != self.bytes {
            let change = self.charge(bytes).wrapping_sub(self.charge(self.bytes));
            self.ledger.held.fetch_add(change, Ordering::Relaxed);
            self.bytes = bytes;
        }
    }

    #[inline]
    fn charge(&self, bytes: usize) -> u64 {
        let bytes = bytes as u64;
        if self.is_estimate { bytes - bytes / ESTIMATE_PARTS } else { bytes }
    }
}

/// Nothing, in a ledger of its own with the default limit.
impl Default for Reservation {
    fn default() -> Self {
        Ledger::default().reservation()
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.record(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reservations_add_up_until_they_are_dropped() {
        let memory = Ledger::new(1_000);
        let mut first = memory.reserve(600).unwrap();
        let second = memory.reserve(400).unwrap();
        assert!(first.grow(1).unwrap_err().is_out_of_memory());
        assert!(memory.reserve(usize::MAX).is_err());
        drop(second);
        assert_eq!(memory.free(), 400);
        first.resize(1_000).unwrap();
        first.record(2_000);
        assert!(memory.foresee(0).is_err());
        drop(first);
        assert_eq!(memory.free(), 1_000);
        assert!(memory.reserve(1_030).is_err() && memory.reserve_estimate(1_030).is_ok());
    }

    #[test]
    fn snapshots_and_portions_keep_their_own_sums() {
        let memory = Ledger::new(1_000);
        let held = memory.reserve(400).unwrap();
        let (snapshot, portion) = (memory.snapshot(), memory.portion(3));
        let _in_snapshot = snapshot.reserve(500).unwrap();
        drop(held);
        assert_eq!([&memory, &snapshot, &portion].map(Ledger::free), [1_000, 100, 200]);
    }
}
