//! Settles who is at home, given a timetable: evenly, and with as few breaks as annealing finds.

use std::collections::VecDeque;

use super::instance::Match;
use crate::collections::Map;
use crate::random::Random;
use crate::work::Budget;

/// The sweeps of annealing, unless they would take more flips than the second.
const SWEEPS: usize = 4_000;
const MOST_FLIPS: usize = 10_000_000;
/// In breaks.
const FIRST_TEMPERATURE: f64 = 1.0;

struct Venues<'a> {
    matches: &'a mut [Match],
    /// For each team, the numbers of its matches, in the order of the rounds.
    seasons: Vec<Vec<usize>>,
    /// For each match, its place in the season of its lower team and of its higher.
    places: Vec<[usize; 2]>,
    /// For each team, its matches at home less those away.
    balances: Vec<i64>,
}

/// Two who meet twice do so once at each venue.
pub(super) fn settle(
    matches: &mut [Match],
    teams: usize,
    random: &mut Random,
    mut budget: Budget<'_>,
) {
    matches.sort_by_key(|it| it.round);
    let ties = ties(matches);
    let mut venues = Venues::new(matches, teams);
    let sweeps = SWEEPS.min(MOST_FLIPS / ties.len().max(1));
    for sweep in (0..sweeps).take_while(|_| budget.spend(ties.len()).is_some()) {
        let temperature = FIRST_TEMPERATURE * (sweeps - sweep) as f64 / sweeps as f64;
        for tie in &ties {
            let change: i64 = tie.iter().map(|&number| venues.flip(number)).sum();
            if change > 0 && random.fraction() >= libm::exp(-change as f64 / temperature) {
                tie.iter().for_each(|&number| _ = venues.flip(number));
            }
        }
    }
    let mut is_free = vec![false; venues.matches.len()];
    ties.iter().filter(|tie| tie.len() == 1).for_each(|tie| is_free[tie[0]] = true);
    for team in 0..teams {
        while venues.balances[team].abs() > 1 && venues.even_out(team, &is_free) {}
    }
    matches.iter_mut().for_each(|it| it.is_settled = true);
}

/// The matches of each two teams whose venues are open. It turns a return match the other way round.
fn ties(matches: &mut [Match]) -> Vec<Vec<usize>> {
    let (mut numbers, mut ties) = (Map::default(), Vec::<Vec<usize>>::new());
    for (number, pair) in matches.iter().map(Match::pair).enumerate() {
        let tie = *numbers.entry(pair).or_insert(ties.len());
        ties.resize(ties.len().max(tie + 1), Vec::new());
        ties[tie].push(number);
    }
    for tie in &ties {
        if let &[first, second] = &tie[..] {
            let (model, other) =
                if matches[second].is_settled { (second, first) } else { (first, second) };
            matches[other].teams = [matches[model].teams[1], matches[model].teams[0]];
        }
    }
    ties.retain(|tie| tie.iter().all(|&number| !matches[number].is_settled));
    ties
}

impl<'a> Venues<'a> {
    fn new(matches: &'a mut [Match], teams: usize) -> Self {
        let (mut seasons, mut balances) = (vec![Vec::new(); teams], vec![0; teams]);
        let place = |(number, Match { teams: [home, away], .. }): (usize, &Match)| {
            balances[*home as usize] += 1;
            balances[*away as usize] -= 1;
            [home.min(away), home.max(away)].map(|&team| {
                seasons[team as usize].push(number);
                seasons[team as usize].len() - 1
            })
        };
        Self { places: matches.iter().enumerate().map(place).collect(), matches, seasons, balances }
    }

    /// Turns the match round. Gives what that adds to the breaks, and to how uneven the two teams are.
    fn flip(&mut self, number: usize) -> i64 {
        let [home, away] = self.matches[number].teams;
        let before = self.cost(number);
        self.matches[number].teams = [away, home];
        self.balances[home as usize] -= 2;
        self.balances[away as usize] += 2;
        self.cost(number) - before
    }

    fn cost(&self, number: usize) -> i64 {
        let [a, b] = self.matches[number].teams;
        let for_team = |(team, place): (u32, usize)| {
            let season = &self.seasons[team as usize];
            let is_at_home = |number: &usize| self.matches[*number].teams[0] == team;
            let around = &season[place.saturating_sub(1)..season.len().min(place + 2)];
            let breaks =
                around.windows(2).filter(|it| is_at_home(&it[0]) == is_at_home(&it[1])).count();
            breaks as i64 + (self.balances[team as usize].abs() - 1).max(0)
        };
        [a.min(b), a.max(b)].into_iter().zip(self.places[number]).map(for_team).sum()
    }

    /// Flips a shortest path of matches from the team to one that leans the other way. Those in between
    /// stay as even as they were. Gives whether there was such a path.
    fn even_out(&mut self, team: usize, is_free: &[bool]) -> bool {
        let (sign, mut came_by) =
            (self.balances[team].signum(), vec![None::<usize>; self.seasons.len()]);
        let (own_side, mut queue) = (usize::from(sign < 0), VecDeque::from([team]));
        while let Some(mut at) = queue.pop_front() {
            if self.balances[at] * sign < 0 {
                while let Some(number) = came_by[at] {
                    at = self.matches[number].teams[own_side] as usize;
                    self.flip(number);
                }
                return true;
            }
            for &number in self.seasons[at].iter().filter(|&&number| is_free[number]) {
                let other = self.matches[number].teams[1 - own_side] as usize;
                if other != at && other != team && came_by[other].is_none() {
                    came_by[other] = Some(number);
                    queue.push_back(other);
                }
            }
        }
        false
    }
}
