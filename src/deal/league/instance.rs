//! A league in numbers alone: the matches that the sheet has, and when each team can play.

use crate::collections::Map;
use crate::deal::fault::Fault;
use crate::deal::input::fixtures::{Fixture, Venue};
use crate::deal::input::roster::{Entry, Roster};

/// Rounds count from the start of history.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    pub(crate) round: usize,
    /// The first is at home, if that is settled.
    pub(crate) teams: [u32; 2],
    pub(crate) is_settled: bool,
}

impl Match {
    /// Its teams, the lower first.
    pub(super) fn pair(&self) -> [u32; 2] {
        let [a, b] = self.teams;
        [a.min(b), a.max(b)]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub(super) teams: usize,
    /// How often each two meet.
    pub(super) legs: usize,
    /// Those who have not left.
    pub(super) active: Vec<u32>,
    pub(super) given: Vec<Match>,
    /// For each team and each of the sheet's rounds, whether it can have no further match there.
    pub(super) is_taken: Vec<Vec<bool>>,
    /// The same, where that is not for a match.
    is_idle: Vec<Vec<bool>>,
    /// The rules that the filled cells break. A match that would break one is left out of `given`.
    pub(crate) faults: Vec<Fault>,
}

impl Instance {
    /// In a repair, a bye may become a match.
    pub(crate) fn new(roster: &Roster, twice: bool) -> Self {
        let (teams, legs, history) =
            (roster.player_names().len(), 1 + usize::from(twice), roster.history);
        let is_whole_season = roster.rounds() + 1 >= teams;
        // A repair leaves a team that has left away to the end, with no empty cell.
        let seems_gone = |row: &[Entry]| {
            let is_away = |entries: &[Entry]| entries.iter().all(|&it| it == Entry::Away);
            is_away(&row[history..])
                || (!row.contains(&Entry::Blank) && is_away(&row[row.len().saturating_sub(2)..]))
        };
        let has_left = |team: usize| {
            roster.has_left[team] || (is_whole_season && seems_gone(roster.row(team)))
        };
        let is_taken = |row: &[Entry]| {
            let is_idle =
                |it: Entry| it == Entry::Away || (it == Entry::Off && !roster.is_repair());
            row.iter().enumerate().map(|(round, &it)| round < history || is_idle(it)).collect()
        };
        let active = (0..teams as u32).filter(|&team| !has_left(team as usize)).collect();
        let is_taken: Vec<Vec<bool>> = roster.rows().map(is_taken).collect();
        let is_idle = is_taken.clone();
        let mut instance =
            Self { teams, legs, active, given: Vec::new(), is_taken, is_idle, faults: Vec::new() };
        let mut by_pair = Map::default();
        (0..roster.rounds()).for_each(|round| instance.read_round(roster, round, &mut by_pair));
        instance
    }

    /// `by_pair` has the matches so far of each two teams, the lower first.
    fn read_round(
        &mut self,
        roster: &Roster,
        round: usize,
        by_pair: &mut Map<[u32; 2], Vec<Match>>,
    ) {
        let fixtures: Vec<Option<Fixture>> =
            roster.in_round(round).map(|it| it.item().map(Fixture::of)).collect();
        let (names, mut opponents) = (roster.player_names(), vec![None; self.teams]);
        for (team, Fixture { opponent, venue }) in
            (0..).zip(&fixtures).filter_map(|(n, it)| Some((n, (*it)?)))
        {
            if opponents[team as usize] == Some(opponent) {
                continue;
            }
            let (theirs, name) = (fixtures[opponent as usize], &names[opponent as usize]);
            let their_venue = theirs.filter(|it| it.opponent == team).and_then(|it| it.venue);
            let venue = venue.or(their_venue.map(Venue::other));
            let teams =
                if venue == Some(Venue::Away) { [opponent, team] } else { [team, opponent] };
            let new = Match { round, teams, is_settled: venue.is_some() };
            let earlier = by_pair.entry([team.min(opponent), team.max(opponent)]).or_default();
            let is_alike = |it: &&Match| it.is_settled && new.is_settled && it.teams == teams;
            let twin = earlier.get(self.legs - 1).or(earlier.iter().find(is_alike));
            let fault = match roster.row(opponent as usize)[round] {
                _ if opponent == team => Some(("self", "plays themselves".to_owned())),
                Entry::Away => Some(("away", format!("plays {name}, who is away"))),
                Entry::Off => Some(("fixture", format!("plays {name}, who has a bye"))),
                _ if theirs.is_some_and(|it| it.opponent != team)
                    || opponents[opponent as usize].or(opponents[team as usize]).is_some() =>
                {
                    Some(("fixture", format!("plays {name}, but one of them has another match")))
                }
                _ if venue.is_some() && venue == their_venue => {
                    Some(("fixture", format!("and {name} are both at home, or both away")))
                }
                _ => twin.map(|it| {
                    ("repeat", format!("plays {name} again, as in {}", roster.headings[it.round]))
                }),
            };
            match fault {
                Some(_) if round < roster.history => {}
                Some((rule, what)) => self.faults.push(Fault::new(roster, round, team, rule, what)),
                None => {
                    (opponents[team as usize], opponents[opponent as usize]) =
                        (Some(opponent), Some(team));
                    teams.iter().for_each(|&team| self.is_taken[team as usize][round] = true);
                    teams.iter().for_each(|&team| self.is_idle[team as usize][round] = false);
                    earlier.push(new);
                    self.given.push(new);
                }
            }
        }
    }

    pub(super) fn without_absences(&self) -> Self {
        let mut free = self.clone();
        let cells = free.is_taken.iter_mut().flatten().zip(free.is_idle.iter_mut().flatten());
        cells.for_each(|(is_taken, is_idle)| *is_taken &= !std::mem::take(is_idle));
        free
    }

    pub(super) fn has_room_for(&self, new: &Match) -> bool {
        new.teams.iter().all(|&team| self.is_idle[team as usize].get(new.round) != Some(&true))
    }

    /// These matches must include those that are given already.
    pub(super) fn with_given(&self, given: Vec<Match>) -> Self {
        let mut is_taken = self.is_taken.clone();
        for (team, round) in
            given.iter().flat_map(|it| it.teams.map(|team| (team as usize, it.round)))
        {
            let rounds = is_taken[team].len().max(round + 1);
            is_taken[team].resize(rounds, false);
            is_taken[team][round] = true;
        }
        Self { given, is_taken, ..self.clone() }
    }

    /// The matches that are still to be placed, each with its leg, counted from 0.
    pub(super) fn unplaced(&self) -> Vec<([u32; 2], usize)> {
        let mut played = vec![0; self.teams * self.teams];
        let pair = |[a, b]: [u32; 2]| a.min(b) as usize * self.teams + a.max(b) as usize;
        self.given.iter().for_each(|it| played[pair(it.teams)] += 1);
        let pairs = self
            .active
            .iter()
            .enumerate()
            .flat_map(|(at, &b)| self.active[..at].iter().map(move |&a| [a, b]));
        pairs
            .flat_map(|teams| (played[pair(teams)]..self.legs).map(move |leg| (teams, leg)))
            .collect()
    }

    /// How many rounds a league of the active teams takes, if nothing is in its way.
    pub(crate) fn least_rounds(&self) -> usize {
        self.legs * self.active.len().next_multiple_of(2).saturating_sub(1)
    }

    /// What is wrong with a sheet that is full and long enough: matches that it lacks, and uneven venues.
    /// Neither can be told if a team is away at the end, since it may have left.
    pub(crate) fn final_faults(&self, roster: &Roster) -> Vec<Fault> {
        let (names, last) = (roster.player_names(), roster.rounds() - 1);
        let has_last_away = roster.in_round(last).any(|entry| entry == Entry::Away);
        if has_last_away
            || roster.rounds() < self.least_rounds()
            || self.is_taken.iter().flatten().any(|&is_taken| !is_taken)
        {
            return Vec::new();
        }
        let lacking = |([team, other], _): ([u32; 2], usize)| {
            Fault::new(
                roster,
                last,
                team,
                "unplayed",
                format!("lacks a match with {}", names[other as usize]),
            )
        };
        let mut faults: Vec<Fault> = self.unplaced().into_iter().map(lacking).collect();
        let mut venues = vec![[0usize; 2]; self.teams];
        for Match { teams, .. } in &self.given {
            (0..2).for_each(|side| venues[teams[side] as usize][side] += 1);
        }
        // Once a team has left, the others' venues are what they are.
        if faults.is_empty()
            && self.active.len() == self.teams
            && self.given.iter().all(|it| it.is_settled)
        {
            let uneven = (0..).zip(venues).filter(|(_, [home, away])| home.abs_diff(*away) > 1);
            faults.extend(uneven.map(|(team, [home, away])| {
                Fault::new(
                    roster,
                    last,
                    team,
                    "venues",
                    format!("is at home {home} times, and away {away}"),
                )
            }));
        }
        faults
    }
}
