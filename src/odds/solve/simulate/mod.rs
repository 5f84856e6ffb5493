//! Monte Carlo simulation on the compiled rules.
//!
//! It takes a query, a number of games and a seed, and gives each figure with a 99% interval. It
//! builds no graph, so the game may be of any size.
//!
//! Games are cut into batches by their number alone, and each batch has its own stream of the seed.
//! So the result does not depend on which thread plays which.

mod advice;
mod estimate;
mod playout;
mod simulator;
mod table;

use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use self::advice::{advice, note_large_game};
use self::estimate::{chance, mean};
use self::simulator::{Simulator, Totals};
use self::table::TransitionTable;
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{GAMES, Limit};
use crate::odds::answer::length::Length;
use crate::odds::answer::{Solution, Workload};
use crate::odds::figure::{Figure, Method};
use crate::odds::model::columns::Columns;
use crate::odds::query::{Query, Root};
use crate::random::Random;
use crate::work::{Ledger, Stage};

/// A small run is still cut into this many, so that all threads have some.
const FEWEST_BATCHES: u64 = 64;
const LARGEST_BATCH: u64 = 4_096;
/// Batches in hand at once.
const WAVE: usize = 256;
/// A batch of long games reports after this many steps, and does not wait for its end.
const STEPS_A_REPORT: u64 = 1 << 24;

/// Fails unless this many games can be simulated.
pub(crate) fn check_count(games: u64) -> Result<()> {
    match games {
        0 => Err(Error::new(ErrorKind::BadInput, "a simulation needs at least one game")),
        1..=GAMES => Ok(()),
        _ => Err(Limit::Games.into_error()),
    }
}

pub(crate) fn solve(
    query: &Query<'_>,
    games: u64,
    seed: u64,
    wants_length: bool,
) -> Result<Solution> {
    check_count(games)?;
    let columns = Columns::new(query, query.game.players(), true);
    let memory = query.control.ledger();
    let _totals_held = memory.reserve(query.roots.len() * Totals::bytes(&columns) * 3)?;
    let play =
        |root| play_all(query, &columns, &memory, root, games, seed, wants_length && root == 0);
    let totals: Vec<Totals> = (0..query.roots.len()).map(play).collect::<Result<_>>()?;

    let row = |total: &Totals| {
        let figure = |(column, sums)| {
            if columns.chances().contains(&column) {
                chance(sums, games)
            } else {
                mean(sums, games)
            }
        };
        total.sums.iter().enumerate().map(figure).collect()
    };
    let first = &totals[0];
    let roots: Vec<Vec<Figure>> = totals.iter().map(row).collect();
    let reached: Vec<bool> =
        first.sums[columns.endings()].iter().map(|sums| sums.total > 0.0).collect();
    let mut counts: Vec<(u64, u64)> = first
        .lengths
        .iter()
        .map(|(&turns, &count)| (turns + query.turns_so_far as u64, count))
        .collect();
    counts.sort_unstable();
    let length = wants_length.then(|| Length::of_sample(&counts, games));
    let mut columns = columns.clone();
    columns.never = columns.never.filter(|_| first.met_endless);
    let workload = Workload::Games { count: games, seed };
    Ok(Solution {
        method: Method::Simulated,
        workload,
        columns,
        roots,
        reached,
        regret: None,
        has_ties: false,
        fixed_turns: None,
        length,
    })
}

fn play_all(
    query: &Query<'_>,
    columns: &Columns,
    memory: &Ledger,
    root: usize,
    games: u64,
    seed: u64,
    wants_length: bool,
) -> Result<Totals> {
    let (control, size) = (&query.control, (games / FEWEST_BATCHES).clamp(1, LARGEST_BATCH));
    let (batches, mut total) = (games.div_ceil(size), Totals::new(columns));
    let wave = (1..=WAVE)
        .rev()
        .find(|wave| memory.foresee(4 * wave * Totals::bytes(columns)).is_ok())
        .unwrap_or(1);
    let option = if let Root::Origin(branch) = query.roots[root] { branch } else { None };
    let mut start = query.origin.clone();
    option.inspect(|&branch| start.take(branch));
    let table = TransitionTable::new(query, start, games, memory);
    // The first error by number is the one reported, so later batches need not be played.
    let (first_failed, played) = (AtomicU64::new(u64::MAX), AtomicU64::new(root as u64 * games));
    let report = |more: u64| {
        let played = played.fetch_add(more, Ordering::Relaxed) + more;
        control.report(Stage::Simulating, played, games.saturating_mul(query.roots.len() as u64));
    };
    for first in (0..batches).step_by(wave) {
        let play = |&number: &u64| {
            let (mut batch, count) = (Totals::new(columns), size.min(games - number * size));
            control.check_cancelled()?;
            let random = Random::stream(seed, (root as u64) << 32 | number);
            let mut simulator =
                Simulator::new(query, columns, option, table.as_ref(), random, wants_length);
            let (mut reported, mut next_report) = (0, STEPS_A_REPORT);
            for done in (1..=count).take_while(|_| number < first_failed.load(Ordering::Relaxed)) {
                simulator
                    .play(&mut batch)
                    .inspect_err(|_| _ = first_failed.fetch_min(number, Ordering::Relaxed))?;
                if done == count || simulator.steps >= next_report {
                    report(done - reported);
                    (reported, next_report) = (done, simulator.steps + STEPS_A_REPORT);
                }
            }
            Ok(batch)
        };
        for batch in control.pool().map(first..batches.min(first + wave as u64), play) {
            total.merge(&batch?);
        }
    }
    Ok(total)
}
