//! Each player's part in each round, in words.

use crate::collections::Map;
use crate::deal::{Deal, Job};

/// What a player does in a round.
pub(super) enum Part<'a> {
    Item(&'a str),
    /// The player whom they draw.
    Gift(usize),
    /// Its label, and all its members.
    Group(&'a str, &'a [usize]),
    /// The home team and the away team.
    Match([usize; 2]),
}

pub(super) struct Parts<'a> {
    pub(super) deal: &'a Deal,
    /// For each round of groups, the members of each.
    groups: Vec<Map<&'a str, Vec<usize>>>,
    /// For each round of a league, each team's match.
    matches: Vec<Map<usize, [usize; 2]>>,
}

impl<'a> Parts<'a> {
    pub(super) fn new(deal: &'a Deal) -> Self {
        let (job, rounds) = (deal.problem().job(), || 0..deal.problem().rounds());
        let groups = rounds()
            .filter(|_| matches!(job, Job::Groups(_)))
            .map(|it| Map::from_iter(deal.holders(it)));
        let by_team = |round: usize| {
            deal.matches(round).into_iter().flat_map(|it| it.map(|team| (team, it))).collect()
        };
        let matches = rounds().filter(|_| matches!(job, Job::League { .. })).map(by_team);
        Self { deal, groups: groups.collect(), matches: matches.collect() }
    }

    /// `None` if they are away, off or have a bye.
    pub(super) fn of(&self, round: usize, player: usize) -> Option<Part<'_>> {
        let (problem, item) = (self.deal.problem(), self.deal.item(round, player));
        match (problem.job(), self.deal.item_index(round, player)) {
            (Job::League { .. }, _) => self.matches[round].get(&player).copied().map(Part::Match),
            (Job::Groups(_), _) => item.map(|label| Part::Group(label, &self.groups[round][label])),
            (Job::Items, Some(other)) if problem.constraints().each_other => {
                Some(Part::Gift(other))
            }
            (Job::Items, _) => item.map(Part::Item),
        }
    }

    pub(super) fn name(&self, player: usize) -> &'a str {
        &self.deal.problem().players()[player]
    }

    /// All of them, however many.
    pub(super) fn names(&self, players: impl IntoIterator<Item = usize>) -> String {
        let names = Vec::from_iter(players.into_iter().map(|player| self.name(player)));
        match names.split_last() {
            Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
            _ => names.concat(),
        }
    }

    /// As it is said to the player.
    pub(super) fn sentence(&self, round: usize, player: usize) -> String {
        let is_league = matches!(self.deal.problem().job(), Job::League { .. });
        match self.of(round, player) {
            Some(Part::Item(item)) => format!("You have {item}"),
            Some(Part::Gift(other)) => format!("You give to {}", self.name(other)),
            Some(Part::Group(label, [_])) => format!("You are in {label}, by yourself"),
            Some(Part::Group(label, members)) => {
                format!(
                    "You are in {label}, with {}",
                    self.names(members.iter().copied().filter(|&it| it != player))
                )
            }
            Some(Part::Match([home, away])) if home == player => {
                format!("You are at home to {}", self.name(away))
            }
            Some(Part::Match([home, _])) => format!("You are away to {}", self.name(home)),
            None if !self.deal.is_off(round, player) => "You are away".to_owned(),
            None if is_league => "You have a bye".to_owned(),
            None => "You are off".to_owned(),
        }
    }
}
