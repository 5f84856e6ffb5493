//! Who wins together.

use crate::collections::Map;
use crate::rules::Machine;

/// A side is a team, or a player where there are no teams.
///
/// Teams keep their numbers all game. A lone player's number is their place in the current frame,
/// so it shifts with every move.
#[derive(Clone, Debug)]
pub(super) struct Sides {
    /// Each team's number, in order of first seat. Empty if there are no teams.
    teams: Map<i64, u32>,
    players: usize,
}

impl Sides {
    pub(super) fn new(start: &Machine<'_>) -> Self {
        let mut teams = Map::default();
        for team in start.ring().everyone().filter_map(|seat| start.team(seat)) {
            let number = teams.len() as u32;
            teams.entry(team).or_insert(number);
        }
        Self { teams, players: start.ring().size() }
    }

    pub(super) fn teams(&self) -> usize {
        self.teams.len()
    }

    /// How many there are with `seated` players still in.
    pub(super) fn among(&self, seated: usize) -> usize {
        if self.teams.is_empty() { seated } else { self.teams() }
    }

    pub(super) fn at_start(&self) -> usize {
        self.among(self.players)
    }

    /// Whether the game has one true value, as it has for a lone side or for two rivals.
    pub(super) fn have_one_value(&self) -> bool {
        self.at_start() <= 2
    }

    /// Replaces `sides` with those that share the win, in rising order.
    pub(super) fn list_winners(&self, machine: &Machine<'_>, sides: &mut Vec<u32>) {
        sides.clear();
        sides.extend(machine.winners().iter().map(|&player| self.of(player, machine)));
        sides.sort_unstable();
        sides.dedup();
    }

    pub(super) fn of(&self, player: u32, machine: &Machine<'_>) -> u32 {
        machine.team(player).map_or(player, |team| self.teams[&team])
    }
}
