//! What happened in one game.

use crate::error::{Error, ErrorKind};
use crate::rules::{Change, Game, Observer};

#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// A roll, draw, chance or choice.
    Fork {
        verb: &'static str,
        value: String,
    },
    Tally {
        label: u32,
        seat: u32,
        amount: i64,
    },
    Reverse,
    Remove(u32),
    Again,
    Pass(u32),
    Win(Vec<u32>),
    End(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Turn {
    /// From 1. Turn 0 is `setup`.
    pub(crate) number: usize,
    pub(crate) seat: u32,
    pub(crate) events: Vec<Event>,
    pub(crate) changes: Vec<Change>,
}

impl Turn {
    pub(super) fn new(number: usize, seat: u32) -> Self {
        Self { number, seat, events: Vec::new(), changes: Vec::new() }
    }
}

impl Observer for Turn {
    fn tally(&mut self, label: u32, seat: u32, amount: i64) {
        self.events.push(Event::Tally { label, seat, amount });
    }

    fn removed(&mut self, seat: u32) {
        self.events.push(Event::Remove(seat));
    }

    fn reversed(&mut self) {
        self.events.push(Event::Reverse);
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    /// Every seat of the winning sides.
    Won(Vec<u32>),
    Ended(String),
    /// The script ran out, and this is what it would have had to say next.
    Waiting(String),
    Failed(Error),
}

/// One game, turn by turn, as far as it went.
#[derive(Clone, Debug)]
pub struct Story {
    pub(crate) turns: Vec<Turn>,
    /// The entries that replay it.
    pub(crate) script: Vec<String>,
    pub(crate) branches: Vec<u64>,
    pub(crate) turns_begun: usize,
    pub(crate) outcome: Outcome,
}

impl Story {
    /// Tells an error in the rules how to get there again.
    pub(super) fn with_replay_note(mut self, game: &Game) -> Self {
        if let Outcome::Failed(error) = &mut self.outcome
            && error.kind() == ErrorKind::BadInput
            && error.line_and_column().is_some()
        {
            let note = format!("play reaches this with: {}", game.play_command(&self.script));
            *error = error.clone().with_note(note);
        }
        self
    }

    /// What cut the game short, if anything did.
    pub fn error(&self) -> Option<&Error> {
        match &self.outcome {
            Outcome::Failed(error) => Some(error),
            _ => None,
        }
    }
}
