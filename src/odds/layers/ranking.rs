//! Finds what only ever goes one way in a game, and from that an order in which to solve it.
//!
//! Say that no move lowers the number of pieces that are home, all players' together. Then play never
//! returns from a higher number to a lower. Of the moves that keep it, none may take a piece off the
//! last square, which splits the positions again. That gives a lexicographic ranking function, as in
//! a proof of termination (Alias, Darte, Feautrier and Gonnord, 2010).
//!
//! Where no variable is left that always goes one way, those that mostly do give the order of sweeps.

use super::encoding::{Encoding, Interval};
use super::observed::{Moves, Observed};
use crate::rules::template::{CellLayout, Outcome, Pass, Template};

/// Layers are not split further than to this many positions each, on average.
const SMALLEST_LAYER: u64 = 256;
const LARGEST_RANK: i64 = 1 << 62;
/// No sum of [`Ranking::progress`] is further from zero.
pub(super) const LARGEST_PROGRESS: i64 = 1 << 56;

/// Weights are for each variable, summed over the players.
#[derive(Debug)]
pub(crate) struct Ranking {
    /// No move lowers this sum.
    pub(crate) rank: Vec<i64>,
    /// The most that a move raises it.
    pub(crate) longest_rise: i64,
    /// For each variable, the least change that was seen to raise it, or 0.
    pub(super) strides: Vec<i64>,
    /// Whether a move may keep it.
    pub(crate) has_level_moves: bool,
    /// Of the moves that do, most raise this sum.
    pub(crate) progress: Vec<i64>,
    /// For each variable, whether no such move changes any of its cells.
    pub(crate) is_constant: Vec<bool>,
}

/// What the moves of one outcome do to the variables that they change.
struct Drift {
    moves: u64,
    changes: Vec<(usize, Interval)>,
}

impl Drift {
    fn new(pass: &Pass, moves: &Moves, layout: CellLayout, spans: &[i64]) -> Self {
        let mut changes: Vec<(usize, Interval)> = Vec::new();
        let mut add = |variable: usize, change: Interval| match changes
            .iter_mut()
            .find(|(known, _)| *known == variable)
        {
            Some((_, sum)) => (sum.low, sum.high) = (sum.low + change.low, sum.high + change.high),
            None => changes.push((variable, change)),
        };
        for (&(cell, _), &change) in pass.changes.iter().zip(&moves.changes) {
            add(layout.variable_of(cell as usize), change);
        }
        // Whoever leaves takes their cells along.
        if pass.ring.seated() < pass.ring.size() {
            for (variable, &span) in spans.iter().enumerate().skip(layout.shared) {
                add(variable, Interval { low: -span, high: 0 });
            }
        }
        Self { moves: moves.count, changes }
    }

    /// The least and the most that they add to a weighted sum.
    fn rise(&self, weights: &[i64]) -> [i128; 2] {
        self.changes.iter().fold([0, 0], |[least, most], &(variable, change)| {
            let [a, b] = [change.low, change.high]
                .map(|end| i128::from(end) * i128::from(weights[variable]));
            [least + a.min(b), most + a.max(b)]
        })
    }
}

impl Ranking {
    pub(crate) fn new(
        template: &Template,
        encoding: &Encoding,
        observed: &Observed,
        positions: u64,
    ) -> Self {
        let layout = template.layout;
        // The most that each variable's fields can hold together.
        let span = |(variable, values): (usize, &Interval)| {
            let highest = values.high.max(encoding.fields[variable].low);
            (highest - encoding.fields[variable].low) * layout.copies(variable) as i64
        };
        let spans: Vec<i64> = observed.values.iter().enumerate().map(span).collect();
        let drift = |(outcome, moves): (&Outcome, &Moves)| match outcome {
            Outcome::Pass(pass) if moves.count > 0 => Some(Drift::new(pass, moves, layout, &spans)),
            _ => None,
        };
        let all: Vec<Drift> =
            template.outcomes.iter().zip(&observed.moves).filter_map(drift).collect();
        let mut level = Vec::from_iter(&all);

        let (mut digits, mut stages) = (MixedRadix::new(&spans), Vec::new());
        loop {
            let signs = digits.unused(one_way_signs(&level, spans.len()));
            let most =
                if digits.size == 1 { LARGEST_RANK } else { (positions / SMALLEST_LAYER) as i64 };
            if !digits.append(&signs, most) {
                break;
            }
            let rising;
            (level, rising) = level.into_iter().partition(|drift| drift.rise(&signs)[0] == 0);
            stages.push((signs, rising));
        }
        let rank = stage_weights(&stages, spans.len());
        debug_assert!(all.iter().all(|it| it.rise(&rank)[0] >= 0), "no move lowers the rank");
        debug_assert_eq!(all.iter().filter(|it| it.rise(&rank)[0] == 0).count(), level.len());
        let mut is_constant = vec![true; spans.len()];
        level
            .iter()
            .flat_map(|it| &it.changes)
            .for_each(|&(variable, _)| is_constant[variable] = false);
        let longest_rise = all.iter().map(|drift| drift.rise(&rank)[1]).max().unwrap_or(0);
        Self {
            longest_rise: longest_rise.min(LARGEST_RANK.into()) as i64,
            strides: strides(&all, &rank),
            has_level_moves: !level.is_empty(),
            progress: progress(level, &spans),
            rank,
            is_constant,
        }
    }
}

/// For each variable, 1 if the moves raise it and never lower it, -1 if the other way, and else 0.
fn one_way_signs(drifts: &[&Drift], variables: usize) -> Vec<i64> {
    let mut changes = vec![Interval::of(0); variables];
    for &(variable, change) in drifts.iter().flat_map(|drift| &drift.changes) {
        changes[variable] = changes[variable].hull(change);
    }
    changes.iter().map(|change| i64::from(change.high > 0) - i64::from(change.low < 0)).collect()
}

/// Each stage has its signs, and its *rising* moves, which always raise their sum but may lower those of
/// later stages. This gives one sum that every rising move raises.
///
/// A stage weighs only just enough to make up for the later ones. So parts of the game that cannot lead to one
/// another share a layer, where threads can take one each.
fn stage_weights(stages: &[(Vec<i64>, Vec<&Drift>)], variables: usize) -> Vec<i64> {
    let mut weights = vec![0; variables];
    for (signs, rising) in stages.iter().rev() {
        let worst = rising.iter().map(|drift| drift.rise(&weights)[0]).fold(0, i128::min);
        weights
            .iter_mut()
            .zip(signs)
            .for_each(|(weight, sign)| *weight += sign * (1 - worst) as i64);
    }
    weights
}

fn strides(drifts: &[Drift], rank: &[i64]) -> Vec<i64> {
    let mut strides: Vec<i64> = vec![0; rank.len()];
    for &(variable, Interval { low, high }) in drifts.iter().flat_map(|it| &it.changes) {
        let stride = &mut strides[variable];
        for change in [low, high].into_iter().filter(|it| it.signum() * rank[variable].signum() > 0)
        {
            if *stride == 0 || change.abs() < stride.abs() {
                *stride = change;
            }
        }
    }
    strides
}

/// Takes the variable whose moves agree best on a direction, leaves those moves out, and goes on.
fn progress(mut drifts: Vec<&Drift>, spans: &[i64]) -> Vec<i64> {
    let mut order = MixedRadix::new(spans);
    let direction = |change: Interval| (change.low + change.high).signum();
    loop {
        // For each variable, the moves that change it, and those up less those down.
        let mut votes = vec![(0u64, 0i64); spans.len()];
        for Drift { moves, changes } in &drifts {
            for &(variable, change) in changes.iter().filter(|it| direction(it.1) != 0) {
                votes[variable].0 += moves;
                votes[variable].1 += direction(change) * *moves as i64;
            }
        }
        let agreement = |&variable: &usize| {
            let (moves, lead) = votes[variable];
            ((u128::from(lead.unsigned_abs()) << 16) / u128::from(moves), moves)
        };
        let changed = (0..spans.len()).filter(|&variable| votes[variable].0 > 0);
        let Some(best) = changed.max_by_key(agreement) else { break };
        let mut signs = vec![0; spans.len()];
        signs[best] = if votes[best].1 < 0 { -1 } else { 1 };
        if !order.append(&signs, LARGEST_PROGRESS) {
            break;
        }
        drifts.retain(|it| !it.changes.iter().any(|&(at, by)| at == best && direction(by) != 0));
    }
    order.weights
}

/// A number whose digits are sums of variables. It sorts as they do, the first digit first.
struct MixedRadix<'a> {
    spans: &'a [i64],
    weights: Vec<i64>,
    /// How many values it can take.
    size: i64,
}

impl<'a> MixedRadix<'a> {
    fn new(spans: &'a [i64]) -> Self {
        Self { spans, weights: vec![0; spans.len()], size: 1 }
    }

    /// The signs of only those variables that are in no digit yet.
    fn unused(&self, mut signs: Vec<i64>) -> Vec<i64> {
        signs.iter_mut().zip(&self.weights).filter(|it| *it.1 != 0).for_each(|it| *it.0 = 0);
        signs
    }

    /// Adds a last digit, unless it is always 0 or would give more than `most` values.
    fn append(&mut self, signs: &[i64], most: i64) -> bool {
        let base =
            1 + signs.iter().zip(self.spans).map(|(sign, span)| sign.abs() * span).sum::<i64>();
        let Some(size) = self.size.checked_mul(base).filter(|&size| base > 1 && size <= most)
        else {
            return false;
        };
        self.weights
            .iter_mut()
            .zip(signs)
            .for_each(|(weight, sign)| *weight = *weight * base + sign);
        self.size = size;
        true
    }
}
