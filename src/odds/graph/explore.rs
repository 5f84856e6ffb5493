//! Finds every position by a parallel breadth-first search. It takes a query, and gives its graph.
//!
//! The search goes a batch at a time. The workers expand their shares of a batch, and look up where
//! each move leads. One thread then numbers the new positions in order, so the numbers do not
//! depend on how many threads there are.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::runaway::{RunawayDetector, Sample};
use super::shape_table::ShapeTable;
use super::worker::{ScratchLimits, Worker};
use super::{Graph, trace};
use crate::error::{Mark, Result};
use crate::odds::query::Query;
use crate::odds::turn::exit::ExitTable;
use crate::odds::turn::expand::Expander;
use crate::work::{Ledger, Stage};

/// The fewest and the most positions in one worker's share of a batch.
const SHARE: Range<usize> = 32..2048;
/// Long turns go in smaller shares, of about this many steps, so that progress shows.
const SHARE_STEPS: u64 = 1 << 26;
/// After this many steps, which take a second or two, a game with no end in sight counts as large.
pub(crate) const LARGE_STEPS: u64 = 500_000_000;
/// The most that a worker gathers before it adds to the graph.
const OUTPUT_BYTES: usize = 2 << 20;
/// A worker's cache may take this much memory, and its share of this part of what the graph takes.
const CACHE_BYTES: usize = 4 << 20;
const CACHE_PART_OF_GRAPH: usize = 16;
/// All the outputs, and all the caches, each keep within this part of the memory that is free. So
/// they give way as the graph grows, and need no place in the ledger.
const SCRATCH_PART_OF_FREE: u64 = 64;

/// A search that can be put aside, and taken up again.
pub(crate) struct Exploration<'s> {
    query: &'s Query<'s>,
    /// The graph keeps its place in it.
    pub(crate) memory: Ledger,
    graph: Graph,
    workers: Vec<Worker<'s>>,
    exits: Arc<ExitTable>,
    shapes: Mutex<ShapeTable>,
    /// One for each thread, until a turn proves too wide for so many to be in at once.
    most_workers: usize,
    detector: RunawayDetector,
}

impl<'s> Exploration<'s> {
    pub(crate) fn new(query: &'s Query<'s>) -> Self {
        let (exits, memory) = (Arc::default(), query.control.ledger());
        Self {
            query,
            graph: Graph::new(query.roots.len(), &memory),
            memory,
            workers: vec![Worker::new(query, &exits)],
            exits,
            shapes: Mutex::default(),
            most_workers: query.control.pool().size(),
            detector: RunawayDetector::default(),
        }
    }

    /// Explores until it has taken more than so many steps in all. Gives whether the whole game took
    /// no more. `on_large` is called whenever the search is seen to be long.
    pub(crate) fn run_within(&mut self, steps: u64, on_large: &mut dyn FnMut()) -> Result<bool> {
        while self.graph.len() < self.graph.positions.len() && self.graph.steps <= steps {
            let explored = self.explore_batch(steps);
            let mut detector = std::mem::take(&mut self.detector);
            let (graph, expander) = self.for_diagnosis();
            explored.map_err(|error| detector.explain(error, &Sample::of(graph), expander))?;
            detector.look(graph, expander)?;
            self.detector = detector;
            self.query.control.report(Stage::Exploring, self.graph.len() as u64, 0);
            if self.is_large() {
                on_large();
            }
        }
        Ok(self.graph.steps <= steps)
    }

    /// About what the positions that are waiting will take. There may be far more to come.
    pub(crate) fn steps_in_sight(&self) -> u64 {
        let Self { graph, .. } = self;
        let waiting = (graph.positions.len() - graph.len()) as u64;
        (graph.steps / graph.len().max(1) as u64).saturating_mul(waiting)
    }

    fn explore_batch(&mut self, most_steps: u64) -> Result<()> {
        self.query.control.check_cancelled()?;
        let (busy, limits) =
            (self.assign_shares(most_steps - self.graph.steps), self.scratch_limits());
        let Self { query, graph, workers, exits, shapes, .. } = self;
        let pool = query.control.pool();
        pool.for_each(&mut workers[..busy], |worker| worker.expand(graph, shapes, limits));

        let shapes = shapes.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (batch_start, mut failure) = (graph.len(), None);
        for worker in &mut workers[..busy] {
            // After a share that was cut short, the later ones are out of order, and are done
            // again.
            if worker.share.start == graph.len() && failure.is_none() {
                worker.add_to(graph, shapes, exits, most_steps)?;
                failure = worker.failure.take().filter(|_| graph.steps <= most_steps);
            }
        }
        graph.record_size();

        let Some(failure) = failure else { return Ok(()) };
        let had_all_memory = busy == 1 && graph.len() == batch_start;
        if failure.error.is(Mark::OutOfMemory) && !had_all_memory {
            // The next batch begins with that turn, and gives it a larger part of what is free.
            self.most_workers = busy.div_ceil(2);
            workers.iter_mut().for_each(|worker| worker.expander.shrink());
            return Ok(());
        }
        let (graph, expander) = self.for_diagnosis();
        Err(trace::explain(failure, graph, expander))
    }

    /// Shares out the next positions and the free memory. Gives how many workers have some.
    fn assign_shares(&mut self, steps_left: u64) -> usize {
        let waiting = self.graph.len()..self.graph.positions.len();
        let busy = (waiting.len() / SHARE.start).clamp(1, self.most_workers);
        let steps_each = (self.graph.steps / self.graph.len().max(1) as u64).max(1);
        let steps = SHARE_STEPS.min(steps_left / busy as u64);
        let affordable = (steps / steps_each).clamp(1, SHARE.end as u64) as usize;
        let share = waiting.len().div_ceil(busy).min(affordable);
        let Self { query, memory, workers, exits, .. } = self;
        workers.resize_with(workers.len().max(busy), || Worker::new(query, exits));
        for (worker, start) in workers[..busy].iter_mut().zip((waiting.start..).step_by(share)) {
            worker.share = start..(start + share).min(waiting.end);
            worker.failure = None;
            worker.expander.memory = memory.portion(busy);
        }
        workers[busy..].iter_mut().for_each(|idle| idle.expander.shrink());
        busy
    }

    fn scratch_limits(&self) -> ScratchLimits {
        let workers = self.workers.len();
        let spare = self.memory.free() / SCRATCH_PART_OF_FREE / workers as u64;
        let spare = usize::try_from(spare).unwrap_or(usize::MAX);
        let cache_bytes = CACHE_BYTES + self.graph.bytes() / CACHE_PART_OF_GRAPH / workers;
        ScratchLimits { output_bytes: OUTPUT_BYTES.min(spare), cache_bytes: cache_bytes.min(spare) }
    }

    /// An expander for finding out what is wrong. Its ledger leaves out the graph, which may be
    /// what has filled the memory.
    fn for_diagnosis(&mut self) -> (&Graph, &mut Expander<'s>) {
        let expander = &mut self.workers[0].expander;
        expander.memory = self.query.control.ledger();
        (&self.graph, expander)
    }

    /// Few positions waiting can mean that the end is near, so then it takes more work to say so.
    fn is_large(&self) -> bool {
        let graph = &self.graph;
        let work = graph.steps;
        match graph.positions.len() - graph.len() {
            0 => false,
            waiting if waiting < graph.len() / 8 => work > 3 * LARGE_STEPS,
            _ => work > LARGE_STEPS,
        }
    }

    /// The graph, once all of it is explored.
    pub(crate) fn finish(self) -> Graph {
        let Self { mut graph, workers, exits, shapes, .. } = self;
        graph.positions.forget_numbers();
        graph.exits = exits.to_list();
        graph.shapes = shapes.into_inner().unwrap_or_else(PoisonError::into_inner).shapes;
        graph.has_choices = workers.iter().any(|worker| worker.expander.met_choice);
        graph.record_size();
        graph
    }
}
