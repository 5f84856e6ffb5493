//! What one player can believe: histories that fit all that they have seen, each by its chance.
//!
//! A Metropolis–Hastings chain moves from one such [`world`] to the next. It makes a [`proposal`] to
//! change some unseen rolls, draws or choices, and plays the history again to see whether it still
//! looks the same. A player who thinks is taken to have chosen at random, and one with a fixed style
//! to have followed it.
//!
//! The chain keeps a world of its own through the game, and repairs that when new sights contradict
//! it. So it owes nothing to the truth, however slowly it mixes. Only if a repair fails does it start
//! from the true history, and then it first redraws every event several times.

mod proposal;
mod world;

use self::proposal::{Proposal, Trial};
use self::world::{Replayer, Source, Unseen, World};
use crate::collections::heap_bytes;
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::odds::query::Query;
use crate::random::Random;
use crate::rules::{Branch, Machine, View};

/// A repair gives up after this many proposals that bring it no nearer.
const PATIENCE: usize = 4_000;
/// A repaired world is not a fair sample, and is left behind by so many proposals for each new event.
const BURN_IN: usize = 8;
/// How often each event of the true history is redrawn, with as many other proposals between.
const FORGETTING_SWEEPS: usize = 24;

#[derive(Debug)]
pub(crate) struct Belief<'q> {
    query: &'q Query<'q>,
    replayer: Replayer<'q>,
    world: World,
    /// The part of the world that a proposal would replace.
    rest: World,
    truth: Vec<Unseen>,
}

/// A belief's world, to come back to.
pub(crate) struct Snapshot(World);

impl<'q> Belief<'q> {
    pub(crate) fn new(query: &'q Query<'q>, seat: u32) -> Result<Self> {
        let (replayer, (world, rest, truth)) =
            (Replayer::new(query.start(), seat)?, Default::default());
        Ok(Self { query, replayer, world, rest, truth })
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
            Branch::Number(number) => self.truth.push(event(*number)),
            Branch::Cards(counts) => {
                let cards =
                    |(kind, &count): (u64, &i64)| std::iter::repeat_n(event(kind), count as usize);
                self.truth.extend((0..).zip(counts).flat_map(cards));
            }
        }
    }

    /// Finds a world for a view that has grown, and ends at a choice of the player's own.
    pub(crate) fn catch_up(&mut self, view: &View, random: &mut Random) -> Result<()> {
        let (view, known) = (&view.words[..], self.world.unseen.len());
        self.replayer.play(
            &mut self.world,
            view,
            &mut Trial::new(&Proposal::none(), &[], 0, true),
            random,
        );
        if !self.repair(view, random)? {
            self.forget_truth(view, random)?;
        }
        self.stir(view, BURN_IN * (2 + self.world.unseen.len().saturating_sub(known)), random)
    }

    /// Climbs towards a world that fits. Gives whether it got there.
    fn repair(&mut self, view: &[i64], random: &mut Random) -> Result<bool> {
        let mut tries = 0;
        while let Some(misfit) = self.world.misfit.filter(|_| tries < PATIENCE) {
            self.query.control.check_cancelled()?;
            let fit = self.world.fit();
            if let Some(proposal) =
                Proposal::new(&self.world.unseen, view.len(), misfit.shortfall, random)
            {
                self.try_out(&proposal, view, true, random, |world, _, _| world.fit() >= fit);
            }
            tries = if self.world.fit() > fit { 0 } else { tries + 1 };
        }
        Ok(self.world.misfit.is_none())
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
            return Err(Limit::PlayoutSteps.into_error());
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

    /// Moves on to another sample. A long history is dear to replay, and gets fewer proposals.
    pub(crate) fn resample(&mut self, view: &View, random: &mut Random) -> Result<()> {
        self.stir(&view.words, (1_024 / view.words.len()).clamp(1, 4), random)
    }

    /// The same, far enough for the next sample to count as independent.
    pub(crate) fn renew(&mut self, view: &View, random: &mut Random) -> Result<()> {
        self.stir(&view.words, 4 * BURN_IN * (1 + self.truth.len()), random)
    }

    fn stir(&mut self, view: &[i64], proposals: usize, random: &mut Random) -> Result<()> {
        for _ in 0..proposals {
            self.query.control.check_cancelled()?;
            if let Some(proposal) = Proposal::new(&self.world.unseen, view.len(), 0, random) {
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
