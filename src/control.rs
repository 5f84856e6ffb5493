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
    pub(crate) room: Room,
    crew: Arc<Crew>,
    signals: Arc<Signals>,
    /// Called after each report, for a caller that has no second thread to look from.
    pub(crate) watcher: Option<fn(&Self)>,
}

/// The memory limit, and what earlier work still holds of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    limit: u64,
    held: usize,
}

impl Room {
    /// What a process takes whatever it does.
    const PROCESS_BYTES: u64 = 6 << 20;
    /// A limit too small for that cannot be kept to, and then bounds this much work alone.
    const SMALL_JOB_BYTES: u64 = 4 << 20;

    /// The part of the limit that is left for work.
    fn allowance(self) -> u64 {
        self.limit.saturating_sub(Self::PROCESS_BYTES).max(self.limit.min(Self::SMALL_JOB_BYTES))
    }

    pub(crate) fn is_mostly_held(self) -> bool {
        self.held as u64 > self.allowance() / 2
    }

    /// What is left while this much more is held.
    pub(crate) fn holding(self, bytes: usize) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self }
    }

    /// Fails if this much more cannot be held.
    #[inline]
    pub(crate) fn hold(self, bytes: usize) -> Result<()> {
        self.holding(bytes).check(0)
    }

    #[inline]
    fn check(self, working_bytes: usize) -> Result<()> {
        // Estimates are good to a few parts in a hundred, and work that fits must not fail.
        let held = self.held - self.held / 32;
        if held.saturating_add(working_bytes) as u64 > self.allowance() {
            return Err(Limit::Memory(self.limit).into_error());
        }
        Ok(())
    }
}

impl Default for Room {
    fn default() -> Self {
        Self { limit: 2 << 30, held: 0 }
    }
}

#[derive(Debug, Default)]
struct Signals {
    cancelled: AtomicBool,
    stage: AtomicU8,
    done: AtomicU64,
    total: AtomicU64,
    /// In a sweep, the setting in hand, from 1, and how many there are. Otherwise both are 0.
    setting: AtomicU64,
    settings: AtomicU64,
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
    Settling,
    Tabulating,
    Compiling,
}

/// What is counted at each [`Stage`].
const COUNTED: [&str; 15] = [
    "positions explored",
    "positions solved",
    "exact digits found",
    "turns followed",
    "games played",
    "nim-values found",
    "parts of the count done",
    "players placed in a first deal",
    "sweeps of the chain done",
    "rounds dealt",
    "deals written",
    "steps taken",
    "passes over a loop done",
    "positions of the strategy written",
    "settings checked",
];

impl Control {
    /// A handle that allows 2 GiB of memory, and a thread for each core.
    pub fn new() -> Self {
        Self { room: Room::default(), crew: Arc::default(), signals: Arc::default(), watcher: None }
    }

    /// Sets how many bytes the work may hold at once.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.room.limit = bytes;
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

    /// The same handle, for work that goes on while this much more memory is held.
    pub(crate) fn holding(&self, bytes: usize) -> Self {
        Self { room: self.room.holding(bytes), ..self.clone() }
    }

    /// Says which setting of a sweep the coming reports are about. `total` is 0 once it is over.
    pub(crate) fn report_setting(&self, number: usize, total: usize) {
        self.signals.setting.store(number as u64, Ordering::Relaxed);
        self.signals.settings.store(total as u64, Ordering::Relaxed);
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
        let Signals { stage, done, total, setting, settings, .. } = &*self.signals;
        let [done, total, setting, settings] =
            [done, total, setting, settings].map(|count| count.load(Ordering::Relaxed));
        let of = if total > 0 { format!(" of {}", grouped(total)) } else { String::new() };
        let counted = COUNTED[usize::from(stage.load(Ordering::Relaxed))];
        let work = if (done, total) == (0, 0) {
            "working".to_owned()
        } else {
            format!("{}{of} {counted}", grouped(done))
        };
        match settings {
            0 => work,
            _ => format!("setting {} of {}, {work}", grouped(setting), grouped(settings)),
        }
    }

    /// Fails if work that holds `bytes_held` may not go on.
    pub(crate) fn check(&self, bytes_held: usize) -> Result<()> {
        if self.is_cancelled() {
            return Err(Limit::Cancelled.into_error());
        }
        self.room.check(bytes_held)
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::internal::{Sweep, play_script, watched};
    use crate::{games, odds};

    thread_local! {
        static REPORTS: RefCell<String> = const { RefCell::new(String::new()) };
    }

    /// All that the work reports, a line at a time.
    fn reports_of<T>(work: impl FnOnce(&Control, odds::Options) -> T) -> String {
        let control = watched(Control::new().threads(NonZeroUsize::MIN), |control| {
            REPORTS.with_borrow_mut(|reports| *reports += &(control.progress() + "\n"));
        });
        work(&control, odds::Options::new().control(control.clone()));
        REPORTS.take()
    }

    #[test]
    fn every_kind_of_odds_and_play_reports_its_progress() {
        let rules = |name| games::rules(name).unwrap();
        let [race, craps] = ["chutes-and-ladders", "craps"].map(|it| rules(it).game(&[]).unwrap());
        let goals = vec![("goal".to_owned(), vec![4, 5])];
        let cases = [
            (reports_of(|_, it| odds::solve(&race, &it)), "100 turns followed"),
            (reports_of(|_, it| odds::solve(&craps, &it)), "exact digits found"),
            (reports_of(|_, it| odds::solve(&craps, &it.simulate(9, 1))), "9 of 9 games played"),
            (reports_of(|_, it| Sweep::new(&rules("pig"), goals, &it)), "setting 2 of 2, "),
            (reports_of(|it, _| play_script(&craps, "4,5,6", it)), "3 turns followed"),
        ];
        for (reports, expected) in cases {
            assert!(reports.contains(expected), "{expected}: {reports}");
        }
    }
}
