//! What playing one game needs, whether on the machine or on a transition table.

use crate::collections::Map;
use crate::odds::model::columns::Columns;
use crate::odds::query::{Account, Query};
use crate::random::Random;
use crate::rules::{Machine, Observer, Recorded, Stop};

/// After this many passes, and at each fourfold of it, a game is checked for being endless.
pub(crate) const FIRST_CHECK: u64 = 1_024;

/// How a game came out.
#[derive(Clone, Debug)]
pub(crate) enum Terminal {
    /// These sides share the win.
    Win(Vec<u32>),
    End(u32),
    /// The game is proven never to end.
    Never,
}

impl Terminal {
    /// For a machine that has stopped at the end of a game.
    pub(crate) fn new(stop: Stop, machine: &Machine<'_>, query: &Query<'_>) -> Self {
        if let Stop::Ended(label) = stop {
            return Self::End(label);
        }
        let mut sides = Vec::new();
        query.sides.list_winners(machine, &mut sides);
        Self::Win(sides)
    }
}

/// Rolls the dice, and keeps one game's records, and its tallies in the order of their columns.
pub(crate) struct Playout<'a> {
    pub(crate) random: Random,
    pub(crate) columns: &'a Columns,
    pub(crate) amounts: Vec<i128>,
    /// How often each value has been recorded for each seat.
    pub(crate) records: Map<(Recorded, u32), u64>,
    pub(crate) keeps_records: bool,
    /// Whether the machine is to stop at every fork, and not only for decisions.
    pub(crate) stops_always: bool,
}

impl<'a> Playout<'a> {
    pub(crate) fn new(random: Random, columns: &'a Columns) -> Self {
        let amounts = vec![0; columns.len() - columns.chances().end];
        Self {
            random,
            columns,
            amounts,
            records: Map::default(),
            keeps_records: false,
            stops_always: false,
        }
    }

    #[inline]
    pub(crate) fn amount(&mut self, account: Account) -> &mut i128 {
        &mut self.amounts[self.columns.tally(account) - self.columns.chances().end]
    }
}

impl Observer for Playout<'_> {
    #[inline(always)]
    fn dice(&mut self) -> Option<&mut Random> {
        (!self.stops_always).then_some(&mut self.random)
    }

    #[inline(always)]
    fn chooser(&mut self, machine: &Machine<'_>) -> Option<&mut Random> {
        (!self.stops_always && !machine.awaits_decision()).then_some(&mut self.random)
    }

    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        *self.amount(Account { player, label }) += i128::from(amount);
    }

    fn record(&mut self, recorded: Recorded, player: u32) {
        if self.keeps_records {
            *self.records.entry((recorded, player)).or_default() += 1;
        }
    }
}
