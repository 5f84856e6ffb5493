//! The Bellman operator for a batch: the utility of each position from those of its targets.
//!
//! It works through the steps of the turns from the exits back to the start, all lanes at once. Only
//! the utility is carried, and the steps for the proof. Every other figure follows from the options
//! that are picked here.

use std::hint::select_unpredictable as select;

use super::problem::{Known, STEPS, UTILITY};
use crate::odds::layers::lanes::{LANES, Mask, Vector, each, has, lanes_where};
use crate::odds::layers::turns::{Amounts, Branch, Kind, Step, Turns};
use crate::odds::solve::decimal::EQUAL;
use crate::vector::vectorized;

/// The results for the latest batch.
#[derive(Debug, Default)]
pub(super) struct Bellman {
    /// For each step. Lanes that do not come to it hold numbers that mean nothing.
    utilities: Vec<Vector<f64>>,
    steps: Vec<Vector<f64>>,
    /// For each step, the lanes that have equal options there or further on in the turn.
    ties: Vec<Mask>,
    /// For each branch of a choice, the lanes that take it.
    pub(super) picks: Vec<Mask>,
}

/// What the operator gives for a batch. A *gap* is what the best option has over the next.
pub(super) struct Evaluation<'a> {
    pub(super) utilities: &'a Vector<f64>,
    /// The least at any choice.
    pub(super) gap: f64,
    /// The lanes whose policy comes to a choice with a gap of at most the one that was given.
    pub(super) ties: Mask,
}

impl Bellman {
    /// The first option within [`EQUAL`] of the best is taken.
    pub(super) fn evaluate(
        &mut self,
        turns: &Turns,
        known: Known<'_>,
        tie: Option<f64>,
    ) -> Evaluation<'_> {
        let count = turns.steps.len();
        self.utilities.resize(self.utilities.len().max(count), Vector::default());
        self.ties.clear();
        self.ties.resize(count, 0);
        self.picks.resize(turns.branches.len(), 0);
        let mut gaps = Vector([f64::INFINITY; LANES]);
        vectorized(
            #[inline(always)]
            || {
                for (at, step) in turns.steps.iter().enumerate() {
                    self.evaluate_step(turns, at, known, &mut gaps, tie);
                    if tie.is_some() {
                        self.inherit_ties(turns, at, step);
                    }
                }
            },
        );
        let gap = gaps.0.into_iter().fold(f64::INFINITY, f64::min);
        Evaluation { utilities: &self.utilities[count - 1], gap, ties: self.ties[count - 1] }
    }

    #[inline(always)]
    fn evaluate_step(
        &mut self,
        turns: &Turns,
        at: usize,
        known: Known<'_>,
        gaps: &mut Vector<f64>,
        tie: Option<f64>,
    ) {
        let (step, problem) = (&turns.steps[at], known.problem);
        let branches = &turns.branches[step.branches()];
        let (earlier, later) = self.utilities.split_at_mut(at);
        let utility = &mut later[0];
        match step.kind {
            Kind::Move { outcome, first_target } => {
                let (base, sign) =
                    if problem.exits[outcome].flips { (1.0, -1.0) } else { (0.0, 1.0) };
                let utility_at = known.figures(UTILITY);
                for (lane, &to) in each(step.lanes).zip(&turns.targets[first_target as usize..]) {
                    utility.0[lane] = base + sign * utility_at(to);
                }
            }
            Kind::Finish(outcome) => *utility = Vector([problem.exits[outcome].utility; LANES]),
            Kind::Tally { label, amounts, .. } => {
                let worth =
                    problem.points.filter(|points| points.0 == label).map_or(0.0, |it| it.1);
                let next = &earlier[branches[0].to as usize].0;
                match &turns.amounts[amounts as usize] {
                    Amounts::Same(amount) => utility.update(|lane, _| next[lane] + worth * amount),
                    Amounts::Each(each) => {
                        utility.update(|lane, _| next[lane] + worth * each.0[lane]);
                    }
                }
            }
            Kind::Select | Kind::Roll | Kind::Pick => *utility = mean(step.kind, branches, earlier),
            Kind::Choice(player) => {
                let sign = sign_for(player);
                let score = |to: u32| {
                    let option = &earlier[to as usize].0;
                    move |lane: usize| sign * option[lane]
                };
                let [mut enough, next_best] = best_two(branches, score);
                let gap = |lane: usize| enough.0[lane] - next_best.0[lane];
                gaps.update_where(step.lanes, |lane, least| smaller(least, gap(lane)));
                let equal = |best: f64| EQUAL * larger(best.abs(), 1.0);
                if let Some(tie) = tie {
                    let is_tie = |lane: usize| gap(lane) <= larger(tie, equal(enough.0[lane]));
                    self.ties[at] = step.lanes & lanes_where(is_tie);
                }
                enough.update(|_, best| best - equal(best));
                let picks = &mut self.picks[step.branches()];
                pick_first(branches, score, &enough, picks);
                let mut chosen = Vector::default();
                for (branch, &lanes) in branches.iter().zip(&*picks).filter(|it| *it.1 != 0) {
                    let option = &earlier[branch.to as usize].0;
                    chosen.update_where(lanes, |lane, _| option[lane]);
                }
                *utility = chosen;
            }
        }
    }

    #[inline(always)]
    fn inherit_ties(&mut self, turns: &Turns, at: usize, step: &Step) {
        let is_choice = matches!(step.kind, Kind::Choice(_));
        for (branch, &picks) in
            turns.branches[step.branches()].iter().zip(&self.picks[step.branches()])
        {
            self.ties[at] |= self.ties[branch.to as usize] & select(is_choice, picks, branch.lanes);
        }
    }

    /// After [`Self::evaluate`], the steps of each position. At a choice they follow the option that
    /// has the most, less `penalty` for each unit of utility by which it falls short of the policy's.
    /// Those options become the picks.
    pub(super) fn count_steps(
        &mut self,
        turns: &Turns,
        known: Known<'_>,
        penalty: f64,
    ) -> Vector<f64> {
        let count = turns.steps.len();
        self.steps.resize(self.steps.len().max(count), Vector::default());
        vectorized(
            #[inline(always)]
            || {
                for at in 0..count {
                    self.count_step(turns, at, known, penalty);
                }
            },
        );
        let mut steps = self.steps[count - 1];
        steps.update(|_, later| later + 1.0);
        steps
    }

    #[inline(always)]
    fn count_step(&mut self, turns: &Turns, at: usize, known: Known<'_>, penalty: f64) {
        let step = &turns.steps[at];
        let branches = &turns.branches[step.branches()];
        let (earlier, later) = self.steps.split_at_mut(at);
        let steps = &mut later[0];
        match step.kind {
            Kind::Move { first_target, .. } => {
                let steps_at = known.figures(STEPS);
                for (lane, &to) in each(step.lanes).zip(&turns.targets[first_target as usize..]) {
                    steps.0[lane] = steps_at(to);
                }
            }
            Kind::Finish(_) => *steps = Vector::default(),
            Kind::Tally { .. } => *steps = earlier[branches[0].to as usize],
            Kind::Select | Kind::Roll | Kind::Pick => *steps = mean(step.kind, branches, earlier),
            Kind::Choice(player) => {
                let (utilities, penalty) = (&self.utilities[..=at], penalty * sign_for(player));
                let score = |to: u32| {
                    let (steps, option) = (&earlier[to as usize].0, &utilities[to as usize].0);
                    move |lane: usize| {
                        steps[lane] - (utilities[at].0[lane] - option[lane]) * penalty
                    }
                };
                let [most, _] = best_two(branches, score);
                pick_first(branches, score, &most, &mut self.picks[step.branches()]);
                steps.update(|lane, _| select(has(step.lanes, lane), most.0[lane], 0.0));
            }
        }
    }
}

/// A utility is that of the player whose turn it is, and their rival wants it low.
#[inline(always)]
fn sign_for(player: u32) -> f64 {
    if player == 0 { 1.0 } else { -1.0 }
}

/// Unlike `f64::max` and `min`, these are one instruction.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn smaller(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

/// The value of a step at which nobody chooses.
#[inline(always)]
fn mean(kind: Kind, branches: &[Branch], values: &[Vector<f64>]) -> Vector<f64> {
    let mut sum = Vector::default();
    match kind {
        Kind::Roll => {
            for &Branch { to, chance, .. } in branches {
                let next = &values[to as usize].0;
                sum.update(|lane, sum| sum + chance * next[lane]);
            }
        }
        _ => {
            for &Branch { to, lanes, .. } in branches {
                let next = &values[to as usize].0;
                sum.update_where(lanes, |lane, sum| sum + next[lane]);
            }
        }
    }
    if let Kind::Pick = kind {
        let counts = count_options(branches);
        sum.update(|lane, sum| sum / counts.0[lane]);
    }
    sum
}

/// How many of the branches each lane has, or 1 if it has none.
#[inline(always)]
pub(super) fn count_options(branches: &[Branch]) -> Vector<f64> {
    let mut counts = Vector::default();
    for branch in branches {
        counts.update_where(branch.lanes, |_, count| count + 1.0);
    }
    counts.update(|_, count| larger(count, 1.0));
    counts
}

/// The best score in each lane, and the next best.
#[inline(always)]
fn best_two<S: Fn(usize) -> f64>(
    branches: &[Branch],
    score: impl Fn(u32) -> S,
) -> [Vector<f64>; 2] {
    let [mut best, mut next] = [Vector([f64::NEG_INFINITY; LANES]); 2];
    for branch in branches {
        let score = score(branch.to);
        for lane in 0..LANES {
            let score = select(has(branch.lanes, lane), score(lane), f64::NEG_INFINITY);
            next.0[lane] = larger(next.0[lane], smaller(best.0[lane], score));
            best.0[lane] = larger(best.0[lane], score);
        }
    }
    [best, next]
}

/// Gives each lane to the first of its branches that scores enough.
#[inline(always)]
fn pick_first<S: Fn(usize) -> f64>(
    branches: &[Branch],
    score: impl Fn(u32) -> S,
    enough: &Vector<f64>,
    picks: &mut [Mask],
) {
    let mut left = Mask::MAX;
    for (branch, picks) in branches.iter().zip(picks) {
        *picks = branch.lanes & left;
        if *picks != 0 {
            let score = score(branch.to);
            *picks &= lanes_where(|lane| score(lane) >= enough.0[lane]);
            left &= !*picks;
        }
    }
}
