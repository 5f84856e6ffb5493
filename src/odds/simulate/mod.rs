//! Plays many games on the compiled rules.
//!
//! Games are dealt into batches by their number alone, and each batch has its own stream of the
//! seed. So the result does not depend on which thread plays which.

mod advice;
mod atlas;
mod batch;
mod estimate;

use std::sync::atomic::{AtomicU64, Ordering};

pub(super) use self::advice::advice;
use self::atlas::Atlas;
use self::batch::{Batch, Player};
pub(super) use self::estimate::proportion;
use self::estimate::{chance, mean};
use super::answer::{Basis, Method, Solution};
use super::columns::Columns;
use super::figure::Figure;
use super::length::Length;
use super::setting::{Root, Setting};
use crate::error::{Cause, Result};
use crate::limits::{GAMES, Limit};
use crate::random::Random;
use crate::wording::{Message, Term, message};
use crate::work::Stage;

/// A small run is still cut into this many, so that all threads have some.
const FEWEST_BATCHES: u64 = 64;
const LARGEST_BATCH: u64 = 4_096;
/// Batches in hand at once.
const WAVE: usize = 256;
/// A batch of long games reports after this many steps, and does not wait for its end.
const STEPS_A_REPORT: u64 = 1 << 24;

#[derive(Debug, thiserror::Error)]
enum Unfit {
    #[error("a simulation cannot know best play, and this game has choices")]
    BestPlay,
    #[error("a simulation needs at least one game")]
    NoGames,
}

impl Cause for Unfit {
    fn hint(&self) -> Option<impl Into<Message>> {
        matches!(self, Self::BestPlay).then(|| message!["add ", Term::Play.with(["random"])])
    }
}

/// Fails unless this many games can be simulated.
pub(super) fn check_count(games: u64) -> Result<()> {
    match games {
        0 => Err(Unfit::NoGames.into_error()),
        1..=GAMES => Ok(()),
        _ => Err(Limit::Games.into_error()),
    }
}

pub(super) fn solve(
    setting: &Setting<'_>,
    games: u64,
    seed: u64,
    wants_length: bool,
) -> Result<Solution> {
    check_count(games)?;
    let columns = Columns::new(setting, setting.game.players(), true);
    setting.control.check(setting.roots.len() * Batch::bytes(&columns) * 3)?;
    let play = |root| play_all(setting, &columns, root, games, seed, wants_length && root == 0);
    let totals: Vec<Batch> = (0..setting.roots.len()).map(play).collect::<Result<_>>()?;

    let row = |total: &Batch| {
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
        .map(|(&turns, &count)| (turns + setting.turns_so_far as u64, count))
        .collect();
    counts.sort_unstable();
    let length = wants_length.then(|| Length::of_sample(&counts, games));
    let mut columns = columns.clone();
    columns.never = columns.never.filter(|_| first.met_endless);
    let basis = Basis::Games { count: games, seed };
    Ok(Solution {
        method: Method::Simulated,
        basis,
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
    setting: &Setting<'_>,
    columns: &Columns,
    root: usize,
    games: u64,
    seed: u64,
    wants_length: bool,
) -> Result<Batch> {
    let (control, size) = (&setting.control, (games / FEWEST_BATCHES).clamp(1, LARGEST_BATCH));
    let (batches, mut total) = (games.div_ceil(size), Batch::new(columns));
    let wave = (1..=WAVE)
        .rev()
        .find(|wave| control.check(4 * wave * Batch::bytes(columns)).is_ok())
        .unwrap_or(1);
    let option = if let Root::Origin(branch) = setting.roots[root] { branch } else { None };
    let mut start = setting.origin.clone();
    option.inspect(|&branch| start.take(branch));
    let atlas = Atlas::new(setting, start, games);
    // The first error by number is the one reported, so later batches need not be played.
    let (first_failed, played) = (AtomicU64::new(u64::MAX), AtomicU64::new(root as u64 * games));
    let report = |more: u64| {
        let played = played.fetch_add(more, Ordering::Relaxed) + more;
        control.report(Stage::Simulating, played, games.saturating_mul(setting.roots.len() as u64));
    };
    for first in (0..batches).step_by(wave) {
        let play = |&number: &u64| {
            let (mut batch, count) = (Batch::new(columns), size.min(games - number * size));
            control.check(0)?;
            let random = Random::stream(seed, (root as u64) << 32 | number);
            let mut player =
                Player::new(setting, columns, option, atlas.as_ref(), random, wants_length);
            let (mut reported, mut next_report) = (0, STEPS_A_REPORT);
            for done in (1..=count).take_while(|_| number < first_failed.load(Ordering::Relaxed)) {
                player
                    .play(&mut batch)
                    .inspect_err(|_| _ = first_failed.fetch_min(number, Ordering::Relaxed))?;
                if done == count || player.steps >= next_report {
                    report(done - reported);
                    (reported, next_report) = (done, player.steps + STEPS_A_REPORT);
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
