//! Lists solutions by backtracking, with a bipartite matching to look ahead.
//!
//! It takes an instance and one solution of it, and gives every solution once, in a fixed order.
//!
//! The search goes cell by cell and round by round. Each cell first tries the item that a *guide*
//! has for it, and at the start the guide is the known solution. Whenever the search leaves the
//! guide, a matching shows that the round can still be finished, and becomes the guide for the rest
//! of the round. So the search never strays far into a round that cannot be finished.

use std::sync::Arc;

use super::model::{Board, Cell, Instance, OPEN};
use super::solve::match_round;
use crate::work::{Control, Stage};

/// With fewer cells left in a round, trying them is quicker than a matching. Matchings change the
/// guide, so the order of the list depends on this.
const FEWEST_TO_MATCH: usize = 6;

/// The state of the search between two solutions.
#[derive(Clone, Debug)]
pub(super) struct Backtracker {
    board: Board,
    /// The open cells, round by round.
    cells: Vec<Cell>,
    /// For each of those, the item that it tries first, and how many it has tried.
    guide: Vec<u32>,
    tried: Vec<u32>,
    /// The cell to change next, or `None` when all solutions are listed.
    at: Option<usize>,
    listed: u64,
}

impl Backtracker {
    /// The `witness` is a solution, and comes first in the list.
    pub(super) fn new(instance: &Arc<Instance>, witness: &[u32]) -> Self {
        let cells = instance.open_cells();
        Self {
            board: Board::new(instance),
            guide: cells.iter().map(|&cell| witness[instance.index(cell)]).collect(),
            tried: vec![0; cells.len()],
            cells,
            at: Some(0),
            listed: 0,
        }
    }

    /// `None` after the last, or once the work is cancelled.
    pub(super) fn next_solution(&mut self, control: &Control) -> Option<&[u32]> {
        loop {
            let at = self.at.filter(|_| !control.is_cancelled())?;
            if at == self.cells.len() {
                self.at = at.checked_sub(1);
                self.listed += 1;
                control.report(Stage::Dealing, self.listed, 0);
                return Some(&self.board.cells);
            }
            self.at =
                if self.try_next_item(at, control) { Some(at + 1) } else { at.checked_sub(1) };
        }
    }

    /// Gives the cell its next item, or else leaves it open and ready to start over.
    fn try_next_item(&mut self, at: usize, control: &Control) -> bool {
        let (cell, choices) = (self.cells[at], self.board.instance.choices());
        let begins_round = at == 0 || self.cells[at - 1].round != cell.round;
        if self.board.get(cell) != OPEN {
            self.board.take(cell);
        } else if begins_round && self.listed > 0 && !self.can_finish_round(at, cell.round, control)
        {
            // Earlier rounds have changed since the guide was made, so it had to be tested anew.
            return false;
        }
        while self.tried[at] < choices {
            let follows_guide = self.tried[at] == 0;
            let item = (self.guide[at] + self.tried[at]) % choices;
            self.tried[at] += 1;
            if self.board.admits(cell, item) {
                self.board.place(cell, item);
                if follows_guide || self.can_finish_round(at + 1, cell.round, control) {
                    return true;
                }
                self.board.take(cell);
            }
        }
        self.tried[at] = 0;
        false
    }

    /// False only if the round's cells from `from` on cannot be filled. It updates their guide.
    fn can_finish_round(&mut self, from: usize, round: u32, control: &Control) -> bool {
        let rest = &self.cells[from..];
        let rest = &rest[..rest.partition_point(|cell| cell.round == round)];
        if rest.len() < FEWEST_TO_MATCH {
            return true;
        }
        let guide = &mut self.guide[from..][..rest.len()];
        let Ok(Ok(items)) = match_round(&self.board, rest, guide, control) else { return false };
        guide.copy_from_slice(&items);
        true
    }
}
