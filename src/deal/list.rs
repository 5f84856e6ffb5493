//! Every deal, one after another.
//!
//! The search goes cell by cell, and each cell first tries what a guide says. At the start the guide
//! is a whole deal. Whenever the search leaves it, a matching shows that the round can still be
//! finished, and becomes the guide. So it never strays far into a round that has no end.

use std::iter::FusedIterator;

use super::board::Board;
use super::dealt::Deal;
use super::problem::Problem;
use super::puzzle::{Cell, OPEN};
use super::solve::fill_round;
use crate::error::{Cause, Result};
use crate::wording::Message;
use crate::work::Stage;

/// With fewer cells left in a round, trying them is quicker than a matching.
const FEWEST_TO_MATCH: usize = 6;

#[derive(Debug, thiserror::Error)]
#[error("deals with repeats are not counted or listed")]
struct Repeats;

impl Cause for Repeats {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some("leave out --repeat".to_owned())
    }
}

pub(super) fn refuse_repeats(problem: &Problem) -> Result<()> {
    if problem.0.puzzle.switches.repeat { Err(Repeats.into_error()) } else { Ok(()) }
}

/// The deals of a problem, in a fixed order. It holds one deal at a time, however many there are,
/// and ends early if the work is cancelled.
#[derive(Clone, Debug)]
pub struct Deals {
    problem: Problem,
    board: Board,
    cells: Vec<Cell>,
    /// For each of those, the item that it tries first, and how many it has tried.
    guide: Vec<u32>,
    tried: Vec<u32>,
    /// The cell to change next, or `None` when all deals are listed.
    at: Option<usize>,
    listed: u64,
}

/// Lists every way to fill the empty cells, once. See the [module](super) for an example.
///
/// # Errors
///
/// Those of [`draw`](super::draw).
pub fn list(problem: &Problem) -> Result<Deals> {
    refuse_repeats(problem)?;
    let (witness, puzzle) = (problem.witness()?, &problem.0.puzzle);
    let cells = puzzle.open_cells();
    let (guide, tried) =
        (cells.iter().map(|&cell| witness[puzzle.index(cell)]).collect(), vec![0; cells.len()]);
    Ok(Deals {
        problem: problem.clone(),
        board: Board::new(puzzle),
        cells,
        guide,
        tried,
        at: Some(0),
        listed: 0,
    })
}

impl Iterator for Deals {
    type Item = Deal;

    fn next(&mut self) -> Option<Deal> {
        loop {
            let at = self.at.filter(|_| !self.problem.control().is_cancelled())?;
            if at == self.cells.len() {
                (self.at, self.listed) = (at.checked_sub(1), self.listed + 1);
                self.problem.control().report(Stage::Dealing, self.listed, 0);
                return Some(Deal::new(&self.problem, self.board.cells.clone()));
            }
            self.at = if self.try_next_item(at) { Some(at + 1) } else { at.checked_sub(1) };
        }
    }
}

impl FusedIterator for Deals {}

impl Deals {
    fn try_next_item(&mut self, at: usize) -> bool {
        let (cell, choices) = (self.cells[at], self.board.puzzle.choices());
        let begins_round = at == 0 || self.cells[at - 1].round != cell.round;
        if self.board.get(cell) != OPEN {
            self.board.take(cell);
        } else if begins_round && self.listed > 0 && !self.can_finish_round(at, cell.round) {
            return false;
        }
        while self.tried[at] < choices {
            let item = (self.guide[at] + self.tried[at]) % choices;
            self.tried[at] += 1;
            if self.board.admits(cell, item) {
                self.board.place(cell, item);
                if self.tried[at] == 1 || self.can_finish_round(at + 1, cell.round) {
                    return true;
                }
                self.board.take(cell);
            }
        }
        self.tried[at] = 0;
        false
    }

    fn can_finish_round(&mut self, from: usize, round: u32) -> bool {
        let rest = &self.cells[from..];
        let rest = &rest[..rest.partition_point(|cell| cell.round == round)];
        if rest.len() < FEWEST_TO_MATCH {
            return true;
        }
        let guide = &mut self.guide[from..][..rest.len()];
        let matched = fill_round(&self.board, rest, guide, self.problem.control());
        matched.is_ok_and(|items| items.map(|items| guide.copy_from_slice(&items)).is_ok())
    }
}
