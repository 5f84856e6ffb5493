//! One game played through, with real seat numbers.

mod narrator;
mod script;
mod story;

use self::narrator::Narrator;
pub(crate) use self::narrator::{Event, Step, Turn};
pub(crate) use self::script::Script;
pub(crate) use self::story::Outcome;
pub use self::story::Story;
use crate::error::Result;
use crate::random::Random;
use crate::rules::{Game, Machine};
use crate::work::Control;

/// Decides which way a game goes.
pub(crate) trait Guide {
    /// Called each time the `turn` block starts.
    fn begin_turn(&mut self, _machine: &Machine<'_>) -> Result<()> {
        Ok(())
    }

    /// The branch to take at the machine's fork, or `None` to stop there.
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>>;

    /// Called when the game is over.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Takes branches by number. After those it stops, or goes on at random if it has a generator.
#[derive(Debug)]
pub(crate) struct Branches<I>(I, Option<Random>);

impl<I: Iterator<Item = u64>> Branches<I> {
    pub(crate) fn new(
        branches: impl IntoIterator<IntoIter = I>,
        afterwards: Option<Random>,
    ) -> Self {
        Self(branches.into_iter(), afterwards)
    }
}

impl<I: Iterator<Item = u64>> Guide for Branches<I> {
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>> {
        Ok(self.0.next().or_else(|| self.1.as_mut().map(|random| machine.draw(random))))
    }
}

/// Plays until the game ends, fails, or the guide stops. `random` says who chooses at random.
pub(crate) fn narrate(
    game: &Game,
    random: &[bool],
    guide: &mut dyn Guide,
    control: &Control,
) -> Story {
    narrate_to_stop(game, random, guide, control, |_, _| {}).0
}

/// The same, telling `listen` each step, and with the machine as it stopped.
pub(crate) fn narrate_to_stop<'g>(
    game: &'g Game,
    random: &[bool],
    guide: &mut dyn Guide,
    control: &Control,
    listen: impl FnMut(Turn, Step),
) -> (Story, Machine<'g>) {
    let (story, machine) = Narrator::new(game, random, control, listen).play(guide);
    (story.with_replay_note(game), machine)
}
