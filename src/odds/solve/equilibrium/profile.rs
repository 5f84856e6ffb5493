//! A strategy for each player, and how much any of them could gain by leaving it.

use std::cmp::Ordering;

use dashu_int::UBig;

use super::sequence_form::{Payoffs, SequenceForm};
use super::treeplex::{Set, Treeplex};
use crate::odds::forward::ball::{Ordered, Scalar};

/// The weights of a set's options add up to just this. So a strategy is exact as it is stored,
/// whatever rounding went into finding it.
pub(crate) const WHOLE: i64 = 1 << 48;

/// For each player, the weight of each sequence within its set.
#[derive(Clone, Debug)]
pub(super) struct Profile(pub(super) Vec<Vec<i64>>);

impl Profile {
    /// Always the first option.
    pub(super) fn first(form: &SequenceForm) -> Self {
        Self::in_proportion(form, 0.0, |_, _| 0.0)
    }

    /// In proportion to the mass of each player's sequence. An option with less than the `least`
    /// chance is dropped, unless it is the likeliest.
    pub(super) fn in_proportion(
        form: &SequenceForm,
        least: f64,
        mass: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let of_player = |player: usize| {
            let treeplex = &form.players[player];
            let mut weights = vec![WHOLE; treeplex.sequences()];
            for set in &treeplex.sets {
                let masses = || set.options().map(|option| mass(player, option));
                let floor = least * masses().sum::<f64>();
                let kept = |mass: f64| if mass >= floor { mass } else { 0.0 };
                let total: f64 = masses().map(kept).sum();
                for (weight, mass) in weights[set.options()].iter_mut().zip(masses()) {
                    *weight =
                        if total > 0.0 { (kept(mass) / total * WHOLE as f64) as i64 } else { 0 };
                }
                let likeliest =
                    first_highest(*set, |a, b| mass(player, a).total_cmp(&mass(player, b)));
                weights[likeliest] += WHOLE - weights[set.options()].iter().sum::<i64>();
            }
            weights
        };
        Self((0..form.players.len()).map(of_player).collect())
    }

    pub(super) fn without_rare_options(&self, form: &SequenceForm, least: f64) -> Self {
        Self::in_proportion(form, least, |player, sequence| self.0[player][sequence] as f64)
    }

    pub(super) fn is_pure(&self) -> bool {
        self.0.iter().flatten().all(|&weight| weight == 0 || weight == WHOLE)
    }

    pub(super) fn plans<A: Scalar>(&self, form: &SequenceForm) -> Vec<Vec<A>> {
        let unit = A::ratio(UBig::ONE, &WHOLE.unsigned_abs().into());
        let chance = |weight: i64| match weight {
            WHOLE => A::whole(1),
            weight => A::whole(weight).times(&unit),
        };
        let mut plans = vec![Vec::new(); self.0.len()];
        for ((treeplex, weights), plan) in form.players.iter().zip(&self.0).zip(&mut plans) {
            treeplex.write_plan(|sequence| chance(weights[sequence]), plan);
        }
        plans
    }

    /// For each player, how much more a best response would give them.
    pub(super) fn regrets<A: Ordered>(&self, payoffs: &Payoffs<'_, A>) -> Vec<A> {
        let (plans, mut gains) = (self.plans::<A>(payoffs.form), Vec::new());
        let regret = |player: usize| {
            payoffs.write_gains(player, &plans, &mut gains);
            let mut value = A::default();
            gains
                .iter()
                .zip(&plans[player])
                .for_each(|(gain, reach)| value.add(&gain.times(reach)));
            payoffs.form.players[player].maximise(&mut gains);
            let mut regret = value.times(&A::whole(-1));
            regret.add(&gains[0]);
            regret
        };
        payoffs.form.deciders().into_iter().map(regret).collect()
    }

    /// The largest of those, as near as doubles tell.
    pub(super) fn gap(&self, payoffs: &Payoffs<'_, f64>) -> f64 {
        self.regrets(payoffs).into_iter().fold(0.0, f64::max)
    }

    /// Gives the player a best response to the others. Gives whether that meets equal options.
    pub(super) fn respond<A: Ordered>(&mut self, player: usize, payoffs: &Payoffs<'_, A>) -> bool {
        let gains = Self::best_gains(player, &self.plans(payoffs.form), payoffs);
        let (mut is_reached, mut has_ties) = (vec![true; gains.len()], false);
        for &set in &payoffs.form.players[player].sets {
            let best = first_highest(set, |a, b| gains[a].order(&gains[b]));
            set.options().for_each(|it| self.0[player][it] = if it == best { WHOLE } else { 0 });
            set.options().for_each(|it| is_reached[it] = is_reached[set.parent()] && it == best);
            let is_tied =
                |option: usize| option > best && gains[option].order(&gains[best]).is_eq();
            has_ties |= is_reached[best] && set.options().any(is_tied);
        }
        has_ties
    }

    /// The player's mean utility.
    pub(super) fn value(&self, player: usize, payoffs: &Payoffs<'_, f64>) -> f64 {
        let (plans, mut gains) = (self.plans(payoffs.form), Vec::new());
        payoffs.write_gains(player, &plans, &mut gains);
        gains.iter().zip(&plans[player]).map(|(gain, reach)| gain * reach).sum()
    }

    /// For each player and set, the chance that play gets there. `chances` has the game with a
    /// utility of 1 everywhere, so that every option gains the chance that the others allow it.
    pub(super) fn reaches(&self, chances: &Payoffs<'_, f64>) -> Vec<Vec<f64>> {
        let plans = self.plans(chances.form);
        let of_player = |(player, treeplex): (usize, &Treeplex)| {
            let allowed = Self::best_gains(player, &plans, chances);
            treeplex
                .sets
                .iter()
                .map(|set| plans[player][set.parent()] * allowed[set.options().start])
                .collect()
        };
        chances.form.players.iter().enumerate().map(of_player).collect()
    }

    /// Takes the other's strategy at each player's set that is wanted.
    pub(super) fn copy_from(
        &mut self,
        other: &Self,
        form: &SequenceForm,
        is_wanted: impl Fn(usize, usize) -> bool,
    ) {
        for (player, treeplex) in form.players.iter().enumerate() {
            for (_, set) in
                treeplex.sets.iter().enumerate().filter(|&(set, _)| is_wanted(player, set))
            {
                self.0[player][set.options()].copy_from_slice(&other.0[player][set.options()]);
            }
        }
    }

    fn best_gains<A: Ordered>(player: usize, plans: &[Vec<A>], payoffs: &Payoffs<'_, A>) -> Vec<A> {
        let mut gains = Vec::new();
        payoffs.write_gains(player, plans, &mut gains);
        payoffs.form.players[player].maximise(&mut gains);
        gains
    }
}

fn first_highest(set: Set, order: impl Fn(usize, usize) -> Ordering) -> usize {
    set.options()
        .fold(set.options().start, |best, it| if order(it, best).is_gt() { it } else { best })
}
