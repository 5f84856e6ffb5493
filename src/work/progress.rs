//! How far long work has come.

use std::fmt;

use crate::text::grouped;

/// What long work is busy with.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Stage {
    Exploring,
    Solving,
    Lifting,
    Measuring,
    Following,
    Simulating,
    Valuing,
    Counting,
    Searching,
    Mixing,
    Spreading,
    Dealing,
    Stepping,
    Iterating,
    Tabulating,
    Compiling,
    Listing,
    Balancing,
    Gathering,
}

/// One report to the function given to [`Control::on_progress`](crate::Control::on_progress).
///
/// Work goes through several stages, and each counts something else from 0. `Display` says all of
/// it, as in `setting 2 of 5, 1,200 of 4,096 positions solved`.
///
/// ```
/// use std::sync::mpsc;
///
/// use evenhand::{Control, games, odds};
///
/// let (sender, reports) = mpsc::channel();
/// let control = Control::new().on_progress(move |progress| _ = sender.send(progress));
/// let game = games::rules("craps")?.game(&[])?;
/// odds::solve(&game, &odds::Options::new().simulate(500, 1).control(control))?;
///
/// let last = reports.try_iter().last().unwrap();
/// assert_eq!((last.done(), last.total(), last.counts()), (500, Some(500), "games played"));
/// assert_eq!(last.setting(), None);
/// assert_eq!(last.to_string(), "500 of 500 games played");
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Progress {
    pub(super) stage: Stage,
    pub(super) done: u64,
    pub(super) total: Option<u64>,
    pub(super) setting: Option<(usize, usize)>,
}

impl Progress {
    /// What this stage counts, for people to read. The words may change between releases.
    pub fn counts(&self) -> &'static str {
        match self.stage {
            Stage::Exploring => "positions explored",
            Stage::Solving => "positions solved",
            Stage::Lifting => "exact digits found",
            Stage::Measuring => "turns followed",
            Stage::Following => "positions followed",
            Stage::Simulating => "games played",
            Stage::Valuing => "nim-values found",
            Stage::Counting => "parts of the count done",
            Stage::Searching => "players placed in a first deal",
            Stage::Mixing => "sweeps of the chain done",
            Stage::Spreading => "rounds dealt",
            Stage::Dealing => "deals written",
            Stage::Stepping => "steps taken",
            Stage::Iterating => "passes over a loop done",
            Stage::Tabulating => "positions of the strategy written",
            Stage::Compiling => "settings checked",
            Stage::Listing => "histories listed",
            Stage::Balancing => "steps towards an equilibrium taken",
            Stage::Gathering => "tasks done",
        }
    }

    /// How many of those are done.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many there are at most, if that is known.
    pub fn total(&self) -> Option<u64> {
        self.total
    }

    /// In a sweep or a comparison, the number of the setting or seating in hand, from 1, and how many there are.
    pub fn setting(&self) -> Option<(usize, usize)> {
        self.setting
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((number, count)) = self.setting {
            write!(f, "setting {} of {}, ", grouped(number), grouped(count))?;
        }
        match (self.done, self.total) {
            (0, None) => f.write_str("working"),
            (done, None) => write!(f, "{} {}", grouped(done), self.counts()),
            (done, Some(all)) => {
                write!(f, "{} of {} {}", grouped(done), grouped(all), self.counts())
            }
        }
    }
}
