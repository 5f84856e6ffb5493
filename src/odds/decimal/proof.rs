//! Bounds on the error and the regret, from one pass over the final figures.
//!
//! Nothing here trusts how the figures were found. `docs/design.md` gives the argument.

use std::ops::Range;

use super::kernel::{Choosing, Kernel};
use super::lanes::{Lanes, Row, Table};
use super::plan::Plan;
use crate::error::Result;
use crate::odds::columns::Columns;
use crate::odds::model::Model;
use crate::vector::vectorized;

const POSITIONS_A_JOB: usize = 1 << 14;
/// Covers the rounding of the few operations that combine the bounds.
const SAFETY: f64 = 1.0 + 1e-9;

/// Each bound is for one step. A position's own is that times its steps column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub(super) chances: f64,
    pub(super) turns: f64,
    pub(super) tallies: f64,
    /// `None` if an option that was not counted as near might still be better.
    pub(super) regret: Option<f64>,
    /// No position has more steps to come than this, on average.
    pub(super) most_steps: f64,
}

/// The extremes over some positions.
#[derive(Clone)]
struct Extremes {
    residuals: Vec<Lanes>,
    values: Vec<Lanes>,
    /// The least of `t - Pt`, for the steps column `t`.
    margin: f64,
    shortfall: f64,
    /// Not finite if any figure is not.
    sum: Lanes,
}

impl Extremes {
    fn new(width: usize) -> Self {
        let zeros = vec![Lanes::default(); width];
        Self {
            residuals: zeros.clone(),
            values: zeros,
            margin: 1.0,
            shortfall: 0.0,
            sum: Lanes::default(),
        }
    }

    #[inline(always)]
    fn note(&mut self, stored: &[Lanes], fresh: &[Lanes], shortfall: f64) {
        for (part, (&stored, &fresh)) in stored.iter().zip(fresh).enumerate() {
            let residual = fresh.minus(stored);
            self.residuals[part] = self.residuals[part].at_least(residual);
            self.values[part] = self.values[part].at_least(stored);
            self.sum = self.sum.plus(residual);
        }
        self.margin =
            self.margin.min(1.0 + stored.column(Columns::STEPS) - fresh.column(Columns::STEPS));
        self.shortfall = self.shortfall.max(shortfall);
    }

    fn merge(mut self, other: Self) -> Self {
        let pairs = self
            .residuals
            .iter_mut()
            .zip(other.residuals)
            .chain(self.values.iter_mut().zip(other.values));
        pairs.for_each(|(most, other)| *most = most.at_least(other));
        self.margin = self.margin.min(other.margin);
        self.shortfall = self.shortfall.max(other.shortfall);
        self.sum = self.sum.plus(other.sum);
        self
    }
}

pub(super) fn prove(
    model: &Model<'_>,
    plan: &Plan,
    table: &Table,
    near: f64,
) -> Result<Option<Proof>> {
    let (count, control) = (model.graph.len(), &model.setting.control);
    let survey = |&start: &usize| {
        control.check(0)?;
        let (mut kernel, mut found) = (Kernel::new(model, plan), Extremes::new(plan.width));
        vectorized(
            #[inline(always)]
            || {
                for position in start as u32..count.min(start + POSITIONS_A_JOB) as u32 {
                    if !model.is_endless(position) {
                        let choosing = Choosing { improves: false, near };
                        let (fresh, shortfall) = match plan.width {
                            1 => kernel.evaluate::<true>(position, &table.values, choosing),
                            _ => kernel.evaluate::<false>(position, &table.values, choosing),
                        };
                        found.note(table.row(position), fresh, shortfall);
                    }
                }
            },
        );
        Ok(found)
    };
    let mut surveys = control.crew().map((0..count).step_by(POSITIONS_A_JOB), survey).into_iter();
    let found = surveys.try_fold(Extremes::new(plan.width), |all, some: Result<_>| {
        some.map(|some| all.merge(some))
    })?;
    Ok(bounds(&found, &model.columns, plan, near))
}

fn bounds(found: &Extremes, columns: &Columns, plan: &Plan, near: f64) -> Option<Proof> {
    let largest = |row: &[Lanes], columns: Range<usize>| {
        columns.map(|column| row.column(column)).fold(0.0, f64::max)
    };
    let rounding = |columns: Range<usize>, gain: f64| {
        (plan.roundings + 2) as f64
            * f64::EPSILON
            * (gain + 2.0 * largest(&found.values, columns).max(1.0))
    };
    let margin = found.margin - rounding(Columns::STEPS..Columns::STEPS + 1, 1.0);
    if margin <= 0.0 || !found.sum.0.iter().all(|sum| sum.is_finite()) {
        return None;
    }
    let per_step = |columns: Range<usize>, gain: f64| {
        (largest(&found.residuals, columns.clone()) + rounding(columns, gain)) / margin * SAFETY
    };
    let chances = per_step(columns.chances(), 1.0);
    // A chooser's worth is their share and a part of each ending. It is rounded once more at each
    // choice, and the bound on one turn's rounding covers that a second time.
    let worth = chances * 2.0 * (1 + columns.labels.len()) as f64;
    let slack = worth + found.shortfall / margin * SAFETY;
    let most_steps = found.values.column(Columns::STEPS);
    Some(Proof {
        chances,
        turns: per_step(Columns::TURNS..Columns::TURNS + 1, 1.0),
        tallies: per_step(columns.chances().end..columns.len(), plan.largest_gain),
        regret: (slack * (most_steps + 1.0) <= near).then_some(slack + worth),
        most_steps: most_steps / margin * SAFETY,
    })
}
