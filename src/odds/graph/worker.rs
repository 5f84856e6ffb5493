//! One thread's part in exploring: it expands a run of positions, and later adds them to the graph.

use std::mem;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::Graph;
use super::positions::PositionId;
use super::shape_table::{ShapeTable, short_hash};
use crate::collections::{Id, Interner, heap_bytes};
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::odds::query::Query;
use crate::odds::turn::exit::ExitTable;
use crate::odds::turn::expand::{Expander, TurnError};
use crate::odds::turn::shape::{Shape, ShapeId};

/// Numbering a position or following a move takes about as long as this many steps.
const STEPS_A_LOOK_UP: u64 = 40;

/// The memory that a worker may use to go faster. It changes no result.
#[derive(Clone, Copy)]
pub(super) struct ScratchLimits {
    /// It stops early once it has this much to add to the graph.
    pub(super) output_bytes: usize,
    /// It forgets the DAGs that it has seen once they take this much.
    pub(super) cache_bytes: usize,
}

/// A position that has been expanded, and waits to be added to the graph.
struct Expanded {
    shape: ShapeId,
    targets_end: usize,
    /// The memory that expanding it and making its shape took.
    turn_bytes: usize,
    steps: u64,
}

pub(super) struct Worker<'s> {
    pub(super) expander: Expander<'s>,
    /// The positions that it is to expand.
    pub(super) share: Range<usize>,
    /// What stopped it, at the position after those that it has expanded.
    pub(super) failure: Option<TurnError>,
    expanded: Vec<Expanded>,
    targets: Vec<PositionId>,
    /// For each target that is unknown, the length of its key and then the key.
    new_keys: Vec<u64>,
    /// The latest DAGs and the shape of each, since finding a DAG is far cheaper than reducing it.
    cached_dags: Interner<u64>,
    cached_shapes: Vec<(ShapeId, usize)>,
    record: Vec<u64>,
}

impl<'s> Worker<'s> {
    pub(super) fn new(query: &'s Query<'s>, exits: &Arc<ExitTable>) -> Self {
        Self {
            expander: Expander::sharing(query, Arc::clone(exits)),
            share: 0..0,
            failure: None,
            expanded: Vec::new(),
            targets: Vec::new(),
            new_keys: Vec::new(),
            cached_dags: Interner::default(),
            cached_shapes: Vec::new(),
            record: Vec::new(),
        }
    }

    /// Expands its share, or as much of it as the limits allow.
    pub(super) fn expand(
        &mut self,
        graph: &Graph,
        shapes: &Mutex<ShapeTable>,
        limits: ScratchLimits,
    ) {
        self.expanded.clear();
        self.targets.clear();
        self.new_keys.clear();
        if self.cached_dags.bytes() / 2 > limits.cache_bytes {
            // Memory has grown short, and clearing the cache would not give any back.
            (self.cached_dags, self.cached_shapes) = Default::default();
        }
        let mut new_shape_bytes = 0;
        for position in PositionId::range(self.share.clone()) {
            let start = graph.turn_start(position, self.expander.query);
            let steps_before = self.expander.steps;
            let expanded = self.expander.expand(start).and_then(|()| {
                let reduced = self.reduce(shapes, &mut new_shape_bytes, limits.cache_bytes);
                reduced.map_err(|error| TurnError { error, way: Vec::new() })
            });
            let Ok((shape, turn_bytes)) = expanded else {
                self.failure = expanded.err();
                break;
            };
            for (_, key) in self.expander.moves() {
                self.targets.push(PositionId::UNKNOWN);
                self.new_keys.push(key.len() as u64);
                self.new_keys.extend(key);
            }
            let (targets_end, steps) = (self.targets.len(), self.expander.steps - steps_before);
            self.expanded.push(Expanded { shape, targets_end, turn_bytes, steps });
            let output = new_shape_bytes + heap_bytes(&self.new_keys) + heap_bytes(&self.targets);
            if output > limits.output_bytes {
                break;
            }
        }
        self.find_targets(graph);
    }

    /// Numbers the targets that are known. In one tight loop, their cache misses overlap.
    fn find_targets(&mut self, graph: &Graph) {
        let (mut start, mut kept) = (0, 0);
        for target in &mut self.targets {
            let end = start + 1 + self.new_keys[start] as usize;
            match graph.positions.find(&self.new_keys[start + 1..end]) {
                Some(known) => *target = known,
                None => {
                    self.new_keys.copy_within(start..end, kept);
                    kept += end - start;
                }
            }
            start = end;
        }
        self.new_keys.truncate(kept);
    }

    /// The shape of the turn just expanded, and the most memory that the two take to make.
    fn reduce(
        &mut self,
        shapes: &Mutex<ShapeTable>,
        new_bytes: &mut usize,
        cache_bytes: usize,
    ) -> Result<(ShapeId, usize)> {
        self.expander.dag.write(&mut self.record);
        if let Some(known) = self.cached_dags.find(&self.record) {
            return Ok(self.cached_shapes[known as usize]);
        }
        if self.cached_dags.bytes() > cache_bytes {
            self.cached_dags.clear();
            self.cached_shapes.clear();
        }
        let Expander { dag, machine, memory, peak_bytes, query, .. } = &self.expander;
        let mut turn_bytes = *peak_bytes;
        let shape = Shape::new(dag, machine, query.sides.contested_label(), |bytes| {
            turn_bytes = peak_bytes + bytes;
            memory.foresee(turn_bytes)
        })?;
        *new_bytes += shape.bytes();
        let hash = short_hash(&shape);
        let id = shapes.lock().unwrap_or_else(PoisonError::into_inner).intern(shape, hash);
        self.cached_dags.intern(&self.record);
        self.cached_shapes.push((id, turn_bytes));
        Ok((id, turn_bytes))
    }

    /// Adds the expanded positions to the graph, and numbers their new targets. It stops early once
    /// the graph has taken more than `most_steps`.
    ///
    /// This is where it is decided whether the game fits: before each position, from the size of
    /// the graph and of that position's turn alone. Neither depends on how the work was shared.
    pub(super) fn add_to(
        &mut self,
        graph: &mut Graph,
        shapes: &mut ShapeTable,
        exits: &ExitTable,
        most_steps: u64,
    ) -> Result<()> {
        if graph.positions.len() + self.targets.len() >= PositionId::UNKNOWN.index() {
            return Err(Limit::Positions.into_error());
        }
        let (mut keys, mut start) = (&self.new_keys[..], 0);
        for &Expanded { shape, targets_end, turn_bytes, steps } in &self.expanded {
            if graph.steps > most_steps {
                break;
            }
            graph.held.foresee(graph.bytes() + turn_bytes)?;
            let targets = &mut self.targets[mem::replace(&mut start, targets_end)..targets_end];
            for target in targets.iter_mut().filter(|target| **target == PositionId::UNKNOWN) {
                let key;
                (key, keys) = keys[1..].split_at(keys[0] as usize);
                if let widening @ 1.. = graph.positions.widening_bytes(key.len()) {
                    graph.held.foresee(graph.bytes() + widening)?;
                }
                *target = graph.positions.intern(key);
            }
            graph.shared_bytes += shapes.new_bytes(shape, exits);
            graph.push(shape, targets);
            graph.steps += steps + STEPS_A_LOOK_UP * (1 + targets.len() as u64);
            if self.expander.query.patience.is_some_and(|most| graph.steps > most) {
                return Err(Limit::Patience.into_error());
            }
        }
        Ok(())
    }
}
