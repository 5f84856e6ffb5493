//! The handle through which a caller limits and stops long work.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::crew::Crew;
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::text::grouped;

/// Limits long work, and stops it on request. Clones share one cancellation.
///
/// ```
/// use evenhand::{Control, ErrorKind, games, odds};
///
/// let game = games::rules("tic-tac-toe")?.game(&[])?;
/// let control = Control::new().max_memory(1 << 30);
/// let options = odds::Options::new().control(control.clone());
///
/// control.cancel(); // usually from another thread
/// assert_eq!(odds::solve(&game, &options).unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Control {
    max_memory: u64,
    crew: Arc<Crew>,
    signals: Arc<Signals>,
    /// Called after each report, for a caller that has no second thread to look from.
    pub(crate) watcher: Option<fn(&Self)>,
}

#[derive(Debug, Default)]
struct Signals {
    cancelled: AtomicBool,
    stage: AtomicU8,
    done: AtomicU64,
    total: AtomicU64,
    /// Every note so far, and how many of them have been taken.
    notes: Mutex<(Vec<String>, usize)>,
}

/// What long work is busy with.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Exploring,
    Solving,
    Lifting,
    Measuring,
    Simulating,
    Valuing,
    Counting,
    Searching,
    Mixing,
    Spreading,
    Dealing,
    Stepping,
}

/// What is counted at each [`Stage`].
const COUNTED: [&str; 12] = [
    "positions explored",
    "positions solved",
    "exact digits found",
    "turns followed",
    "games played",
    "nim-values found",
    "parts of the count done",
    "searches for a deal done",
    "sweeps of the chain done",
    "rounds dealt",
    "deals written",
    "steps taken",
];

impl Control {
    /// A handle that allows 2 GiB of memory, and a thread for each core.
    pub fn new() -> Self {
        Self { max_memory: 2 << 30, crew: Arc::default(), signals: Arc::default(), watcher: None }
    }

    /// Sets how many bytes the work may hold at once.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Sets the most threads to use. No figure depends on it.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.crew = Arc::new(Crew::of(threads));
        self
    }

    /// Makes all work under this handle end soon with [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.signals.cancelled.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.signals.cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn crew(&self) -> &Crew {
        &self.crew
    }

    /// `total` is 0 if it is not known.
    pub(crate) fn report(&self, stage: Stage, done: u64, total: u64) {
        self.signals.stage.store(stage as u8, Ordering::Relaxed);
        self.signals.done.store(done, Ordering::Relaxed);
        self.signals.total.store(total, Ordering::Relaxed);
        self.watcher.inspect(|watcher| watcher(self));
    }

    /// Tells the user of long work what is being tried, or what would be quicker. A note that has
    /// been given already is dropped.
    pub(crate) fn note(&self, text: String) {
        let notes = &mut self.signals.notes.lock().unwrap_or_else(PoisonError::into_inner).0;
        if !notes.contains(&text) {
            notes.push(text);
        }
    }

    /// The notes since the last call.
    pub(crate) fn take_notes(&self) -> Vec<String> {
        let (notes, taken) =
            &mut *self.signals.notes.lock().unwrap_or_else(PoisonError::into_inner);
        notes[std::mem::replace(taken, notes.len())..].to_vec()
    }

    /// The latest report, in words.
    pub(crate) fn progress(&self) -> String {
        let Signals { stage, done, total, .. } = &*self.signals;
        let [done, total] = [done, total].map(|count| count.load(Ordering::Relaxed));
        let of = if total > 0 { format!(" of {}", grouped(total)) } else { String::new() };
        format!("{}{of} {}", grouped(done), COUNTED[usize::from(stage.load(Ordering::Relaxed))])
    }

    /// Fails if work that holds `bytes_held` may not go on.
    pub(crate) fn check(&self, bytes_held: usize) -> Result<()> {
        if self.is_cancelled() {
            return Err(Limit::Cancelled.into_error());
        }
        if bytes_held as u64 > self.max_memory {
            return Err(Limit::Memory(self.max_memory).into_error());
        }
        Ok(())
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}
