//! The exact solvers. They take a model and an effort, and give the roots' values as fractions.
//!
//! Without loops that is [`backward`] induction. With loops it is [`policy_iteration`], which
//! writes each policy's equations as a [`system`] and solves them by p-adic [`lifting`](crate::odds::math::lifting).

mod backward;
mod cost;
mod naturals;
mod policy_iteration;
mod system;
mod value;

use self::value::Value;
use crate::error::Result;
use crate::odds::budget::Effort;
use crate::odds::figure::Figure;
use crate::odds::model::Model;

pub(crate) struct Exact {
    /// The figures of each root, column by column.
    pub(crate) roots: Vec<Vec<Figure>>,
    /// The number of turns from the first root, if it is always the same.
    pub(crate) fixed_turns: Option<u64>,
    /// Whether the policy is proven to leave no side anything to gain.
    pub(crate) is_best: bool,
    pub(crate) has_ties: bool,
}

/// `None` if it takes more than the effort. In a game with loops it starts from the model's policy,
/// and changes that only if `improves`.
pub(crate) fn solve(model: &Model, effort: Effort, improves: bool) -> Result<Option<Exact>> {
    let solved: Option<(Vec<Value>, bool)> = if model.has_loops() {
        policy_iteration::solve(model, effort, improves, &mut model.attempt(effort))?
    } else {
        backward::solve(model, &mut model.backward_attempt(effort))?.map(|roots| (roots, true))
    };
    Ok(solved.map(|(roots, is_best)| Exact {
        fixed_turns: roots[0].fixed_turns,
        roots: roots.iter().map(|value| value.figures(&model.columns)).collect(),
        is_best,
        has_ties: roots[0].has_ties,
    }))
}
