//! Monte Carlo simulation on the compiled rules.
//!
//! It takes a query, a number of games and a seed, and gives each figure with a 99% interval. It
//! builds no graph, so the game may be of any size, unless it is given one for best play.
//!
//! Games are cut into batches by their number alone, and each batch has its own stream of the seed.
//! So the result does not depend on which thread plays which, or which worker of a
//! [shared](crate::work::Share) job.

mod advice;
mod cost;
mod estimate;
mod opening;
mod players;
mod playout;
mod shadow;
mod simulator;
mod table;
mod totals;

use std::sync::atomic::{AtomicU64, Ordering};

pub use self::advice::Suggestion;
pub(crate) use self::advice::{advice, note_large_game, suggestion};
pub(crate) use self::cost::{Cost, PLAYOUT_COUNTS};
use self::estimate::{chance, mean};
pub(crate) use self::players::{Players, Seeded, Solved};
use self::simulator::{Setup, Simulator};
use self::table::TransitionTable;
use self::totals::Totals;
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{GAMES, Limit};
use crate::odds::answer::length::Length;
use crate::odds::answer::{Secrecy, Solution, Workload};
use crate::odds::figure::{Figure, Method};
use crate::odds::model::columns::Columns;
use crate::odds::query::Query;
use crate::random::Random;
use crate::wording::{Term, message};
use crate::work::{Ledger, Piece, Stage};

/// A small run is still cut into this many, so that all threads have some.
const FEWEST_BATCHES: u64 = 64;
const LARGEST_BATCH: u64 = 4_096;
/// Batches in hand at once, and fewer where each may hold long lists.
const WAVE: usize = 256;
const WAVE_WITH_DISTRIBUTIONS: usize = 64;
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

pub(crate) fn batch_size(games: u64) -> u64 {
    (games / FEWEST_BATCHES).clamp(1, LARGEST_BATCH)
}

/// Unless the game is `solved`, it fails at the first choice of best play.
pub(crate) fn solve(
    query: &Query<'_>,
    solved: Option<Solved<'_>>,
    games: u64,
    seed: u64,
    wants_length: bool,
) -> Result<Solution> {
    check_count(games)?;
    if query.viewpoint.is_some() && query.styles.need_solving() {
        let cause =
            "with secrets, best play cannot be simulated from a choice in the middle of a game";
        let hint = message![
            "leave out ",
            Term::Simulate,
            ", or have the players search with ",
            Term::Play.with(["search"])
        ];
        return Err(Error::new(ErrorKind::BadInput, cause).with_hint(hint));
    }
    let columns = Columns::new(query, query.game.players(), true);
    let memory = solved.map_or_else(|| query.control.ledger(), Solved::memory);
    let _totals_held = memory.reserve(query.roots.len() * Totals::bytes(&columns) * 3)?;
    let play = |root| {
        let wants_length = wants_length && root == 0;
        let setup = Setup { query, columns: &columns, root, solved, table: None, wants_length };
        play_all(setup, &memory, games, seed)
    };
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
    // Each figure of a distribution takes several times the memory of its count.
    memory.foresee(first.distribution_bytes.saturating_mul(6))?;
    let worths_have_no_mean = query.sides.goal.is_some() && totals.iter().any(|it| it.met_endless);
    let mut columns = columns.clone();
    columns.never = columns.never.filter(|_| first.met_endless || worths_have_no_mean);
    let playouts = totals.iter().map(|total| total.playouts).sum();
    let workload = Workload::Games { count: games, seed, playouts };
    let true_starts = totals.iter().map(|total| total.true_starts).sum();
    Ok(Solution {
        secrecy: Secrecy { true_starts, ..Secrecy::default() },
        length,
        records: first.records(query, games),
        spread: first.spread(query, games),
        ..Solution::new(Method::Simulated, workload, columns, roots, reached)
    })
}

fn play_all(setup: Setup<'_>, memory: &Ledger, games: u64, seed: u64) -> Result<Totals> {
    let Setup { query, columns, root, .. } = setup;
    let (control, size) = (&query.control, batch_size(games));
    let (batches, mut total) = (games.div_ceil(size), Totals::new(columns));
    let widest = if query.needs_turns() { WAVE_WITH_DISTRIBUTIONS } else { WAVE };
    let wave = (1..=widest)
        .rev()
        .find(|wave| memory.foresee(4 * wave * Totals::bytes(columns)).is_ok())
        .unwrap_or(1);
    let mut start = query.origin.clone();
    setup.first().inspect(|&branch| start.take(branch));
    let share = control.share.as_deref().map(|share| (share, series(setup, games, seed)));
    let own = share.as_ref().map_or(batches, |(share, series)| share.own_pieces(series, batches));
    let table = TransitionTable::new(query, start, games.min(own * size), memory);
    let threads = control.pool().size();
    let copies = table.as_ref().map(|it| it.copies(threads - 1, memory)).unwrap_or_default();
    let own = |thread: usize| Setup { table: copies.get(thread).or(table.as_ref()), ..setup };
    let mut setups = Vec::from_iter((0..threads).map(own));
    // The first error by number is the one reported, so later batches need not be played.
    let (first_failed, played) = (AtomicU64::new(u64::MAX), AtomicU64::new(root as u64 * games));
    let report = |more: u64| {
        let played = played.fetch_add(more, Ordering::Relaxed) + more;
        control.report(Stage::Simulating, played, games.saturating_mul(query.roots.len() as u64));
    };
    for first in (0..batches).step_by(wave) {
        let total_bytes = total.distribution_bytes;
        let play = |setup: Setup<'_>, number: u64| -> Result<Totals> {
            let (mut batch, count) = (Totals::new(columns), size.min(games - number * size));
            control.check_cancelled()?;
            match share.as_ref().map_or(Piece::Do, |(share, series)| share.piece(series, number)) {
                Piece::Do => {}
                Piece::Skip => return Ok(batch).inspect(|_| report(count)),
                Piece::Done(batch) => return Ok(batch).inspect(|_| report(count)),
            }
            let random = Random::stream(seed, (root as u64) << 32 | number);
            let mut simulator = Simulator::new(setup, random)?;
            let (mut reported, mut next_report) = (0, STEPS_A_REPORT);
            for done in (1..=count).take_while(|_| number < first_failed.load(Ordering::Relaxed)) {
                simulator
                    .play(&mut batch)
                    .and_then(|()| memory.foresee(total_bytes + batch.distribution_bytes))
                    .inspect_err(|_| _ = first_failed.fetch_min(number, Ordering::Relaxed))?;
                if done == count || simulator.steps() >= next_report {
                    report(done - reported);
                    (reported, next_report) = (done, simulator.steps() + STEPS_A_REPORT);
                }
            }
            (batch.playouts, batch.true_starts) = (simulator.playouts(), simulator.true_starts());
            // A batch is cut short once an earlier one has failed.
            let is_whole = number < first_failed.load(Ordering::Relaxed);
            if let Some((share, series)) = share.as_ref().filter(|_| is_whole) {
                share.keep(series, number, &batch);
            }
            Ok(batch)
        };
        let mut jobs =
            Vec::from_iter((first..batches.min(first + wave as u64)).map(|it| (it, None)));
        control.pool().distribute(&mut setups, jobs.iter_mut(), |setup, (number, batch)| {
            *batch = Some(play(*setup, *number));
        });
        for batch in jobs.into_iter().filter_map(|(_, batch)| batch) {
            total.merge(&batch?)?;
        }
    }
    Ok(total)
}

/// All that can differ between two simulations of one job, such as those of a sweep or a comparison.
fn series(
    Setup { query, root, solved, wants_length, .. }: Setup<'_>,
    games: u64,
    seed: u64,
) -> String {
    let params = query.game.params().map(|(_, value)| value.to_string());
    let styles = query.styles.seats().iter().map(ToString::to_string);
    let flags = [solved.is_some(), wants_length].map(u64::from);
    let numbers = [games, seed, root as u64].into_iter().chain(flags).map(|it| it.to_string());
    Vec::from_iter(params.chain(styles).chain(numbers)).join(" ")
}
