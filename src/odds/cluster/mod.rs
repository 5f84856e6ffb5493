//! Solves, sweeps and comparisons whose work is done by other processes.
//!
//! The caller's process runs the same loop as it would alone, and takes each [`Job`]'s result in the
//! same order. Only the waiting differs: the jobs that are forecast have been handed to an
//! [`Executor`] already, and those that turn out not to be needed are cancelled. So the answer is
//! that of one machine, to the bit, and so is the first error.

mod task;

use std::num::NonZeroU32;

pub use self::task::perform;
use self::task::{Task, gather};
use super::answer::Odds;
use super::compare::comparison::Comparison;
use super::compare::{CompareOptions, compare_with};
use super::options::{Options, Precision};
use super::solve::simulate::batch_size;
use super::solver::{Job, Solver};
use super::sweep::grid::Grid;
use super::sweep::{Sweep, sweep_with};
use crate::collections::{Map, Set};
use crate::error::Result;
use crate::rules::{Game, Rules, Style};
use crate::wire::Wire;

/// Jobs are handed out this many times as far ahead as the number of tasks, so that one slow job leaves
/// no worker idle.
const LOOKAHEAD: usize = 4;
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
    /// The numbers of each job's tasks, by the job's bytes.
    submitted: Map<Vec<u8>, Vec<u64>>,
}

impl<E: Executor> Cluster<E> {
    /// Simulations are cut into about this many `tasks` in all. A game that is solved is one task.
    pub fn new(executor: E, tasks: NonZeroU32) -> Self {
        Self { executor, tasks, has_choices: true, submitted: Map::default() }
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
        let numbers = self.submitted.remove(&job.to_bytes());
        let numbers = numbers.unwrap_or_else(|| self.submit(job, 1));
        let results = numbers.into_iter().map(|number| self.executor.result(number));
        gather(results.collect::<Result<_>>()?, game, options)
    }

    fn lookahead(&self) -> usize {
        LOOKAHEAD.saturating_mul(self.tasks.get() as usize)
    }

    fn expect(&mut self, jobs: Vec<Job>) {
        let keys = Vec::from_iter(jobs.iter().map(Job::to_bytes));
        let wanted = Set::from_iter(&keys);
        let stale = self.submitted.extract_if(|key, _| !wanted.contains(key));
        let mut stale = Vec::from_iter(stale.flat_map(|(_, numbers)| numbers));
        // The latest first, or a worker that is set free would begin on one that is about to go.
        stale.sort_unstable();
        stale.into_iter().rev().for_each(|number| self.executor.cancel(number));

        let is_simulation =
            |job: &&Job| matches!(job.options.precision, Precision::Simulate { .. });
        let simulations = jobs.iter().filter(is_simulation).count();
        for (key, job) in keys.iter().zip(jobs) {
            if !self.submitted.contains_key(key) {
                let numbers = self.submit(job, simulations);
                self.submitted.insert(key.clone(), numbers);
            }
        }
    }
}
