//! What playing one game needs, whether on the machine or on a transition table.

use crate::odds::model::columns::Columns;
use crate::odds::query::{Account, Query};
use crate::random::Random;
use crate::rules::{Machine, Observer, Stop};

/// After this many passes, and at each fourfold of it, a game is checked for being endless.
pub(crate) const FIRST_CHECK: u64 = 1_024;

/// How a game came out.
#[derive(Debug)]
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

/// Rolls the dice, and keeps one game's tallies in the order of their columns.
pub(crate) struct Playout<'a> {
    pub(crate) random: Random,
    pub(crate) columns: &'a Columns,
    pub(crate) amounts: Vec<i128>,
}

impl<'a> Playout<'a> {
    pub(crate) fn new(random: Random, columns: &'a Columns) -> Self {
        Self { random, columns, amounts: vec![0; columns.len() - columns.chances().end] }
    }
}

impl Observer for Playout<'_> {
    fn random(&mut self) -> Option<&mut Random> {
        Some(&mut self.random)
    }

    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        let column = self.columns.tally(Account { player, label });
        self.amounts[column - self.columns.chances().end] += i128::from(amount);
    }
}
