//! Splits the players into groups round after round, so that as few pairs as can be meet again.
//!
//! This is the social golfer problem, with history, absences and rules. It stops as soon as a
//! schedule meets the lower [`bounds`]:
//!
//! 1. A [`greedy`] start, and a short run of [`annealing`]. That settles most requests.
//! 2. One of the [`designs`], where the shape has one, after [`relabelling`] it for these players.
//! 3. An [`exhaustive`] search, which settles small instances.
//! 4. Long runs of annealing.
//!
//! Seeded results depend on this order, on the budgets, and on every call to [`Random`].

mod annealing;
mod bounds;
pub(super) mod check;
mod designs;
mod exhaustive;
mod explain;
mod greedy;
mod instance;
mod meetings;
mod relabelling;
mod schedule;

use self::annealing::{Annealer, Incumbent, Start};
pub(super) use self::bounds::Bounds;
use self::designs::Design;
use self::explain::RoundSolver;
pub(super) use self::instance::Instance;
use self::instance::{NONE, Round, Solution};
use self::schedule::Schedule;
use super::input::roster::{Entry, Roster};
use crate::error::Result;
use crate::random::Random;
use crate::work::{Budget, Control};

/// A step is about one look at a pair. A short run of annealing has this many, and so many more for
/// each meeting in the schedule, up to the last.
const SHORT_RUN: u64 = 4_000_000;
const STEPS_A_MEETING: u64 = 500;
const LONGEST_SHORT_RUN: u64 = 200_000_000;
const LONG_RUNS: [u64; 3] = [30_000_000, 100_000_000, 250_000_000];
const EXHAUSTIVE_STEPS: u64 = 60_000_000;
const RELABELLING_STEPS: u64 = 100_000_000;
/// Designs are not sought for more players than this.
const MOST_IN_A_DESIGN: usize = 2_048;

/// How hard a schedule is tried for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Effort {
    /// For one try among many.
    Quick,
    Full,
}

/// A whole schedule.
#[derive(Clone, Debug)]
pub(super) struct Grouping {
    /// Player by player, for the rounds after the history.
    pub(super) entries: Vec<Entry>,
    pub(super) repeats: u64,
    pub(super) bounds: Bounds,
    /// In a repair, whether that is proven.
    pub(super) has_fewest_changes: bool,
}

/// The design for a roster, which is sought when it is first needed.
#[derive(Debug, Default)]
pub(super) struct DesignCache {
    design: Option<Design>,
    /// The most rounds that any instance will ask of it, besides its own.
    pub(super) rounds_to_come: usize,
}

impl DesignCache {
    pub(super) fn rounds(&mut self, instance: &Instance, control: &Control) -> usize {
        self.get(instance, control).len()
    }

    fn get(&mut self, instance: &Instance, control: &Control) -> &Design {
        self.design.get_or_insert_with(|| {
            let (players, rounds) = (instance.active().len(), &instance.rounds);
            let groups = rounds.iter().map(|round| round.labels.len()).max().unwrap_or(0);
            let has_units = rounds.iter().any(|round| round.units.len() < round.present.len());
            let is_repair = rounds.iter().any(|round| !round.before.is_empty());
            if has_units || is_repair || players > MOST_IN_A_DESIGN || groups == 0 {
                return Design::new();
            }
            designs::find(players, groups, rounds.len().max(self.rounds_to_come), control)
        })
    }
}

pub(super) fn lower_bounds(instance: &Instance) -> Bounds {
    bounds::bounds(instance)
}

/// The filled cells must break no rule.
pub(super) fn solve(
    (roster, instance): (&Roster, &Instance),
    (effort, designs): (Effort, &mut DesignCache),
    random: &mut Random,
    control: &Control,
) -> Result<Grouping> {
    let rounds = RoundSolver { roster, instance, control };
    (0..instance.rounds.len()).try_for_each(|round| rounds.require_no_plain_obstacle(round))?;
    let schedule = start(&rounds, |_| &[], random)?;
    let mut search = Search {
        best: Incumbent::of(&schedule),
        bounds: bounds::bounds(instance),
        least_changes: instance.rounds.iter().map(Round::least_changes).sum(),
        short_run: (SHORT_RUN + STEPS_A_MEETING * instance.meetings()).min(LONGEST_SHORT_RUN),
        schedule,
        rounds,
        random,
    };
    search.run(effort, designs)?;
    control.check_cancelled()?;
    let Search { best, bounds, least_changes, .. } = search;
    let has_fewest_changes = best.score.changes <= least_changes;
    Ok(Grouping {
        entries: entries(roster, instance, &best.solution),
        repeats: best.score.repeats,
        bounds,
        has_fewest_changes,
    })
}

/// A whole schedule, which follows each round's `hints` as far as it can.
fn start<'a, 'h>(
    rounds: &RoundSolver<'a>,
    hints: impl Fn(usize) -> &'h [u32],
    random: &mut Random,
) -> Result<Schedule<'a>> {
    let mut schedule = Schedule::new(rounds.instance);
    for round in 0..rounds.instance.rounds.len() {
        rounds.control.check_cancelled()?;
        if greedy::fill(&mut schedule, round, hints(round), random).is_none() {
            schedule.set_round(round, &rounds.solve(round)?);
        }
    }
    Ok(schedule)
}

struct Search<'a> {
    rounds: RoundSolver<'a>,
    schedule: Schedule<'a>,
    best: Incumbent,
    bounds: Bounds,
    least_changes: u64,
    short_run: u64,
    random: &'a mut Random,
}

impl Search<'_> {
    fn run(&mut self, effort: Effort, designs: &mut DesignCache) -> Result<()> {
        self.anneal(Start::Hot, self.short_run);
        self.remove_clashes()?;
        if !self.is_settled() {
            self.try_design(designs)?;
        }
        if effort == Effort::Full {
            self.search_exhaustively();
        }
        for &steps in &LONG_RUNS[..if effort == Effort::Full { LONG_RUNS.len() } else { 1 }] {
            self.anneal(Start::Hot, steps);
        }
        if self.best.score.repeats > self.bounds.given && effort == Effort::Full {
            // The same number of repeats may be spread over more pairs.
            self.schedule.set(&self.best.solution);
            self.anneal_to(None, Start::Cold, self.short_run);
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        self.best.score.meets([self.least_changes, self.bounds.at_least])
    }

    fn anneal(&mut self, start: Start, steps: u64) {
        if !self.is_settled() {
            self.anneal_to(Some([self.least_changes, self.bounds.at_least]), start, steps);
        }
    }

    fn anneal_to(&mut self, goal: Option<[u64; 2]>, start: Start, steps: u64) {
        let mut annealer = Annealer { schedule: &mut self.schedule, random: self.random, goal };
        annealer.run(start, &mut self.best, Budget::new(steps, self.rounds.control), steps);
    }

    /// Afterwards the best schedule keeps every rule.
    fn remove_clashes(&mut self) -> Result<()> {
        if self.best.score.clashes > 0 {
            self.schedule.set(&self.best.solution);
            for round in 0..self.best.solution.len() {
                if self.schedule.has_clash(round) {
                    self.schedule.set_round(round, &self.rounds.solve(round)?);
                }
            }
            self.best.offer(&self.schedule);
        }
        Ok(())
    }

    fn try_design(&mut self, designs: &mut DesignCache) -> Result<()> {
        let RoundSolver { instance, control, .. } = self.rounds;
        let design = designs.get(instance, control);
        if design.len() > 1 {
            let budget = Budget::new(RELABELLING_STEPS, control);
            let design =
                relabelling::cast(instance, design, instance.rounds.len(), self.random, budget);
            // Rounds past the design's are filled greedily, unless it leaves nobody a stranger.
            let (players, size) = (design[0].len(), instance.rounds[0].largest());
            let is_complete = design.len() * size.saturating_sub(1) + 1 >= players;
            let hints =
                |round: usize| design.get(if is_complete { round % design.len() } else { round });
            self.schedule =
                start(&self.rounds, |round| hints(round).map_or(&[], Vec::as_slice), self.random)?;
            self.best.offer(&self.schedule);
            self.anneal(Start::Cold, self.short_run);
        }
        Ok(())
    }

    fn search_exhaustively(&mut self) {
        let RoundSolver { instance, control, .. } = self.rounds;
        let (at_least, budget) = (self.bounds.at_least, Budget::new(EXHAUSTIVE_STEPS, control));
        if !self.is_settled()
            && let Ok(better) =
                exhaustive::best_below(instance, at_least, self.best.score.repeats, budget)
        {
            better.inspect(|solution| self.schedule.set(solution));
            self.best.offer(&self.schedule);
            self.bounds.at_least = self.best.score.repeats;
        }
    }
}

fn entries(roster: &Roster, instance: &Instance, solution: &Solution) -> Vec<Entry> {
    let row = |(player, row): (usize, &[Entry])| {
        let given = Vec::from(&row[roster.history..]);
        instance.rounds.iter().zip(solution).zip(given).map(move |((round, groups), given)| {
            match round.unit_of[player] {
                NONE => given,
                unit => Entry::Item(round.labels[groups[unit as usize] as usize]),
            }
        })
    };
    roster.rows().enumerate().flat_map(row).collect()
}

/// Each two who meet more than once in these groups, with how often. The most often come first.
pub(super) fn repeated_pairs(groups: impl Iterator<Item = Vec<u32>>) -> Vec<([u32; 2], u32)> {
    let mut all = Vec::new();
    groups.for_each(|group| all.extend(instance::each_pair(&group).map(<[u32; 2]>::from)));
    all.sort_unstable();
    let runs = all.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
    let mut pairs = Vec::from_iter(runs.map(|run| (run[0], run.len() as u32)));
    pairs.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
    pairs
}
