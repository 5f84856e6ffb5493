//! The exact solvers.

mod backward;
mod budget;
mod column;
mod cost;
mod lifting;
mod loops;
mod modular;
mod reconstruct;
mod system;
mod worth;

pub(super) use self::budget::{Budget, Effort, SPARE_WORK};
use self::worth::Worth;
use super::figure::Figure;
use super::model::Model;
use crate::error::Result;

pub(super) struct Exact {
    /// The figures of each root, column by column.
    pub(super) roots: Vec<Vec<Figure>>,
    /// The number of turns from the first root, if it is always the same.
    pub(super) fixed_turns: Option<u64>,
    /// Whether the strategy is proven to leave no side anything to gain.
    pub(super) is_best: bool,
    pub(super) has_ties: bool,
}

/// `None` if it takes more than the effort. In a game with loops it starts from the model's picks,
/// and changes them only if `improves`.
pub(super) fn solve(model: &Model<'_>, effort: Effort, improves: bool) -> Result<Option<Exact>> {
    let has_loops = model.has_loops();
    let mut budget = if has_loops { Budget::new(effort) } else { Budget::backward(effort, model) };
    let solved: Option<(Vec<Worth>, bool)> = if has_loops {
        loops::solve(model, effort, improves, &mut budget)?
    } else {
        backward::solve(model, &mut budget)?.map(|roots| (roots, true))
    };
    model.setting.note_waste(&budget);
    Ok(solved.map(|(roots, is_best)| Exact {
        fixed_turns: roots[0].fixed_turns,
        roots: roots.iter().map(|worth| worth.figures(&model.columns)).collect(),
        is_best,
        has_ties: roots[0].has_ties,
    }))
}
