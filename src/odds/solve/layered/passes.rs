//! Passes over the batches of a group, which the threads share.

use super::bellman::Bellman;
use super::equations::{Equations, Flow, Matrix};
use super::problem::STEPS;
use super::sweeps::Buffers;
use crate::collections::heap_bytes;
use crate::error::Result;
use crate::odds::layers::lanes::{LANES, Mask};
use crate::odds::layers::space::Scratch;
use crate::odds::layers::turns::Turns;
use crate::work::{Control, Reservation};

/// Memory and cancelling are checked after each wave of batches, which has about this many moves.
const MOVES_A_WAVE: usize = 1 << 19;
const FEWEST_JOBS_A_WAVE: usize = 8;
const BATCHES_A_JOB: usize = 16;
const MOST_KEPT_TO_THE_END: usize = 256;

/// Makes the turns of the batch with this number.
pub(super) type Source<'a> = &'a (dyn Fn(usize, &mut Scratch, &mut Turns) + Sync);

/// A thread's buffers.
#[derive(Debug, Default)]
pub(super) struct Worker {
    pub(super) tools: Tools,
    pub(super) buffers: Buffers,
    scratch: Scratch,
    turns: Turns,
    found: Findings,
}

#[derive(Debug, Default)]
pub(super) struct Tools {
    pub(super) bellman: Bellman,
    pub(super) flow: Flow,
    pub(super) masks: Vec<Mask>,
}

/// What is kept of a batch from one pass to the next.
#[derive(Debug, Default)]
pub(super) struct Batch {
    /// The policy's equations, with the constants of each quantity.
    pub(super) matrix: Matrix,
    pub(super) constants: Vec<Vec<f64>>,
    /// Other equations for the steps, where those do not follow the policy.
    pub(super) detour: Option<(Matrix, Vec<f64>)>,
    /// The least by which a best option led when they were written, and how far any utility may have
    /// moved since. While that is under half of the lead, the policy is still the best.
    pub(super) gap: f64,
    pub(super) moved: f64,
    pub(super) ties: Mask,
}

impl Batch {
    pub(super) fn equations(&self, quantity: usize) -> Equations<'_> {
        match &self.detour {
            Some((matrix, constants)) if quantity == STEPS => Equations { matrix, constants },
            _ => Equations { matrix: &self.matrix, constants: &self.constants[quantity] },
        }
    }

    fn bytes(&self) -> usize {
        let constants: usize =
            self.constants.iter().map(|it| size_of_val(it) + heap_bytes(it)).sum();
        let detour = self.detour.as_ref().map_or(0, |it| it.0.bytes() + heap_bytes(&it.1));
        self.matrix.bytes() + constants + detour
    }
}

/// The worst of each of these in a pass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Findings {
    pub(super) residual: f64,
    pub(super) largest: f64,
}

impl Findings {
    fn worst(self, other: Self) -> Self {
        let worse = |a: f64, b: f64| if a.total_cmp(&b).is_lt() { b } else { a };
        Self {
            residual: worse(self.residual, other.residual),
            largest: worse(self.largest, other.largest),
        }
    }
}

pub(super) struct Passes<'a> {
    pub(super) batches: Vec<Batch>,
    pub(super) workers: &'a mut [Worker],
    pub(super) control: &'a Control,
    source: Source<'a>,
    /// The turns of the first batches, once they are made. Keeping them changes no result.
    cache: Vec<Option<Turns>>,
    is_draining: bool,
    batches_a_wave: usize,
    /// The memory of the batches and the cache.
    held: Reservation,
}

impl<'a> Passes<'a> {
    pub(super) fn new(
        count: usize,
        source: Source<'a>,
        workers: &'a mut [Worker],
        cache_bytes: usize,
        mut held: Reservation,
        control: &'a Control,
    ) -> Result<Self> {
        let Worker { scratch, turns, .. } = &mut workers[0];
        source(0, scratch, turns);
        let mut cache = vec![Some(turns.clone())];
        cache.resize((cache_bytes / turns.bytes()).clamp(1, count), None);
        let cached = if cache.len() > 1 { cache.len() * turns.bytes() } else { 0 };
        held.resize(count * (size_of::<Batch>() + size_of::<Option<Turns>>()) + cached)?;
        let jobs = MOVES_A_WAVE / BATCHES_A_JOB / turns.targets.len().max(LANES);
        let batches_a_wave = jobs.max(FEWEST_JOBS_A_WAVE) * BATCHES_A_JOB;
        let batches = std::iter::repeat_with(Batch::default).take(count).collect();
        Ok(Self {
            batches,
            workers,
            control,
            source,
            cache,
            is_draining: false,
            batches_a_wave,
            held,
        })
    }

    /// Does `work` on each batch that is `wanted`. Both are given its number.
    pub(super) fn run(
        &mut self,
        wanted: impl Fn(usize, &Batch) -> bool + Sync,
        work: impl Fn(usize, &mut Batch, &Turns, &mut Tools) -> Findings + Sync,
    ) -> Result<Findings> {
        let (source, is_draining) = (self.source, self.is_draining);
        let visit =
            |worker: &mut Worker, number, batch: &mut Batch, cached: Option<&mut Option<Turns>>| {
                if !wanted(number, batch) {
                    return;
                }
                let Worker { tools, scratch, turns, found, .. } = worker;
                if !matches!(cached, Some(Some(_))) {
                    source(number, scratch, turns);
                }
                let drained;
                let turns = match cached {
                    Some(cached) if is_draining => {
                        drained = cached.take();
                        drained.as_ref().unwrap_or(turns)
                    }
                    Some(cached) => cached.get_or_insert_with(|| turns.clone()),
                    None => turns,
                };
                *found = found.worst(work(number, batch, turns, tools));
            };
        self.for_each(&visit)?;
        let found = self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.found));
        Ok(found.fold(Findings::default(), Findings::worst))
    }

    /// For the last pass, whose equations take the most memory: it uses up a cache that is large.
    pub(super) fn make_room(&mut self) {
        self.is_draining = self.cache.len() > MOST_KEPT_TO_THE_END;
    }

    /// The same from the last batch to the first, on one thread.
    pub(super) fn run_backward(
        &mut self,
        wanted: impl Fn(usize) -> bool,
        work: impl Fn(usize, &Turns, &mut Tools),
    ) -> Result<()> {
        let Worker { tools, scratch, turns, .. } = &mut self.workers[0];
        for number in (0..self.batches.len()).rev().filter(|&number| wanted(number)) {
            self.control.check_cancelled()?;
            (self.source)(number, scratch, turns);
            work(number, turns, tools);
        }
        Ok(())
    }

    fn for_each(&mut self, visit: Visit<'_>) -> Result<()> {
        let (mut cache, size) = (&mut self.cache[..], self.batches_a_wave);
        let waves = self.batches.len() / size;
        for (wave, batches) in self.batches.chunks_mut(size).enumerate() {
            let before: usize = batches.iter().map(Batch::bytes).sum();
            let firsts = (wave * size..).step_by(BATCHES_A_JOB);
            let job = |(batches, first): (_, usize)| {
                let cached = cache.split_off_mut(..cache.len().min(BATCHES_A_JOB));
                (first, batches, cached.unwrap_or_default())
            };
            let jobs: Vec<(usize, &mut [Batch], _)> =
                batches.chunks_mut(BATCHES_A_JOB).zip(firsts).map(job).collect();
            self.control.pool().distribute(
                self.workers,
                jobs.into_iter(),
                |worker, (first, batches, cached)| {
                    let mut cached = cached.iter_mut();
                    (first..)
                        .zip(batches)
                        .for_each(|(number, it)| visit(worker, number, it, cached.next()));
                },
            );
            self.control.check_cancelled()?;
            let after: usize = batches.iter().map(Batch::bytes).sum();
            self.held.resize(self.held.bytes() + after - before)?;
            // Memory that is given back stays with the process, so failing late would cost the graph's room.
            let to_come = after.saturating_sub(before) * waves.saturating_sub(wave + 1);
            self.held.foresee(self.held.bytes() + to_come * 3 / 4)?;
        }
        Ok(())
    }
}

type Visit<'a> = &'a (dyn Fn(&mut Worker, usize, &mut Batch, Option<&mut Option<Turns>>) + Sync);
