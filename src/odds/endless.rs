//! Where play can go on for ever.

use super::graph::Graph;
use super::order::Components;
use super::outline::Link;
use super::setting::Setting;
use super::shape::Step;
use super::trail;
use super::turn::Turn;
use crate::collections::Map;
use crate::error::{Cause, Error, Result};
use crate::wording::{Message, Term, message};

#[derive(Debug, thiserror::Error)]
#[error("best play is not defined, because the players can make sure that this game never ends")]
struct Stalling;

impl Cause for Stalling {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(message![
            "change the rules so that the loop can end whatever is chosen, or use ",
            Term::Play.with(["random"]),
        ])
    }
}

/// In a game of pure chance, marks the components that play cannot leave. Empty if there are none.
pub(super) fn closed_positions(graph: &Graph, components: &Components) -> Vec<bool> {
    let mut is_closed = vec![false; graph.len()];
    let mut is_member = vec![false; graph.len()];
    for members in components.iter() {
        mark(&mut is_member, members, true);
        let stays = |&position: &u32| {
            let targets = graph.targets(position);
            targets.len() == graph.shape(position).exits.len()
                && targets.iter().all(|&to| is_member[to as usize])
        };
        mark(&mut is_closed, members, members.iter().all(stays));
        mark(&mut is_member, members, false);
    }
    if is_closed.contains(&true) { is_closed } else { Vec::new() }
}

fn mark(marks: &mut [bool], positions: &[u32], value: bool) {
    positions.iter().for_each(|&position| marks[position as usize] = value);
}

/// Fails if, from some position, the choosers together can keep play in a loop for certain.
pub(super) fn refuse_stalling(
    graph: &Graph,
    components: &Components,
    setting: &Setting<'_>,
) -> Result<()> {
    let mut trap = Trap::new(graph);
    for members in components.iter().filter(|members| graph.is_loop(members)) {
        // Strike out the positions that cannot be sure to stay among the rest, until none is left.
        let mut suspects = members.to_vec();
        mark(&mut trap.holds, members, true);
        while !suspects.is_empty() {
            setting.control.check(0)?;
            let before = suspects.len();
            suspects.retain(|&position| {
                trap.holds[position as usize] = trap.next(position).is_some();
                trap.holds[position as usize]
            });
            if suspects.len() == before {
                return Err(trap.show(&suspects, setting));
            }
            suspects.reverse();
        }
    }
    Ok(())
}

/// The positions that might hold play for ever.
struct Trap<'a> {
    graph: &'a Graph,
    holds: Vec<bool>,
    /// For each shape and each of its exits, its place among the targets if it is a move.
    places: Vec<Vec<Option<usize>>>,
    from_last: Vec<Option<u32>>,
}

impl<'a> Trap<'a> {
    fn new(graph: &'a Graph) -> Self {
        let places = vec![Vec::new(); graph.shapes.len()];
        Self { graph, holds: vec![false; graph.len()], places, from_last: Vec::new() }
    }

    /// If the chooser can make sure that the turn ends in the trap, one place where it then can.
    fn next(&mut self, position: u32) -> Option<u32> {
        let (shape, targets) = (self.graph.shape(position), self.graph.targets(position));
        let places = &mut self.places[self.graph.shape_number(position)];
        if places.is_empty() {
            places.extend(self.graph.exits_of(shape).map(|(_, place)| place));
        }
        self.from_last.clear();
        for step in shape.steps.iter().rev() {
            let stay = |link: &Link| match *link {
                Link::Inner(step) => self.from_last[shape.steps.len() - 1 - step as usize],
                Link::Exit(exit) => {
                    Some(targets[places[exit as usize]?]).filter(|&to| self.holds[to as usize])
                }
            };
            let next = match step {
                Step::Chance(mixture) => mixture.ways.iter().try_fold(0, |_, (link, _)| stay(link)),
                Step::Choice { options, .. } => options.iter().find_map(stay),
            };
            self.from_last.push(next);
        }
        self.from_last.pop().flatten()
    }

    /// The error, with scripts that lead to a loop in the trap and round it.
    fn show(&mut self, trapped: &[u32], setting: &Setting<'_>) -> Error {
        let error = Stalling.into_error();
        let mut path = Vec::from_iter(trapped.iter().copied().min());
        let mut place_on_path = Map::default();
        while let Some(&last) = path.last() {
            if let Some(first) = place_on_path.insert(last, path.len() - 1) {
                path.drain(..first);
                break;
            }
            path.push(self.next(last).expect("every position left in the trap can stay in it"));
        }
        let mut turn = Turn::new(setting);
        let there = trail::branches_to(path[0], self.graph, &mut turn);
        let Some((there, round)) = there.zip(trail::branches_along(&path, self.graph, &mut turn))
        else {
            return error;
        };
        let script = |branches| trail::replay(branches, setting).script().to_string();
        let (whole, there) = (script([&there[..], &round].concat()), script(there));
        let round = match whole.strip_prefix(&there).unwrap_or_default().trim_start_matches(',') {
            "" => "play".to_owned(),
            round => format!("`{round}`"),
        };
        error
            .with_note(message!["the loop starts after: ", setting.game.replay(&there)])
            .with_note(format!("from there, {round} comes back to the same position"))
    }
}
