//! The exact solver: each position's worth from those of the positions after it.

mod column;
mod worth;

use dashu_int::UBig;

use self::worth::Sequel;
pub(super) use self::worth::{Rows, Worth};
use super::graph::Graph;
use super::order;
use super::outline::{Exit, Link};
use super::shape::{Mixture, Step};
use super::turn::Turn;
use crate::collections::Map;
use crate::error::{Cause, ErrorKind, Result};

/// For a position and a fork of its turn, the best option, where that is not the first.
pub(super) type Picks = Map<(u32, u32), u32>;

#[derive(Debug, thiserror::Error)]
#[error("a position can come round again in this game, and only games without loops are solved")]
struct Loops;

impl Cause for Loops {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Limit
    }

    fn hint(&self) -> Option<String> {
        Some(
            "count the turns in a `table` variable, and `end` the game after a number of them"
                .to_owned(),
        )
    }
}

pub(super) fn rows<'a>(turn: &'a Turn<'_>) -> Rows<'a> {
    Rows {
        sides: &turn.sides,
        endings: turn.game.endings().len(),
        tallies: turn.game.tallies().len(),
    }
}

/// The worth of the whole game, seat by seat. Best play is noted in `picks`, if that is given.
pub(super) fn solve(graph: &Graph, turn: &Turn<'_>, picks: Option<&mut Picks>) -> Result<Worth> {
    let count = graph.positions.len();
    let per_position = 2 * size_of::<u32>() + size_of::<Option<Box<Worth>>>();
    let bytes_held = graph.bytes() + turn.bytes() + count * per_position;
    turn.control.check(bytes_held)?;

    let successors = |position| graph.targets(position).iter().copied();
    let order = order::from_start(&mut graph.ways_in(), successors);
    if order.len() < count {
        return Err(Loops.into_error());
    }
    let worths = std::iter::repeat_with(|| None).take(count).collect();
    let mut solver = Solver { graph, turn, rows: rows(turn), worths, picks, bytes_held };
    let mut readers_left = graph.ways_in();
    for &position in order[1..].iter().rev() {
        let worth = solver.worth_of(position)?;
        solver.bytes_held += worth.bytes();
        solver.worths[position as usize] = Some(Box::new(worth));
        // Only the worths along the front of the work are kept.
        for target in successors(position).map(|target| target as usize) {
            readers_left[target] -= 1;
            if let Some(spent) = solver.worths[target].take_if(|_| readers_left[target] == 0) {
                solver.bytes_held -= spent.bytes();
            }
        }
    }
    solver.worth_of(0)
}

struct Solver<'a> {
    graph: &'a Graph,
    turn: &'a Turn<'a>,
    rows: Rows<'a>,
    worths: Vec<Option<Box<Worth>>>,
    picks: Option<&'a mut Picks>,
    bytes_held: usize,
}

impl Solver<'_> {
    fn worth_of(&mut self, position: u32) -> Result<Worth> {
        let shape = self.graph.shape(position);
        let mut targets = self.graph.targets(position).iter();
        let exit = |&known: &u32| match &self.turn.known_exits[known as usize] {
            Exit::Move { ring, new_turn } => {
                let worth = targets.next().and_then(|&to| self.worths[to as usize].as_deref());
                let worth = worth.expect("a worth is kept until all that lead to it are solved");
                Sequel::Move { worth, ring, new_turn: *new_turn }
            }
            Exit::Win(sides) => Sequel::Win(sides),
            Exit::End(label) => Sequel::End(*label),
        };
        let exits: Vec<Sequel<'_>> = shape.exits.iter().map(exit).collect();

        let mut bytes_held =
            self.bytes_held + self.picks.as_ref().map_or(0, |p| p.allocation_size());
        let mut from_last: Vec<Worth> = Vec::with_capacity(shape.steps.len());
        for step in shape.steps.iter().rev() {
            let sequel = |link: &Link| match *link {
                Link::Inner(step) => {
                    Sequel::Step(&from_last[shape.steps.len() - 1 - step as usize])
                }
                Link::Exit(exit) => exits[exit as usize],
            };
            let worth = match step {
                Step::Chance(Mixture { total, ways, credits }) => {
                    let ways: Vec<_> =
                        ways.iter().map(|(to, weight)| (sequel(to), weight)).collect();
                    self.rows.mix(shape.seated, total, &ways, credits)?
                }
                Step::Choice { side, fork, options } => {
                    let best = self.rows.best(*side, options.iter().map(sequel));
                    if let Some(picks) = self.picks.as_mut().filter(|_| best > 0) {
                        picks.insert((position, *fork), best as u32);
                    }
                    let certain = [(sequel(&options[best]), &UBig::ONE)];
                    self.rows.mix(shape.seated, &UBig::ONE, &certain, &[])?
                }
            };
            bytes_held += worth.bytes();
            self.turn.control.check(bytes_held)?;
            from_last.push(worth);
        }
        Ok(from_last.pop().expect("every shape has a first step"))
    }
}
