//! End components: sets of positions in which play can stay for ever.
//!
//! In a game of pure chance they are the closed components, and count as the ending `never ends`.
//! With best play they are refused, because the Bellman equations then have more than one solution.
//! They are found as a greatest fixed point: strike out each position that cannot be sure to stay
//! among the rest, until nothing changes.

use super::Graph;
use super::positions::PositionId;
use super::trace;
use crate::collections::{Id, IdVec, Map};
use crate::error::{Cause, Error, Mark, Result};
use crate::odds::math::scc::Components;
use crate::odds::query::Query;
use crate::odds::turn::dag::Link;
use crate::odds::turn::expand::Expander;
use crate::odds::turn::shape::{Node, ShapeId};
use crate::wording::{Message, Term, message};

#[derive(Debug, thiserror::Error)]
#[error("best play is not defined, because the players can make sure that this game never ends")]
struct Stalling;

impl Cause for Stalling {
    fn mark(&self) -> Option<Mark> {
        Some(Mark::Stalling)
    }

    fn hint(&self) -> Option<impl Into<Message>> {
        Some(message![
            "change the rules so that the loop can end whatever is chosen, or use ",
            Term::Play.with(["random"]),
        ])
    }
}

/// In a game of pure chance, marks the components that play cannot leave. Empty if there are none.
pub(crate) fn closed_positions(
    graph: &Graph,
    components: &Components<PositionId>,
) -> IdVec<PositionId, bool> {
    let mut is_closed = IdVec::filled(false, graph.len());
    let mut is_member = IdVec::filled(false, graph.len());
    for members in components.iter() {
        mark(&mut is_member, members, true);
        let stays = |&position: &PositionId| {
            let targets = graph.targets(position);
            targets.len() == graph.shape(position).exits.len()
                && targets.iter().all(|&to| is_member[to])
        };
        mark(&mut is_closed, members, members.iter().all(stays));
        mark(&mut is_member, members, false);
    }
    if is_closed.contains(&true) { is_closed } else { IdVec::default() }
}

fn mark(marks: &mut IdVec<PositionId, bool>, positions: &[PositionId], value: bool) {
    positions.iter().for_each(|&position| marks[position] = value);
}

/// Fails if, from some position, the choosers together can keep play in a loop for certain.
pub(crate) fn refuse_stalling(
    graph: &Graph,
    components: &Components<PositionId>,
    query: &Query<'_>,
) -> Result<()> {
    let mut candidates = Candidates::new(graph);
    for members in components.iter().filter(|members| graph.is_loop(members)) {
        let mut suspects = members.to_vec();
        mark(&mut candidates.contains, members, true);
        while !suspects.is_empty() {
            query.control.check_cancelled()?;
            let before = suspects.len();
            suspects.retain(|&position| {
                candidates.contains[position] = candidates.next(position).is_some();
                candidates.contains[position]
            });
            if suspects.len() == before {
                return Err(candidates.counterexample(&suspects, query));
            }
            suspects.reverse();
        }
    }
    Ok(())
}

/// The positions that have not yet been struck out.
struct Candidates<'a> {
    graph: &'a Graph,
    contains: IdVec<PositionId, bool>,
    /// For each shape and each of its exits, its place among the targets if it is a move.
    places: IdVec<ShapeId, Vec<Option<usize>>>,
    /// What [`Self::next`] gives from each node of the turn in hand, last node first.
    from_last: Vec<Option<PositionId>>,
}

impl<'a> Candidates<'a> {
    fn new(graph: &'a Graph) -> Self {
        let places = IdVec::filled(Vec::new(), graph.shapes.len());
        Self { graph, contains: IdVec::filled(false, graph.len()), places, from_last: Vec::new() }
    }

    /// If the chooser can make sure that the turn ends in a candidate, one that it can end in.
    fn next(&mut self, position: PositionId) -> Option<PositionId> {
        let (shape, targets) = (self.graph.shape(position), self.graph.targets(position));
        let places = &mut self.places[self.graph.shape_id(position)];
        if places.is_empty() {
            places.extend(self.graph.exits_of(shape).map(|(_, place)| place));
        }
        self.from_last.clear();
        for node in shape.nodes.iter().rev() {
            let stay = |link: &Link| match *link {
                Link::Inner(node) => self.from_last[shape.nodes.len() - 1 - node as usize],
                Link::Exit(exit) => {
                    Some(targets[places[exit.index()]?]).filter(|&to| self.contains[to])
                }
            };
            let next = match node {
                Node::Chance(mixture) => {
                    mixture.ways.iter().try_fold(position, |_, (link, _)| stay(link))
                }
                Node::Choice { options, .. } => options.iter().find_map(stay),
            };
            self.from_last.push(next);
        }
        self.from_last.pop().flatten()
    }

    /// The error, with scripts that lead to a loop in the end component and round it.
    fn counterexample(&mut self, members: &[PositionId], query: &Query<'_>) -> Error {
        let error = Stalling.into_error();
        let mut path = Vec::from_iter(members.iter().copied().min());
        let mut place_on_path = Map::default();
        while let Some(&last) = path.last() {
            if let Some(first) = place_on_path.insert(last, path.len() - 1) {
                path.drain(..first);
                break;
            }
            path.push(self.next(last).expect("play can stay in an end component"));
        }
        let mut expander = Expander::new(query);
        let there = trace::branches_to(path[0], self.graph, &mut expander);
        let Some((there, round)) =
            there.zip(trace::branches_along(&path, self.graph, &mut expander))
        else {
            return error;
        };
        let script = |branches| trace::replay(branches, query).script().to_string();
        let (whole, there) = (script([&there[..], &round[..]].concat()), script(there));
        let round = match whole.strip_prefix(&there).unwrap_or_default().trim_start_matches(',') {
            "" => "play".to_owned(),
            round => format!("`{round}`"),
        };
        error
            .with_note(message!["the loop starts after: ", query.game.replay(&there)])
            .with_note(format!("from there, {round} comes back to the same position"))
    }
}
