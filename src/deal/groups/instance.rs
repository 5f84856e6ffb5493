//! The rounds that are to be split into groups, in numbers alone.

use std::ops::Range;

use crate::collections::Map;
use crate::deal::input::options::Split;
use crate::deal::input::roster::{Entry, Roster};

/// For a player who is in no unit, and a unit that is in no group yet.
pub(super) const NONE: u32 = u32::MAX;

/// Each round's players are to be split into its groups so that
///
/// - the sizes differ by one at most,
/// - no two who are kept apart share a group, and each unit stays whole, and
/// - there are as few *repeats* as can be: meetings of a pair beyond its first, history included.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub(super) players: u32,
    /// The members of each group in each round of history.
    pub(super) history: Vec<Vec<Vec<u32>>>,
    pub(super) rounds: Vec<Round>,
    /// For each player, the first of their household, all of whom are kept apart.
    pub(super) households: Vec<u32>,
    /// For each player, the others whom they are kept apart from, in order.
    pub(super) apart: Vec<Vec<u32>>,
}

#[derive(Clone, Debug)]
pub(super) struct Round {
    /// For each group, its item in the roster.
    pub(super) labels: Vec<u32>,
    /// Those who are present, unit by unit.
    pub(super) present: Vec<u32>,
    pub(super) units: Vec<Unit>,
    /// For each player.
    pub(super) unit_of: Vec<u32>,
    /// In a repair, for each player the group that they had, if leaving it is a change. Empty otherwise.
    pub(super) before: Vec<u32>,
}

/// Players who stay together. Most are one player alone.
#[derive(Clone, Debug)]
pub(super) struct Unit {
    members: Range<u32>,
    /// The group that the sheet gives one of them.
    pub(super) pinned: Option<u32>,
}

/// For each round and unit, its group.
pub(super) type Solution = Vec<Vec<u32>>;

impl Instance {
    pub(crate) fn new(roster: &Roster, split: Split) -> Self {
        let players = roster.player_names().len();
        let mut apart = vec![Vec::new(); players];
        for (player, others) in (0..).zip(&roster.apart) {
            for &other in others.iter().filter(|&&other| other != player) {
                apart[player as usize].push(other);
                apart[other as usize].push(player);
            }
        }
        for others in &mut apart {
            others.sort_unstable();
            others.dedup();
        }
        Self {
            players: players as u32,
            history: (0..roster.history).map(|round| groups_in(roster, round)).collect(),
            rounds: (roster.history..roster.rounds())
                .map(|it| Round::new(roster, it, split))
                .collect(),
            households: roster.groups.clone(),
            apart,
        }
    }

    /// That round with no other, and no history.
    pub(super) fn alone(&self, round: Round) -> Self {
        let (households, apart) = (self.households.clone(), self.apart.clone());
        Self { players: self.players, history: Vec::new(), rounds: vec![round], households, apart }
    }

    #[inline(always)]
    pub(super) fn are_apart(&self, player: u32, other: u32) -> bool {
        let listed = &self.apart[player as usize];
        self.households[player as usize] == self.households[other as usize]
            || (!listed.is_empty() && listed.binary_search(&other).is_ok())
    }

    /// For each player, how many of their household are among these. It is 0 for all but its first.
    pub(super) fn household_sizes(&self, among: &[u32]) -> Vec<u32> {
        let mut sizes = vec![0; self.players as usize];
        among.iter().for_each(|&player| sizes[self.households[player as usize] as usize] += 1);
        sizes
    }

    /// Those who are present in some round that is to be dealt.
    pub(super) fn active(&self) -> Vec<u32> {
        let is_active =
            |&player: &u32| self.rounds.iter().any(|it| it.unit_of[player as usize] != NONE);
        (0..self.players).filter(is_active).collect()
    }

    /// Of all pairs in all rounds. The sizes settle it, whatever the solution.
    pub(crate) fn meetings(&self) -> u64 {
        let past = self.history.iter().flatten().map(|group| pairs(group.len() as u64));
        past.chain(self.rounds.iter().map(Round::meetings)).sum()
    }
}

impl Round {
    fn new(roster: &Roster, round: usize, split: Split) -> Self {
        let entries: Vec<Entry> = roster.in_round(round).collect();
        let is_present = |&it: &u32| matches!(entries[it as usize], Entry::Blank | Entry::Item(_));
        let label_of = |&player: &u32| entries[player as usize].item();
        let mut present: Vec<u32> = (0..entries.len() as u32).filter(is_present).collect();
        present.sort_by_key(|&player| roster.together[player as usize]);

        // The labels that the sheet has in this round, and then the first others.
        let mut used: Vec<u32> = present.iter().filter_map(label_of).collect();
        used.sort_unstable();
        used.dedup();
        if let (Split::Count(most), true) = (split, roster.is_repair()) {
            used.truncate(most);
        }
        let others = (0..).filter(|label| used.binary_search(label).is_err());
        let wanted = split.groups(present.len()).saturating_sub(used.len());
        let mut labels: Vec<u32> = others.take(wanted).chain(used.iter().copied()).collect();
        labels.sort_unstable();

        // A label that has been dropped gives a group that there is not.
        let group_of = |label: u32| labels.binary_search(&label).unwrap_or(labels.len()) as u32;
        let before = (0..entries.len() as u32).filter(|_| roster.is_repair());
        let before = before.map(|player| label_of(&player).map_or(NONE, group_of)).collect();

        let (mut units, mut unit_of, mut start) = (Vec::new(), vec![NONE; entries.len()], 0);
        let are_together =
            |a: &u32, b: &u32| roster.together[*a as usize] == roster.together[*b as usize];
        for members in present.chunk_by(are_together) {
            let pinned =
                members.iter().find_map(label_of).filter(|_| !roster.is_repair()).map(group_of);
            members.iter().for_each(|&member| unit_of[member as usize] = units.len() as u32);
            units.push(Unit { members: start..start + members.len() as u32, pinned });
            start += members.len() as u32;
        }
        Self { labels, present, units, unit_of, before }
    }

    pub(super) fn groups(&self) -> u32 {
        self.labels.len() as u32
    }

    #[inline(always)]
    pub(super) fn members(&self, unit: u32) -> &[u32] {
        let Range { start, end } = self.units[unit as usize].members;
        &self.present[start as usize..end as usize]
    }

    /// The size of a small group, and how many groups have one more.
    #[inline(always)]
    pub(super) fn sizes(&self) -> (usize, usize) {
        let groups = self.labels.len().max(1);
        (self.present.len() / groups, self.present.len() % groups)
    }

    pub(super) fn largest(&self) -> usize {
        self.present.len().div_ceil(self.labels.len().max(1))
    }

    pub(super) fn meetings(&self) -> u64 {
        fewest_pairs(self.present.len() as u64, self.groups().into())
    }

    #[inline(always)]
    pub(super) fn is_a_change(&self, player: u32, group: u32) -> bool {
        self.before.get(player as usize).is_some_and(|&before| before != NONE && before != group)
    }

    /// The changes that it takes to make the sizes even, whatever else there is to mend.
    pub(super) fn least_changes(&self) -> u64 {
        let ((small, large), mut sizes) = (self.sizes(), vec![0usize; self.labels.len() + 1]);
        self.before
            .iter()
            .filter(|&&group| group != NONE)
            .for_each(|&group| sizes[group as usize] += 1);
        let homeless = sizes.pop().unwrap_or(0);
        let excess: usize = sizes.iter().map(|size| size.saturating_sub(small)).sum();
        (homeless + excess - large.min(sizes.iter().filter(|&&size| size > small).count())) as u64
    }

    /// The groups as far as the sheet and the units settle them, each in one piece or more.
    pub(super) fn settled(&self) -> Vec<Vec<u32>> {
        let mut pieces = vec![Vec::new(); self.labels.len()];
        for (number, unit) in (0..).zip(&self.units) {
            match (unit.pinned, self.members(number)) {
                (Some(group), members) => pieces[group as usize].extend(members),
                (None, [_]) => {}
                (None, members) => pieces.push(members.to_vec()),
            }
        }
        pieces
    }
}

/// The members of each group that the sheet has in the round.
pub(super) fn groups_in(roster: &Roster, round: usize) -> Vec<Vec<u32>> {
    let (mut numbers, mut groups) = (Map::default(), Vec::<Vec<u32>>::new());
    for (player, entry) in (0..).zip(roster.in_round(round)).filter(|it| it.1.is_duty()) {
        let number = *numbers.entry(entry).or_insert(groups.len());
        groups.resize(groups.len().max(number + 1), Vec::new());
        groups[number].push(player);
    }
    groups
}

pub(super) fn pairs(size: u64) -> u64 {
    size * size.saturating_sub(1) / 2
}

/// The pairs that share a group, where that many players are spread evenly. No spread has fewer.
pub(super) fn fewest_pairs(players: u64, groups: u64) -> u64 {
    let small = players / groups.max(1);
    groups * pairs(small) + players % groups.max(1) * small
}

/// Each two of the members.
pub(super) fn each_pair(members: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    members.iter().enumerate().flat_map(|(at, &b)| members[..at].iter().map(move |&a| (a, b)))
}
