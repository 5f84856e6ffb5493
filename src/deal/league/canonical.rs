//! The circle method's league, which has the fewest breaks, and the search for the teams' places in it.

use super::instance::{Instance, Match};
use crate::deal::math::round_robin::{is_at_home, opponent};
use crate::random::Random;
use crate::work::Budget;

const NONE: usize = usize::MAX;

/// With an odd number of teams the middle place is empty, and its opponent has a bye.
struct Table {
    teams: usize,
    legs: usize,
    /// The second leg begins with the return of this round.
    shift: usize,
    is_flipped: bool,
}

impl Table {
    fn places(&self) -> usize {
        self.teams.next_multiple_of(2)
    }

    fn rounds(&self) -> usize {
        self.legs * (self.places() - 1)
    }

    /// The place's opponent in the round, and whether it is at home.
    fn fixture(&self, place: usize, round: usize) -> Option<(usize, bool)> {
        let (places, half) = (self.places(), self.places() - 1);
        let first = if round < half { round } else { (round + self.shift) % half };
        let is_at_home = is_at_home(places, first, place) ^ (round >= half) ^ self.is_flipped;
        Some((opponent(places, first, place), is_at_home))
            .filter(|it| it.0 < self.teams && round < self.rounds())
    }
}

/// The whole league, if the given matches and absences fit the circle method's. `None` proves nothing.
pub(super) fn embed(
    instance: &Instance,
    random: &mut Random,
    mut budget: Budget<'_>,
) -> Option<Vec<Match>> {
    (instance.active.len() == instance.teams).then_some(())?;
    let mut given = vec![Vec::new(); instance.teams];
    for it in &instance.given {
        it.teams.iter().for_each(|&team| given[team as usize].push(*it));
    }
    // Returns in the same order would make `3n - 6` breaks. Putting off the first to the end saves a third,
    // but a sheet that is part filled may have either.
    let shifts = if instance.legs == 2 && instance.teams > 2 { &[1, 0][..] } else { &[0] };
    let flips = if random.coin() { [false, true] } else { [true, false] };
    let mut tables = shifts.iter().flat_map(|&shift| {
        flips.map(|is_flipped| Table {
            teams: instance.teams,
            legs: instance.legs,
            shift,
            is_flipped,
        })
    });
    tables.find_map(|table| {
        let [mut order, mut teams] = [(); 2].map(|()| Vec::from_iter(0..instance.teams));
        random.shuffle(&mut order);
        teams.sort_by_key(|&team| {
            std::cmp::Reverse(instance.is_taken[team].iter().filter(|&&it| it).count())
        });
        let [place_of, team_at] = [(); 2].map(|()| vec![NONE; instance.teams]);
        let mut search =
            Search { instance, table, given: &given, order, place_of, team_at, trail: Vec::new() };
        search.place_all(&teams, &mut budget)?.then(|| search.matches())
    })
}

struct Search<'a> {
    instance: &'a Instance,
    table: Table,
    /// For each team, its matches in the sheet.
    given: &'a [Vec<Match>],
    /// The places in the order in which they are tried.
    order: Vec<usize>,
    place_of: Vec<usize>,
    team_at: Vec<usize>,
    /// The teams that have a place, in order.
    trail: Vec<usize>,
}

impl Search<'_> {
    /// Backtracks over the places of these teams. `None` once the budget is spent.
    fn place_all(&mut self, teams: &[usize], budget: &mut Budget<'_>) -> Option<bool> {
        let Some((&team, later)) = teams.split_first() else { return Some(true) };
        if self.place_of[team] != NONE {
            return self.place_all(later, budget);
        }
        for at in 0..self.order.len() {
            let placed = self.trail.len();
            if self.place(team, self.order[at], budget)? && self.place_all(later, budget)? {
                return Some(true);
            }
            for team in self.trail.drain(placed..) {
                self.team_at[std::mem::replace(&mut self.place_of[team], NONE)] = NONE;
            }
        }
        Some(false)
    }

    /// A team's place settles those of its opponents, and so on. Gives whether all of that fits.
    fn place(&mut self, team: usize, place: usize, budget: &mut Budget<'_>) -> Option<bool> {
        let mut pending = vec![(team, place)];
        while let Some((team, place)) = pending.pop() {
            budget.spend(1)?;
            if self.place_of[team] == place {
                continue;
            } else if self.place_of[team] != NONE || self.team_at[place] != NONE {
                return Some(false);
            }
            (self.place_of[team], self.team_at[place]) = (place, team);
            self.trail.push(team);
            let (is_taken, given) = (&self.instance.is_taken[team], &self.given[team]);
            budget.spend(is_taken.len())?;
            let busy = (0..is_taken.len())
                .filter(|&round| is_taken[round] && self.table.fixture(place, round).is_some());
            if !busy.eq(given.iter().map(|it| it.round)) {
                return Some(false);
            }
            for it in given {
                let (theirs, is_at_home) = self.table.fixture(place, it.round)?;
                let is_first = it.teams[0] as usize == team;
                if it.is_settled && is_first != is_at_home {
                    return Some(false);
                }
                pending.push((it.teams[usize::from(is_first)] as usize, theirs));
            }
        }
        Some(true)
    }

    fn matches(&self) -> Vec<Match> {
        let at_home = |round: usize, place: usize| {
            let (theirs, _) = self.table.fixture(place, round).filter(|it| it.1)?;
            Some(Match {
                round,
                teams: [place, theirs].map(|it| self.team_at[it] as u32),
                is_settled: true,
            })
        };
        (0..self.table.rounds())
            .flat_map(|round| (0..self.table.teams).filter_map(move |it| at_home(round, it)))
            .collect()
    }
}
