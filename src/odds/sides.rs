//! Who wins together, and what an outcome is worth to them.

use std::ops::Range;

use crate::collections::Map;
use crate::rules::{Goal, Machine};

/// A side is a team, or a player where there are no teams.
///
/// Teams keep their numbers all game. A lone player's number is how many places they sit after the
/// player to move, so it shifts with every move.
#[derive(Clone, Debug)]
pub(crate) struct Sides {
    /// Each team's number, in order of first seat. Empty if there are no teams.
    teams: Map<i64, u32>,
    players: usize,
    /// The tally that they play for, unless they play to win.
    pub(crate) goal: Option<Goal>,
}

impl Sides {
    pub(crate) fn new(start: &Machine<'_>, goal: Option<Goal>) -> Self {
        let mut teams = Map::default();
        for team in start.ring().everyone().filter_map(|seat| start.team(seat)) {
            let number = teams.len() as u32;
            teams.entry(team).or_insert(number);
        }
        Self { teams, players: start.ring().size(), goal }
    }

    pub(crate) fn teams(&self) -> usize {
        self.teams.len()
    }

    /// How many there are with `seated` players still in.
    pub(crate) fn among(&self, seated: usize) -> usize {
        if self.teams.is_empty() { seated } else { self.teams() }
    }

    pub(crate) fn at_start(&self) -> usize {
        self.among(self.players)
    }

    /// How many teams have points of their own, which are the sums of their players'.
    pub(crate) fn scoring_teams(&self) -> usize {
        self.goal.map_or(0, |_| self.teams())
    }

    /// In a game for points between two sides, the label of the points. They are rivals if those
    /// have a fixed sum.
    pub(crate) fn contested_label(&self) -> Option<u32> {
        self.goal.filter(|_| self.at_start() == 2).map(|goal| goal.label)
    }

    /// An ending without a winner is shared equally between rivals, so that their values always add
    /// up to 1. To a lone side it is a plain loss, and in a game for points it is worth none.
    pub(crate) fn payoff(&self) -> Payoff {
        Payoff {
            win: self.at_start(),
            ending: usize::from(self.at_start() > 1 && self.goal.is_none()),
            sign: if self.goal.is_some_and(|goal| !goal.highest) { -1 } else { 1 },
        }
    }

    /// Replaces `sides` with those that share the win, in rising order.
    pub(crate) fn list_winners(&self, machine: &Machine<'_>, sides: &mut Vec<u32>) {
        sides.clear();
        sides.extend(machine.winners().iter().map(|&player| self.of(player, machine)));
        sides.sort_unstable();
        sides.dedup();
    }

    pub(crate) fn of(&self, player: u32, machine: &Machine<'_>) -> u32 {
        machine.team(player).map_or(player, |team| self.teams[&team])
    }
}

/// What a chooser maximises: its *utility* is its share of the wins, plus `ending / win` of the
/// chance of each ending. In a game for points it is its side's points, times `sign`. Every solver
/// takes this from [`Sides::payoff`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Payoff {
    pub(crate) win: usize,
    pub(crate) ending: usize,
    pub(crate) sign: i8,
}

impl Payoff {
    /// Those of the endings that are worth anything.
    pub(crate) fn counted(self, endings: Range<usize>) -> Range<usize> {
        if self.ending > 0 { endings } else { 0..0 }
    }
}
