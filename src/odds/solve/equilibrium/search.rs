//! Runs [`cfr`](super::cfr) until the strategies are close enough to an equilibrium.
//!
//! Its two variants run side by side, since each is many times faster than the other on some games.
//! Nothing here has to be trusted: whatever is found is proven by best responses.

use super::cfr::{Minimiser, Variant, steps_an_iteration};
use super::profile::Profile;
use super::sequence_form::Payoffs;
use crate::error::Result;
use crate::limits::EQUILIBRIUM_STEPS;
use crate::random::Random;
use crate::work::{Control, Stage};

/// Unless a closeness is asked for, the steps after which the best so far will do: some seconds.
const USUAL_STEPS: u64 = 8_000_000_000;
const FEWEST_ITERATIONS: u64 = 200;
/// A search whose gap has not halved since it was this many times younger has stalled.
const PATIENCE: u64 = 64;
const FIRST_STALL: u64 = 1 << 16;
/// A lone team is started afresh this often, or for this many steps.
const MOST_STARTS: u64 = 200;
const STEPS_IN_STARTS: u64 = 500_000_000;
/// The chances below which options are dropped, if the gap allows. The first leaves one option a set.
const THRESHOLDS: [f64; 6] = [1.0, 1e-2, 1e-3, 1e-4, 1e-6, 1e-9];

/// How the interests of those who decide are related.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Interests {
    Opposed,
    Shared,
    Mixed,
}

/// What a search for an equilibrium aims at.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// The most that a player may gain by leaving their strategy.
    pub(super) gap: f64,
    /// Whether the user asked for that, so that it is worth any work within the limit.
    pub(super) is_required: bool,
    pub(super) interests: Interests,
}

pub(super) struct Found {
    pub(super) profile: Profile,
    pub(super) gap: f64,
    pub(super) iterations: u64,
}

/// It follows from the game alone, whatever the threads.
pub(super) fn search(payoffs: &Payoffs<'_, f64>, aim: Aim, control: &Control) -> Result<Found> {
    let (cost, member) = (steps_an_iteration(payoffs.form), payoffs.form.deciders()[0]);
    let steps = if aim.is_required { EQUILIBRIUM_STEPS } else { USUAL_STEPS };
    let mut best = from_start(0, (steps / cost).max(FEWEST_ITERATIONS), payoffs, aim, control)?;
    // A team settles on whichever convention it meets first, and another may be better.
    let (mut spent, mut value) = (best.iterations, best.profile.value(member, payoffs));
    for start in (1..MOST_STARTS).take_while(|_| aim.interests == Interests::Shared) {
        let left = (STEPS_IN_STARTS / cost).saturating_sub(spent);
        if left < best.iterations {
            break;
        }
        let found = from_start(start, left, payoffs, aim, control)?;
        spent += found.iterations + FEWEST_ITERATIONS / 10;
        let worth = found.profile.value(member, payoffs);
        if found.gap <= aim.gap.max(best.gap) && worth > value + aim.gap {
            (best, value) = (found, worth);
        }
    }
    Ok(best)
}

fn from_start(
    start: u64,
    most: u64,
    payoffs: &Payoffs<'_, f64>,
    aim: Aim,
    control: &Control,
) -> Result<Found> {
    let form = payoffs.form;
    // Partners who start out even can stay so for ever, where agreeing on any option would be better.
    let mut random = Random::new(start);
    let mut mass = || match (aim.interests, start) {
        (Interests::Opposed, _) => 1.0,
        (_, 0) => 4.0 + random.fraction(),
        _ => 1.0 / (1.0 - random.fraction()),
    };
    let masses = form.players.iter().map(|it| Vec::from_iter((0..it.sequences()).map(|_| mass())));
    let masses: Vec<Vec<f64>> = masses.collect();
    let first = Profile::in_proportion(form, 0.0, |player, it| masses[player][it]);
    let mut runs = [Variant::Discounted, Variant::Predictive]
        .map(|it| (Minimiser::new(it, payoffs, &first), None));
    let (mut best, mut iterations) = ((f64::INFINITY, first), 0);
    // The gap when it last halved, and the iterations then.
    let mut halved = (f64::INFINITY, 0);
    while best.0 > aim.gap && iterations < most.min(FIRST_STALL.max(PATIENCE * halved.1)) {
        iterations = most.min(iterations + (iterations / 6).max(16));
        control.pool().for_each(&mut runs, |(minimiser, found)| {
            minimiser.advance_to(iterations, control);
            let measured = |profile: Profile| (profile.gap(payoffs), profile);
            *found = Some(closer(measured(minimiser.average()), measured(minimiser.latest())));
        });
        control.check_cancelled()?;
        control.report(Stage::Balancing, iterations, 0);
        best = runs.iter_mut().filter_map(|(_, found)| found.take()).fold(best, closer);
        if best.0 < halved.0 / 2.0 {
            halved = (best.0, iterations);
        }
    }
    // An average keeps a trace of every early mistake, which no person would want to follow.
    let tidier = THRESHOLDS.into_iter().map(|least| best.1.without_rare_options(form, least));
    let tidy = tidier.map(|it| (it.gap(payoffs), it)).find(|it| it.0 <= best.0.max(aim.gap));
    let (gap, profile) = tidy.unwrap_or(best);
    Ok(Found { profile, gap, iterations })
}

fn closer(one: (f64, Profile), other: (f64, Profile)) -> (f64, Profile) {
    if other.0 < one.0 { other } else { one }
}
