//! A deal as a rectangle of item numbers, with no repeat in a row or a column.

use super::problem::Problem;

/// The rules treat players and rounds alike, so the rows are whichever there are fewer of.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) items: usize,
    /// Row by row.
    pub(super) cells: Vec<u32>,
    rows_are_rounds: bool,
}

impl Grid {
    /// A grid of the problem's size that is yet to be filled.
    pub(super) fn blank(problem: &Problem) -> Self {
        let (players, rounds) = (problem.players().len(), problem.rounds());
        Self {
            rows: players.min(rounds),
            columns: players.max(rounds),
            items: problem.items().len(),
            cells: vec![0; players * rounds],
            rows_are_rounds: rounds <= players,
        }
    }

    pub(super) fn dealt(&self, round: usize, player: usize) -> u32 {
        let (row, column) = if self.rows_are_rounds { (round, player) } else { (player, round) };
        self.cells[row * self.columns + column]
    }
}
