//! Every position that play can reach, and the moves between them.

use super::outline::Outline;
use super::runaway::Watch;
use super::shape::Shape;
use super::trail;
use super::turn::{SETUP, Turn};
use crate::collections::{Interner, heap_bytes};
use crate::error::{Cause, Result};
use crate::limits::Limit;

/// The most memory spent on remembering outlines. Where they repeat at all, far less does.
const OUTLINE_CACHE_BYTES: usize = 16 << 20;

/// Positions are numbered breadth first. Number 0 is the table before `setup`.
///
/// A position stores only the number of its turn's shape and the positions that the turn leads to.
/// The weights, choices and shifts of seats are in the shape, which many positions share.
#[derive(Debug, Default)]
pub(super) struct Graph {
    pub(super) positions: Interner<u64>,
    shapes: Vec<Shape>,
    shape_bytes: usize,
    shape_of: Vec<u32>,
    targets: Vec<u32>,
    target_ends: Vec<usize>,
}

impl Graph {
    pub(super) fn explore(turn: &mut Turn<'_>) -> Result<Self> {
        let mut graph = Self::default();
        let mut watch = Watch::default();
        let mut cache = OutlineCache::default();
        graph.positions.intern(SETUP);
        while graph.explored() < graph.positions.len() {
            if let Err(error) = graph.explore_next(turn, &mut cache) {
                return Err(watch.explain(error, &graph, turn));
            }
            watch.look(&graph, turn)?;
        }
        Ok(graph)
    }

    fn explore_next(&mut self, turn: &mut Turn<'_>, cache: &mut OutlineCache) -> Result<()> {
        let position = self.explored() as u32;
        let bytes_held = self.bytes() + cache.outlines.bytes();
        turn.control.check(bytes_held + turn.bytes())?;
        if let Err(mishap) = turn.expand(self.positions.get(position), bytes_held) {
            return Err(trail::explain(mishap, position, self, turn));
        }
        if self.positions.len() + turn.outline.exits.len() > u32::MAX as usize {
            return Err(Limit::Positions.into_error());
        }
        self.targets.extend(turn.moves().map(|(_, target)| self.positions.intern(target).0));
        self.target_ends.push(self.targets.len());
        let (shape, is_new) = cache.shape_number(&turn.outline);
        if is_new {
            let shape = Shape::new(&turn.outline, &turn.machine);
            self.shape_bytes += shape.bytes();
            self.shapes.push(shape);
        }
        self.shape_of.push(shape);
        Ok(())
    }

    /// How many positions have their moves.
    pub(super) fn explored(&self) -> usize {
        self.shape_of.len()
    }

    pub(super) fn shape(&self, position: u32) -> &Shape {
        &self.shapes[self.shape_of[position as usize] as usize]
    }

    /// Where each of the shape's exits that is a move leads, in order.
    pub(super) fn targets(&self, position: u32) -> &[u32] {
        let position = position as usize;
        let start = position.checked_sub(1).map_or(0, |before| self.target_ends[before]);
        &self.targets[start..self.target_ends[position]]
    }

    /// For each position, how many moves lead to it.
    pub(super) fn ways_in(&self) -> Vec<u32> {
        let mut ways_in = vec![0; self.positions.len()];
        self.targets.iter().for_each(|&target| ways_in[target as usize] += 1);
        ways_in
    }

    pub(super) fn bytes(&self) -> usize {
        let moves = heap_bytes(&self.targets) + heap_bytes(&self.target_ends);
        self.positions.bytes() + self.shape_bytes + heap_bytes(&self.shape_of) + moves
    }
}

/// The outlines behind the latest shapes.
#[derive(Default)]
struct OutlineCache {
    outlines: Interner<u64>,
    /// The shape of the first of them. The others have the shapes after it.
    first_shape: u32,
    record: Vec<u64>,
}

impl OutlineCache {
    /// The number of the outline's shape, and whether that is yet to be made.
    fn shape_number(&mut self, outline: &Outline) -> (u32, bool) {
        outline.write(&mut self.record);
        if self.outlines.bytes() > OUTLINE_CACHE_BYTES && self.outlines.find(&self.record).is_none()
        {
            self.first_shape += self.outlines.len() as u32;
            self.outlines.clear();
        }
        let (number, is_new) = self.outlines.intern(&self.record);
        (self.first_shape + number, is_new)
    }
}
