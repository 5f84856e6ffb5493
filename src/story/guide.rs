//! What decides the forks of a game that is being played.

use crate::error::Result;
use crate::rules::{Branch, Machine};

/// Decides which way a game goes.
pub(crate) trait Guide {
    /// Called each time the `turn` block starts.
    fn begin_turn(&mut self) -> Result<()> {
        Ok(())
    }

    /// The branch to take at the machine's fork, or `None` to stop there.
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<Branch>>;

    /// Called when the game is over.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Takes these branches, and stops after them.
#[derive(Debug)]
pub(crate) struct Branches<I>(pub(crate) I);

impl<I: Iterator<Item = Branch>> Guide for Branches<I> {
    fn pick(&mut self, _: &Machine<'_>) -> Result<Option<Branch>> {
        Ok(self.0.next())
    }
}
