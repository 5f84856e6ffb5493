//! One game after another, and their sums.

use super::Unfit;
use super::atlas::Atlas;
use super::estimate::Sums;
use crate::collections::{Interner, Map};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{GAME_STEPS, Limit};
use crate::odds::columns::Columns;
use crate::odds::outline::Account;
use crate::odds::setting::Setting;
use crate::odds::turn::{Spot, Turn};
use crate::random::Random;
use crate::rules::{Machine, Observer, Stop};
use crate::story::{self, Branches};

/// After this many passes, and at each fourfold of it, a game is checked for being endless.
pub(super) const FIRST_CHECK: u64 = 1_024;
/// A check looks at one position for this many passes, so it costs less than they did.
const PASSES_A_POSITION: u64 = 32;
const LARGEST_CHECK: u64 = 1 << 16;
const STEPS_BETWEEN_LOOKS: u64 = 1 << 20;

#[derive(Debug)]
pub(super) struct Batch {
    pub(super) sums: Vec<Sums>,
    /// How many games ended after each number of turns.
    pub(super) lengths: Map<u64, u64>,
    pub(super) met_endless: bool,
}

impl Batch {
    pub(super) fn new(columns: &Columns) -> Self {
        Self {
            sums: vec![Sums::default(); columns.len()],
            lengths: Map::default(),
            met_endless: false,
        }
    }

    pub(super) fn bytes(columns: &Columns) -> usize {
        columns.len() * size_of::<Sums>()
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.sums.iter_mut().zip(&other.sums).for_each(|(sums, more)| sums.merge(more));
        other
            .lengths
            .iter()
            .for_each(|(&turns, count)| *self.lengths.entry(turns).or_default() += count);
        self.met_endless |= other.met_endless;
    }
}

#[derive(Debug)]
pub(super) enum Ending {
    /// These sides share the win.
    Win(Vec<u32>),
    End(u32),
    /// The game is proven never to end.
    Never,
}

impl Ending {
    /// For a machine that has stopped at the end of a game.
    pub(super) fn new(stop: Stop, machine: &Machine<'_>, setting: &Setting<'_>) -> Self {
        if let Stop::Ended(label) = stop {
            return Self::End(label);
        }
        let mut sides = Vec::new();
        setting.sides.list_winners(machine, &mut sides);
        Self::Win(sides)
    }
}

/// Rolls the dice, and keeps one game's tallies in the order of their columns.
pub(super) struct Referee<'a> {
    pub(super) random: Random,
    columns: &'a Columns,
    amounts: Vec<i128>,
}

impl Observer for Referee<'_> {
    fn random(&mut self) -> Option<&mut Random> {
        Some(&mut self.random)
    }

    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        let column = self.columns.tally(Account { player, label });
        self.amounts[column - self.columns.chances().end] += i128::from(amount);
    }
}

pub(super) struct Player<'a> {
    setting: &'a Setting<'a>,
    /// The option that every game starts with, if any.
    first: Option<u64>,
    machine: Machine<'a>,
    referee: Referee<'a>,
    atlas: Option<&'a Atlas>,
    wants_length: bool,
    /// In a trial, the most steps in one game. A trial makes every choice at random.
    pub(super) trial_steps: Option<u64>,
    /// The machine's steps in all games so far.
    pub(super) steps: u64,
}

impl<'a> Player<'a> {
    pub(super) fn new(
        setting: &'a Setting<'a>,
        columns: &'a Columns,
        first: Option<u64>,
        atlas: Option<&'a Atlas>,
        random: Random,
        wants_length: bool,
    ) -> Self {
        let referee =
            Referee { random, columns, amounts: vec![0; columns.len() - columns.chances().end] };
        let machine = setting.origin.clone();
        Self { setting, first, machine, referee, wants_length, atlas, trial_steps: None, steps: 0 }
    }

    pub(super) fn play(&mut self, batch: &mut Batch) -> Result<()> {
        let at_start = self.referee.random.clone();
        if let Some(atlas) = self.atlas {
            if let Some((ending, turns)) = atlas.play(&mut self.referee) {
                self.note(ending, turns, batch);
                return Ok(());
            }
            self.referee.random = at_start.clone();
            self.referee.amounts.fill(0);
        }
        let played = self.play_out().map_err(|error| self.explain(error, at_start))?;
        let (ending, turns) = played.ok_or_else(|| Unfit::BestPlay.into_error())?;
        self.note(&ending, turns, batch);
        Ok(())
    }

    fn note(&mut self, ending: &Ending, turns: u64, batch: &mut Batch) {
        let columns = self.referee.columns;
        match ending {
            Ending::End(label) => batch.sums[columns.ending(*label as usize)].note(1.0),
            Ending::Win(sides) => {
                let share = 1.0 / sides.len() as f64;
                sides.iter().for_each(|&side| batch.sums[columns.side(side)].note(share));
            }
            Ending::Never => {
                batch.met_endless = true;
                columns.never.inspect(|&never| batch.sums[columns.ending(never)].note(1.0));
            }
        }
        batch.sums[Columns::TURNS].note(turns as f64);
        for (sums, amount) in
            batch.sums[columns.chances().end..].iter_mut().zip(&mut self.referee.amounts)
        {
            sums.note(std::mem::take(amount) as f64);
        }
        if self.wants_length && !matches!(ending, Ending::Never) {
            *batch.lengths.entry(turns).or_default() += 1;
        }
    }

    /// How a game ends on the machine, and the turns begun. `None` if it comes to a choice for
    /// best play.
    fn play_out(&mut self) -> Result<Option<(Ending, u64)>> {
        self.machine.rewind(&self.setting.origin);
        self.first.inspect(|&branch| self.machine.take(branch));
        let (mut turns, mut passes, mut steps) = (0, 0, 0);
        let (mut next_check, mut next_look) = (FIRST_CHECK, 0);
        let ending = loop {
            match self.machine.run(&mut self.referee)? {
                Stop::Passed { new_turn } => {
                    (turns, passes, steps) =
                        (turns + u64::from(new_turn), passes + 1, steps + self.machine.steps());
                    self.machine.begin_turn();
                    if steps >= next_look {
                        next_look = steps + STEPS_BETWEEN_LOOKS;
                        self.setting.control.check(0)?;
                        if steps > self.trial_steps.unwrap_or(GAME_STEPS) {
                            return Err(Limit::GameSteps.into_error());
                        }
                    }
                    if passes == next_check {
                        next_check *= 4;
                        if self.is_endless((passes / PASSES_A_POSITION).min(LARGEST_CHECK)) {
                            break Ending::Never;
                        }
                    }
                }
                Stop::Fork if self.trial_steps.is_none() => return Ok(None),
                Stop::Fork => self.machine.take(self.machine.draw(&mut self.referee.random)),
                stop => break Ending::new(stop, &self.machine, self.setting),
            }
        };
        self.steps += steps + self.machine.steps();
        Ok(Some((ending, turns)))
    }

    /// Whether play can reach at most this many positions from here, and no end.
    #[cold]
    fn is_endless(&self, most_positions: u64) -> bool {
        let (mut turn, mut seen, mut key) =
            (Turn::new(self.setting), Interner::default(), Vec::new());
        self.machine.pack(&mut key);
        seen.intern(&key);
        for position in 0.. {
            if position as usize == seen.len() {
                break;
            }
            let is_expanded = turn.expand(Spot::Position(seen.get(position)), seen.bytes()).is_ok();
            if !is_expanded || turn.moves().count() < turn.outline.exits.len() {
                return false;
            }
            turn.moves().for_each(|(_, target)| _ = seen.intern(target));
            if seen.len() as u64 > most_positions || turn.steps > GAME_STEPS {
                return false;
            }
        }
        true
    }

    /// Plays the failed game again with a narrator, who gives the script.
    #[cold]
    fn explain(&self, error: Error, at_start: Random) -> Error {
        let Setting { game, random, prefix, control, .. } = self.setting;
        let mut guide = Branches::new([prefix, self.first.as_slice()].concat(), Some(at_start));
        let story = (error.kind() == ErrorKind::BadInput)
            .then(|| story::narrate(game, random, &mut guide, control));
        let told =
            story.and_then(|story| story.outcome.err()).filter(|told| told.kind() == error.kind());
        told.unwrap_or_else(|| game.locate(error))
    }
}
