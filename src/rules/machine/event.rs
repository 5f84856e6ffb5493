//! What a running machine tells its caller.

use super::state::Machine;
use crate::random::Random;
use crate::rules::program::Vocabulary;
use crate::rules::program::types::Sort;

/// Why the machine stopped.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[repr(u8)] // Otherwise the fields overlap, and reading one back stalls the processor.
pub(crate) enum Stop {
    Fork,
    /// Play has gone to the player who is now `me`. With `again` it is still the same turn.
    Passed {
        new_turn: bool,
    },
    /// See [`winners`](super::Machine::winners).
    Won,
    Ended(u32),
}

/// A value under one label of `record`. They sort by label, and then by value.
#[derive(
    Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd, serde::Deserialize, serde::Serialize,
)]
pub(crate) struct Recorded {
    pub(crate) label: u32,
    pub(in crate::rules) sort: Sort,
    pub(in crate::rules) value: i64,
}

/// The values of one `show`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shown<'a> {
    /// `None` is everyone.
    pub(crate) to: Option<u32>,
    pub(super) values: &'a [i64],
    pub(super) sort: Sort,
    pub(super) words: &'a Vocabulary,
}

impl Shown<'_> {
    pub(crate) fn spelled(&self) -> Vec<String> {
        self.values.iter().map(|&value| self.words.show(value, self.sort)).collect()
    }
}

/// Is told of the events that leave no trace in the variables.
pub(crate) trait Observer {
    fn tally(&mut self, _label: u32, _player: u32, _amount: i64) {}
    fn record(&mut self, _recorded: Recorded, _player: u32) {}
    fn shown(&mut self, _shown: Shown<'_>) {}
    fn removed(&mut self, _player: u32) {}
    fn reversed(&mut self) {}

    /// With a generator, the machine makes its own rolls and draws, and runs on.
    fn dice(&mut self) -> Option<&mut Random> {
        None
    }

    /// The same for the choice that the machine is at, evenly among the options that are left.
    fn chooser(&mut self, _machine: &Machine<'_>) -> Option<&mut Random> {
        None
    }
}

impl Observer for () {}
