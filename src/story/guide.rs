//! What decides the forks of a game that is being played.

use crate::error::Result;
use crate::random::Random;
use crate::rules::Machine;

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
