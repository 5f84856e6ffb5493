//! Goes through a game's histories depth first, with what each player sees on the way.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::leaves::{Leaves, Outcome};
use super::size;
use super::treeplex::Recall;
use crate::collections::{Map, heap_bytes};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{HISTORIES, HISTORY_EVENTS, HISTORY_STEPS, Limit};
use crate::odds::query::{Account, Query};
use crate::odds::turn::exit::Exit;
use crate::rules::{Branch, Fork, Machine, Observer, Recorded, Stop, Views};
use crate::story::Branches;
use crate::work::{Reservation, Stage};

/// A walk that has taken this many steps looks at how many are still to come.
const STEPS_BEFORE_ESTIMATE: u64 = 30_000_000;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 18;

/// One branch to follow.
pub(super) struct Way {
    pub(super) branch: Branch,
    pub(super) chance: RBig,
    /// The chooser's, if it is a decision.
    pub(super) sequence: Option<u32>,
}

/// A history under way.
pub(super) struct History<'g> {
    pub(super) machine: Machine<'g>,
    pub(super) views: Views,
    /// One for each view.
    pub(super) recalls: Vec<Recall>,
    pub(super) branches: Vec<Branch>,
}

impl History<'_> {
    /// At a fork, the chooser's place among the views, if they think and have options to think about.
    pub(super) fn decider(&self) -> Option<usize> {
        let Self { machine, views, .. } = self;
        let thinks = machine.fork() == Fork::Choice && !machine.chooser_style().is_fixed();
        views.place_of(machine.actor()).filter(|_| thinks && views.options.len() > 1)
    }
}

/// Says which histories a walk is to go through.
pub(super) trait Course {
    /// Whether a history that has looked like this is still wanted.
    fn admits(&mut self, _views: &Views, _is_over: bool) -> bool {
        true
    }

    /// Lists the ways on from a fork. Gives `false` to leave them all to chance instead.
    fn list(&mut self, history: &History<'_>, ways: &mut Vec<Way>) -> bool;

    /// The memory of what it gathers.
    fn bytes(&self) -> usize {
        0
    }
}

/// The tallies and records of the history, in order.
#[derive(Default)]
struct Log {
    tallies: Vec<(Account, i128)>,
    records: Vec<(Recorded, u32)>,
    keeps_records: bool,
}

impl Observer for Log {
    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        self.tallies.push((Account { player, label }, amount.into()));
    }

    fn record(&mut self, recorded: Recorded, player: u32) {
        self.records.extend(self.keeps_records.then_some((recorded, player)));
    }
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// Its number among the leaves' chances.
    chance: u32,
    turns: u32,
    /// Forks, and passes of play.
    events: usize,
}

/// A fork with ways still to follow, and what it takes to come back to it.
#[derive(Default)]
struct Frame {
    /// The last first.
    listed: Vec<Way>,
    /// Where chance decides, the next branch and the ways of all.
    unlisted: Option<(Branch, UBig)>,
    record: Vec<i64>,
    steps: u64,
    progress: Progress,
    /// Each recall, with the length of its view.
    recalls: Vec<(Recall, usize)>,
    /// The lengths of the branches, the tallies and the records.
    lengths: [usize; 3],
}

impl Frame {
    /// The machine is at the frame's fork.
    fn next_way(&mut self, machine: &Machine<'_>) -> Option<Way> {
        let Some((branch, all)) = self.unlisted.take() else { return self.listed.pop() };
        let chance = RBig::from_parts(machine.ways_of(&branch).into(), all.clone());
        self.unlisted = machine.branch_after(Some(branch.clone())).map(|next| (next, all));
        Some(Way { branch, chance, sequence: None })
    }

    fn is_done(&self) -> bool {
        self.unlisted.is_none() && self.listed.is_empty()
    }
}

struct Walk<'q, C> {
    query: &'q Query<'q>,
    course: &'q mut C,
    history: History<'q>,
    log: Log,
    progress: Progress,
    /// Those from `depth` on are only kept for their buffers.
    frames: Vec<Frame>,
    depth: usize,
    leaves: Leaves,
    /// The numbers of the products of chances that have come up.
    products: Map<(u32, RBig), u32>,
    outcome: Outcome,
    sequences: Vec<u32>,
    steps: u64,
}

/// The ends of the histories that the course admits. The seats are those whose views it needs, in
/// rising order. `held` comes to hold the memory of the leaves and the course.
pub(super) fn walk(
    query: &Query<'_>,
    seats: &[u32],
    course: &mut impl Course,
    size_from: &Machine<'_>,
    held: &mut Reservation,
) -> Result<Leaves> {
    let (machine, mut leaves) = (query.start(), Leaves::default());
    let views = Views::new(seats.iter().copied(), &machine)?;
    let recalls = vec![Recall::default(); seats.len()];
    let mut walk = Walk {
        query,
        course,
        history: History { machine, views, recalls, branches: Vec::new() },
        log: Log { keeps_records: query.has_records, ..Log::default() },
        progress: Progress { chance: leaves.number_chance(&RBig::ONE), ..Progress::default() },
        frames: Vec::new(),
        depth: 0,
        leaves,
        products: Map::default(),
        outcome: Outcome { exit: Exit::End(0), turns: 0, tallies: Vec::new(), records: Vec::new() },
        sequences: Vec::new(),
        steps: 0,
    };
    let (mut next_check, mut size_from) = (0, Some(size_from));
    while walk.step().map_err(|error| walk.explain(error))? {
        if walk.steps >= next_check {
            next_check = walk.steps + STEPS_BETWEEN_CHECKS;
            walk.check_limits()?;
            held.resize(walk.bytes())?;
            if let Some(machine) = size_from.take_if(|_| walk.steps >= STEPS_BEFORE_ESTIMATE) {
                size::check(machine, &query.control)?;
            }
        }
    }
    held.resize(walk.leaves.bytes() + walk.course.bytes())?;
    Ok(walk.leaves)
}

impl<C: Course> Walk<'_, C> {
    /// Runs to the next stop, and sets out on whatever comes after it. Gives whether anything does.
    fn step(&mut self) -> Result<bool> {
        let History { machine, views, .. } = &mut self.history;
        let before = machine.steps();
        let stop = views.run(machine, &mut self.log)?;
        self.steps += machine.steps() - before + size::STEPS_A_STOP;
        self.progress.events += 1;
        if self.progress.events > HISTORY_EVENTS {
            return Err(Limit::HistoryEvents.into_error());
        }
        match stop {
            _ if !self.course.admits(views, matches!(stop, Stop::Won | Stop::Ended(_))) => {}
            Stop::Passed { new_turn } => {
                self.progress.turns += u32::from(new_turn);
                machine.begin_turn();
                return Ok(true);
            }
            Stop::Fork if self.open_fork() => return Ok(true),
            Stop::Fork => {}
            Stop::Won | Stop::Ended(_) => self.finish(stop),
        }
        Ok(self.backtrack())
    }

    /// Takes the first way on, and keeps a frame for any others. Gives whether there is one.
    fn open_fork(&mut self) -> bool {
        if self.frames.len() == self.depth {
            self.frames.push(Frame::default());
        }
        let (frame, history) = (&mut self.frames[self.depth], &self.history);
        let History { machine, views, recalls, branches } = history;
        if self.course.list(history, &mut frame.listed) {
            frame.listed.reverse();
        } else {
            frame.unlisted = machine.branch_after(None).map(|first| (first, machine.all_ways()));
        }
        let Some(way) = frame.next_way(machine) else { return false };
        if !frame.is_done() {
            machine.save(&mut frame.record);
            (frame.steps, frame.progress) = (machine.steps(), self.progress);
            frame.recalls.clear();
            frame
                .recalls
                .extend(recalls.iter().zip(&views.all).map(|(&it, view)| (it, view.words.len())));
            frame.lengths = [branches.len(), self.log.tallies.len(), self.log.records.len()];
            self.steps += (frame.record.len() + frame.listed.len()) as u64;
            self.depth += 1;
        }
        self.take(way);
        true
    }

    /// Takes the next way of the latest fork that has one. Gives whether any has.
    fn backtrack(&mut self) -> bool {
        let Some(frame) = self.frames[..self.depth].last_mut() else { return false };
        let History { machine, views, recalls, branches } = &mut self.history;
        machine.restore(&frame.record);
        machine.set_steps(frame.steps);
        for ((recall, view), &(then, seen)) in
            recalls.iter_mut().zip(&mut views.all).zip(&frame.recalls)
        {
            *recall = then;
            view.words.truncate(seen);
        }
        branches.truncate(frame.lengths[0]);
        self.log.tallies.truncate(frame.lengths[1]);
        self.log.records.truncate(frame.lengths[2]);
        self.progress = frame.progress;
        self.steps += frame.record.len() as u64 / 4;
        let way = frame.next_way(machine);
        self.depth -= usize::from(frame.is_done());
        way.map(|way| self.take(way)).is_some()
    }

    fn take(&mut self, Way { branch, chance, sequence }: Way) {
        let History { machine, views, recalls, branches } = &mut self.history;
        if let Some((sequence, place)) = sequence.zip(views.place_of(machine.actor())) {
            recalls[place] = Recall { sequence, seen: views.all[place].words.len() };
        }
        if !chance.is_one() {
            let (leaves, steps) = (&mut self.leaves, &mut self.steps);
            let multiply = |(so_far, chance): &(u32, RBig)| {
                let product = &leaves.chances.all[*so_far as usize] * chance;
                *steps += 100 * product.denominator().as_words().len() as u64;
                leaves.number_chance(&product)
            };
            self.progress.chance =
                *self.products.entry((self.progress.chance, chance)).or_insert_with_key(multiply);
        }
        views.follow(machine, &branch);
        branches.push(branch);
    }

    /// Adds the leaf of a history that has ended.
    fn finish(&mut self, stop: Stop) {
        let (History { machine, recalls, .. }, sides) = (&self.history, &self.query.sides);
        let Outcome { exit, turns, tallies, records } = &mut self.outcome;
        *exit = if let Stop::Ended(label) = stop {
            Exit::End(label)
        } else {
            let mut winners = Vec::new();
            sides.list_winners(machine, &mut winners);
            Exit::Win(winners)
        };
        *turns = self.progress.turns;
        tallies.clone_from(&self.log.tallies);
        let of_team =
            |&(own, amount): &(Account, i128)| Some((own.of_team(sides, machine)?, amount));
        tallies.extend(self.log.tallies.iter().filter_map(of_team));
        records.clone_from(&self.log.records);
        self.steps += 16 * (tallies.len() + records.len()) as u64;
        tallies.sort_unstable();
        tallies.dedup_by(|later, first| (later.0 == first.0).then(|| first.1 += later.1).is_some());
        tallies.retain(|&(_, total)| total != 0);
        records.sort_unstable();

        self.sequences.clear();
        self.sequences.extend(recalls.iter().map(|recall| recall.sequence));
        self.leaves.push(&self.sequences, self.progress.chance, &self.outcome);
    }

    fn check_limits(&self) -> Result<()> {
        let (control, count) = (&self.query.control, self.leaves.all.len() as u64);
        control.report(Stage::Listing, count, 0);
        if count > HISTORIES || self.steps > HISTORY_STEPS {
            Err(Limit::Histories.into_error())
        } else if self.query.patience.is_some_and(|patience| self.steps > patience) {
            Err(Limit::Patience.into_error())
        } else {
            control.check_cancelled()
        }
    }

    fn bytes(&self) -> usize {
        let frame =
            |it: &Frame| heap_bytes(&it.record) + heap_bytes(&it.listed) + heap_bytes(&it.recalls);
        let under_way = self.frames.iter().map(frame).sum::<usize>()
            + self.history.views.bytes()
            + 2 * (heap_bytes(&self.log.tallies) + heap_bytes(&self.log.records));
        under_way + self.products.allocation_size() + self.leaves.bytes() + self.course.bytes()
    }

    /// Gives a mistake in the rules the script that leads to it.
    #[cold]
    fn explain(&self, error: Error) -> Error {
        let replay = || self.query.narrate(&mut Branches(self.history.branches.iter().cloned()));
        let told =
            (error.kind() == ErrorKind::BadInput).then(replay).and_then(|it| it.outcome.err());
        told.unwrap_or_else(|| self.query.game.locate(error))
    }
}
