//! A short way to an error in play, as a script.

use super::graph::Graph;
use super::turn::{Mishap, Turn};
use crate::error::{Error, ErrorKind};
use crate::play::{self, Branches, Outcome};

/// The error as a game with real seats meets it, with the script that leads there.
pub(super) fn explain(mishap: Mishap, position: u32, graph: &Graph, turn: &mut Turn<'_>) -> Error {
    let Mishap { error, way } = mishap;
    if error.kind() != ErrorKind::BadInput {
        return turn.game.locate(error);
    }
    let replayed = branches_to(position, graph, turn).and_then(|mut branches| {
        branches.extend(way);
        let story = play::narrate(turn.game, &turn.random, &mut Branches::new(branches));
        match story.outcome {
            Outcome::Failed(error) if error.kind() == ErrorKind::BadInput => Some(error),
            _ => None,
        }
    });
    replayed.unwrap_or_else(|| turn.game.locate(error))
}

/// The branches from the start of the game to `goal`, in as few turns as any.
fn branches_to(goal: u32, graph: &Graph, turn: &mut Turn<'_>) -> Option<Vec<u64>> {
    // Positions are numbered as they are found, so each move to a new number is a first arrival.
    let mut found_from = vec![0];
    for position in 0..graph.explored() as u32 {
        for &target in graph.targets(position) {
            if target as usize == found_from.len() {
                found_from.push(position);
            }
        }
    }
    let mut turns = Vec::new();
    let mut position = goal;
    while position != 0 {
        let before = found_from[position as usize];
        turn.expand(graph.positions.get(before), 0).ok()?;
        let (exit, _) = turn.moves().find(|&(_, to)| to == graph.positions.get(position))?;
        turns.push(turn.outline.way_to(exit));
        position = before;
    }
    Some(turns.into_iter().rev().flatten().collect())
}
