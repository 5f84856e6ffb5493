//! Solves, sweeps and comparisons whose work is done by other processes.
//!
//! The caller's process runs the same loop as it would alone, and takes each [`Job`]'s result in the
//! same order. Only the waiting differs: the jobs that are forecast have been handed to an
//! [`Executor`] already, and those that turn out not to be needed are cancelled. So the answer is
//! that of one machine, to the bit, and so is the first error.

mod task;

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::sync::Arc;

pub use self::task::perform;
use self::task::{Outcome, Task};
use super::answer::Odds;
use super::compare::comparison::Comparison;
use super::compare::{CompareOptions, compare_with};
use super::options::{Options, Precision};
use super::solve::simulate::batch_size;
use super::solve::solve;
use super::solver::{Job, Solver};
use super::sweep::grid::Grid;
use super::sweep::{Sweep, sweep_with};
use crate::collections::Map;
use crate::error::Result;
use crate::rules::{Game, Rules, Style};
use crate::wire::Wire;
use crate::work::{Share, Stage};

/// Jobs are handed out this many times as far ahead as the number of tasks, so that one slow job leaves
/// no worker idle.
const LOOKAHEAD: usize = 4;
/// A forecast that starts with the same jobs as the last, this many of them, is taken to be the same.
const JOBS_COMPARED: usize = 16;
/// Each part of a simulation of best play solves the game anew. So that this is worth it, a part has
/// at least this many games, each playout counting as one.
const GAMES_A_SOLVE: u64 = 2_000_000;
/// About how often a game has a search, for counting its playouts.
const SEARCHES_A_GAME: u64 = 40;

/// Has tasks [performed](perform) somewhere, in any order and as many at once as it likes.
pub trait Executor {
    /// Gives a number for the task.
    fn submit(&mut self, task: Vec<u8>) -> u64;

    /// Waits for what the task gives. If that is empty, the caller does the task itself.
    ///
    /// # Errors
    ///
    /// If the whole work is to stop.
    fn result(&mut self, number: u64) -> Result<Vec<u8>>;

    /// Its result will not be asked for.
    fn cancel(&mut self, number: u64);
}

/// An executor, and what it has in hand for one piece of work. Its tasks are for that work's rules.
#[derive(Debug)]
pub struct Cluster<E> {
    executor: E,
    tasks: NonZeroU32,
    has_choices: bool,
    /// Each job that is expected, as bytes, and the numbers of its tasks.
    submitted: VecDeque<(Vec<u8>, Vec<u64>)>,
    /// Whether the last forecast had more jobs than were taken.
    has_more: bool,
}

impl<E: Executor> Cluster<E> {
    /// Simulations are cut into about this many `tasks` in all. A game that is solved is one task.
    pub fn new(executor: E, tasks: NonZeroU32) -> Self {
        Self { executor, tasks, has_choices: true, submitted: VecDeque::new(), has_more: false }
    }

    /// Gives what [`solve`](super::solve()) does.
    pub fn solve(mut self, game: &Game, options: &Options) -> Result<Odds> {
        self.has_choices = game.has_choices();
        Solver::solve(&mut self, game, options)
    }

    /// Gives what [`sweep`](super::sweep()) does.
    pub fn sweep(mut self, rules: &Rules, grid: &Grid, options: &Options) -> Result<Sweep> {
        let first = grid.settings()?.find_map(|setting| rules.game(&setting).ok());
        self.has_choices = first.is_none_or(|game| game.has_choices());
        sweep_with(&mut self, rules, grid, options)
    }

    /// Gives what [`compare`](super::compare()) does.
    pub fn compare(mut self, game: &Game, options: &CompareOptions) -> Result<Comparison> {
        self.has_choices = game.has_choices();
        compare_with(&mut self, game, options)
    }

    /// The latest first, or a worker that is set free would begin on one that is about to go.
    fn cancel(&mut self, numbers: impl IntoIterator<Item = u64>) {
        let mut numbers = Vec::from_iter(numbers);
        numbers.sort_unstable();
        numbers.into_iter().rev().for_each(|number| self.executor.cancel(number));
    }

    /// The answer to a job from its tasks. Whatever they leave undone is done here.
    fn gather(&mut self, numbers: Vec<u64>, game: &Game, options: &Options) -> Result<Odds> {
        let (control, count, mut batches) = (&options.control, numbers.len() as u64, Vec::new());
        let mut numbers = numbers.into_iter();
        for (done, number) in (0..).zip(&mut numbers) {
            control.report(Stage::Gathering, done, count);
            match Outcome::from_bytes(&self.executor.result(number)?) {
                Some(Outcome::Whole(odds)) => return *odds,
                Some(Outcome::Part(played)) => batches.extend(played),
                // Only the first error by batch counts, and playing up to it takes no longer here
                // than it would alone. The other parts might play on for hours.
                Some(Outcome::FailedPart(played)) => {
                    batches.extend(played);
                    break;
                }
                None => {}
            }
        }
        self.cancel(numbers);
        let control = control.clone().sharing(Some(Arc::new(Share::last(&batches))));
        solve(game, &options.clone().control(control))
    }

    /// The job is one of so many `simulations`, if it is one.
    fn submit(&mut self, job: Job, simulations: usize) -> Vec<u64> {
        let tasks = Task::all_of(self.parts(&job.options, simulations), job);
        tasks.map(|task| self.executor.submit(task.to_bytes())).collect()
    }

    fn parts(&self, options: &Options, simulations: usize) -> u32 {
        let Precision::Simulate { games, .. } = options.precision else { return 1 };
        let mut most = games.div_ceil(batch_size(games));
        if self.has_choices && options.styles.iter().any(Style::needs_solving) {
            let playouts = options.styles.iter().filter_map(Style::playouts).max().unwrap_or(0);
            let a_game = playouts.saturating_mul(SEARCHES_A_GAME).max(1);
            most = most.min(games.saturating_mul(a_game) / GAMES_A_SOLVE);
        }
        u64::from(self.tasks.get()).div_ceil(simulations as u64).min(most).max(1) as u32
    }
}

impl<E: Executor> Solver for Cluster<E> {
    fn solve(&mut self, game: &Game, options: &Options) -> Result<Odds> {
        let job = Job { setting: game.settings().to_vec(), options: options.clone() };
        let key = job.to_bytes();
        let place = self.submitted.iter().position(|(other, _)| *other == key);
        let submitted = place.and_then(|place| self.submitted.remove(place));
        let numbers = submitted.map_or_else(|| self.submit(job, 1), |(_, numbers)| numbers);
        self.gather(numbers, game, options)
    }

    fn expect(&mut self, jobs: &mut dyn Iterator<Item = Job>) {
        let lookahead = LOOKAHEAD.saturating_mul(self.tasks.get() as usize);
        let mut jobs = jobs.take(lookahead).map(|job| (job.to_bytes(), job));
        let mut wanted = Vec::from_iter(jobs.by_ref().take(JOBS_COMPARED));
        let expected = self.submitted.iter().take(JOBS_COMPARED).map(|(key, _)| key);
        let runs_low = self.has_more && self.submitted.len() <= lookahead - lookahead / 4;
        if !runs_low && expected.eq(wanted.iter().map(|(key, _)| key)) {
            return;
        }
        wanted.extend(jobs);
        self.has_more = wanted.len() == lookahead;

        let mut kept = Map::<Vec<u8>, VecDeque<Vec<u64>>>::default();
        // A grid can have a setting twice.
        self.submitted
            .drain(..)
            .for_each(|(key, numbers)| kept.entry(key).or_default().push_back(numbers));
        let found = Vec::from_iter(wanted.iter().map(|(key, _)| kept.get_mut(key)?.pop_front()));
        self.cancel(kept.into_values().flatten().flatten());

        let is_simulation = |job: &Job| matches!(job.options.precision, Precision::Simulate { .. });
        let simulations = wanted.iter().filter(|(_, job)| is_simulation(job)).count();
        for ((key, job), numbers) in wanted.into_iter().zip(found) {
            let numbers = numbers.unwrap_or_else(|| self.submit(job, simulations));
            self.submitted.push_back((key, numbers));
        }
    }
}
