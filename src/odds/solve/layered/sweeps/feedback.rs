//! Solves a block at once if all of its loops go through a few positions, as those of Pig go through
//! the start of each player's turn.
//!
//! Call the positions that a sweep reads before it has renewed them the *feedback set*. One sweep
//! gives every figure as a constant plus a multiple of each of theirs. That leaves a tiny system.

use std::ops::Range;

use crate::odds::solve::layered::equations::{Equations, Matrix};

const LARGEST_SET: usize = 3;
/// Larger blocks are not searched, since they have no such set, or would take much memory.
const LARGEST_BLOCK: usize = 1 << 14;

/// The multiple of each feedback position's figure, and then the constant.
pub(super) type Affine = [f64; LARGEST_SET + 1];
/// Each feedback position's own figure.
const UNITS: [Affine; LARGEST_SET] =
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];

/// For one figure, whose terms have the `weight` of their signed chance. `constant` reads a lane's from
/// its batch's. Gives each position's figure, unless the set is too large. `rows` is a buffer.
pub(super) fn solve<'a>(
    batches: &[Equations<'_>],
    block: Range<usize>,
    weight: impl Fn(f64) -> f64,
    constant: impl Fn(&[f64], usize) -> f64,
    rows: &'a mut Vec<Affine>,
) -> Option<impl Iterator<Item = f64> + 'a> {
    if block.len() > LARGEST_BLOCK {
        return None;
    }
    let (mut set, mut size) = ([0; LARGEST_SET], 0);
    rows.clear();
    for (batch, lanes) in Matrix::pieces(block.clone()) {
        let Equations { matrix, constants } = batches[batch];
        for (lane, terms) in lanes.clone().zip(matrix.rows(lanes)) {
            let mut row = Affine::default();
            row[LARGEST_SET] = constant(constants, lane);
            for term in terms {
                let (chance, from) =
                    (weight(matrix.chance(term)), (term.from as usize).wrapping_sub(block.start));
                let later = match rows.get(from) {
                    Some(&renewed) => renewed,
                    None if chance == 0.0 => continue,
                    None => {
                        let place = set[..size].iter().position(|&it| it == from).unwrap_or(size);
                        (*set.get_mut(place)?, size) = (from, size.max(place + 1));
                        UNITS[place]
                    }
                };
                row = std::array::from_fn(|at| row[at] + chance * later[at]);
            }
            rows.push(row);
        }
    }
    // Gauss-Jordan elimination: each member's row is made free of it, and put into the others'.
    let mut system = set.map(|member| rows[member]);
    for pivot in 0..size {
        let stays = std::mem::take(&mut system[pivot][pivot]);
        let solved = system[pivot].map(|part| part / (1.0 - stays));
        for row in &mut system {
            let multiple = std::mem::take(&mut row[pivot]);
            (0..row.len()).for_each(|at| row[at] += multiple * solved[at]);
        }
        system[pivot] = solved;
    }
    let figure = move |row: &Affine| {
        (0..LARGEST_SET).fold(row[LARGEST_SET], |sum, at| sum + row[at] * system[at][LARGEST_SET])
    };
    Some(rows.iter().map(figure))
}
