//! Solves a *group*: some whole blocks of one layer, given the figures of all later layers.
//!
//! 1. Policy iteration finds the utilities. Each round picks the best options, and solves their
//!    equations a little more closely than the last.
//! 2. One more pass checks the utilities, and writes the equations of every other quantity.
//! 3. Those are solved, each by itself.
//! 4. Wherever options are nearly equal, the steps are raised until they bound those of any of them.

use std::ops::Range;

use super::passes::{Batch, Findings, Passes, Worker};
use super::problem::{Known, Problem, STEPS, UTILITY, Values};
use super::stalling::Suspects;
use super::sweeps::{History, Solved, System, Tolerance, largest};
use crate::error::Result;
use crate::odds::layers::lanes::{LANES, Vector, has};
use crate::odds::layers::space::Layers;
use crate::odds::layers::turns::Target;
use crate::odds::solve::decimal::EQUAL;
use crate::work::Ledger;

/// The residual that a utility may keep, and any other figure, as a part of the largest.
const UTILITY_TOLERANCE: f64 = 1e-14;
const TOLERANCE: f64 = 5e-13;
/// The proof needs `t - Pt` to be at least [`MARGIN`]. So the steps may keep three times this residual,
/// and rounding may hide twice as much.
pub(super) const STEPS_TOLERANCE: f64 = 0.02;
pub(super) const MARGIN: f64 = 0.9;
/// Residuals this small can come from switching between options that count as equal.
const TIES: f64 = 4.0 * EQUAL;
const MOST_ROUNDS_OVER_TIES: usize = 3;
/// Between rivals policy iteration can go round in circles. After so many rounds each goes only part
/// of the way, as value iteration does.
const BOLD_ROUNDS: usize = 20;
const MOST_ROUNDS: usize = 200;
const MOST_ROUNDS_FOR_STEPS: usize = 30;

/// What the proof needs to know of all positions that are solved.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    /// For each quantity, the largest residual with what rounding can hide, and the largest figure.
    pub(super) residuals: Vec<f64>,
    pub(super) largest: Vec<f64>,
}

impl Bounds {
    pub(super) fn new(problem: &Problem) -> Self {
        let zeros = vec![0.0; problem.quantities.len()];
        Self { residuals: zeros.clone(), largest: zeros }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let pairs = self.residuals.iter_mut().zip(&other.residuals);
        let pairs = pairs.chain(self.largest.iter_mut().zip(&other.largest));
        pairs.for_each(|(most, &other)| *most = most.max(other));
    }

    fn note(&mut self, problem: &Problem, quantity: usize, residual: f64, largest: f64) {
        self.largest[quantity] = self.largest[quantity].max(largest);
        let residual = residual + problem.rounding(quantity, self.largest[quantity]);
        self.residuals[quantity] = self.residuals[quantity].max(residual);
    }
}

/// Where a group lies.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    pub(super) first: Target,
    pub(super) positions: usize,
    /// Counted from its first position. Empty if every move leaves the layer.
    pub(super) blocks: Vec<Range<usize>>,
}

impl Extent {
    /// What the sweeps take for a quantity of that width.
    pub(super) fn history_bytes(&self, width: usize) -> usize {
        self.blocks.iter().map(Range::len).max().map_or(0, |size| History::bytes(size * width))
    }
}

pub(super) struct Group<'a> {
    problem: &'a Problem,
    solved: &'a [Values],
    extent: &'a Extent,
    passes: Passes<'a>,
    memory: &'a Ledger,
    values: Values,
    /// Of the later layers and this group.
    bounds: Bounds,
}

/// The fields of a group that a pass reads while it writes the batches.
macro_rules! known {
    ($group:expr) => {
        Known {
            problem: $group.problem,
            solved: $group.solved,
            own: &$group.values,
            first: $group.extent.first,
        }
    };
}

impl<'a> Group<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        (solved, bounds): (&'a [Values], &Bounds),
        extent: &'a Extent,
        passes: Passes<'a>,
        memory: &'a Ledger,
    ) -> Self {
        let figures = |quantity| vec![0.0; extent.positions * problem.width(quantity)];
        let figures = (0..problem.quantities.len()).map(figures).collect();
        let values = Values { figures, has_ties: Vec::new() };
        Self { problem, solved, extent, passes, memory, values, bounds: bounds.clone() }
    }

    /// Starts each utility from that of a solved position nearby, since policy iteration then takes
    /// fewer rounds. It looks no further once most have none.
    pub(super) fn warm_start(&mut self, layers: &dyn Layers) {
        if !self.problem.has_best_play() || self.extent.blocks.is_empty() {
            return;
        }
        let (solved, first, mut found) = (self.solved, self.extent.first, 0);
        let utilities = &mut self.values.figures[UTILITY];
        utilities.fill(if self.problem.points.is_some() { 0.0 } else { 0.5 });
        for (batch, utilities) in utilities.chunks_mut(LANES).enumerate() {
            let start = first.place as usize + batch * LANES;
            let neighbours =
                layers.neighbours(first.layer as usize, start..start + utilities.len());
            for (utility, near) in utilities.iter_mut().zip(neighbours) {
                if let Some(Target { layer, place }) = near {
                    *utility = solved[layer as usize].figures[UTILITY][place as usize];
                    found += 1;
                }
            }
            if 2 * found < batch * LANES {
                break;
            }
        }
    }

    /// `None` if play can stall, or if the figures do not settle.
    pub(super) fn solve(mut self) -> Result<Option<(Values, Bounds)>> {
        let is_solved = match (self.problem.has_best_play(), self.extent.blocks.is_empty()) {
            (false, _) => self.write_equations().and_then(|_| self.solve_other_quantities())?,
            (true, is_acyclic) => {
                (is_acyclic || self.always_escapes()?)
                    && self.find_policy()?
                    && self.solve_other_quantities()?
                    && self.bound_steps()?
            }
        };
        Ok(is_solved.then_some((self.values, self.bounds)))
    }

    fn always_escapes(&mut self) -> Result<bool> {
        let (suspects, known) = (Suspects::all(self.extent.positions), known!(self));
        loop {
            let before = suspects.count();
            self.passes.run(
                |number, _| suspects.of(number) != 0,
                |number, _, turns, tools| {
                    suspects.clear(number, turns, known, &mut tools.masks);
                    Findings::default()
                },
            )?;
            match suspects.count() {
                0 => return Ok(true),
                left if left == before => return Ok(false),
                // Escapes may run against the order, and would then spread one batch in a pass.
                left if left > before / 2 => self.passes.run_backward(
                    |number| suspects.of(number) != 0,
                    |number, turns, tools| suspects.clear(number, turns, known, &mut tools.masks),
                )?,
                _ => {}
            }
        }
    }

    /// Leaves the utilities in the values, and the policy's equations in the batches.
    fn find_policy(&mut self) -> Result<bool> {
        if self.extent.blocks.is_empty() {
            self.write_equations()?;
            let solved = self.solve_for(UTILITY, 0.0)?;
            self.bounds.note(self.problem, UTILITY, 0.0, solved.largest);
            return Ok(solved.largest.is_finite());
        }
        let least = UTILITY_TOLERANCE.max(self.problem.roundings(UTILITY) * f64::EPSILON);
        let (mut last, mut is_final, mut rounds_over_ties) = (Solved::default(), false, 0);
        for round in 0..MOST_ROUNDS {
            let found = if is_final { self.write_equations()? } else { self.improve_policy()? };
            let size = found.largest.max(last.largest).max(1.0);
            // The batches that were left out have only what the sweeps left.
            let residual = found.residual.max(if is_final { 0.0 } else { last.residual }) / size;
            if !found.residual.is_finite() {
                break;
            }
            rounds_over_ties += usize::from(residual <= TIES);
            if residual <= least || (residual <= TIES && rounds_over_ties > MOST_ROUNDS_OVER_TIES) {
                if std::mem::replace(&mut is_final, true) {
                    self.bounds.note(self.problem, UTILITY, found.residual, found.largest);
                    return Ok(true);
                }
                continue;
            }
            // While the policy still changes, solving its equations closely would be wasted.
            let part = if round < BOLD_ROUNDS { (100.0 * residual).min(0.15) } else { 0.5 };
            let goal = (residual * part).max(least / 2.0);
            last = self.solve_for(UTILITY, goal * size)?;
            self.passes.batches.iter_mut().for_each(|batch| batch.moved += last.moved);
            // Equations that are solved to the last digit, for a policy that has all but settled.
            is_final = last.residual < least && residual < 1e-3;
        }
        Ok(false)
    }

    fn improve_policy(&mut self) -> Result<Findings> {
        self.write(|batch| batch.gap <= 2.0 * batch.moved + TIES, UTILITY..UTILITY + 1)
    }

    fn write_equations(&mut self) -> Result<Findings> {
        self.passes.make_room();
        self.write(|_| true, 0..self.problem.quantities.len())
    }

    /// Picks the best options in the batches that are `wanted`, and writes their equations for these
    /// quantities. Gives the residual of the utility.
    fn write(&mut self, wanted: fn(&Batch) -> bool, quantities: Range<usize>) -> Result<Findings> {
        let (known, has_best_play) = (known!(self), self.problem.has_best_play());
        self.passes.run(
            |_, batch| wanted(batch),
            |number, batch, turns, tools| {
                let mut fresh = Vector::default();
                if has_best_play {
                    let evaluation = tools.bellman.evaluate(turns, known, None);
                    (fresh, batch.gap, batch.moved) = (*evaluation.utilities, evaluation.gap, 0.0);
                }
                batch.matrix = tools.flow.follow(turns, &tools.bellman.picks, known);
                batch.constants.resize(quantities.end, Vec::new());
                for quantity in quantities.clone().filter(|&it| !has_best_play || it != UTILITY) {
                    batch.constants[quantity] = tools.flow.constants(turns, quantity, known);
                }
                if !has_best_play {
                    return Findings::default();
                } else if quantities.len() > 1 {
                    batch.ties = tools.flow.later_ties(known);
                }
                let (fresh, utilities) =
                    (&mut fresh.0[..turns.positions], &known.own.figures[UTILITY]);
                batch.constants[UTILITY] =
                    batch.matrix.constants_for(fresh, utilities, |chance| chance);
                let stored = &utilities[number * LANES..][..turns.positions];
                fresh.iter_mut().zip(stored).for_each(|(fresh, stored)| *fresh -= stored);
                Findings { residual: largest(fresh), largest: largest(stored) }
            },
        )
    }

    /// Solves for one quantity, to within this residual.
    fn solve_for(&mut self, quantity: usize, absolute: f64) -> Result<Solved> {
        let tolerance = Tolerance { absolute, relative: 0.0 };
        Ok(self.solve_each(&[(quantity, tolerance)])?[0])
    }

    fn solve_other_quantities(&mut self) -> Result<bool> {
        let problem = self.problem;
        let tolerance = |quantity: usize| {
            let part = TOLERANCE.max(problem.roundings(quantity) * f64::EPSILON);
            let absolute = if quantity == STEPS { STEPS_TOLERANCE } else { part };
            (quantity, Tolerance { absolute, relative: part })
        };
        let others =
            (0..problem.quantities.len()).filter(|&it| it != UTILITY || !problem.has_best_play());
        let mut jobs: Vec<_> = others.map(tolerance).collect();
        // The longest go first, so that the threads finish together.
        jobs.sort_by_key(|&(quantity, _)| {
            (quantity == STEPS, std::cmp::Reverse(problem.width(quantity)))
        });
        let results = self.solve_each(&jobs)?;
        for (&(quantity, _), solved) in jobs.iter().zip(&results) {
            self.bounds.note(problem, quantity, solved.residual, solved.largest);
        }
        Ok(results.iter().all(|solved| !solved.is_stuck && solved.largest.is_finite()))
    }

    /// Threads share the quantities, since a sweep has to go in order.
    fn solve_each(&mut self, jobs: &[(usize, Tolerance)]) -> Result<Vec<Solved>> {
        let Self { problem, extent, passes, values, memory, .. } = self;
        let Passes { batches, workers, control, .. } = passes;
        // The first thread's memory is reserved already.
        let bytes = |job: &(usize, Tolerance)| extent.history_bytes(problem.width(job.0));
        let fits =
            |&threads: &usize| memory.foresee(jobs[1..threads].iter().map(bytes).sum()).is_ok();
        let threads = (2..=workers.len().min(jobs.len())).rev().find(fits).unwrap_or(1);

        let mut figures: Vec<_> = values.figures.iter_mut().map(Some).collect();
        let start = |&(quantity, tolerance): &(usize, Tolerance)| {
            (
                quantity,
                tolerance,
                figures[quantity].take().expect("each is asked for once"),
                Ok(Solved::default()),
            )
        };
        let mut jobs: Vec<_> = jobs.iter().map(start).collect();
        let solve = |worker: &mut Worker, quantity: usize, tolerance: Tolerance, x: &mut [f64]| {
            let batches = Vec::from_iter(batches.iter().map(|batch| batch.equations(quantity)));
            let system = System { problem, quantity, batches: &batches, control };
            if extent.blocks.is_empty() {
                return Ok(system.copy_constants(x));
            }
            let solved = extent.blocks.iter().try_fold(Solved::default(), |all, block| {
                Ok(all.worst(system.solve(x, block.clone(), tolerance, &mut worker.buffers)?))
            });
            worker.buffers.history.free_if_large();
            solved
        };
        control.pool().distribute(&mut workers[..threads], jobs.iter_mut(), |worker, job| {
            job.3 = solve(worker, job.0, job.1, job.2);
        });
        jobs.into_iter().map(|job| job.3).collect()
    }

    /// Raises the steps `t` until the utility plus `allowance * t` is more than any option can give,
    /// so that it bounds a side's best reply. That is so already wherever no option comes close.
    fn bound_steps(&mut self) -> Result<bool> {
        let allowance = self.bounds.residuals[UTILITY] / MARGIN;
        let equal = EQUAL * self.bounds.largest[UTILITY].max(1.0);
        for round in 0..MOST_ROUNDS_FOR_STEPS {
            // No utility is further off than half of this.
            let (close, known) = (2.0 * allowance * self.bounds.largest[STEPS], known!(self));
            let found = self.passes.run(
                |_, batch| batch.gap <= close + equal,
                |number, batch, turns, tools| {
                    let tie = (round == 0).then_some(close);
                    batch.ties |= tools.bellman.evaluate(turns, known, tie).ties;
                    let fresh = tools.bellman.count_steps(turns, known, 1.0 / allowance);
                    let (fresh, steps) = (&fresh.0[..turns.positions], &known.own.figures[STEPS]);
                    let shortfalls =
                        fresh.iter().zip(&steps[number * LANES..]).map(|(a, b)| (a - b).max(0.0));
                    let residual = shortfalls.fold(0.0, f64::max);
                    if residual > 2.0 * STEPS_TOLERANCE || batch.detour.is_some() {
                        let matrix = tools.flow.follow(turns, &tools.bellman.picks, known);
                        let constants = matrix.constants_for(fresh, steps, f64::abs);
                        batch.detour = Some((matrix, constants));
                    }
                    Findings { residual, largest: 0.0 }
                },
            )?;
            let mut is_bound = found.residual <= 3.0 * STEPS_TOLERANCE;
            if !is_bound {
                let solved = self.solve_for(STEPS, STEPS_TOLERANCE)?;
                self.bounds.note(self.problem, STEPS, solved.residual, solved.largest);
                if solved.is_stuck {
                    break;
                }
                is_bound = self.extent.blocks.is_empty();
            }
            if is_bound {
                self.spread_ties();
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Marks each position from which the policy can lead to one with ties.
    fn spread_ties(&mut self) {
        let batches = &self.passes.batches;
        let own = |position: usize| has(batches[position / LANES].ties, position % LANES);
        let mut has_ties: Vec<bool> = (0..self.extent.positions).map(own).collect();
        let mut has_changed = has_ties.contains(&true);
        // Marks only ever spread. Sweeping both ways takes them along a chain in either.
        for is_backward in [false, true].into_iter().cycle() {
            if !std::mem::take(&mut has_changed) {
                break;
            }
            for at in 0..has_ties.len() {
                let position = if is_backward { has_ties.len() - 1 - at } else { at };
                if !has_ties[position] {
                    let mut targets = batches[position / LANES].matrix.targets(position % LANES);
                    has_ties[position] = targets.any(|target| has_ties[target]);
                    has_changed |= has_ties[position];
                }
            }
        }
        self.values.has_ties = has_ties;
    }
}
