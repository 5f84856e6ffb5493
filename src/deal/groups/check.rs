//! Finds every rule that the filled cells of a sheet of groups break.

use super::bounds::bounds;
use super::instance::{Instance, Round, each_pair, groups_in};
use crate::collections::Map;
use crate::deal::fault::{Fault, require_none};
use crate::deal::input::options::Split;
use crate::deal::input::roster::{Entry, Roster};
use crate::error::Result;
use crate::text::counted;
use crate::wording::{Term, message};

/// Fails if the sheet as it stands cannot be dealt on. A repair can change any cell.
pub(crate) fn require_sound(roster: &Roster, instance: &Instance, split: Split) -> Result<()> {
    let faults = if roster.is_repair() { Vec::new() } else { faults(roster, instance, split) };
    require_none(roster, faults, |_| {
        let as_history = message![
            "if their rounds are history, say so with ",
            Term::NextRound,
            " or ",
            Term::FirstRound
        ];
        message![
            "change or clear those cells, or have them mended with ",
            Term::DealRepair,
            "; ",
            as_history
        ]
    })
}

/// The faults that leave no solution, in no order.
pub(crate) fn faults(roster: &Roster, instance: &Instance, split: Split) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (at, round) in (roster.history..).zip(&instance.rounds) {
        let mut checker = RoundChecker { roster, instance, at, round, faults: &mut faults };
        checker.check_units();
        checker.check_groups(split);
    }
    faults
}

/// Each meeting of two who have met before, unless they stay together, or no sheet could have fewer.
pub(crate) fn repeats(roster: &Roster, instance: &Instance) -> Vec<Fault> {
    let (names, mut first_rounds) = (roster.player_names(), Map::default());
    let (mut faults, mut repeats) = (Vec::new(), 0);
    for round in 0..roster.rounds() {
        for (a, b) in groups_in(roster, round).iter().flat_map(|group| each_pair(group)) {
            let first = *first_rounds.entry((a, b)).or_insert(round);
            repeats += u64::from(first < round);
            if first < round
                && round >= roster.history
                && roster.together[a as usize] != roster.together[b as usize]
            {
                let what = format!(
                    "is with {} again, as in {}",
                    names[a as usize], roster.headings[first]
                );
                faults.push(Fault::new(roster, round, b, "repeat", what));
            }
        }
    }
    // A bound that rests on the filled cells would excuse them all.
    let mut blank = instance.clone();
    blank.rounds.iter_mut().flat_map(|round| &mut round.units).for_each(|unit| unit.pinned = None);
    if repeats <= bounds(&blank).at_least { Vec::new() } else { faults }
}

struct RoundChecker<'a> {
    roster: &'a Roster,
    instance: &'a Instance,
    /// The round's number, history included.
    at: usize,
    round: &'a Round,
    faults: &'a mut Vec<Fault>,
}

impl<'a> RoundChecker<'a> {
    fn entry(&self, player: u32) -> Entry {
        self.roster.row(player as usize)[self.at]
    }

    fn name(&self, player: u32) -> &'a str {
        &self.roster.player_names()[player as usize]
    }

    fn report(&mut self, player: u32, rule: &'static str, what: String) {
        self.faults.push(Fault::new(self.roster, self.at, player, rule, what));
    }

    fn check_units(&mut self) {
        for unit in 0..self.round.units.len() as u32 {
            let filled = Vec::from_iter(
                self.round.members(unit).iter().filter(|&&it| self.entry(it).is_duty()),
            );
            for &&player in filled.iter().skip(1) {
                if self.entry(player) != self.entry(*filled[0]) {
                    let what =
                        format!("is not with {}, though they stay together", self.name(*filled[0]));
                    self.report(player, "together", what);
                }
            }
        }
    }

    /// A player whose cell is empty counts in the group of one whom they stay with.
    fn check_groups(&mut self, split: Split) {
        let (round, (small, mut large)) = (self.round, self.round.sizes());
        let mut settled = round.settled();
        settled.truncate(round.labels.len());
        for (number, (members, &label)) in settled.iter().zip(&round.labels).enumerate() {
            let label = self.roster.text(Entry::Item(label));
            for (a, b) in each_pair(members).filter(|&(a, b)| self.instance.are_apart(a, b)) {
                self.report(
                    b,
                    "apart",
                    format!("is with {}, though they are kept apart", self.name(a)),
                );
            }
            let most = small + usize::from(large > 0);
            large -= usize::from(large > 0 && members.len() > small);
            if let (Split::Count(groups), Some(&first)) = (split, members.first())
                && number >= groups
            {
                self.report(
                    first,
                    "size",
                    format!("is in {label}, which makes more than {}", counted(groups, "group")),
                );
            } else if let Some(&extra) = members.get(most) {
                let (players, groups) =
                    (counted(round.present.len(), "player"), counted(round.groups(), "group"));
                let what = format!(
                    "is in {label}, which has {}, but {players} in {groups} leave it {most}",
                    members.len()
                );
                self.report(extra, "size", what);
            }
        }
    }
}
