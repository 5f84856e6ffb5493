//! Counterfactual regret minimisation: the players meet again and again, and each leans towards the
//! options that they regret not having taken.
//!
//! Two variants run side by side, since each is many times faster than the other on some games.
//! Nothing here has to be trusted: whatever they find is proven by best responses.

use super::profile::Profile;
use super::sequence_form::{Payoffs, SequenceForm};
use crate::error::Result;
use crate::limits::EQUILIBRIUM_STEPS;
use crate::random::Random;
use crate::work::{Control, Stage};

/// Unless a closeness is asked for, the steps after which the best so far will do: some seconds.
const USUAL_STEPS: u64 = 5_000_000_000;
const FEWEST_ITERATIONS: u64 = 200;
/// A search whose gap has not halved since it was this many times younger has stalled.
const PATIENCE: u64 = 64;
const FIRST_STALL: u64 = 1 << 16;
/// The chances below which options are dropped, if the gap allows. The first leaves one option a set.
const THRESHOLDS: [f64; 6] = [1.0, 1e-2, 1e-3, 1e-4, 1e-6, 1e-9];
/// What each sequence takes in both variants, with the profiles that are drawn from them.
pub(super) const BYTES_A_SEQUENCE: usize = 2 * 9 * size_of::<f64>();

#[derive(Clone, Copy)]
enum Variant {
    /// DCFR (Brown and Sandholm, 2019): old regrets fade, and negative ones quickly.
    Discounted,
    /// PCFR+ (Farina, Kroer and Sandholm, 2021): the latest regret is expected to come again.
    Predictive,
}

/// Each list has a row for each player, with a number for each sequence.
struct Minimiser<'p> {
    variant: Variant,
    payoffs: &'p Payoffs<'p, f64>,
    regrets: Vec<Vec<f64>>,
    /// The strategy of the moment, and its plans.
    chances: Vec<Vec<f64>>,
    plans: Vec<Vec<f64>>,
    /// The weighted sum of the plans so far.
    sums: Vec<Vec<f64>>,
    gains: Vec<f64>,
    iterations: u64,
    /// The closer of the average strategy and the latest, with its gap.
    found: Option<(f64, Profile)>,
}

impl<'p> Minimiser<'p> {
    fn new(variant: Variant, payoffs: &'p Payoffs<'p, f64>, start: &Profile) -> Self {
        let zeros: Vec<_> = start.0.iter().map(|row| vec![0.0; row.len()]).collect();
        let chances = |row: &Vec<i64>| row.iter().map(|&it| it as f64 / row[0] as f64).collect();
        Self {
            variant,
            payoffs,
            regrets: zeros.clone(),
            chances: start.0.iter().map(chances).collect(),
            plans: start.plans(payoffs.form),
            sums: zeros,
            gains: Vec::new(),
            iterations: 0,
            found: None,
        }
    }

    fn advance_to(&mut self, iterations: u64, control: &Control) {
        let (form, deciders) = (self.payoffs.form, self.payoffs.form.deciders());
        while self.iterations < iterations && !control.is_cancelled() {
            self.iterations += 1;
            deciders.iter().for_each(|&player| self.update(player));
        }
        let candidate = |masses: &Vec<Vec<f64>>| {
            let profile = Profile::in_proportion(form, 0.0, |player, it| masses[player][it]);
            (profile.gap(self.payoffs), profile)
        };
        self.found = [&self.sums, &self.chances].map(candidate).into_iter().reduce(closer);
    }

    /// One player learns from the others' latest plans.
    fn update(&mut self, player: usize) {
        self.payoffs.write_gains(player, &self.plans, &mut self.gains);
        let (treeplex, age) = (&self.payoffs.form.players[player], self.iterations as f64);
        let (regrets, chances, gains) =
            (&mut self.regrets[player], &mut self.chances[player], &mut self.gains);
        let fading = 1.0 - 1.0 / (age * age.sqrt() + 1.0);
        for set in treeplex.sets.iter().rev() {
            let (regrets, chances) = (&mut regrets[set.options()], &mut chances[set.options()]);
            let options = &gains[set.options()];
            let value: f64 =
                options.iter().zip(&*chances).map(|(gain, chance)| gain * chance).sum();
            let mut total = 0.0;
            for ((regret, chance), gain) in regrets.iter_mut().zip(&mut *chances).zip(options) {
                let (latest, sum) = (gain - value, *regret + (gain - value));
                (*regret, *chance) = match self.variant {
                    Variant::Discounted => {
                        (sum * if sum > 0.0 { fading } else { 0.5 }, sum.max(0.0))
                    }
                    Variant::Predictive => (sum.max(0.0), (sum.max(0.0) + latest).max(0.0)),
                };
                total += *chance;
            }
            let even = 1.0 / chances.len() as f64;
            chances.iter_mut().for_each(|it| *it = if total > 0.0 { *it / total } else { even });
            gains[set.parent()] += value;
        }
        treeplex.write_plan(|sequence| chances[sequence], &mut self.plans[player]);
        let weight = age * age * age;
        self.sums[player]
            .iter_mut()
            .zip(&self.plans[player])
            .for_each(|(sum, it)| *sum += weight * it);
    }
}

fn closer(one: (f64, Profile), other: (f64, Profile)) -> (f64, Profile) {
    if other.0 < one.0 { other } else { one }
}

/// What a search for an equilibrium aims at.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// The most that a player may gain by leaving their strategy.
    pub(super) gap: f64,
    /// Whether the user asked for that, so that it is worth any work within the limit.
    pub(super) is_required: bool,
    pub(super) has_one_value: bool,
}

/// The closest profile that is found. It follows from the game alone, whatever the threads.
pub(super) fn search(payoffs: &Payoffs<'_, f64>, aim: Aim, control: &Control) -> Result<Profile> {
    let form = payoffs.form;
    let steps = if aim.is_required { EQUILIBRIUM_STEPS } else { USUAL_STEPS };
    let most = (steps / steps_an_iteration(form)).max(FEWEST_ITERATIONS);
    // Partners who start out even can stay so for ever, where agreeing on any option would be better.
    let mass = |player, sequence| match aim.has_one_value {
        true => 1.0,
        false => 4.0 + Random::stream(player as u64, sequence as u64).fraction(),
    };
    let start = Profile::in_proportion(form, 0.0, mass);
    let mut minimisers =
        [Variant::Discounted, Variant::Predictive].map(|it| Minimiser::new(it, payoffs, &start));
    let (mut best, mut iterations) = ((f64::INFINITY, start), 0);
    // The gap when it last halved, and the iterations then.
    let mut halved = (f64::INFINITY, 0);
    while best.0 > aim.gap && iterations < most.min(FIRST_STALL.max(PATIENCE * halved.1)) {
        iterations = most.min(iterations + (iterations / 6).max(16));
        control.pool().for_each(&mut minimisers, |it| it.advance_to(iterations, control));
        control.check_cancelled()?;
        control.report(Stage::Balancing, iterations, 0);
        best = minimisers.iter_mut().filter_map(|it| it.found.take()).fold(best, closer);
        if best.0 < halved.0 / 2.0 {
            halved = (best.0, iterations);
        }
    }
    // An average keeps a trace of every early mistake, which no person would want to follow.
    let (gap, found) = best;
    let mut tidier = THRESHOLDS.into_iter().map(|least| found.without_rare_options(form, least));
    let mut profile = tidier.find(|it| it.gap(payoffs) <= gap.max(aim.gap)).unwrap_or(found);
    profile.complete(payoffs);
    Ok(profile)
}

fn steps_an_iteration(form: &SequenceForm) -> u64 {
    let players = form.players.len();
    (form.leaves.cells.len() * players * (players - 1) + 6 * form.sequences() + 100) as u64
}
