//! A Latin rectangle: a table of items with no repeat in a row or a column.

use crate::deal::model::Instance;

/// The rules treat players and rounds alike, so the rows are whichever there are fewer of.
#[derive(Clone, Debug)]
pub(super) struct Rectangle {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) items: usize,
    /// Row by row.
    pub(super) cells: Vec<u32>,
    rows_are_players: bool,
}

impl Rectangle {
    /// A rectangle of the instance's size that is yet to be filled.
    pub(super) fn blank(instance: &Instance) -> Self {
        let [players, rounds, items] =
            [instance.players, instance.rounds, instance.items()].map(|n| n as usize);
        let (rows, columns) = (players.min(rounds), players.max(rounds));
        Self {
            rows,
            columns,
            items,
            cells: vec![0; rows * columns],
            rows_are_players: players <= rounds,
        }
    }

    /// It goes a band of rows at a time, which keeps both tables in the cache.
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

    /// Laid out as the instance's.
    pub(super) fn into_cells(mut self) -> Vec<u32> {
        if !self.rows_are_players {
            self.transpose();
        }
        self.cells
    }
}
