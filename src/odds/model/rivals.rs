//! Whether a game has one true value.

use crate::collections::IdVec;
use crate::odds::graph::Graph;
use crate::odds::sides::Sides;

/// It has for a lone side, and for two whose gains have a fixed sum. Shares of the wins always do.
pub(crate) fn has_one_value(graph: &Graph, sides: &Sides) -> bool {
    match sides.contested_label() {
        Some(_) => fixed_sum(graph).is_some(),
        None => sides.at_start() <= 2,
    }
}

/// The points of both sides together, if every game comes to the same. Then all ways to one
/// position must have scored alike too, since the same games can follow each.
fn fixed_sum(graph: &Graph) -> Option<i128> {
    let (mut so_far, mut at_end) = (IdVec::filled(None, graph.len()), None);
    graph.root_ids().for_each(|root| so_far[root] = Some(0));
    // Each position is numbered after one that leads to it.
    for position in graph.ids() {
        let (before, shape) = (so_far[position]?, graph.shape(position));
        for ((_, place), &gain) in graph.exits_of(shape).zip(shape.point_sums.as_ref()?) {
            let known =
                place.map_or(&mut at_end, |place| &mut so_far[graph.targets(position)[place]]);
            (*known.get_or_insert(before + gain) == before + gain).then_some(())?;
        }
    }
    at_end
}
