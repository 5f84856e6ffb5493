//! The figures that are worked out for each position, and their order.

use std::ops::Range;

use super::outline::{Account, Exit};
use super::setting::Setting;
use crate::rules::Ring;

/// The ending of a game that goes on for ever.
pub(super) const NEVER_ENDS: &str = "never ends";

/// First the two lengths, then each ending, each side's share, and each player's tallies.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    pub(super) labels: Vec<String>,
    /// Which of the labels is [`NEVER_ENDS`], if play can go on for ever.
    pub(super) never: Option<usize>,
    teams: usize,
    players: usize,
    tallies: usize,
}

impl Columns {
    /// The mean number of positions still to come, which the proof of a bound needs.
    pub(super) const STEPS: usize = 0;
    pub(super) const TURNS: usize = 1;

    /// For positions with at most `players` players.
    pub(super) fn new(setting: &Setting<'_>, players: usize, can_be_endless: bool) -> Self {
        let mut labels = setting.game.endings().to_vec();
        let never = can_be_endless.then(|| {
            labels.iter().position(|label| label == NEVER_ENDS).unwrap_or_else(|| {
                labels.push(NEVER_ENDS.to_owned());
                labels.len() - 1
            })
        });
        Self {
            labels,
            never,
            teams: setting.sides.teams(),
            players,
            tallies: setting.game.tallies().len(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.chances().end.saturating_add(self.players.saturating_mul(self.tallies))
    }

    pub(super) fn endings(&self) -> Range<usize> {
        Self::TURNS + 1..Self::TURNS + 1 + self.labels.len()
    }

    /// The endings and the shares, which add up to 1.
    pub(super) fn chances(&self) -> Range<usize> {
        let sides = if self.teams > 0 { self.teams } else { self.players };
        self.endings().start..self.endings().end + sides
    }

    /// Each side's share of the wins.
    pub(super) fn shares(&self) -> Range<usize> {
        self.endings().end..self.chances().end
    }

    pub(super) fn ending(&self, label: usize) -> usize {
        self.endings().start + label
    }

    pub(super) fn side(&self, side: u32) -> usize {
        self.endings().end + side as usize
    }

    pub(super) fn tally(&self, Account { player, label }: Account) -> usize {
        self.chances().end + player as usize * self.tallies + label as usize
    }

    pub(super) fn tally_labels(&self) -> usize {
        self.tallies
    }

    /// Every player's column for the label.
    pub(super) fn tallies_of(&self, label: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (self.chances().end + label..self.len()).step_by(self.tallies)
    }

    /// The columns that gain from leaving by the exit. Each gains one over the number beside it.
    pub(super) fn gains(&self, exit: &Exit) -> impl Iterator<Item = (usize, usize)> {
        let (whole, winners) = match exit {
            Exit::Move { new_turn, .. } => (new_turn.then_some(Self::TURNS), &[][..]),
            Exit::Win(sides) => (None, &sides[..]),
            Exit::End(label) => (Some(self.ending(*label as usize)), &[][..]),
        };
        let shared = winners.iter().map(|&side| (self.side(side), winners.len()));
        whole.map(|column| (column, 1)).into_iter().chain(shared)
    }

    /// For each column before a move, the column that holds the same figure after it, if any does.
    pub(super) fn after(&self, ring: &Ring) -> Vec<Option<usize>> {
        let fixed = self.endings().end + self.teams;
        let mut after: Vec<_> =
            (0..self.len()).map(|column| (column < fixed).then_some(column)).collect();
        for (later, player) in (0..).zip(ring.everyone()) {
            if self.teams == 0 {
                after[self.side(player)] = Some(self.side(later));
            }
            for label in 0..self.tallies as u32 {
                after[self.tally(Account { player, label })] =
                    Some(self.tally(Account { player: later, label }));
            }
        }
        after
    }
}
