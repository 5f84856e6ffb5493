//! What one player can believe: histories that fit all that they have seen, each by its chance.
//!
//! A Metropolis–Hastings chain moves from one such [`world`] to the next. It makes a [`proposal`] to
//! change some unseen rolls, draws or choices, and plays the history again to see whether it still
//! looks the same. A player who thinks is taken to have chosen at random, and one with a fixed style
//! to have followed it.
//!
//! The chain keeps a world of its own through the game, and repairs that when new sights contradict
//! it. So it owes nothing to the truth, however slowly it mixes. Only if a repair fails does it start
//! from the true history, and then it first redraws every event several times. That forgets
//! whatever a few changes at a time can reach, which need not be all, so such starts are reported.

mod proposal;
mod world;

use self::proposal::{Proposal, Trial};
use self::world::{Replayer, Source, Unseen, World, offset};
use crate::collections::heap_bytes;
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::odds::query::Query;
use crate::random::Random;
use crate::rules::{Branch, Machine, View, Views};

/// A repair gives up once it has come no nearer for both this many proposals and this many steps.
const PATIENCE: usize = 50_000;
const PATIENCE_IN_STEPS: u64 = 100_000_000;
/// A repaired world is not a fair sample, and is left behind by so many proposals for each new event.
const BURN_IN: usize = 8;
/// A long history is dear to replay, and gets only as many proposals as replay about this many
/// events: for a burn-in, and from one sample to the next.
const EVENTS_A_BURN_IN: usize = 1 << 15;
const EVENTS_A_SAMPLE: usize = 128;
/// About how many words of a view one event accounts for.
const WORDS_AN_EVENT: usize = 16;
/// How often each event of the true history is redrawn, with as many other proposals between.
const FORGETTING_SWEEPS: usize = 24;

#[derive(Debug)]
pub(crate) struct Belief<'q> {
    query: &'q Query<'q>,
    replayer: Replayer<'q>,
    world: World,
    /// The part of the world that a proposal would replace.
    rest: World,
    /// About how many events the history has. It stays the same from one sample to the next.
    size: usize,
    truth: Vec<Unseen>,
}

/// A belief's world, to come back to.
pub(crate) struct Snapshot(World);

impl<'q> Belief<'q> {
    pub(crate) fn new(query: &'q Query<'q>, seat: u32) -> Result<Self> {
        let (replayer, (world, rest, truth)) =
            (Replayer::new(query.start(), seat)?, Default::default());
        Ok(Self { query, replayer, world, rest, size: 1, truth })
    }

    /// That of a seat which has watched the query's script.
    pub(crate) fn after_script(query: &'q Query<'q>, seat: u32) -> Result<Self> {
        let mut machine = query.start();
        let (mut belief, mut views) = (Self::new(query, seat)?, Views::new([seat], &machine)?);
        for branch in &query.prefix {
            views.run_to_fork(&mut machine)?;
            belief.note(&machine, &views.all[0], branch);
            views.follow(&mut machine, branch);
        }
        Ok(belief)
    }

    /// The machine's steps in all replays so far.
    pub(crate) fn steps(&self) -> u64 {
        self.replayer.steps
    }

    pub(crate) fn bytes(&self) -> usize {
        3 * self.world.bytes() + heap_bytes(&self.truth) + 2 * self.query.game.machine_bytes()
    }

    pub(crate) fn begin_game(&mut self) {
        self.world = World::default();
        self.truth.clear();
    }

    /// Is told each branch of the real game before it is taken, for the last resort.
    pub(crate) fn note(&mut self, machine: &Machine<'_>, view: &View, branch: &Branch) {
        let event = |value: u64| Unseen { seen: view.words.len(), value, log_chance: 0.0 };
        match branch {
            _ if machine.is_seen_by(view.seat) => {}
            Branch::Number(number) => self.truth.push(event(number.wrapping_add(offset(machine)))),
            Branch::Cards(counts) => {
                let cards =
                    |(kind, &count): (u64, &i64)| std::iter::repeat_n(event(kind), count as usize);
                self.truth.extend((0..).zip(counts).flat_map(cards));
            }
        }
    }

    /// Finds a world for a view that has grown, and ends at a choice of the player's own. Gives
    /// whether it had to start from the truth.
    pub(crate) fn catch_up(&mut self, view: &View, random: &mut Random) -> Result<bool> {
        let (view, known) = (&view.words[..], self.world.unseen.len());
        self.replayer.play(
            &mut self.world,
            view,
            &mut Trial::new(&Proposal::none(), &[], 0, true),
            random,
        );
        self.repair(view, random)?;
        let needs_truth = self.world.misfit.is_some();
        if needs_truth {
            self.forget_truth(view, random)?;
        }
        self.measure(view);
        self.burn_in(view, self.world.unseen.len().saturating_sub(known), random)?;
        Ok(needs_truth)
    }

    fn measure(&mut self, view: &[i64]) {
        self.size = 1 + view.len() / WORDS_AN_EVENT + self.world.unseen.len();
    }

    fn burn_in(&mut self, view: &[i64], events: usize, random: &mut Random) -> Result<()> {
        self.stir(view, 2 * BURN_IN + (BURN_IN * events).min(EVENTS_A_BURN_IN / self.size), random)
    }

    /// Climbs towards a world that fits, for as long as that seems to get anywhere.
    fn repair(&mut self, view: &[i64], random: &mut Random) -> Result<()> {
        // The nearest so far, and the tries and steps when it was found.
        let (mut nearest, mut tries) = ((self.world.fit(), 0, self.steps()), 0);
        let mut stalled = 0;
        while let Some(misfit) = self.world.misfit
            && (tries - nearest.1 < PATIENCE || self.steps() - nearest.2 < PATIENCE_IN_STEPS)
        {
            self.query.control.check_cancelled()?;
            self.measure(view);
            let (fit, events) = (self.world.fit(), self.world.unseen.len());
            // Once every change of two events has had its chance, the way on must lead downhill first.
            let is_stuck = stalled > 200 + 20 * events * events;
            match Proposal::new(&self.world.unseen, self.size, misfit.shortfall, random) {
                Some(proposal) => self
                    .try_out(&proposal, view, true, random, |it, _, _| is_stuck || it.fit() >= fit),
                None if events == 0 => break,
                None => {}
            }
            (tries, stalled) = (tries + 1, if self.world.fit() == fit { stalled + 1 } else { 0 });
            if self.world.fit() > nearest.0 {
                nearest = (self.world.fit(), tries, self.steps());
            }
        }
        Ok(())
    }

    fn forget_truth(&mut self, view: &[i64], random: &mut Random) -> Result<()> {
        self.world = World::default();
        self.replayer.play(
            &mut self.world,
            view,
            &mut Trial::new(&Proposal::none(), &self.truth, 0, false),
            random,
        );
        if self.world.misfit.is_some() {
            return Err(Limit::UnseenSteps.into_error());
        }
        let events = self.truth.len();
        for event in (0..FORGETTING_SWEEPS).flat_map(|_| 0..events) {
            if event < self.world.unseen.len() {
                self.step(&Proposal::redraw(event, self.world.unseen.len()), view, random);
            }
            self.stir(view, 1, random)?;
        }
        Ok(())
    }

    /// Moves on to another sample.
    pub(crate) fn resample(&mut self, view: &View, random: &mut Random) -> Result<()> {
        self.stir(&view.words, (EVENTS_A_SAMPLE / self.size).clamp(1, 4), random)
    }

    /// The same, far enough for the next sample to count as independent.
    pub(crate) fn renew(&mut self, view: &View, random: &mut Random) -> Result<()> {
        self.burn_in(&view.words, 2 * self.size, random)
    }

    fn stir(&mut self, view: &[i64], proposals: usize, random: &mut Random) -> Result<()> {
        for _ in 0..proposals {
            self.query.control.check_cancelled()?;
            if let Some(proposal) = Proposal::new(&self.world.unseen, self.size, 0, random) {
                self.step(&proposal, view, random);
            }
        }
        Ok(())
    }

    fn step(&mut self, proposal: &Proposal, view: &[i64], random: &mut Random) {
        let before = self.world.log_likelihood();
        self.try_out(proposal, view, false, random, |world, trial, random| {
            let log_ratio = trial.log_ratio(world.unseen.len()).filter(|_| world.misfit.is_none());
            log_ratio.is_some_and(|it| {
                random.fraction() < libm::exp(it + world.log_likelihood() - before)
            })
        });
    }

    /// Plays the proposal, and goes back to the old world unless the new one is accepted.
    fn try_out(
        &mut self,
        proposal: &Proposal,
        view: &[i64],
        is_lenient: bool,
        random: &mut Random,
        accept: impl FnOnce(&World, &Trial<'_>, &mut Random) -> bool,
    ) {
        let Self { replayer, world, rest, .. } = self;
        world.split_before(proposal.first(), rest);
        let lengths = world.lengths();
        let mut trial = Trial::new(proposal, &rest.unseen, world.unseen.len(), is_lenient);
        replayer.play(world, view, &mut trial, random);
        if !accept(world, &trial, random) {
            world.rejoin(lengths, rest);
        }
    }

    /// The present world's machine, saved at the player's choice.
    pub(crate) fn record(&self) -> &[i64] {
        self.world.record()
    }

    /// Every branch that the present world takes, from the start of the game.
    pub(crate) fn history(&mut self, view: &View) -> Vec<Branch> {
        let mut scribe = Scribe { events: &self.world.unseen, branches: Vec::new() };
        self.replayer.play(&mut World::default(), &view.words, &mut scribe, &mut Random::new(0));
        scribe.branches
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot(self.world.clone())
    }

    pub(crate) fn return_to(&mut self, Snapshot(world): Snapshot) {
        self.world = world;
    }
}

/// Plays a world again as it is, and writes down its branches.
struct Scribe<'a> {
    events: &'a [Unseen],
    branches: Vec<Branch>,
}

impl Source for Scribe<'_> {
    fn value(&mut self, _: usize, place: usize) -> Option<u64> {
        self.events.get(place).map(|event| event.value)
    }

    fn weighed(&mut self, log_chance: Option<f64>) -> bool {
        log_chance.is_some()
    }

    fn taken(&mut self, branch: &Branch) {
        self.branches.push(branch.clone());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::odds::options::Options;
    use crate::rules::{Play, Rules, Stop};

    /// Chooses after a deal of three cards, a number of dice that depends on it, and a `show`.
    const RULES: &str = "
        players 1
        secret deck pack { 1: 2, 2, 3 }
        secret deck hand of pack
        turn {
          put(hand, draw(pack, 2))
          secret let last = draw(pack)
          secret let pips = sum(d3 for _ in 1..last)
          show (pips + sum(cards(hand))) % 3
          if chance(last, 4) { choose { Stop => win, Go => win } }
          end
        }";

    /// The chance of each history that looks like the script's, from trying every branch.
    fn posterior(mut machine: Machine<'_>, mut views: Views, goal: &View) -> BTreeMap<String, f64> {
        let mut found = BTreeMap::new();
        match views.run(&mut machine, &mut ()).unwrap() {
            _ if views.all[0] == *goal => _ = found.insert(String::new(), 1.0),
            Stop::Passed { .. } => {
                machine.begin_turn();
                return posterior(machine, views, goal);
            }
            Stop::Fork => {
                for branch in std::iter::successors(machine.branch_after(None), |it| {
                    machine.branch_after(Some(it.clone()))
                }) {
                    let chance = machine.ways_of(&branch).to_f64().value()
                        / machine.all_ways().to_f64().value();
                    let (mut machine, mut views) = (machine.clone(), views.clone());
                    views.follow(&mut machine, &branch);
                    let later = posterior(machine, views, goal).into_iter();
                    found
                        .extend(later.map(|(rest, it)| (format!("{branch:?}{rest}"), it * chance)));
                }
            }
            _ => {}
        }
        found
    }

    #[test]
    fn worlds_come_by_their_chances_from_any_start() {
        let game = Rules::parse("test", RULES).unwrap().game(&[]).unwrap();
        let query =
            Query::new(&game, &Options::new().play([Play::Random]).after("1+1,3,3,3,3,true"))
                .unwrap();
        let view = &query.viewpoint.as_ref().unwrap().view;
        let expected = posterior(query.start(), Views::new([0], &query.origin).unwrap(), view);
        let (total, samples) = (expected.values().sum::<f64>(), 6_000);
        let (mut belief, mut random) = (Belief::after_script(&query, 0).unwrap(), Random::new(1));
        for starts_from_truth in [false, true] {
            let mut counts = BTreeMap::<String, f64>::new();
            assert!(!belief.catch_up(view, &mut random).unwrap());
            for _ in 0..samples {
                match starts_from_truth {
                    true => belief.forget_truth(&view.words, &mut random).unwrap(),
                    false => belief.renew(view, &mut random).unwrap(),
                }
                let history = belief.history(view).iter().map(|it| format!("{it:?}")).collect();
                *counts.entry(history).or_default() += 1.0;
            }
            assert!(counts.keys().eq(expected.keys()));
            for (count, chance) in counts.values().zip(expected.values()) {
                let mean = f64::from(samples) * chance / total;
                assert!((count - mean).abs() < 4.5 * mean.sqrt(), "{count} against {mean}");
            }
        }
    }
}
