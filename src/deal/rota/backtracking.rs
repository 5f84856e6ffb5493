//! Goes through all solutions in a fixed order, a cell at a time.

use std::sync::Arc;

use super::draft::Draft;
use super::rules::Rules;
use crate::deal::model::{Cell, OPEN};
use crate::work::Budget;

#[derive(Clone, Debug)]
pub(crate) struct Backtracker {
    draft: Draft,
    /// The open cells, round by round, each with how many of its round come after it.
    cells: Vec<(Cell, u32)>,
    /// The cell that is to get its next item. `None` at the end.
    at: Option<usize>,
}

impl Backtracker {
    /// The rules must have a solution.
    pub(crate) fn new(rules: &Arc<Rules>) -> Self {
        let open = rules.instance.open_cells();
        let rounds = open.chunk_by(|a, b| a.round == b.round);
        let cells =
            rounds.flat_map(|cells| cells.iter().copied().zip((0..cells.len() as u32).rev()));
        Self { draft: Draft::new(rules), cells: cells.collect(), at: Some(0) }
    }

    /// `None` after the last, or once the budget is spent.
    pub(crate) fn next_solution(&mut self, budget: &mut Budget<'_>) -> Option<&[u32]> {
        let choices = self.draft.instance().choices();
        loop {
            let at = self.at?;
            let Some(&(cell, later)) = self.cells.get(at) else {
                self.at = at.checked_sub(1);
                return Some(&self.draft.cells);
            };
            budget.spend(choices as usize)?;
            let draft = &mut self.draft;
            let first = if draft.get(cell) == OPEN { 0 } else { draft.open(cell) + 1 };
            // If the places that must be filled take all the cells that are left, this takes one of them.
            let needs = |item: u32| draft.vacancies(cell.round, item)[0];
            let is_free = (0..choices).map(needs).sum::<u32>() <= later;
            let item = (first..choices)
                .find(|&item| (is_free || needs(item) > 0) && draft.admits(cell, item));
            item.inspect(|&item| draft.fill(cell, item));
            self.at = if item.is_some() { Some(at + 1) } else { at.checked_sub(1) };
        }
    }

    /// How many solutions are left, unless the budget runs out.
    pub(crate) fn count(mut self, mut budget: Budget<'_>) -> Option<u64> {
        let count = std::iter::from_fn(|| self.next_solution(&mut budget).map(drop)).count();
        self.at.is_none().then_some(count as u64)
    }
}
