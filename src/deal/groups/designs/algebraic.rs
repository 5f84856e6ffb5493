//! Schedules that can be written down at once.

use super::field::Ring;
use super::shape::{Design, Shape};
use crate::deal::math::round_robin::opponent;

/// As many rounds as these constructions give, up to `wanted`. There is always one.
pub(super) fn construct(shape: Shape, wanted: usize) -> Design {
    let ring = Ring::new(shape.groups);
    if shape.size == 2 {
        (0..wanted.min(shape.most_rounds())).map(|round| pairs(shape, round)).collect()
    } else if shape.size <= ring.slopes() {
        transversal(shape, &ring, wanted)
    } else {
        vec![(0..shape.players()).map(|player| (player / shape.size) as u32).collect()]
    }
}

/// A round of a round robin.
fn pairs(shape: Shape, round: usize) -> Vec<u32> {
    let mut groups = vec![0; shape.players()];
    let partner = |player: usize| opponent(shape.players(), round, player);
    for (group, player) in (0..).zip((0..shape.players()).filter(|&it| it < partner(it))) {
        (groups[player], groups[partner(player)]) = (group, group);
    }
    groups
}

/// A resolvable transversal design, by MacNeish's product of fields.
///
/// The players stand in a column for each place in a group. In round `x`, the player at height `y` in
/// column `c` is in group `y + c × x`. Two of different columns then meet just once, and two of one
/// column never. So if a column can be split into groups, its own schedule gives more rounds. With as
/// many groups as each has players, that makes an affine plane.
fn transversal(shape: Shape, ring: &Ring, wanted: usize) -> Design {
    let Shape { groups: height, size } = shape;
    let across = |x: usize| {
        (0..shape.players()).map(|it| ring.line(it % height, it / height, x) as u32).collect()
    };
    let mut rounds: Design = (0..wanted.min(height)).map(across).collect();
    if wanted > height && height.is_multiple_of(size) {
        let column = Shape { groups: height / size, size };
        let within = |round: Vec<u32>| {
            (0..shape.players())
                .map(|it| round[it % height] + (it / height * column.groups) as u32)
                .collect()
        };
        rounds.extend(construct(column, wanted - height).into_iter().map(within));
    }
    rounds
}
