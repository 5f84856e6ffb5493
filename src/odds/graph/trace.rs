//! Counterexample traces: a shortest way to a position, as branches that can be told as a script.

use super::Graph;
use super::positions::PositionId;
use crate::collections::{Id, IdVec};
use crate::error::{Error, ErrorKind};
use crate::odds::query::{Query, Root};
use crate::odds::turn::expand::{Expander, TurnError};
use crate::rules::Branch;
use crate::story::{Branches, Story};

/// Replays an error met in the first unexpanded position, so that it names real seats and has a
/// script.
pub(crate) fn explain(failure: TurnError, graph: &Graph, expander: &mut Expander<'_>) -> Error {
    let TurnError { error, way } = failure;
    let query = expander.query;
    let replayed = (error.kind() == ErrorKind::BadInput)
        .then(|| branches_to(PositionId::new(graph.len()), graph, expander))
        .flatten()
        .and_then(|branches| match replay([branches, way].concat(), query).outcome {
            Err(error) if error.kind() == ErrorKind::BadInput => Some(error),
            _ => None,
        });
    replayed.unwrap_or_else(|| query.game.locate(error))
}

/// Plays the script of the query, and then these branches.
pub(crate) fn replay(branches: Vec<u64>, query: &Query<'_>) -> Story {
    let branches = query.prefix.iter().cloned().chain(branches.into_iter().map(Branch::Number));
    query.narrate(&mut Branches(branches))
}

/// The branches from the origin to `goal`, in as few turns as any.
pub(crate) fn branches_to(
    goal: PositionId,
    graph: &Graph,
    expander: &mut Expander<'_>,
) -> Option<Vec<u64>> {
    // Positions are numbered as they are found, so each move to a new number is a first arrival.
    let mut found_from = IdVec::filled(PositionId::ORIGIN, graph.roots);
    for position in graph.ids() {
        for &target in graph.targets(position) {
            if target.index() == found_from.len() {
                found_from.push(position);
            }
        }
    }
    let back =
        |&position: &PositionId| (position.index() >= graph.roots).then(|| found_from[position]);
    let mut path: Vec<PositionId> = std::iter::successors(Some(goal), back).collect();
    path.reverse();
    let Root::Origin(first) = expander.query.roots[path[0].index()] else { return None };
    Some([first.as_slice(), &branches_along(&path, graph, expander)?].concat())
}

/// The branches that lead from each of the positions to the next.
pub(crate) fn branches_along(
    path: &[PositionId],
    graph: &Graph,
    expander: &mut Expander<'_>,
) -> Option<Vec<u64>> {
    let mut branches = Vec::new();
    for hop in path.windows(2) {
        expander.expand(graph.turn_start(hop[0], expander.query)).ok()?;
        let (exit, _) = expander.moves().find(|&(_, to)| to == graph.positions.get(hop[1]))?;
        branches.extend(expander.dag.ways().to(exit));
    }
    Some(branches)
}
