//! What is being asked of a game, which every thread shares.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;

use super::exact::Budget;
use super::options::Options;
use super::outline::{Account, Exit};
use super::shape::Shape;
use super::sides::Sides;
use crate::collections::{Map, hash_of};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::Limit;
use crate::rules::{Fork, Game, Machine};
use crate::story::{self, Guide, Outcome, Script};
use crate::work::Control;

/// A point whose odds are wanted.
#[derive(Clone, Debug)]
pub(super) enum Root {
    /// The origin, or one branch on from it.
    Origin(Option<u64>),
    Position(Vec<u64>),
}

pub(super) fn half_chosen() -> Error {
    Error::new(ErrorKind::BadInput, "the script ends in the middle of a choice of several values")
        .with_hint("give all of its values, or none")
}

/// Play that goes on by itself for this long after a script is left to the solver, as it may never stop.
pub(super) const MOST_IDLE_PASSES: usize = 1_000;

struct Cutoff<'s> {
    script: Script<'s>,
    idle_passes: usize,
}

impl Guide for Cutoff<'_> {
    fn begin_turn(&mut self, _: &Machine<'_>) -> Result<()> {
        self.idle_passes += usize::from(self.script.is_used_up());
        if self.idle_passes > MOST_IDLE_PASSES {
            Err(Limit::StoryEvents.into_error())
        } else {
            Ok(())
        }
    }

    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>> {
        self.script.pick(machine)
    }

    fn finish(&mut self) -> Result<()> {
        self.script.finish()
    }
}

#[derive(Debug)]
pub(super) struct Setting<'g> {
    pub(super) game: &'g Game,
    pub(super) control: Control,
    /// For each seat, whether it chooses at random.
    pub(super) random: Vec<bool>,
    pub(super) sides: Sides,
    /// The game before `setup`, or where a script left it, with players numbered by seat.
    pub(super) origin: Machine<'g>,
    /// The branches that led there.
    pub(super) prefix: Vec<u64>,
    /// The turns begun and the tallies made on the way.
    pub(super) turns_so_far: usize,
    pub(super) tallies_so_far: Map<Account, i128>,
    pub(super) roots: Vec<Root>,
    /// Whether positions follow one player of a race, and leave out the others.
    pub(super) is_solo: bool,
    /// Whether a simulation would answer the same question, so that it is worth suggesting.
    pub(super) suggests_simulation: bool,
    /// The spare work that has gone into fractions for nothing. A race's setting shares it.
    wasted_work: Arc<AtomicU64>,
    parts: Mutex<Parts>,
}

/// The exits and shapes found so far. Their numbers depend on the threads, so no figure may.
#[derive(Debug, Default)]
pub(super) struct Parts {
    pub(super) exits: Vec<Exit>,
    pub(super) shapes: Vec<Shape>,
    pub(super) bytes: usize,
    exit_numbers: Map<Exit, u32>,
    /// Each shape's number, and the top half of its hash.
    pub(super) shape_numbers: HashTable<(u32, u32)>,
}

impl<'g> Setting<'g> {
    pub(super) fn new(game: &'g Game, options: &Options) -> Result<Self> {
        let random = options.random_seats(game.players())?;
        let control = options.control.holding(game.bytes() + game.machine_bytes());
        control.check(0)?;
        let origin = game.start(&random);
        let mut setting = Self {
            game,
            control,
            sides: Sides::new(&origin),
            origin,
            random,
            prefix: Vec::new(),
            turns_so_far: 0,
            tallies_so_far: Map::default(),
            is_solo: false,
            suggests_simulation: false,
            wasted_work: Arc::default(),
            roots: vec![Root::Origin(None)],
            parts: Mutex::default(),
        };
        if let Some(script) = &options.after {
            setting.follow(script)?;
        }
        Ok(setting)
    }

    /// Moves the origin to the end of the script. If a choice is due there, each option is a root.
    fn follow(&mut self, script: &str) -> Result<()> {
        let mut guide = Cutoff { script: Script::new(script), idle_passes: 0 };
        let (story, stopped) =
            story::narrate_to_stop(self.game, &self.random, &mut guide, &self.control);
        (self.prefix, self.turns_so_far) = (story.branches().collect(), stopped.turns_begun);
        let in_account = |((player, label), total)| (Account { player, label }, total);
        self.tallies_so_far = stopped.tallies.into_iter().map(in_account).collect();
        let machine = stopped.machine;
        match story.outcome {
            Err(_) if guide.idle_passes > MOST_IDLE_PASSES => {}
            Err(error) => return Err(error),
            Ok(Outcome::Waiting { .. }) if guide.script.is_mid_choice() => {
                return Err(half_chosen());
            }
            Ok(Outcome::Waiting { .. }) if machine.fork() == Fork::Choice => {
                self.control.check(machine.branches() as usize * size_of::<Root>())?;
                self.roots.extend((0..machine.branches()).map(|branch| Root::Origin(Some(branch))));
            }
            _ => {}
        }
        self.origin = machine;
        Ok(())
    }

    /// The same game from other roots, for all players or `is_solo` for one.
    pub(super) fn with_roots(&self, roots: Vec<Root>, is_solo: bool) -> Self {
        Self {
            game: self.game,
            control: self.control.clone(),
            random: self.random.clone(),
            sides: self.sides.clone(),
            origin: self.origin.clone(),
            prefix: self.prefix.clone(),
            turns_so_far: 0,
            tallies_so_far: Map::default(),
            roots,
            is_solo,
            suggests_simulation: self.suggests_simulation,
            wasted_work: Arc::clone(&self.wasted_work),
            parts: Mutex::default(),
        }
    }

    /// Takes note of a budget that is done with.
    pub(super) fn note_waste(&self, budget: &Budget) {
        self.wasted_work.fetch_add(budget.wasted(), Ordering::Relaxed);
    }

    pub(super) fn wasted_work(&self) -> u64 {
        self.wasted_work.load(Ordering::Relaxed)
    }

    pub(super) fn parts(&self) -> MutexGuard<'_, Parts> {
        self.parts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn exit_number(&self, exit: &Exit) -> u32 {
        let Parts { exits, exit_numbers, bytes, .. } = &mut *self.parts();
        *exit_numbers.entry(exit.clone()).or_insert_with(|| {
            // One copy in the list, and one in each of a few tables.
            *bytes += 4 * exit.bytes();
            exits.push(exit.clone());
            exits.len() as u32 - 1
        })
    }

    pub(super) fn shape_number(&self, shape: Shape) -> u32 {
        let half = (hash_of(&shape) >> 32) as u32;
        let Parts { shapes, shape_numbers, bytes, .. } = &mut *self.parts();
        let is_same =
            |&(number, its_half): &(u32, u32)| its_half == half && shapes[number as usize] == shape;
        let entry = shape_numbers.entry(hash_of(half), is_same, |&(_, half)| hash_of(half));
        let add = || {
            *bytes += shape.bytes() + 4 * size_of::<(u32, u32)>();
            shapes.push(shape);
            (shapes.len() as u32 - 1, half)
        };
        entry.or_insert_with(add).get().0
    }
}
