//! What a running machine tells its caller.

use crate::random::Random;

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

/// Is told of the events that leave no trace in the variables.
pub(crate) trait Observer {
    fn tally(&mut self, _label: u32, _player: u32, _amount: i64) {}
    fn removed(&mut self, _player: u32) {}
    fn reversed(&mut self) {}

    /// With a generator, the machine draws its own branch at each fork and runs on. It still stops
    /// where it [`awaits_decision`](super::Machine::awaits_decision).
    fn random(&mut self) -> Option<&mut Random> {
        None
    }
}

impl Observer for () {}
