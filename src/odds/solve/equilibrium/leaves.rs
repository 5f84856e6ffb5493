//! The ends of a game's histories.

use std::hash::Hash;

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::collections::{Interner, Map, heap_bytes};
use crate::number::big_bytes;
use crate::odds::forward::ball::Scalar;
use crate::odds::query::{Account, Query};
use crate::odds::turn::exit::Exit;
use crate::rules::Recorded;

/// All that is reported of a finished game.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(super) struct Outcome {
    /// A win or an ending.
    pub(super) exit: Exit,
    pub(super) turns: u32,
    /// Each total but 0, the teams' points among them, in order of account.
    pub(super) tallies: Vec<(Account, i128)>,
    /// Each value with its seat, in order, as often as it was recorded.
    pub(super) records: Vec<(Recorded, u32)>,
}

impl Outcome {
    pub(super) fn total(&self, account: Account) -> i128 {
        let place = self.tallies.binary_search_by_key(&account, |&(account, _)| account);
        place.map_or(0, |place| self.tallies[place].1)
    }

    /// The side's share of the win.
    pub(super) fn share(&self, side: u32) -> RBig {
        match &self.exit {
            Exit::Win(sides) if sides.contains(&side) => {
                RBig::from_parts(1.into(), sides.len().into())
            }
            _ => RBig::ZERO,
        }
    }

    /// What the seat [maximises](crate::odds::sides::Payoff).
    pub(super) fn utility(&self, seat: u32, Query { sides, origin, .. }: &Query<'_>) -> RBig {
        let payoff = sides.payoff();
        match (sides.goal, &self.exit) {
            (Some(goal), _) => {
                let own = Account { player: seat, label: goal.label };
                (self.total(own.of_team(sides, origin).unwrap_or(own)) * i128::from(payoff.sign))
                    .into()
            }
            (None, Exit::End(_)) => RBig::from_parts(payoff.ending.into(), payoff.win.into()),
            (None, _) => self.share(sides.of(seat, origin)),
        }
    }

    fn heap_bytes(&self) -> usize {
        self.exit.bytes() + heap_bytes(&self.tallies) + heap_bytes(&self.records)
    }
}

/// Values that many histories share, numbered in order of arrival.
#[derive(Debug)]
pub(super) struct Numbered<T> {
    pub(super) all: Vec<T>,
    numbers: Map<T, u32>,
    bytes: usize,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { all: Vec::new(), numbers: Map::default(), bytes: 0 }
    }
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    fn number(&mut self, value: &T, heap_bytes: impl FnOnce(&T) -> usize) -> u32 {
        if let Some(&number) = self.numbers.get(value) {
            return number;
        }
        let number = self.all.len() as u32;
        self.bytes += 4 * size_of::<T>() + 2 * heap_bytes(value);
        self.all.push(value.clone());
        self.numbers.insert(value.clone(), number);
        number
    }
}

/// One history. Each field is a number in a list of [`Leaves`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub(super) cell: u32,
    pub(super) chance: u32,
    pub(super) outcome: u32,
}

#[derive(Debug, Default)]
pub(super) struct Leaves {
    pub(super) all: Vec<Leaf>,
    /// Each player's last sequence: a cell of the payoff matrix.
    pub(super) cells: Interner<u32>,
    /// The product of the chances of the rolls, the draws and the choices in fixed styles.
    pub(super) chances: Numbered<RBig>,
    pub(super) outcomes: Numbered<Outcome>,
}

impl Leaves {
    pub(super) fn number_chance(&mut self, chance: &RBig) -> u32 {
        self.chances.number(chance, |it| 2 * big_bytes(it.denominator()))
    }

    pub(super) fn push(&mut self, sequences: &[u32], chance: u32, outcome: &Outcome) {
        let outcome = self.outcomes.number(outcome, Outcome::heap_bytes);
        self.all.push(Leaf { cell: self.cells.intern(sequences).0, chance, outcome });
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.all) + self.cells.bytes() + self.chances.bytes + self.outcomes.bytes
    }

    pub(super) fn chances_in<A: Scalar>(&self) -> Vec<A> {
        self.chances.all.iter().map(A::fraction).collect()
    }

    /// Makes the chances add up to 1, for histories that are given to have happened.
    pub(super) fn normalise(&mut self) {
        let mut counts = vec![0u64; self.chances.all.len()];
        self.all.iter().for_each(|leaf| counts[leaf.chance as usize] += 1);
        let parts =
            self.chances.all.iter().zip(counts).map(|(chance, count)| chance * RBig::from(count));
        let total = parts.fold(RBig::ZERO, |total, part| total + part);
        self.chances.all.iter_mut().for_each(|chance| *chance /= &total);
    }

    /// Whether the chances have a common denominator of at most this many words.
    pub(super) fn has_denominator_within(&self, words: usize) -> bool {
        let mut common = UBig::ONE;
        self.chances.all.iter().all(|chance| {
            common *= (chance * &common).into_parts().1;
            common.as_words().len() <= words
        })
    }
}
