//! One game as it went. Only its branches are kept, and it is played again to be told, so a long
//! game takes next to no memory.

use std::fmt;

use super::narrator::{Event, Narrator, Step, Turn};
use super::{Branches, Guide};
use crate::error::{Error, ErrorKind};
use crate::rules::Game;
use crate::wording::message;
use crate::work::Control;

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    /// Every seat of the winning sides.
    Won(Vec<u32>),
    Ended(String),
    /// The script ran out, and this is what it would have had to say next.
    Waiting(String),
    Failed(Error),
}

/// One game, as far as it went.
#[derive(Clone, Debug)]
pub struct Story {
    pub(super) path: Path,
    /// Whether any fork took an entry of a script.
    pub(crate) has_script: bool,
    pub(crate) turns_begun: usize,
    pub(crate) outcome: Outcome,
}

impl Story {
    /// Tells an error in the rules how to get there again.
    pub(super) fn with_replay_note(mut self, game: &Game) -> Self {
        let is_in_the_rules =
            |error: &&Error| error.kind() == ErrorKind::BadInput && error.place().is_some();
        if let Some(error) = self.error().filter(is_in_the_rules) {
            let replay = game.replay(&self.script(game).to_string());
            let note = message!["play reaches this with: ", replay];
            self.outcome = Outcome::Failed(error.clone().with_note(note));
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

    /// The branch taken at each fork.
    pub(crate) fn branches(&self) -> impl Iterator<Item = u64> {
        self.path.iter()
    }

    /// Gives `tell` each step in order, until it fails.
    pub(crate) fn retell<E>(
        &self,
        game: &Game,
        mut tell: impl FnMut(Turn, Step) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut told = Ok(());
        let listen = |turn, step| {
            if told.is_ok() {
                told = tell(turn, step);
            }
        };
        let guide: &mut dyn Guide = &mut Branches::new(self.branches(), None);
        Narrator::new(game, &[], &Control::new(), listen).play(guide);
        told
    }

    /// The entries that replay it, parted by commas.
    pub(crate) fn script(&self, game: &Game) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let mut comma = "";
            self.retell(game, |_, step| match step {
                Step::Event(Event::Fork { entries, is_scripted: true, .. }) => (entries.iter())
                    .try_for_each(|entry| {
                        write!(f, "{}{entry}", std::mem::replace(&mut comma, ","))
                    }),
                _ => Ok(()),
            })
        })
    }
}

/// Branch numbers in LEB128, which takes one byte for most.
#[derive(Clone, Debug, Default)]
pub(super) struct Path(Vec<u8>);

impl Path {
    /// Marks a byte that is not the last of its number.
    const MORE: u8 = 0x80;

    pub(super) fn push(&mut self, mut branch: u64) {
        while branch >= Self::MORE.into() {
            self.0.push(branch as u8 | Self::MORE);
            branch >>= 7;
        }
        self.0.push(branch as u8);
    }

    fn iter(&self) -> impl Iterator<Item = u64> {
        let number = |bytes: &[u8]| {
            bytes.iter().rev().fold(0, |high, byte| high << 7 | u64::from(byte & !Self::MORE))
        };
        self.0.split_inclusive(|byte| byte & Self::MORE == 0).map(number)
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_branches_of_every_size() {
        let branches = (0..64).flat_map(|bits| [1 << bits, (1 << bits) - 1, u64::MAX >> bits]);
        let mut path = Path::default();
        branches.clone().for_each(|branch| path.push(branch));
        assert!(path.iter().eq(branches));
    }
}
