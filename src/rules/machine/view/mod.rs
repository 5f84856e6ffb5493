//! What one player has seen of a game with secrets.
//!
//! A [`View`] is a list of [entries](entry), which only grows. Two histories look the same to a
//! player just when their views are equal, so a view at a choice is an *information set*.

mod branches;
mod entry;
mod reader;

use self::entry::Tag;
pub(crate) use self::reader::{Reader, Sight};
use super::event::{Observer, Recorded, Shown, Stop};
use super::fork::{Branch, Fork};
use super::state::Machine;
use crate::collections::heap_bytes;
use crate::error::{Cause, Result};
use crate::limits::{Limit, VIEWED_VALUES};

/// Copying this many words of a view counts as one step of the machine.
const WORDS_A_STEP: usize = 2;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct View {
    pub(crate) seat: u32,
    pub(crate) words: Vec<i64>,
}

/// The views of some seats. The machine is run through it, and so stops at every fork.
#[derive(Clone, Debug)]
pub(crate) struct Views {
    /// In rising order of seat.
    pub(crate) all: Vec<View>,
    /// At a choice that is due for one of those seats, its [ranked](Machine::rank_options) options.
    pub(crate) options: Vec<u64>,
}

impl Views {
    /// The seats are in rising order, and have seen nothing yet.
    pub(crate) fn new(seats: impl IntoIterator<Item = u32>, machine: &Machine<'_>) -> Result<Self> {
        let all = Vec::from_iter(seats.into_iter().map(|seat| View { seat, words: Vec::new() }));
        if all.len().saturating_mul(machine.cells().len()) > VIEWED_VALUES {
            return Err(Limit::ViewedValues.into_error());
        }
        Ok(Self { all, options: Vec::new() })
    }

    /// Where the seat's view is in the list.
    #[inline]
    pub(crate) fn place_of(&self, seat: u32) -> Option<usize> {
        self.all.binary_search_by_key(&seat, |view| view.seat).ok()
    }

    pub(crate) fn of(&self, seat: u32) -> Option<&View> {
        self.place_of(seat).map(|place| &self.all[place])
    }

    pub(crate) fn clear(&mut self) {
        self.all.iter_mut().for_each(|view| view.words.clear());
    }

    pub(crate) fn bytes(&self) -> usize {
        self.all.iter().map(|view| heap_bytes(&view.words)).sum()
    }

    /// As [`Machine::run`].
    #[inline]
    pub(crate) fn run(
        &mut self,
        machine: &mut Machine<'_>,
        observer: &mut impl Observer,
    ) -> Result<Stop> {
        let stop = machine.run(&mut Relay { views: &mut self.all, observer })?;
        match stop {
            Stop::Fork if machine.fork() == Fork::Choice => self.look(machine, Tag::Choice)?,
            Stop::Passed { new_turn: true } => self.look(machine, Tag::Turn)?,
            Stop::Fork | Stop::Passed { .. } | Stop::Won | Stop::Ended(_) => {}
        }
        if self.all.iter().map(|view| view.words.len()).sum::<usize>() > VIEWED_VALUES {
            return Err(Limit::ViewedValues.into_error());
        }
        Ok(stop)
    }

    /// Runs on through any ends of turns, to a fork or the end of the game. Whoever calls it knows
    /// that there is one.
    pub(crate) fn run_to_fork(&mut self, machine: &mut Machine<'_>) -> Result<()> {
        while let Stop::Passed { .. } = self.run(machine, &mut ())? {
            machine.begin_turn();
        }
        Ok(())
    }

    fn look(&mut self, machine: &mut Machine<'_>, tag: Tag) -> Result<()> {
        let chooser = (tag == Tag::Choice).then(|| machine.actor());
        let mut written = 0;
        for View { seat, words } in &mut self.all {
            let before = words.len();
            entry::write(words, tag, |words| machine.write_position(*seat, chooser, words));
            if chooser == Some(*seat) {
                machine.rank_options(&mut self.options);
                for &option in &self.options {
                    entry::write(words, Tag::Option, |words| machine.write_values(option, words));
                }
            }
            written += words.len() - before;
        }
        machine.spend(written / WORDS_A_STEP)
    }

    /// As [`Machine::follow`].
    #[inline]
    pub(crate) fn follow(&mut self, machine: &mut Machine<'_>, branch: &Branch) {
        for View { words, .. } in self.all.iter_mut().filter(|it| machine.is_seen_by(it.seat)) {
            entry::write(words, machine.result_tag(), |words| machine.write_result(branch, words));
        }
        machine.follow(branch);
    }
}

/// Adds what is shown to the views, and hands the tallies and records on.
struct Relay<'a, O> {
    views: &'a mut [View],
    observer: &'a mut O,
}

impl<O: Observer> Observer for Relay<'_, O> {
    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        self.observer.tally(label, player, amount);
    }

    fn record(&mut self, recorded: Recorded, player: u32) {
        self.observer.record(recorded, player);
    }

    fn shown(&mut self, Shown { to, values, sort, .. }: Shown<'_>) {
        for view in self.views.iter_mut().filter(|view| to.is_none_or(|seat| seat == view.seat)) {
            let pairs = values.iter().flat_map(|&value| entry::value(value, sort));
            entry::write(&mut view.words, Tag::Shown, |words| words.extend(pairs));
        }
    }
}
