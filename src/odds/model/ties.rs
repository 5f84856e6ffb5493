//! Whether best play meets equal options in a position that it reaches.

use super::Model;
use crate::collections::{Id, IdVec};
use crate::error::Result;
use crate::odds::graph::positions::PositionId;
use crate::odds::turn::dag::Link;
use crate::odds::turn::shape::Node;

/// Follows play from the first root under the policy, until a turn has a tie. `has_tie` is given a
/// position, and for each node of its turn whether play comes to it.
pub(crate) fn are_met(
    model: &Model,
    mut has_tie: impl FnMut(PositionId, &[bool]) -> bool,
) -> Result<bool> {
    if !model.has_best_play() {
        return Ok(false);
    }
    let graph = &model.graph;
    let (mut is_seen, mut pending) = (IdVec::filled(false, graph.len()), vec![PositionId::ORIGIN]);
    let (mut nodes, mut exits) = (Vec::new(), Vec::new());
    while let Some(position) = pending.pop() {
        model.control.check_cancelled()?;
        let shape = graph.shape(position);
        for (marks, count) in [(&mut nodes, shape.nodes.len()), (&mut exits, shape.exits.len())] {
            marks.clear();
            marks.resize(count, false);
        }
        nodes[0] = true;
        for (at, node) in shape.nodes.iter().enumerate() {
            if !nodes[at] {
                continue;
            }
            let mut reach = |link: Link| match link {
                Link::Inner(node) => nodes[node as usize] = true,
                Link::Exit(exit) => exits[exit.index()] = true,
            };
            match node {
                Node::Chance(mixture) => mixture.ways.iter().for_each(|&(link, _)| reach(link)),
                Node::Choice { number, options, .. } => {
                    reach(options[model.actions(position).of(*number as usize).get()]);
                }
            }
        }
        if shape.choices > 0 && has_tie(position, &nodes) {
            return Ok(true);
        }
        let taken = graph.exits_of(shape).zip(&exits).filter(|&(_, &is_taken)| is_taken);
        for target in taken.filter_map(|((_, place), _)| Some(graph.targets(position)[place?])) {
            if !std::mem::replace(&mut is_seen[target], true) {
                pending.push(target);
            }
        }
    }
    Ok(false)
}
