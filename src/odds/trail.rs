//! A short way to a position, as a script.

use super::graph::Graph;
use super::setting::{Root, Setting};
use super::turn::{Mishap, Turn};
use crate::error::{Error, ErrorKind};
use crate::story::{self, Branches, Story};

/// The error in the graph's next position as a game with real seats meets it, with its script.
pub(super) fn explain(mishap: Mishap, graph: &Graph, turn: &mut Turn<'_>) -> Error {
    let Mishap { error, way } = mishap;
    let setting = turn.setting;
    let replayed = (error.kind() == ErrorKind::BadInput)
        .then(|| branches_to(graph.len() as u32, graph, turn))
        .flatten()
        .and_then(|branches| match replay([branches, way].concat(), setting).outcome {
            Err(error) if error.kind() == ErrorKind::BadInput => Some(error),
            _ => None,
        });
    replayed.unwrap_or_else(|| setting.game.locate(error))
}

pub(super) fn replay(branches: Vec<u64>, setting: &Setting<'_>) -> Story {
    story::narrate(
        setting.game,
        &setting.random,
        &mut Branches::new(branches, None),
        &setting.control,
    )
}

/// The branches from the start of the game to `goal`, in as few turns as any.
pub(super) fn branches_to(goal: u32, graph: &Graph, turn: &mut Turn<'_>) -> Option<Vec<u64>> {
    // Positions are numbered as they are found, so each move to a new number is a first arrival.
    let mut found_from = vec![0; graph.roots];
    for position in 0..graph.len() as u32 {
        for &target in graph.targets(position) {
            if target as usize == found_from.len() {
                found_from.push(position);
            }
        }
    }
    let back =
        |&position: &u32| (position as usize >= graph.roots).then(|| found_from[position as usize]);
    let mut path: Vec<u32> = std::iter::successors(Some(goal), back).collect();
    path.reverse();
    let Root::Origin(first) = turn.setting.roots[path[0] as usize] else { return None };
    Some([&turn.setting.prefix, first.as_slice(), &branches_along(&path, graph, turn)?].concat())
}

/// The branches that lead from each of the positions to the next.
pub(super) fn branches_along(path: &[u32], graph: &Graph, turn: &mut Turn<'_>) -> Option<Vec<u64>> {
    let mut branches = Vec::new();
    for hop in path.windows(2) {
        turn.expand(graph.spot(hop[0], turn.setting), 0).ok()?;
        let (exit, _) = turn.moves().find(|&(_, to)| to == graph.positions.get(hop[1]))?;
        branches.extend(turn.outline.ways().to(exit));
    }
    Some(branches)
}
