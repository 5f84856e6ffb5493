//! One game as it went. Only its branches are kept, and it is played again to be told, so a long
//! game takes next to no memory.

use std::fmt;
use std::ops::Range;

use super::event::{Change, Event, Outcome, Turn};
use super::guide::{Branches, Guide};
use super::narrator::{Narrator, TurnId};
use super::path::Path;
use super::script;
use crate::collections::Map;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::{Branch, Game, Machine, Recorded, Style};
use crate::wording::message;
use crate::work::Control;

/// One game, as far as it went. See the [module](crate::play) for an example.
///
/// If an error cut it short, it serialises with that error's message as `error`.
#[derive(Clone, Debug)]
pub struct Story {
    game: Game,
    pub(crate) seed: Option<u64>,
    path: Path,
    /// The numbers of the turns in which anything happens. Only the first and last can be empty.
    eventful_turns: Range<usize>,
    /// Whether any fork takes an entry of a script.
    pub(crate) has_script: bool,
    pub(crate) outcome: Result<Outcome>,
    /// The seat that tells it, unless all of it is told.
    pub(crate) viewer: Option<u32>,
}

/// The state in which a game stopped, for a solver to go on from.
pub(crate) struct Stopped<'g> {
    pub(crate) machine: Machine<'g>,
    pub(crate) turns_begun: usize,
    /// The total of each tally, by seat and label.
    pub(crate) tallies: Map<(u32, u32), i128>,
    /// How often each value was recorded for each seat.
    pub(crate) records: Map<(Recorded, u32), u64>,
}

/// Plays until the game ends, fails, or the guide stops.
pub(crate) fn narrate(
    game: &Game,
    styles: &[Style],
    guide: &mut dyn Guide,
    control: &Control,
) -> Story {
    narrate_to_stop(game, styles, guide, control).0
}

/// The same, with the state in which it stopped.
pub(crate) fn narrate_to_stop<'g>(
    game: &'g Game,
    styles: &[Style],
    guide: &mut dyn Guide,
    control: &Control,
) -> (Story, Stopped<'g>) {
    let (mut narrator, mut eventful_turns) = (Narrator::new(game, styles, control.clone()), 0..0);
    let (outcome, turns_begun) = loop {
        let (number, told_before) = (narrator.turn.number, narrator.counts.told);
        let outcome = narrator.play_turn(guide, drop).transpose();
        narrator.close_turn(drop);
        if narrator.counts.told > told_before {
            let first = if eventful_turns.is_empty() { number } else { eventful_turns.start };
            eventful_turns = first..number + 1;
        }
        if let Some(outcome) = outcome {
            break (outcome, number);
        }
    };
    let Narrator { machine, path, counts, has_script, .. } = narrator;
    let story = Story {
        game: game.clone(),
        seed: None,
        path,
        eventful_turns,
        has_script,
        outcome,
        viewer: None,
    };
    let stopped =
        Stopped { machine, turns_begun, tallies: counts.tallies, records: counts.records };
    (story.with_replay_note(), stopped)
}

impl Story {
    /// The game that was played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The seed that it was played from, unless it was scripted.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Where the game stopped.
    ///
    /// # Errors
    ///
    /// What cut it short: a mistake in the rules or the script, or a limit. The turns up to there
    /// can still be told.
    pub fn outcome(&self) -> Result<&Outcome> {
        self.outcome.as_ref().map_err(Error::clone)
    }

    /// The same game as one seat saw it: without the rolls, draws, choices and variables that were
    /// hidden from it, and without tallies and records, which nobody sees. Its reports leave out the script.
    ///
    /// ```
    /// use evenhand::play::{self, Options};
    ///
    /// let game = evenhand::games::rules("kuhn-poker")?.game(&[])?;
    /// let story = play::scripted(&game, "3, 1, Bet, Fold", &Options::new()).seen_by(1)?;
    /// let deal = story.turns().next().unwrap();
    /// assert!(deal.events().is_empty());
    /// let [card, _size_of_pack] = deal.changes() else { panic!() };
    /// assert_eq!((card.seat(), card.value(), card.is_secret()), (Some(1), "1", true));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game has no such seat.
    pub fn seen_by(self, seat: usize) -> Result<Self> {
        self.game.check_seat(seat)?;
        Ok(Self { viewer: Some(seat as u32), ..self })
    }

    /// Each turn in which anything happens, `setup` among them.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        let mut replay = self.replay();
        std::iter::from_fn(move || {
            let TurnId { number, seat } = replay.next_turn()?;
            let mut turn = Turn { number, seat, events: Vec::new(), changes: Vec::new() };
            replay.events(|event| turn.events.push(event));
            replay.changes(|change| turn.changes.push(change));
            Some(turn)
        })
    }

    /// The script that plays the same game again.
    pub fn script(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let branches = Branches(self.branches());
            let mut scribe = ScriptWriter { branches, out: f, separator: "", written: Ok(()) };
            let mut narrator = Narrator::new(&self.game, &[], Control::new());
            while narrator.turn.number < self.eventful_turns.end {
                // The outcome is known already.
                _ = narrator.play_turn(&mut scribe, drop);
                narrator.close_turn(drop);
            }
            scribe.written
        })
    }

    /// Tells an error in the rules how to get there again. One that a search met in an imagined
    /// game has its own script already.
    fn with_replay_note(mut self) -> Self {
        if let Err(error) = &self.outcome
            && error.kind() == ErrorKind::BadInput
            && error.place().is_some()
            && error.notes().next().is_none()
        {
            let replay = self.game.replay(&self.script().to_string());
            self.outcome =
                Err(error.clone().with_note(message!["play reaches this with: ", replay]));
        }
        self
    }

    /// The branch taken at each fork.
    pub(crate) fn branches(&self) -> impl Iterator<Item = Branch> + Send {
        self.path.iter()
    }

    pub(crate) fn replay(&self) -> Replay<'_> {
        let mut narrator = Narrator::new(&self.game, &[], Control::new());
        narrator.viewer = self.viewer;
        Replay {
            narrator,
            guide: Box::new(Branches(self.branches())),
            turns: self.eventful_turns.clone(),
        }
    }

    /// Gives `tell` each step in order, until it fails. It holds no more than one at a time.
    pub(crate) fn retell<E>(
        &self,
        mut tell: impl FnMut(TurnId, Step) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut replay = self.replay();
        while let Some(turn) = replay.next_turn() {
            replay.try_events(|event| tell(turn, Step::Event(event)))?;
            replay.try_changes(|change| tell(turn, Step::Change(change)))?;
        }
        Ok(())
    }
}

/// A turn is told as its events, and then the variables that it left changed.
#[derive(Debug)]
pub(crate) enum Step {
    Event(Event),
    Change(Change),
}

/// A story being played again. For each turn, its user asks for the events and then the changes.
pub(crate) struct Replay<'s> {
    narrator: Narrator<'s>,
    guide: Box<dyn Guide + Send + 's>,
    turns: Range<usize>,
}

impl Replay<'_> {
    pub(crate) fn next_turn(&mut self) -> Option<TurnId> {
        let number = self.turns.next()?;
        while self.narrator.turn.number < number {
            self.events(drop);
            self.changes(drop);
        }
        Some(self.narrator.turn)
    }

    fn events(&mut self, listen: impl FnMut(Event)) {
        // The outcome is known already.
        _ = self.narrator.play_turn(&mut *self.guide, listen);
    }

    fn changes(&mut self, listen: impl FnMut(Change)) {
        self.narrator.close_turn(listen);
    }

    pub(crate) fn try_events<E>(
        &mut self,
        tell: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut told = Ok(());
        self.events(until_failure(tell, &mut told));
        told
    }

    pub(crate) fn try_changes<E>(
        &mut self,
        tell: impl FnMut(Change) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut told = Ok(());
        self.changes(until_failure(tell, &mut told));
        told
    }
}

/// The machine cannot be stopped from outside, so after a failure the rest goes untold.
fn until_failure<T, E>(
    mut tell: impl FnMut(T) -> Result<(), E>,
    told: &mut Result<(), E>,
) -> impl FnMut(T) {
    move |item| {
        if told.is_ok() {
            *told = tell(item);
        }
    }
}

/// Follows the branches, and writes each as a script would have it.
struct ScriptWriter<'a, 'f, G> {
    branches: G,
    out: &'a mut fmt::Formatter<'f>,
    separator: &'static str,
    written: fmt::Result,
}

impl<G: Guide> Guide for ScriptWriter<'_, '_, G> {
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<Branch>> {
        let branch = self.branches.pick(machine)?;
        if let Some(branch) = branch.as_ref().filter(|_| script::takes_entry(machine)) {
            let separator = std::mem::replace(&mut self.separator, ",");
            let entries = machine.spell(branch).join(",");
            self.written = self.written.and_then(|()| write!(self.out, "{separator}{entries}"));
        }
        Ok(branch)
    }
}
