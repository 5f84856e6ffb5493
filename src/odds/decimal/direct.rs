//! Elimination in doubles, for a component that sweeps cross too slowly, such as a long tug of war.

use super::component::Loop;
use super::kernel::{Choosing, Kernel};
use super::lanes::{Row, Table};
use crate::error::Result;
use crate::odds::linear::{Factors, Field};

/// The memory that elimination takes for each term before any are added.
const BYTES_A_TERM: usize = 200;

struct Doubles;

impl Field for Doubles {
    type Number = f64;

    fn multiply_add(&self, a: f64, b: f64, c: f64) -> f64 {
        a * b + c
    }

    fn add(&self, a: f64, b: f64) -> f64 {
        a + b
    }

    fn visits(&self, stay: f64) -> Option<f64> {
        (stay < 1.0).then(|| 1.0 / (1.0 - stay))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// In multiplications.
    pub(super) budget: usize,
    /// The memory in use besides the model.
    pub(super) bytes_held: usize,
}

/// Moves the members' first `columns` figures to where the present strategy puts them. Gives
/// false, and changes no figure, if that takes more than the allowance.
pub(super) fn correct(
    table: &mut Table,
    kernel: &mut Kernel<'_>,
    component: Loop<'_>,
    choosing: Choosing,
    columns: usize,
    Allowance { mut budget, bytes_held }: Allowance,
) -> Result<bool> {
    let (model, plan) = (kernel.model, kernel.plan);
    // It may take all the memory that is left.
    let _alone = model.setting.control.pool().one_at_a_time();
    let fits = |bytes: usize| {
        model.check(0).map(|()| model.check(bytes_held.saturating_add(bytes)).is_ok())
    };
    let (mut residuals, mut rows, mut terms) = (Vec::new(), Vec::new(), 0);
    for member in component.members() {
        terms += (member.targets.len() + 1) * columns;
        if terms > budget.min(u32::MAX as usize) || !fits(terms.saturating_mul(BYTES_A_TERM))? {
            return Ok(false);
        }
        let fresh = kernel.evaluate::<false>(member, &table.values, choosing);
        residuals
            .extend((0..columns).map(|at| fresh.column(at) - table.row(member.row).column(at)));
        let first = rows.len();
        rows.resize(first + columns, Vec::new());
        kernel.each_term(member, |shift, target, weight| {
            let Some(owner) = component.owner(target) else { return };
            for (column, row) in rows[first..].iter_mut().enumerate() {
                let unknown = |from: u32| (owner * columns as u32 + from, weight);
                row.extend(plan.shifted(shift, column).map(unknown));
            }
        });
    }
    let factors = Factors::new(Doubles, rows, |multiplications, bytes| {
        budget = budget.saturating_sub(multiplications);
        Ok(budget > 0 && fits(bytes)?)
    })?;
    let Some(factors) = factors else { return Ok(false) };
    factors.solve(&mut residuals);
    if !residuals.iter().all(|correction| correction.is_finite()) {
        return Ok(false);
    }
    for (member, corrections) in component.members().zip(residuals.chunks(columns)) {
        for (column, correction) in corrections.iter().enumerate() {
            *table.row_mut(member.row).column_mut(column) += correction;
        }
    }
    Ok(true)
}
