//! A plain deal: a rectangle of item numbers, with no repeat in a row or a column.

use crate::deal::puzzle::Puzzle;
use crate::random::Random;

/// The rules treat players and rounds alike, so the rows are whichever there are fewer of.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) items: usize,
    /// Row by row.
    pub(super) cells: Vec<u32>,
    rows_are_players: bool,
}

impl Grid {
    /// A grid of the puzzle's size that is yet to be filled.
    pub(super) fn blank(puzzle: &Puzzle) -> Self {
        let [players, rounds, items] =
            [puzzle.players, puzzle.rounds, puzzle.items()].map(|n| n as usize);
        let (rows, columns) = (players.min(rounds), players.max(rounds));
        Self {
            rows,
            columns,
            items,
            cells: vec![0; rows * columns],
            rows_are_players: players <= rounds,
        }
    }

    pub(super) fn transpose(&mut self) {
        const TILE: usize = 16;
        let mut turned = vec![0; self.cells.len()];
        for first in (0..self.rows).step_by(TILE) {
            let rows = first..self.rows.min(first + TILE);
            for column in 0..self.columns {
                rows.clone().for_each(|row| {
                    turned[column * self.rows + row] = self.cells[row * self.columns + column];
                });
            }
        }
        (self.rows, self.columns, self.cells) = (self.columns, self.rows, turned);
        self.rows_are_players ^= true;
    }

    /// Laid out as the puzzle's.
    pub(super) fn into_cells(mut self) -> Vec<u32> {
        if !self.rows_are_players {
            self.transpose();
        }
        self.cells
    }

    /// About how many cells redrawing fills, were each column to avoid repeats by itself. It only
    /// multiplies and divides, which every platform rounds alike.
    pub(super) fn cost_of_redrawing(puzzle: &Puzzle) -> f64 {
        let (rows, columns) =
            (puzzle.players.min(puzzle.rounds), puzzle.players.max(puzzle.rounds));
        let items = f64::from(puzzle.items());
        let per_column: f64 = (0..rows).map(|row| items / (items - f64::from(row))).product();
        (0..columns).fold(puzzle.cells.len() as f64, |cells, _| cells * per_column)
    }

    /// Draws each row by itself, and starts over from nothing at the first repeat in a column.
    /// Every valid grid has the same chance in one attempt, so the draw is uniform.
    pub(super) fn redrawn(puzzle: &Puzzle, random: &mut Random) -> Self {
        let mut grid = Self::blank(puzzle);
        let mut pool: Vec<u32> = (0..grid.items as u32).collect();
        let mut fill = |cell: usize| {
            let column = cell % grid.columns;
            pool.swap(column, column + random.index(grid.items - column));
            grid.cells[cell] = pool[column];
            grid.cells[column..cell]
                .iter()
                .step_by(grid.columns)
                .all(|&above| above != pool[column])
        };
        while !(0..puzzle.cells.len()).all(&mut fill) {}
        grid
    }
}
