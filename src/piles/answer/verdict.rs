//! Who wins from one position, and by which moves.

use crate::number::Integer;
use crate::piles::basis::Basis;

/// One of the two players.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Player {
    /// The player who is about to move.
    First,
    /// The other one.
    Second,
}

/// Who wins from a position with best play, and how. [`moves`](crate::piles::moves) has an example.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub(super) winner: Player,
    pub(super) moves: Vec<Vec<Integer>>,
    pub(super) is_complete: bool,
    pub(super) basis: Basis,
    pub(crate) misere: bool,
}

impl Verdict {
    /// Who wins. In misère play, a first player who cannot move has won without one.
    pub fn winner(&self) -> Player {
        self.winner
    }

    /// The piles after each winning move, sorted and without duplicates.
    ///
    /// Piles keep their order, the smaller part of a split comes first, and empty piles are left
    /// out, except in `wythoff`.
    pub fn moves(&self) -> &[Vec<Integer>] {
        &self.moves
    }

    /// Whether those are all the winning moves. If there are too many, only some are listed.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// What the answer rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }
}
