//! Every position that play can reach, and the moves between them. [`explore`] builds it.

pub(crate) mod end_components;
pub(crate) mod explore;
pub(crate) mod positions;
pub(crate) mod runaway;
mod shape_table;
mod trace;
mod worker;

use self::positions::{PositionId, Positions};
use super::math::offsets::Offsets;
use super::query::Query;
use super::turn::exit::{Exit, ExitId};
use super::turn::expand::TurnStart;
use super::turn::shape::{Shape, ShapeId};
use crate::collections::{Id, IdVec, heap_bytes};
use crate::work::{Ledger, Reservation};

/// The state space, in compressed sparse rows. A *position* is a state at the start of a turn, a
/// *move* is a way out of its turn that does not end the game, and that leads to a *target*.
///
/// A position stores only the number of its turn's shape and the positions that the turn leads to.
/// The weights, choices and shifts of seats are in the shape, which many positions share.
#[derive(Debug)]
pub(crate) struct Graph {
    pub(crate) positions: Positions,
    /// How many of the first positions stand for the query's roots.
    pub(crate) roots: usize,
    pub(crate) exits: IdVec<ExitId, Exit>,
    pub(crate) shapes: IdVec<ShapeId, Shape>,
    /// The memory of the exits and shapes.
    shared_bytes: usize,
    /// Whether any turn offers a choice between options, to any kind of player.
    pub(crate) has_choices: bool,
    /// The work of exploring so far. Unlike the workers' own counts, it is the same in every run.
    steps: u64,
    shape_of: IdVec<PositionId, ShapeId>,
    targets: Vec<PositionId>,
    target_starts: Offsets,
    held: Reservation,
}

impl Graph {
    fn new(roots: usize, memory: &Ledger) -> Self {
        Self {
            positions: Positions::after_roots(roots),
            roots,
            exits: IdVec::default(),
            shapes: IdVec::default(),
            shared_bytes: 0,
            has_choices: false,
            steps: 0,
            shape_of: IdVec::default(),
            targets: Vec::new(),
            target_starts: Offsets::new(),
            held: memory.reservation(),
        }
    }

    /// Gives the next position its moves.
    fn push(&mut self, shape: ShapeId, targets: &[PositionId]) {
        self.shape_of.push(shape);
        self.targets.extend_from_slice(targets);
        self.target_starts.push(targets.len() as u32);
    }

    /// How many positions have their moves, the roots included. Once explored, all do.
    pub(crate) fn len(&self) -> usize {
        self.shape_of.len()
    }

    #[inline]
    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = PositionId> + use<> {
        PositionId::range(0..self.len())
    }

    pub(crate) fn root_ids(&self) -> impl Iterator<Item = PositionId> + use<> {
        PositionId::range(0..self.roots)
    }

    /// How many real positions have been found.
    pub(crate) fn count(&self) -> usize {
        self.positions.len() - self.roots
    }

    pub(crate) fn moves(&self) -> usize {
        self.targets.len()
    }

    pub(crate) fn turn_start<'a>(
        &'a self,
        position: PositionId,
        query: &'a Query<'_>,
    ) -> TurnStart<'a> {
        let root = query.roots.get(position.index());
        root.map_or_else(|| TurnStart::Position(self.positions.get(position)), TurnStart::Root)
    }

    #[inline(always)]
    pub(crate) fn shape_id(&self, position: PositionId) -> ShapeId {
        self.shape_of[position]
    }

    pub(crate) fn shape(&self, position: PositionId) -> &Shape {
        &self.shapes[self.shape_id(position)]
    }

    /// Where each of the shape's exits that is a move leads, in order.
    #[inline(always)]
    pub(crate) fn targets(&self, position: PositionId) -> &[PositionId] {
        &self.targets[self.target_starts.range(position.index())]
    }

    /// Each exit of the shape, and for a move its place among a position's targets.
    pub(crate) fn exits_of<'a>(
        &'a self,
        shape: &'a Shape,
    ) -> impl Iterator<Item = (&'a Exit, Option<usize>)> {
        shape.exits.iter().scan(0, |moves, &exit| {
            let exit = &self.exits[exit];
            let is_move = matches!(exit, Exit::Move { .. });
            *moves += usize::from(is_move);
            Some((exit, is_move.then(|| *moves - 1)))
        })
    }

    /// Whether play can go round in a strongly connected component.
    pub(crate) fn is_loop(&self, members: &[PositionId]) -> bool {
        members.len() > 1 || self.targets(members[0]).contains(&members[0])
    }

    /// Whether any choice is left to best play.
    pub(crate) fn has_best_play(&self) -> bool {
        self.shapes.iter().any(|shape| shape.choices > 0)
    }

    /// For each position, how many moves lead to it.
    pub(crate) fn ways_in(&self) -> IdVec<PositionId, u32> {
        let mut ways_in = IdVec::filled(0, self.len());
        self.targets.iter().for_each(|&target| ways_in[target] += 1);
        ways_in
    }

    /// Frees the positions' keys, which no solver reads.
    pub(crate) fn forget_keys(&mut self) {
        self.positions.forget_keys();
        self.record_size();
    }

    fn record_size(&mut self) {
        self.held.record(self.bytes());
    }

    #[inline]
    fn bytes(&self) -> usize {
        let moves = heap_bytes(&self.targets) + self.target_starts.bytes();
        self.positions.bytes() + self.shared_bytes + heap_bytes(&self.shape_of) + moves
    }
}
