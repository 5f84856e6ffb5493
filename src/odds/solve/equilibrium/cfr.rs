//! Counterfactual regret minimisation: the players meet again and again, and each leans towards the
//! options that they regret not having taken.

use super::profile::{Profile, WHOLE};
use super::sequence_form::{Payoffs, SequenceForm};
use crate::work::Control;

/// Every option keeps this chance, so that the others learn how to meet it. It is too small to show in any figure.
const TREMBLE: f64 = 1e-18;
/// What each sequence takes in both variants, with the profiles that are drawn from them.
pub(super) const BYTES_A_SEQUENCE: usize = 2 * 9 * size_of::<f64>();

#[derive(Clone, Copy)]
pub(super) enum Variant {
    /// DCFR (Brown and Sandholm, 2019): old regrets fade, and negative ones quickly.
    Discounted,
    /// PCFR+ (Farina, Kroer and Sandholm, 2021): the latest regret is expected to come again.
    Predictive,
}

/// Each list has a row for each player, with a number for each sequence.
pub(super) struct Minimiser<'p> {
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
    /// For each player and set, whether it keeps its first strategy. Empty if none does.
    pub(super) is_fixed: &'p [Vec<bool>],
}

impl<'p> Minimiser<'p> {
    pub(super) fn new(variant: Variant, payoffs: &'p Payoffs<'p, f64>, start: &Profile) -> Self {
        let zeros: Vec<_> = start.0.iter().map(|row| vec![0.0; row.len()]).collect();
        let chances = |row: &Vec<i64>| row.iter().map(|&it| it as f64 / WHOLE as f64).collect();
        let chances: Vec<Vec<f64>> = start.0.iter().map(chances).collect();
        let mut plans = zeros.clone();
        for ((treeplex, chances), plan) in payoffs.form.players.iter().zip(&chances).zip(&mut plans)
        {
            plan[0] = 1.0;
            treeplex.write_plan(|sequence| chances[sequence].max(TREMBLE), plan);
        }
        let (regrets, sums) = (zeros.clone(), zeros);
        Self {
            variant,
            payoffs,
            regrets,
            chances,
            plans,
            sums,
            gains: Vec::new(),
            iterations: 0,
            is_fixed: &[],
        }
    }

    pub(super) fn advance_to(&mut self, iterations: u64, control: &Control) {
        let deciders = self.payoffs.form.deciders();
        while self.iterations < iterations && !control.is_cancelled() {
            self.iterations += 1;
            deciders.iter().for_each(|&player| self.update(player));
        }
    }

    pub(super) fn average(&self) -> Profile {
        Profile::in_proportion(self.payoffs.form, 0.0, |player, it| self.sums[player][it])
    }

    pub(super) fn latest(&self) -> Profile {
        Profile::in_proportion(self.payoffs.form, 0.0, |player, it| self.chances[player][it])
    }

    /// One player learns from the others' latest plans.
    fn update(&mut self, player: usize) {
        self.payoffs.write_gains(player, &self.plans, &mut self.gains);
        let (treeplex, age) = (&self.payoffs.form.players[player], self.iterations as f64);
        let (regrets, chances, gains) =
            (&mut self.regrets[player], &mut self.chances[player], &mut self.gains);
        let fading = 1.0 - 1.0 / (age * age.sqrt() + 1.0);
        let is_fixed = self.is_fixed.get(player).map_or(&[][..], Vec::as_slice);
        for (number, set) in treeplex.sets.iter().enumerate().rev() {
            let (regrets, chances) = (&mut regrets[set.options()], &mut chances[set.options()]);
            let options = &gains[set.options()];
            let value: f64 =
                options.iter().zip(&*chances).map(|(gain, chance)| gain * chance).sum();
            if is_fixed.get(number) == Some(&true) {
                gains[set.parent()] += value;
                continue;
            }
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
        treeplex.write_plan(|sequence| chances[sequence].max(TREMBLE), &mut self.plans[player]);
        let weight = age * age * age;
        self.sums[player]
            .iter_mut()
            .zip(&self.plans[player])
            .for_each(|(sum, it)| *sum += weight * it);
    }
}

pub(super) fn steps_an_iteration(form: &SequenceForm) -> u64 {
    let players = form.players.len();
    (form.leaves.cells.len() * players * (players - 1) + 6 * form.sequences() + 100) as u64
}
