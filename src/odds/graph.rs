//! Every position that play can reach, and the moves between them.

use super::offsets::Offsets;
use super::outline::Exit;
use super::positions::Positions;
use super::setting::Setting;
use super::shape::Shape;
use super::turn::Spot;
use crate::collections::heap_bytes;

/// Positions are numbered breadth first, after the roots.
///
/// A position stores only the number of its turn's shape and the positions that the turn leads to.
/// The weights, choices and shifts of seats are in the shape, which many positions share.
#[derive(Debug)]
pub(super) struct Graph {
    pub(super) positions: Positions,
    pub(super) roots: usize,
    pub(super) exits: Vec<Exit>,
    pub(super) shapes: Vec<Shape>,
    /// The memory of the exits and shapes.
    pub(super) shared_bytes: usize,
    /// Whether any turn offers a choice between options, to any kind of player.
    pub(super) has_choices: bool,
    shape_of: Vec<u32>,
    targets: Vec<u32>,
    target_starts: Offsets,
}

impl Graph {
    pub(super) fn new(roots: usize) -> Self {
        Self {
            positions: Positions::after_roots(roots),
            roots,
            exits: Vec::new(),
            shapes: Vec::new(),
            shared_bytes: 0,
            has_choices: false,
            shape_of: Vec::new(),
            targets: Vec::new(),
            target_starts: Offsets::new(),
        }
    }

    /// Gives the next position its moves.
    pub(super) fn push(&mut self, shape: u32, targets: &[u32]) {
        self.shape_of.push(shape);
        self.targets.extend_from_slice(targets);
        self.target_starts.push(targets.len() as u32);
    }

    /// How many positions have their moves, the roots included. Once explored, all do.
    pub(super) fn len(&self) -> usize {
        self.shape_of.len()
    }

    /// How many real positions have been found.
    pub(super) fn count(&self) -> usize {
        self.positions.len() - self.roots
    }

    pub(super) fn moves(&self) -> usize {
        self.targets.len()
    }

    pub(super) fn spot<'a>(&'a self, position: u32, setting: &'a Setting<'_>) -> Spot<'a> {
        let root = setting.roots.get(position as usize);
        root.map_or_else(|| Spot::Position(self.positions.get(position)), Spot::Root)
    }

    #[inline(always)]
    pub(super) fn shape_number(&self, position: u32) -> usize {
        self.shape_of[position as usize] as usize
    }

    pub(super) fn shape(&self, position: u32) -> &Shape {
        &self.shapes[self.shape_number(position)]
    }

    /// Where each of the shape's exits that is a move leads, in order.
    #[inline(always)]
    pub(super) fn targets(&self, position: u32) -> &[u32] {
        &self.targets[self.target_starts.range(position)]
    }

    /// Each exit of the shape, and for a move its place among a position's targets.
    pub(super) fn exits_of<'a>(
        &'a self,
        shape: &'a Shape,
    ) -> impl Iterator<Item = (&'a Exit, Option<usize>)> {
        shape.exits.iter().scan(0, |moves, &exit| {
            let exit = &self.exits[exit as usize];
            let is_move = matches!(exit, Exit::Move { .. });
            *moves += usize::from(is_move);
            Some((exit, is_move.then(|| *moves - 1)))
        })
    }

    /// Whether play can go round in a strongly connected component.
    pub(super) fn is_loop(&self, members: &[u32]) -> bool {
        members.len() > 1 || self.targets(members[0]).contains(&members[0])
    }

    /// Whether any choice is left to best play.
    pub(super) fn has_best_play(&self) -> bool {
        self.shapes.iter().any(|shape| shape.choices > 0)
    }

    /// For each position, how many moves lead to it.
    pub(super) fn ways_in(&self) -> Vec<u32> {
        let mut ways_in = vec![0; self.len()];
        self.targets.iter().for_each(|&target| ways_in[target as usize] += 1);
        ways_in
    }

    pub(super) fn bytes(&self) -> usize {
        let moves = heap_bytes(&self.targets) + self.target_starts.bytes();
        self.positions.bytes_with(0) + self.shared_bytes + heap_bytes(&self.shape_of) + moves
    }
}
