//! The layout of a position's value: which figures are worked out, and in what order.

use std::ops::Range;

use crate::odds::query::{Account, Query};
use crate::odds::turn::exit::Exit;
use crate::rules::Ring;

/// The ending of a game that goes on for ever.
pub(crate) const NEVER_ENDS: &str = "never ends";

/// First the two lengths, then each ending, each side's share, and each player's tallies. In a
/// game for points between teams, each team's points stand before the tallies.
///
/// For two players, an ending `draw` and a tally `rolls`:
///
/// ```text
/// steps | turns | draw | my share | next's share | my rolls | next's rolls
///               |<-------- chances ----------->|
/// ```
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    pub(crate) labels: Vec<String>,
    /// Which of the labels is [`NEVER_ENDS`], if play can go on for ever.
    pub(crate) never: Option<usize>,
    teams: usize,
    players: usize,
    tallies: usize,
    /// The label of the points, in a game for them.
    goal: Option<u32>,
    scoring_teams: usize,
}

impl Columns {
    /// The mean number of moves of the Markov chain still to come (its time to absorption), which
    /// the proof of a bound needs. Unlike a turn, an `again` counts.
    pub(crate) const STEPS: usize = 0;
    pub(crate) const TURNS: usize = 1;

    /// For positions with at most `players` players.
    pub(crate) fn new(query: &Query<'_>, players: usize, can_be_endless: bool) -> Self {
        let mut labels = query.game.endings().to_vec();
        let never = can_be_endless.then(|| {
            labels.iter().position(|label| label == NEVER_ENDS).unwrap_or_else(|| {
                labels.push(NEVER_ENDS.to_owned());
                labels.len() - 1
            })
        });
        Self {
            labels,
            never,
            teams: query.sides.teams(),
            players,
            tallies: query.game.tallies().len(),
            goal: query.sides.goal.map(|goal| goal.label),
            scoring_teams: query.sides.scoring_teams(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.team_points().end.saturating_add(self.players.saturating_mul(self.tallies))
    }

    pub(crate) fn endings(&self) -> Range<usize> {
        Self::TURNS + 1..Self::TURNS + 1 + self.labels.len()
    }

    /// The endings and the shares, which add up to 1.
    pub(crate) fn chances(&self) -> Range<usize> {
        let sides = if self.teams > 0 { self.teams } else { self.players };
        self.endings().start..self.endings().end + sides
    }

    /// Each side's share of the wins.
    pub(crate) fn shares(&self) -> Range<usize> {
        self.endings().end..self.chances().end
    }

    pub(crate) fn ending(&self, label: usize) -> usize {
        self.endings().start + label
    }

    pub(crate) fn side(&self, side: u32) -> usize {
        self.endings().end + side as usize
    }

    pub(crate) fn team_points(&self) -> Range<usize> {
        self.chances().end..self.chances().end + self.scoring_teams
    }

    pub(crate) fn tally(&self, Account { player, label }: Account) -> usize {
        match label {
            Account::TEAM_POINTS => self.team_points().start + player as usize,
            _ => self.team_points().end + player as usize * self.tallies + label as usize,
        }
    }

    /// The column that the side plays for: its points, or else its share.
    pub(crate) fn stake(&self, side: u32) -> usize {
        match self.goal {
            None => self.side(side),
            Some(_) if self.teams > 0 => {
                self.tally(Account { player: side, label: Account::TEAM_POINTS })
            }
            Some(label) => self.tally(Account { player: side, label }),
        }
    }

    /// That column of every side.
    pub(crate) fn stakes(&self) -> impl Iterator<Item = usize> {
        (0..self.shares().len() as u32).map(|side| self.stake(side))
    }

    pub(crate) fn tally_labels(&self) -> usize {
        self.tallies
    }

    /// For each label, every player's column, and then the teams' points if there are any. A move
    /// shifts figures only within such a group.
    pub(crate) fn tally_groups(&self) -> impl Iterator<Item = Vec<usize>> {
        let of_label =
            |label| (self.team_points().end + label..self.len()).step_by(self.tallies).collect();
        let of_teams = (self.scoring_teams > 0).then(|| self.team_points().collect());
        (0..self.tallies).map(of_label).chain(of_teams)
    }

    /// The columns that gain from leaving by the exit. Each gains one over the number beside it.
    pub(crate) fn gains(&self, exit: &Exit) -> impl Iterator<Item = (usize, usize)> {
        let (whole, winners) = match exit {
            Exit::Move { new_turn, .. } => (new_turn.then_some(Self::TURNS), &[][..]),
            Exit::Win(sides) => (None, &sides[..]),
            Exit::End(label) => (Some(self.ending(*label as usize)), &[][..]),
        };
        let shared = winners.iter().map(|&side| (self.side(side), winners.len()));
        whole.map(|column| (column, 1)).into_iter().chain(shared)
    }

    /// For each column before a move, the column that holds the same figure after it, if any does.
    pub(crate) fn after(&self, ring: &Ring) -> Vec<Option<usize>> {
        let fixed = self.endings().end + self.teams + self.scoring_teams;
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
