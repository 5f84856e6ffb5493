//! How much work fractions are worth.
//!
//! Work is counted and never timed, so that a game is solved the same way on every machine. A unit
//! is about one multiplication of words, or a nanosecond.

use crate::odds::model::Model;

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(in crate::odds) enum Effort {
    /// So many times less than cheap, for a sweep whose earlier settings have wasted work.
    Slight(u64),
    /// Under a second, and half of what decimals would take.
    Cheap,
    /// A minute or two, where nothing else gives an answer.
    LastResort,
    Unlimited,
}

/// What fractions may cost in the smallest game without loops.
pub(in crate::odds) const SPARE_WORK: u64 = 800_000_000;
/// The same for lifting and for carrying chances forward, of which one answer may need several.
const SPARE_WORK_A_PART: u64 = 200_000_000;
/// How many times less each slighter effort is, and the slightest.
const SLIGHTER: u64 = 4;
const SLIGHTEST: u64 = 64;

impl Effort {
    pub(in crate::odds) fn slighter(self) -> Self {
        Self::Slight(if let Self::Slight(times) = self {
            SLIGHTEST.min(times * SLIGHTER)
        } else {
            SLIGHTER
        })
    }
}

/// Half of what decimals cost for a position, for a move, and for each column of a move.
const ALLOWED_A_POSITION: u64 = 500;
const ALLOWED_A_MOVE: u64 = 130;
const ALLOWED_A_COLUMN: u64 = 3;

/// What is left of an [`Effort`].
pub(in crate::odds) struct Budget {
    left: u64,
    /// The part of it that does not grow with the game.
    spare: u64,
}

impl Budget {
    /// For lifting, or for carrying chances forward.
    pub(in crate::odds) fn new(effort: Effort) -> Self {
        let spare = match effort {
            Effort::Slight(times) => SPARE_WORK_A_PART / times,
            Effort::Cheap => SPARE_WORK_A_PART,
            Effort::LastResort => 20_000_000_000,
            Effort::Unlimited => u64::MAX,
        };
        Self { left: spare, spare }
    }

    /// For a game without loops, where fractions that are found save the decimals.
    pub(super) fn backward(effort: Effort, Model { graph, columns, .. }: &Model<'_>) -> Self {
        let spare = match effort {
            Effort::Slight(times) => SPARE_WORK / times,
            Effort::Cheap => SPARE_WORK,
            Effort::LastResort => 120_000_000_000,
            Effort::Unlimited => u64::MAX,
        };
        let each_move = ALLOWED_A_MOVE + ALLOWED_A_COLUMN * columns.len() as u64;
        let allowed = (graph.moves() as u64).saturating_mul(each_move);
        let left =
            spare.saturating_add(allowed).saturating_add(graph.len() as u64 * ALLOWED_A_POSITION);
        Self { left, spare }
    }

    /// Gives whether there was enough.
    pub(in crate::odds) fn spend(&mut self, work: usize) -> bool {
        self.left = self.left.saturating_sub(work as u64);
        self.left > 0
    }

    /// The spare work that went for nothing, as it did if the budget ran out.
    pub(in crate::odds) fn wasted(&self) -> u64 {
        if self.left == 0 { self.spare } else { 0 }
    }
}
