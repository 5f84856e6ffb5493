//! Simulated annealing on whole schedules, focused on the units that are in a repeat or a clash.
//!
//! A move exchanges units between two groups of one round, and keeps the sizes even.

use super::instance::Solution;
use super::schedule::{A_REPEAT, Schedule, Score};
use crate::random::Random;
use crate::work::Budget;

/// A run cools evenly from the first temperature to the second, which is where repeats come and go.
/// In its last part it cools to the third, where they are only spread better. The unit is a repeat.
const TEMPERATURES: [f64; 3] = [0.42, 0.2, 0.02];
const LAST_PART: f64 = 0.15;
/// A unit looks at this many others before the sweep goes on.
const MOST_TRIED: usize = 48;

/// The best schedule so far.
#[derive(Clone, Debug)]
pub(super) struct Incumbent {
    pub(super) score: Score,
    pub(super) solution: Solution,
}

impl Incumbent {
    pub(super) fn of(schedule: &Schedule<'_>) -> Self {
        Self { score: schedule.score(), solution: schedule.solution.clone() }
    }

    pub(super) fn offer(&mut self, schedule: &Schedule<'_>) {
        if schedule.score() < self.score {
            *self = Self::of(schedule);
        }
    }
}

/// How a run begins.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    Hot,
    /// So as to keep what order the schedule has.
    Cold,
}

pub(super) struct Annealer<'a, 's> {
    pub(super) schedule: &'a mut Schedule<'s>,
    pub(super) random: &'a mut Random,
    /// It stops once there is no clash, and there are no more changes and repeats than these.
    pub(super) goal: Option<[u64; 2]>,
}

/// Some units of one group, and their members.
#[derive(Default)]
struct Side {
    group: u32,
    units: Vec<u32>,
    players: Vec<u32>,
}

impl Annealer<'_, '_> {
    /// One run, which takes the whole budget unless it reaches the goal or runs out of moves.
    pub(super) fn run(
        &mut self,
        start: Start,
        best: &mut Incumbent,
        mut budget: Budget<'_>,
        steps: u64,
    ) {
        let (rounds, mut sides) = (&self.schedule.instance.rounds, <[Side; 2]>::default());
        let mut is_going = true;
        while std::mem::take(&mut is_going) {
            let units = rounds
                .iter()
                .enumerate()
                .flat_map(|(at, it)| (0..it.units.len() as u32).map(move |unit| (at, unit)));
            for (round, unit) in
                units.filter(|&(at, unit)| rounds[at].units[unit as usize].pinned.is_none())
            {
                let temperature = temperature(start, budget.spent() as f64 / steps as f64);
                let tried = self.visit(round, unit, temperature, &mut sides);
                is_going |= tried > 0;
                let looked =
                    (1 + 3 * tried) * rounds[round].largest() * rounds[round].members(unit).len();
                if budget.spend(looked + 4 * tried).is_none()
                    || self.goal.is_some_and(|goal| self.schedule.score().meets(goal))
                {
                    is_going = false;
                    break;
                }
            }
            best.offer(self.schedule);
        }
    }

    /// Makes the first move of the unit that Metropolis's rule accepts. Gives how many it tried.
    fn visit(&mut self, round: usize, unit: u32, temperature: f64, sides: &mut [Side; 2]) -> usize {
        let own = &self.schedule.instance.rounds[round];
        let group = self.schedule.solution[round][unit as usize];
        let staying = self.schedule.cost_of_staying(round, group, own.members(unit));
        if staying == 0 || own.groups() == 1 {
            return 0;
        }
        let most = MOST_TRIED.min(own.units.len());
        for tried in 1..=most {
            if self.propose(round, unit, sides).is_none() {
                continue;
            }
            let (schedule, [ours, theirs]) = (&*self.schedule, &*sides);
            let change =
                schedule.cost_of_joining(round, theirs.group, &ours.players, &theirs.players)
                    + schedule.cost_of_joining(round, ours.group, &theirs.players, &ours.players)
                    - schedule.cost_of_staying(round, theirs.group, &theirs.players)
                    - staying;
            let height = change as f64 / temperature;
            if change <= 0 || (height < 16.0 && self.random.fraction() < libm::exp(-height)) {
                sides
                    .iter()
                    .flat_map(|it| &it.units)
                    .for_each(|&it| self.schedule.leave(round, it));
                for (from, to) in [(ours, theirs), (theirs, ours)] {
                    from.units.iter().for_each(|&it| self.schedule.join(round, it, to.group));
                }
                return tried;
            }
        }
        most
    }

    /// Picks units of another group that weigh as much as this one, or one less if its own group is the
    /// larger, or one more if it is the smaller. So a lone player can also move with nobody in return.
    fn propose(&mut self, round: usize, unit: u32, [ours, theirs]: &mut [Side; 2]) -> Option<()> {
        let (schedule, own) = (&*self.schedule, &self.schedule.instance.rounds[round]);
        ours.start(schedule.solution[round][unit as usize]);
        ours.add(unit, own.members(unit));
        let other = self.random.below(u64::from(own.groups()) - 1) as u32;
        theirs.start(other + u32::from(other >= ours.group));
        let members = schedule.members(round, theirs.group);
        let excess = members.len() as isize - schedule.members(round, ours.group).len() as isize;
        let first = self.random.index(members.len() + excess.unsigned_abs());
        let weight =
            ours.players.len().wrapping_add_signed(if first < members.len() { 0 } else { excess });
        for &player in members.iter().cycle().skip(first).take(members.len()) {
            let other = own.unit_of[player as usize];
            if theirs.players.len() == weight {
                break;
            } else if theirs.players.len() + own.members(other).len() <= weight
                && own.units[other as usize].pinned.is_none()
                && !theirs.units.contains(&other)
            {
                theirs.add(other, own.members(other));
            }
        }
        (theirs.players.len() == weight).then_some(())
    }
}

impl Side {
    fn start(&mut self, group: u32) {
        self.group = group;
        self.units.clear();
        self.players.clear();
    }

    fn add(&mut self, unit: u32, members: &[u32]) {
        self.units.push(unit);
        self.players.extend(members);
    }
}

/// `done` is the part of the run that is over.
fn temperature(start: Start, done: f64) -> f64 {
    let [hot, cool, cold] = TEMPERATURES;
    let left = if start == Start::Hot { 1.0 - done } else { (1.0 - done) * LAST_PART };
    let repeats = match left > LAST_PART {
        true => cool + (hot - cool) * (left - LAST_PART) / (1.0 - LAST_PART),
        false => cold + (cool - cold) * left / LAST_PART,
    };
    repeats * A_REPEAT as f64
}
