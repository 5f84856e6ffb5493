//! One history that a player takes to be possible, and playing it again against what they saw.

use std::cmp::Reverse;

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::collections::heap_bytes;
use crate::error::Result;
use crate::limits::UNSEEN_STEPS;
use crate::odds::forward::ball::Scalar;
use crate::random::Random;
use crate::rules::{Branch, Fork, Machine, Stop, Views};

/// A roll, a card or a choice that the player did not see. Each card of a pool is one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unseen {
    /// The length of the view when it happened. In another world, the same is whatever happens
    /// in the same place between the same two sights.
    pub(super) seen: usize,
    /// The branch plus its fork's [`offset`], or the card's kind.
    pub(super) value: u64,
    pub(super) log_chance: f64,
}

/// A rolled number stands for itself, so that it stays when another change gives the die other faces.
pub(super) fn offset(machine: &Machine<'_>) -> u64 {
    machine.number_range().map_or(0, |(low, _)| low as u64)
}

/// A fork from which a replay can start: the first unseen one after a sight, or the player's decision.
#[derive(Clone, Copy, Debug)]
struct Checkpoint {
    seen: usize,
    /// How many unseen events came before.
    unseen: usize,
    /// The logarithm of the chance of all that was seen before.
    log_likelihood: f64,
    /// Where its saved machine ends in the records.
    end: usize,
}

/// Where a world first looks other than it should.
#[derive(Clone, Copy, Debug)]
pub(super) struct Misfit {
    seen: usize,
    /// How many words differ there, and by how much the first is too low.
    differences: usize,
    pub(super) shortfall: i64,
}

impl Misfit {
    fn at(seen: usize) -> Self {
        Self { seen, differences: usize::MAX, shortfall: 0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct World {
    pub(super) unseen: Vec<Unseen>,
    checkpoints: Vec<Checkpoint>,
    records: Vec<i64>,
    /// If there is none, the last checkpoint is the decision that the view ends at.
    pub(super) misfit: Option<Misfit>,
}

impl World {
    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.unseen) + heap_bytes(&self.checkpoints) + heap_bytes(&self.records)
    }

    /// More is nearer to fitting.
    pub(super) fn fit(&self) -> (usize, Reverse<usize>) {
        self.misfit.map_or((usize::MAX, Reverse(0)), |it| (it.seen, Reverse(it.differences)))
    }

    pub(super) fn log_likelihood(&self) -> f64 {
        self.checkpoints.last().map_or(0.0, |last| last.log_likelihood)
    }

    /// The saved machine of the last checkpoint.
    pub(super) fn record(&self) -> &[i64] {
        let before = self.checkpoints.iter().nth_back(1);
        &self.records[before.map_or(0, |it| it.end)..]
    }

    /// Moves all that follows the last checkpoint before this unseen event to `rest`.
    pub(super) fn split_before(&mut self, event: usize, rest: &mut Self) {
        let kept = self.checkpoints.partition_point(|it| it.unseen <= event);
        let (unseen, end) =
            self.checkpoints[..kept].last().map_or((0, 0), |it| (it.unseen, it.end));
        rest.truncate([0; 3]);
        rest.unseen.extend(self.unseen.drain(unseen..));
        rest.checkpoints.extend(self.checkpoints.drain(kept..));
        rest.records.extend(self.records.drain(end..));
        rest.misfit = self.misfit;
    }

    pub(super) fn lengths(&self) -> [usize; 3] {
        [self.unseen.len(), self.checkpoints.len(), self.records.len()]
    }

    fn truncate(&mut self, [unseen, checkpoints, records]: [usize; 3]) {
        self.unseen.truncate(unseen);
        self.checkpoints.truncate(checkpoints);
        self.records.truncate(records);
    }

    /// Undoes a split, after which it had these lengths.
    pub(super) fn rejoin(&mut self, lengths: [usize; 3], rest: &Self) {
        self.truncate(lengths);
        self.unseen.extend(&rest.unseen);
        self.checkpoints.extend(&rest.checkpoints);
        self.records.extend(&rest.records);
        self.misfit = rest.misfit;
    }
}

/// Says how the unseen events of a replay go.
pub(super) trait Source {
    /// The value for the next event of the world, or `None` to draw one.
    fn value(&mut self, seen: usize, place: usize) -> Option<u64>;

    /// Is told the chance of a value that it gave, or that the value is impossible there. Gives
    /// whether to go on, in which case another is drawn for an impossible one.
    fn weighed(&mut self, log_chance: Option<f64>) -> bool;

    /// Is told every branch that is taken.
    fn taken(&mut self, _branch: &Branch) {}
}

/// Plays worlds on from their last checkpoints.
#[derive(Debug)]
pub(super) struct Replayer<'g> {
    start: Machine<'g>,
    machine: Machine<'g>,
    /// The one view, which only holds what has not been compared yet.
    views: Views,
    scratch: Vec<i64>,
    pub(super) steps: u64,
    /// The steps by which the player must have seen something more.
    deadline: u64,
}

/// About what a replay spends on a fork or a turn, besides the machine's steps.
const STEPS_A_STOP: u64 = 60;

impl<'g> Replayer<'g> {
    pub(super) fn new(start: Machine<'g>, seat: u32) -> Result<Self> {
        let views = Views::new([seat], &start)?;
        Ok(Self {
            machine: start.clone(),
            start,
            views,
            scratch: Vec::new(),
            steps: 0,
            deadline: 0,
        })
    }

    fn seat(&self) -> u32 {
        self.views.all[0].seat
    }

    /// Plays on to the end of the view, or to the first misfit.
    pub(super) fn play(
        &mut self,
        world: &mut World,
        view: &[i64],
        source: &mut impl Source,
        random: &mut Random,
    ) {
        world.misfit = self.try_play(world, view, source, random).err();
    }

    fn try_play(
        &mut self,
        world: &mut World,
        view: &[i64],
        source: &mut impl Source,
        random: &mut Random,
    ) -> Result<(), Misfit> {
        let (mut seen, mut log_likelihood) = (0, world.log_likelihood());
        self.views.clear();
        self.deadline = self.steps + UNSEEN_STEPS;
        if let Some(last) = world.checkpoints.last() {
            self.machine.restore(world.record());
            self.machine.set_steps(0);
            seen = last.seen;
        } else {
            self.machine.rewind(&self.start);
            self.run_to_fork(view, &mut seen)?;
        }
        loop {
            let (is_due, is_seen) = (seen == view.len(), self.machine.is_seen_by(self.seat()));
            if (is_due || !is_seen) && world.checkpoints.last().is_none_or(|last| last.seen < seen)
            {
                self.machine.save(&mut self.scratch);
                world.records.extend(&self.scratch);
                let (unseen, end) = (world.unseen.len(), world.records.len());
                world.checkpoints.push(Checkpoint { seen, unseen, log_likelihood, end });
            }
            let branch = if is_due {
                return Ok(());
            } else if is_seen {
                let found = self.machine.branch_seen_as(&view[seen..], &mut self.scratch);
                let (branch, ways) = found.ok_or(Misfit::at(seen))?;
                log_likelihood += log_chance(ways, &self.machine.all_ways());
                branch
            } else {
                unseen_branch(&self.machine, seen, &mut world.unseen, source, random)
                    .ok_or(Misfit::at(seen))?
            };
            source.taken(&branch);
            self.views.follow(&mut self.machine, &branch);
            self.run_to_fork(view, &mut seen)?;
        }
    }

    /// A world in which the game ends, goes wrong or goes round unseen for ever does not fit either.
    fn run_to_fork(&mut self, view: &[i64], seen: &mut usize) -> Result<(), Misfit> {
        loop {
            let before = self.machine.steps();
            let stop = self.views.run(&mut self.machine, &mut ());
            self.steps += self.machine.steps().saturating_sub(before) + STEPS_A_STOP;
            let (news, expected) = (&mut self.views.all[0].words, &view[*seen..]);
            if !expected.starts_with(news) {
                let differing =
                    || news.iter().zip(expected).filter(|(new, expected)| new != expected);
                let shortfall = differing().next().map_or(0, |(&new, &it)| it.wrapping_sub(new));
                let differences = differing().count() + news.len().saturating_sub(expected.len());
                return Err(Misfit { seen: *seen, differences, shortfall });
            } else if !news.is_empty() {
                (*seen, self.deadline) = (*seen + news.len(), self.steps + UNSEEN_STEPS);
                news.clear();
            }
            match stop {
                _ if self.steps > self.deadline => return Err(Misfit::at(*seen)),
                Ok(Stop::Fork) if *seen < view.len() || self.awaits_viewer() => return Ok(()),
                Ok(Stop::Passed { .. }) => self.machine.begin_turn(),
                _ => return Err(Misfit::at(*seen)),
            }
        }
    }

    fn awaits_viewer(&self) -> bool {
        self.machine.fork() == Fork::Choice && self.machine.actor() == self.seat()
    }
}

/// Takes the events of one unseen fork from the source, and adds them. `None` if it gives up.
fn unseen_branch(
    machine: &Machine<'_>,
    seen: usize,
    events: &mut Vec<Unseen>,
    source: &mut impl Source,
    random: &mut Random,
) -> Option<Branch> {
    let mut event = |weigh: &dyn Fn(u64) -> Option<f64>, draw: &mut dyn FnMut() -> u64| {
        let given = source.value(seen, events.len()).map(|value| (value, weigh(value)));
        given.is_none_or(|(_, log_chance)| source.weighed(log_chance)).then_some(())?;
        let (value, log_chance) = match given {
            Some((value, Some(log_chance))) => (value, log_chance),
            _ => Some(draw()).and_then(|value| Some((value, weigh(value)?)))?,
        };
        events.push(Unseen { seen, value, log_chance });
        Some(value)
    };
    if let Some(lot) = machine.lot() {
        let offset = offset(machine);
        let weigh = |value: u64| {
            let number = Some(value.wrapping_sub(offset)).filter(|&it| it < machine.branches())?;
            let ways = Some(machine.ways_of(&Branch::Number(number))).filter(|it| !it.is_zero())?;
            Some(log_chance(ways, &machine.all_ways()))
        };
        let value = event(&weigh, &mut || lot.draw(random).wrapping_add(offset))?;
        return Some(Branch::Number(value.wrapping_sub(offset)));
    }
    let pool = machine.pool();
    let (mut supply, mut counts) = (pool.supply().to_vec(), vec![0; pool.kinds()]);
    for _ in 0..pool.count() {
        let total: f64 = supply.iter().map(|&it| it as f64).sum();
        let weigh = |kind: u64| {
            let cards = supply.get(usize::try_from(kind).ok()?).filter(|&&cards| cards > 0);
            cards.map(|&cards| libm::log(cards as f64 / total))
        };
        let kind = event(&weigh, &mut || random.weighted(&supply))? as usize;
        counts[kind] += 1;
        supply[kind] -= i64::from(!pool.replaces());
    }
    Some(Branch::Cards(counts))
}

/// By `libm`, since the standard library's logarithm may differ from one machine to another.
fn log_chance(ways: UBig, all: &UBig) -> f64 {
    // The chance of one result of many dice is too small for a double.
    let doublings = (all.bit_len() - ways.bit_len()).saturating_sub(512);
    libm::log(f64::ratio(ways << doublings, all)) - doublings as f64 * std::f64::consts::LN_2
}
