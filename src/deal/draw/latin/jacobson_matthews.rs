//! Jacobson and Matthews' Markov chain, which can reach every Latin square from every other.
//!
//! It takes a Latin square, and gives the one that is reached after a number of moves.
//!
//! A square is seen as a cube of 0s and 1s over rows, columns and items, in which every line sums
//! to 1. A move adds and subtracts 1 at alternate corners of a box, which keeps those sums. That can
//! leave one entry at -1, in an *improper* square, and the next move then starts there.

use crate::random::Random;

/// The 1s of the cube, as three tables: from any two of row, column and item to the third.
struct IncidenceCube {
    side: usize,
    items: Vec<u32>,
    columns: Vec<u32>,
    rows: Vec<u32>,
}

impl IncidenceCube {
    fn put(&mut self, row: usize, column: usize, item: usize) {
        self.items[row * self.side + column] = item as u32;
        self.columns[row * self.side + item] = column as u32;
        self.rows[column * self.side + item] = row as u32;
    }

    /// Where the 1 is on each of the three lines through a triple: its row, column and item.
    fn lines(&self, [row, column, item]: [usize; 3]) -> [usize; 3] {
        let side = self.side;
        [
            self.rows[column * side + item],
            self.columns[row * side + item],
            self.items[row * side + column],
        ]
        .map(|n| n as usize)
    }

    /// From one proper square to the next, through improper ones. In those, one triple counts -1,
    /// and each line through it has two entries: the table's, and one in `other`.
    fn move_to_next_proper(&mut self, random: &mut Random) {
        let mut triple = [(); 3].map(|()| random.index(self.side));
        let (mut other, mut from) = (triple, self.lines(triple));
        if from == triple {
            return;
        }
        loop {
            let ([row, column, item], [far_row, far_column, far_item]) = (triple, from);
            let far = self.lines(from);
            // The lines through the triple keep their other entries.
            self.rows[column * self.side + item] = other[0] as u32;
            self.columns[row * self.side + item] = other[1] as u32;
            self.items[row * self.side + column] = other[2] as u32;
            self.put(row, far_column, far_item);
            self.put(far_row, column, far_item);
            self.put(far_row, far_column, item);
            if far == from {
                return;
            }
            // The far corner is at -1 now. On each line through it, a coin picks one of the two 1s.
            let coins = random.below(8);
            let pairs = [0, 1, 2].map(|axis| {
                if coins >> axis & 1 == 1 {
                    (far[axis], triple[axis])
                } else {
                    (triple[axis], far[axis])
                }
            });
            (triple, from, other) = (from, pairs.map(|pair| pair.0), pairs.map(|pair| pair.1));
        }
    }
}

/// Goes on until it has been at a proper square `visits` times. Counting visits keeps the uniform
/// distribution stationary. Stopping at the first proper square after some number of moves would not.
pub(super) fn jacobson_matthews(
    cells: &mut Vec<u32>,
    side: usize,
    visits: usize,
    random: &mut Random,
) {
    let blank = vec![0; cells.len()];
    let mut cube =
        IncidenceCube { side, items: blank.clone(), columns: blank.clone(), rows: blank };
    cells.iter().enumerate().for_each(|(at, &item)| cube.put(at / side, at % side, item as usize));
    (0..visits).for_each(|_| cube.move_to_next_proper(random));
    *cells = cube.items;
}
