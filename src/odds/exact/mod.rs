//! The exact solvers.

mod backward;
mod column;
mod lifting;
mod loops;
mod modular;
mod system;
mod worth;

use self::worth::Worth;
use super::figure::Figure;
use super::model::Model;
use crate::error::Result;

/// How much work exact figures are worth. It is counted in steps and never in time, so that a game
/// is solved the same way on every machine.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Effort {
    /// A moment in a game with loops, and some seconds in one without.
    Cheap,
    /// About a minute, where nothing else gives an answer.
    LastResort,
    Unlimited,
}

/// What is left of an [`Effort`], in multiplications of words.
pub(super) struct Budget(u64);

impl Budget {
    pub(super) fn new(effort: Effort, has_loops: bool) -> Self {
        Self(match effort {
            Effort::Cheap if has_loops => 200_000_000,
            Effort::Cheap => 3_000_000_000,
            Effort::LastResort => 20_000_000_000,
            Effort::Unlimited => u64::MAX,
        })
    }

    /// Gives whether there was enough.
    pub(super) fn spend(&mut self, work: usize) -> bool {
        self.0 = self.0.saturating_sub(work as u64);
        self.0 > 0
    }
}

pub(super) struct Exact {
    /// The figures of each root, column by column.
    pub(super) roots: Vec<Vec<Figure>>,
    /// The number of turns from the first root, if it is always the same.
    pub(super) fixed_turns: Option<u64>,
    /// Whether the strategy is proven to leave no side anything to gain.
    pub(super) is_best: bool,
}

/// `None` if it takes more than the effort. In a game with loops it starts from the model's picks,
/// and changes them only if `improves`.
pub(super) fn solve(model: &Model<'_>, effort: Effort, improves: bool) -> Result<Option<Exact>> {
    let has_loops = model.has_loops();
    let mut budget = Budget::new(effort, has_loops);
    let solved: Option<(Vec<Worth>, bool)> = if has_loops {
        loops::solve(model, effort, improves, &mut budget)?
    } else {
        backward::solve(model, &mut budget)?.map(|roots| (roots, true))
    };
    Ok(solved.map(|(roots, is_best)| Exact {
        fixed_turns: roots[0].fixed_turns,
        roots: roots.iter().map(|worth| worth.figures(&model.columns)).collect(),
        is_best,
    }))
}
