//! An a posteriori error bound, from one Bellman residual pass over the final values.
//!
//! It takes a table of values, trusts nothing about how they were found, and gives each column's
//! error. The error at a position is the expected sum of the residuals along the way. If the steps
//! column `t` has `t - Pt >= m > 0` everywhere, at most `t / m` steps are to come on average, so
//! the error is at most that times the largest residual. `docs/design/solvers.md` gives the whole
//! argument.

use super::bellman::{BellmanOperator, ChoiceRule};
use super::component::Member;
use super::flat::FlatModel;
use super::lanes::{Lanes, Row, RowTable};
use crate::collections::Id;
use crate::error::Result;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::model::columns::Columns;
use crate::vector::vectorized;

const POSITIONS_A_JOB: usize = 1 << 14;
/// Covers the rounding of the few operations that combine the bounds.
const SAFETY: f64 = 1.0 + 1e-9;

#[derive(Clone, Debug)]
pub(crate) struct Proof {
    /// For each column, its error for one step. A position's own is that times its steps column.
    pub(crate) errors: Vec<f64>,
    /// The same for the chances, which all share one.
    pub(crate) chances: f64,
    /// The same for what the sides play for.
    pub(crate) stakes: f64,
    /// No position has more steps to come than this, on average.
    pub(crate) most_steps: f64,
    /// The least of `t - Pt`, rounding included.
    pub(crate) margin: f64,
}

/// The extremes over some positions.
#[derive(Clone)]
struct Extremes {
    residuals: Vec<Lanes>,
    values: Vec<Lanes>,
    /// The least of `t - Pt`, for the steps column `t`.
    margin: f64,
    /// Not finite if any figure is not.
    sum: Lanes,
}

impl Extremes {
    fn new(width: usize) -> Self {
        let zeros = vec![Lanes::default(); width];
        Self { residuals: zeros.clone(), values: zeros, margin: 1.0, sum: Lanes::default() }
    }

    #[inline(always)]
    fn note(&mut self, stored: &[Lanes], fresh: &[Lanes]) {
        for (part, (&stored, &fresh)) in stored.iter().zip(fresh).enumerate() {
            let residual = fresh.minus(stored);
            self.residuals[part] = self.residuals[part].at_least(residual);
            self.values[part] = self.values[part].at_least(stored);
            self.sum = self.sum.plus(residual);
        }
        self.margin =
            self.margin.min(1.0 + stored.column(Columns::STEPS) - fresh.column(Columns::STEPS));
    }

    fn merge(mut self, other: Self) -> Self {
        let pairs = self
            .residuals
            .iter_mut()
            .zip(other.residuals)
            .chain(self.values.iter_mut().zip(other.values));
        pairs.for_each(|(most, other)| *most = most.at_least(other));
        self.margin = self.margin.min(other.margin);
        self.sum = self.sum.plus(other.sum);
        self
    }
}

pub(crate) fn prove(
    model: &Model,
    flat: &FlatModel,
    table: &RowTable,
    penalty: Option<f64>,
) -> Result<Option<Proof>> {
    let (count, control) = (model.graph.len(), &model.control);
    let check_job = |&start: &usize| {
        control.check_cancelled()?;
        let (mut operator, mut found) =
            (BellmanOperator::new(model, flat), Extremes::new(flat.width));
        vectorized(
            #[inline(always)]
            || {
                for position in PositionId::range(start..count.min(start + POSITIONS_A_JOB)) {
                    if !model.is_endless(position) {
                        let rule = ChoiceRule { penalty, ..ChoiceRule::FOLLOW_POLICY };
                        let member = Member::in_place(position, &model.graph);
                        found.note(table.row(position), operator.row_of(member, table, rule));
                    }
                }
            },
        );
        Ok(found)
    };
    let mut passes = control.pool().map((0..count).step_by(POSITIONS_A_JOB), check_job).into_iter();
    let found = passes.try_fold(Extremes::new(flat.width), |all, some: Result<_>| {
        some.map(|some| all.merge(some))
    })?;
    Ok(bounds(&found, &model.columns, flat))
}

fn bounds(found: &Extremes, columns: &Columns, flat: &FlatModel) -> Option<Proof> {
    // Moves shift figures among the columns of a group, so a group shares its bound.
    let largest =
        |row: &[Lanes], group: &[usize]| group.iter().map(|&at| row.column(at)).fold(0.0, f64::max);
    let rounding = |group: &[usize], gain: f64| {
        (flat.roundings + 2) as f64
            * f64::EPSILON
            * (gain + 2.0 * largest(&found.values, group).max(1.0))
    };
    let margin = found.margin - rounding(&[Columns::STEPS], 1.0);
    if margin <= 0.0 || !found.sum.0.iter().all(|sum| sum.is_finite()) {
        return None;
    }
    let mut groups = vec![(vec![Columns::TURNS], 1.0), (columns.chances().collect(), 1.0)];
    groups.extend(columns.tally_groups().zip(flat.tally_gains(columns)));
    let mut errors = vec![0.0; columns.len()];
    for (group, gain) in groups {
        let error = (largest(&found.residuals, &group) + rounding(&group, gain)) / margin * SAFETY;
        group.iter().for_each(|&column| errors[column] = error);
    }
    let most_steps = found.values.column(Columns::STEPS) / margin * SAFETY;
    let (chances, stakes) = (errors[columns.chances().start], errors[columns.stake(0)]);
    Some(Proof { chances, stakes, errors, most_steps, margin })
}
