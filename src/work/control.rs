//! The handle through which a caller limits, follows and stops long work.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::callback::Callback;
use super::memory::Ledger;
use super::pool::ThreadPool;
use super::progress::{Progress, Stage};
use super::share::Share;
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::wire::Wire;
use crate::wording::Message;

/// Limits long work, tells how it is going, and stops it on request. Clones share one cancellation.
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
    /// What the work around this one holds. Work only ever writes to a snapshot of it.
    memory: Ledger,
    pool: Arc<ThreadPool>,
    cancelled: Arc<AtomicBool>,
    on_progress: Option<Callback<dyn Fn(Progress) + Send + Sync>>,
    on_note: Option<Callback<dyn Fn(Message) + Send + Sync>>,
    notes_given: Arc<Mutex<Vec<Message>>>,
    /// In a sweep, the number of the setting in hand and how many there are.
    setting: Option<(usize, usize)>,
    /// This run's part, if the job is shared with others.
    pub(crate) share: Option<Arc<Share>>,
}

impl Control {
    /// A handle that allows 2 GiB of memory, and a thread for each core.
    pub fn new() -> Self {
        Self {
            memory: Ledger::default(),
            pool: Arc::default(),
            cancelled: Arc::default(),
            on_progress: None,
            on_note: None,
            notes_given: Arc::default(),
            setting: None,
            share: None,
        }
    }

    /// Sets how many bytes the work may hold at once. Deals keep to their own stated limits instead.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.memory = Ledger::new(bytes);
        self
    }

    /// Sets the most threads to use. No figure depends on it.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.pool = Arc::new(ThreadPool::of(threads));
        self
    }

    /// Sets a function that is told how far the work has come. [`Progress`] has an example.
    ///
    /// It is called from any of the work's threads, and at times millions of times a second. So it
    /// should only store the report, or look at a clock before it shows one.
    #[must_use]
    pub fn on_progress(mut self, function: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Callback::new(Arc::new(function)));
        self
    }

    /// Sets a function that is told what long work is trying, or what would be quicker. It hears
    /// each note once, and from any of the work's threads.
    ///
    /// ```
    /// use std::sync::mpsc;
    ///
    /// use evenhand::{Control, piles};
    ///
    /// let (sender, notes) = mpsc::channel();
    /// let control = Control::new();
    /// // Giving up at the first sign of long work.
    /// let control = control.clone().on_note(move |note| {
    ///     _ = sender.send(note);
    ///     control.cancel();
    /// });
    /// let options = piles::Options::new().control(control);
    /// assert!(piles::period(&"officers".parse()?, &options).is_err());
    /// assert!(notes.recv().unwrap().as_str().contains("gives up"));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn on_note(mut self, function: impl Fn(Message) + Send + Sync + 'static) -> Self {
        self.on_note = Some(Callback::new(Arc::new(function)));
        self.notes_given = Arc::default();
        self
    }

    /// Makes all work under this handle end soon with [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether it has been cancelled. That tells a [list](crate::deal::list) which ended early from
    /// a whole one.
    ///
    /// ```
    /// let control = evenhand::Control::new();
    /// control.clone().cancel();
    /// assert!(control.is_cancelled());
    /// ```
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn pool(&self) -> &ThreadPool {
        &self.pool
    }

    /// Opens a ledger for one piece of work. Calls that share a handle each have their own, so
    /// whether one fits does not depend on what another holds at the time.
    pub(crate) fn ledger(&self) -> Ledger {
        self.memory.snapshot()
    }

    /// The same handle, for a part of the work whose ledger this is.
    pub(crate) fn under(&self, memory: &Ledger) -> Self {
        Self { memory: memory.clone(), ..self.clone() }
    }

    /// The same handle, for a run that has this share of the job, or else all of it.
    pub(crate) fn sharing(self, share: Option<Arc<Share>>) -> Self {
        Self { share, ..self }
    }

    /// The same handle, for the work on one setting of a sweep. `number` counts from 1.
    pub(crate) fn for_setting(&self, number: usize, count: usize) -> Self {
        Self { setting: Some((number, count)), ..self.clone() }
    }

    /// `total` is 0 if it is not known.
    pub(crate) fn report(&self, stage: Stage, done: u64, total: u64) {
        if let Some(function) = &self.on_progress {
            let total = (total > 0).then_some(total);
            function(Progress { stage, done, total, setting: self.setting });
        }
    }

    /// Tells the caller what is being tried, or what would be quicker, unless they have heard it.
    pub(crate) fn note(&self, note: impl Into<Message>) {
        let Some(function) = &self.on_note else { return };
        let note = note.into();
        let mut given = self.notes_given.lock().unwrap_or_else(PoisonError::into_inner);
        if !given.contains(&note) {
            given.push(note.clone());
            drop(given);
            function(note);
        }
    }

    #[inline]
    pub(crate) fn check_cancelled(&self) -> Result<()> {
        if self.is_cancelled() { Err(Limit::Cancelled.into_error()) } else { Ok(()) }
    }
}

/// Only the memory, on which a result can depend. The rest is each process's own.
impl Wire for Control {
    fn put(&self, out: &mut Vec<u8>) {
        self.memory.put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(Self { memory: Ledger::take(input)?, ..Self::new() })
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}
