//! Backward induction over the layers: each is solved after all that it can lead to, and is dropped
//! once no layer that is still to solve can lead to it.

use std::ops::Range;

use super::group::{Bounds, Extent, Group};
use super::passes::{Passes, Source, Worker};
use super::problem::{Problem, Values};
use crate::error::Result;
use crate::odds::layers::lanes::{LANES, Vector};
use crate::odds::layers::space::{Layers, Scratch};
use crate::odds::layers::turns::{Target, Turns};
use crate::work::{Control, Ledger, Stage};

/// Small blocks are put together until a group has this many positions.
const SMALLEST_GROUP: usize = 4 * LANES;
/// One thread solves a group up to this size by itself. All share a larger one, unless the layer has
/// enough others to keep them busy, and there is memory for that.
const LARGEST_FOR_ONE: usize = 64 * LANES;
/// Turns are kept between passes in this much memory and so much for each position of the game, or in
/// this part of what is free.
const CACHE_BYTES: u64 = 8 << 20;
const CACHE_BYTES_EACH: u64 = 4;
const CACHE_PART_OF_FREE: u64 = 8;

/// The figures of each root, and what the proof needs. `None` if some group could not be solved.
pub(super) fn solve(
    problem: &Problem,
    mut layers: Box<dyn Layers>,
    memory: &Ledger,
    control: &Control,
) -> Result<Option<(Vec<Values>, Bounds)>> {
    let (survey, count) = (layers.survey(), layers.count());
    let (positions, roots) = (survey.positions, survey.roots.len());
    // A worker has three vectors for each node at most, and one for each term.
    let vectors = 3 * survey.order.nodes.len() + survey.template.terms.counts().0;
    let worker_bytes = vectors.min(3 * survey.observed.most_visits) * size_of::<Vector<f64>>();
    let _one_worker = memory.reserve(worker_bytes)?;
    let spare = memory.free() / CACHE_PART_OF_FREE / worker_bytes.max(1) as u64;
    let threads = (1 + spare).min(control.pool().size() as u64) as usize;
    let mut workers = Vec::from_iter(std::iter::repeat_with(Worker::default).take(threads));
    let mut induction = Induction {
        problem,
        values: std::iter::repeat_with(Values::default).take(count).collect(),
        bounds: Bounds::new(problem),
        // Without best play there is only one pass.
        cache_bytes: if problem.has_best_play() {
            CACHE_BYTES + CACHE_BYTES_EACH * positions
        } else {
            0
        },
        working_bytes: 6 * Values::bytes_each(problem) as u64
            + 16 * survey.observed.counts.moves / positions.max(1),
        memory,
        control,
    };

    let mut is_read_by_root = vec![false; count];
    let (mut scratch, mut turns) = (Scratch::default(), Turns::default());
    for root in 0..roots {
        layers.root_turns(root, &mut scratch, &mut turns);
        turns.targets.iter().for_each(|target| is_read_by_root[target.layer as usize] = true);
    }
    let (mut held, mut done, mut kept) = (memory.reservation(), 0, count);
    for layer in (0..count).rev() {
        while !layers.is_within_reach(layer, kept - 1) {
            kept -= 1;
            if !is_read_by_root[kept] {
                layers.forget(kept);
                let bytes = std::mem::take(&mut induction.values[kept]).bytes();
                held.record(held.bytes() - bytes);
            }
        }
        let (size, before) = (layers.size(layer).0, held.bytes());
        held.grow(size.saturating_mul(Values::bytes_each(problem)))?;
        let Some(values) = induction.solve_layer(&*layers, layer, &mut workers)? else {
            return Ok(None);
        };
        held.record(before + values.bytes());
        (induction.values[layer], done) = (values, done + size as u64);
        control.report(Stage::Solving, done, positions);
    }

    let extent =
        Extent { first: Target { layer: u32::MAX, place: 0 }, positions: 1, blocks: Vec::new() };
    let mut found = (Vec::new(), induction.bounds.clone());
    for root in 0..roots {
        let source =
            |_, scratch: &mut Scratch, turns: &mut Turns| layers.root_turns(root, scratch, turns);
        let Some((values, bounds)) =
            induction.solve_group(&*layers, &extent, &source, &mut workers, 1)?
        else {
            return Ok(None);
        };
        found.0.push(values);
        found.1.merge(&bounds);
    }
    Ok(Some(found))
}

struct Induction<'a> {
    problem: &'a Problem,
    /// By layer.
    values: Vec<Values>,
    bounds: Bounds,
    cache_bytes: u64,
    /// About what a position takes while its group is being solved.
    working_bytes: u64,
    memory: &'a Ledger,
    control: &'a Control,
}

impl Induction<'_> {
    fn solve_layer(
        &mut self,
        layers: &dyn Layers,
        layer: usize,
        workers: &mut [Worker],
    ) -> Result<Option<Values>> {
        let solve = |extent: &Extent, workers: &mut [Worker], sharers: usize| {
            let source = |batch: usize, scratch: &mut Scratch, turns: &mut Turns| {
                let (first, start) = (extent.first.place as usize, batch * LANES);
                let end = extent.positions.min(start + LANES);
                layers.turns(layer, first + start..first + end, scratch, turns);
            };
            self.solve_group(layers, extent, &source, workers, sharers)
        };
        let (size, block_ends) = layers.size(layer);
        let mut jobs: Vec<_> =
            groups(layer, size, block_ends).into_iter().map(|it| (it, None)).collect();
        let threads = workers.len();
        let affordable =
            self.memory.free() / CACHE_PART_OF_FREE / threads as u64 / self.working_bytes;
        let largest = ((size + size / 8) / threads).min(affordable as usize).max(LARGEST_FOR_ONE);
        let mut small: Vec<_> = jobs.iter_mut().filter(|job| job.0.positions <= largest).collect();
        // The largest go first, so that the threads finish together.
        small.sort_by_key(|job| std::cmp::Reverse(job.0.positions));
        self.control.pool().distribute(workers, small.into_iter(), |worker, (extent, result)| {
            *result = Some(solve(extent, std::slice::from_mut(worker), threads));
        });
        let (mut all, mut worst) = (Values::default(), self.bounds.clone());
        for (extent, result) in jobs {
            let Some((values, bounds)) = result.unwrap_or_else(|| solve(&extent, workers, 1))?
            else {
                return Ok(None);
            };
            all.append(values);
            worst.merge(&bounds);
        }
        self.bounds = worst;
        Ok(Some(all))
    }

    /// So many `sharers` may be solving a group each.
    fn solve_group(
        &self,
        layers: &dyn Layers,
        extent: &Extent,
        source: Source<'_>,
        workers: &mut [Worker],
        sharers: usize,
    ) -> Result<Option<(Values, Bounds)>> {
        let memory = self.memory.snapshot();
        let widths = (0..self.problem.quantities.len()).map(|it| self.problem.width(it));
        let _history = memory.reserve(extent.history_bytes(widths.max().unwrap_or(1)))?;
        let spare = memory.free().saturating_sub(extent.positions as u64 * self.working_bytes);
        let cache_bytes = self.cache_bytes.min(spare / CACHE_PART_OF_FREE / sharers as u64);
        let (count, held) = (extent.positions.div_ceil(LANES), memory.reservation());
        let passes = Passes::new(count, source, workers, cache_bytes as usize, held, self.control)?;
        let mut group =
            Group::new(self.problem, (&self.values, &self.bounds), extent, passes, &memory);
        group.warm_start(layers);
        group.solve()
    }
}

/// Cuts a layer into groups, between its blocks if it has any.
fn groups(layer: usize, size: usize, block_ends: &[u32]) -> Vec<Extent> {
    let extent = |places: Range<usize>, blocks| Extent {
        first: Target { layer: layer as u32, place: places.start as u32 },
        positions: places.len(),
        blocks,
    };
    if block_ends.is_empty() {
        let starts = (0..size).step_by(SMALLEST_GROUP);
        return starts.map(|at| extent(at..size.min(at + SMALLEST_GROUP), Vec::new())).collect();
    }
    let (mut groups, mut blocks, mut first, mut start) = (Vec::new(), Vec::new(), 0, 0);
    for end in block_ends.iter().map(|&end| end as usize) {
        blocks.push(start - first..end - first);
        start = end;
        if end - first >= SMALLEST_GROUP || end == size {
            groups.push(extent(first..end, std::mem::take(&mut blocks)));
            first = end;
        }
    }
    groups
}
