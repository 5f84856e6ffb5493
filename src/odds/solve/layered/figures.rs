//! From the roots' quantities to a solution, with each figure's error.
//!
//! The error of a figure is the expected sum of the residuals along the way. So it is at most the
//! largest residual times the steps to come, which are at most the root's steps over the margin.

use dashu_ratio::RBig;

use super::group::{Bounds, MARGIN, STEPS_TOLERANCE};
use super::problem::{Problem, Quantity, STEPS, UTILITY, Values};
use crate::odds::answer::{Solution, Workload};
use crate::odds::figure::{Figure, Method};
use crate::odds::layers::observed::Counts;
use crate::odds::model::columns::Columns;
use crate::odds::query::{Account, Query};
use crate::odds::solve::decimal::MAX_ERROR;
use crate::odds::solve::support;

/// Covers the rounding of the few operations that combine the bounds.
const SAFETY: f64 = 1.0 + 1e-9;

/// How the figures are given.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Form {
    Bounded,
    /// Nothing was rounded, and these are fractions or decimals.
    Fractions,
    SureDecimals,
}

pub(super) struct Figures<'a> {
    pub(super) query: &'a Query<'a>,
    pub(super) problem: &'a Problem,
    pub(super) bounds: Bounds,
    pub(super) form: Form,
}

impl Figures<'_> {
    /// `None` if the bound is wider than the promise.
    pub(super) fn solution(
        &self,
        roots: &[Values],
        positions: u64,
        counts: Counts,
    ) -> Option<Solution> {
        let Self { query, problem, .. } = *self;
        let columns = Columns::new(query, problem.players, false);
        let rows: Vec<Vec<Figure>> = roots.iter().map(|root| self.row(root, &columns)).collect();
        let stake_error = |root: &Values| self.error(UTILITY, root);
        let stake_error =
            roots.iter().filter(|_| problem.has_best_play()).map(stake_error).fold(0.0, f64::max);
        let size = rows[0][columns.stake(0)].value().abs().max(1.0);
        let mut chances = rows.iter().flat_map(|row| &row[columns.chances()]);
        let has_margin = self.bounds.residuals[STEPS] < 2.0 * STEPS_TOLERANCE;
        (has_margin
            && stake_error <= MAX_ERROR * size
            && chances.all(|it| it.error() <= MAX_ERROR))
        .then_some(())?;

        let is_reached =
            |label: usize| problem.quantities.contains(&Quantity::Ending(label as u32));
        let reached = (0..columns.labels.len()).map(is_reached).collect();
        // A side's best reply is at most the error above its utility, and the policy as far below.
        let regret = match self.form {
            Form::Fractions => Figure::exactly(0),
            Form::SureDecimals => Figure::sure(0.0),
            Form::Bounded => Figure::near(2.0 * stake_error, 2.0 * stake_error),
        };
        let is_exact = self.form == Form::Fractions;
        let method = if is_exact { Method::Exact } else { Method::Bounded };
        Some(Solution {
            regret: (counts.choices > 0).then_some(regret),
            has_ties: roots[0].has_ties == [true],
            has_one_value: query.sides.at_start() <= 2,
            fixed_turns: is_exact.then(|| rows[0][Columns::TURNS].value() as u64),
            ..Solution::new(method, Workload::Positions(positions), columns, rows, reached)
        })
    }

    fn error(&self, quantity: usize, root: &Values) -> f64 {
        match self.form {
            Form::Bounded => {
                self.bounds.residuals[quantity] * root.figures[STEPS][0] / MARGIN * SAFETY
            }
            Form::Fractions | Form::SureDecimals => 0.0,
        }
    }

    fn row(&self, root: &Values, columns: &Columns) -> Vec<Figure> {
        let problem = self.problem;
        // For each column that can gain, its value and its error.
        let mut found: Vec<Option<(f64, f64)>> = vec![None; columns.len()];
        for (number, (&quantity, figures)) in
            problem.quantities.iter().zip(&root.figures).enumerate()
        {
            for (player, &value) in (0..).zip(figures) {
                let (column, value) = match (quantity, problem.points) {
                    (Quantity::Utility, None) => continue,
                    (Quantity::Utility, Some((_, sign))) => (columns.stake(0), sign * value),
                    (Quantity::Steps, _) => (Columns::STEPS, value),
                    (Quantity::Turns, _) => (Columns::TURNS, value),
                    (Quantity::Ending(label), _) => (columns.ending(label as usize), value),
                    (Quantity::Shares, _) => (columns.side(player), value),
                    (Quantity::Tally(label), _) => {
                        (columns.tally(Account { player, label }), value)
                    }
                };
                found[column] = Some((value, self.error(number, root)));
            }
        }
        if problem.has_best_play() && problem.points.is_none() && problem.has_wins {
            // A utility is a side's share, and a part of each ending.
            let payoff = self.query.sides.payoff();
            let part = payoff.ending as f64 / payoff.win as f64;
            let endings = found[columns.endings()].iter().flatten();
            let (ended, ended_error) =
                endings.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            let (utility, rounding) =
                (root.figures[UTILITY][0], (columns.len() + 2) as f64 * f64::EPSILON);
            let error = self.error(UTILITY, root) + part * ended_error + rounding;
            for (share, utility) in found[columns.shares()].iter_mut().zip([utility, 1.0 - utility])
            {
                *share = Some((utility - part * ended, error));
            }
        }
        let figure = |(column, found): (usize, &Option<(f64, f64)>)| {
            let (value, error) = found.unwrap_or_default();
            match self.form {
                Form::Fractions => Figure::exactly(RBig::try_from(value).expect("it is finite")),
                Form::SureDecimals => Figure::sure(value),
                Form::Bounded if columns.chances().contains(&column) => {
                    Figure::near(value, error).within_0_and_1()
                }
                Form::Bounded => Figure::near(value, error),
            }
        };
        let mut row: Vec<Figure> = found.iter().enumerate().map(figure).collect();
        if self.form == Form::Bounded {
            support::make_sure(&mut row, columns, |column| found[column].is_some());
        }
        row
    }
}
