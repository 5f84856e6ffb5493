//! Elimination in doubles, for a component that sweeps cross too slowly, such as a long tug of war.

use super::kernel::{Choosing, Kernel};
use super::lanes::Row;
use super::sweep::Table;
use crate::error::Result;
use crate::odds::linear::{Factors, Field};
use crate::odds::model::Model;
use crate::odds::system::System;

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

/// Moves the members' figures to where the present strategy puts them. Gives false, and changes no
/// figure, if that takes more than `budget` multiplications or than the memory left.
pub(super) fn correct(
    model: &Model<'_>,
    table: &mut Table,
    kernel: &mut Kernel<'_>,
    members: &[u32],
    choosing: Choosing,
    (mut budget, bytes_held): (usize, usize),
) -> Result<bool> {
    let fits = |bytes: usize| {
        model.check(0).map(|()| model.check(bytes_held.saturating_add(bytes)).is_ok())
    };
    let size = System::size(model, members);
    if size > budget.min(u32::MAX as usize) || !fits(size.saturating_mul(BYTES_A_TERM))? {
        return Ok(false);
    }
    let columns = model.columns.len();
    let mut residuals = Vec::with_capacity(members.len() * columns);
    for &position in members {
        let (row, _) = kernel.evaluate::<false>(position, &table.values, choosing);
        residuals.extend(
            (0..columns).map(|column| row.column(column) - table.row(position).column(column)),
        );
    }
    let system = System::new(model, members)?;
    let row = |(member, column)| {
        system.terms(member, column).map(|(at, chance)| (at, chance.near)).collect()
    };
    let factors =
        Factors::new(Doubles, system.unknowns().map(row).collect(), |multiplications, bytes| {
            budget = budget.saturating_sub(multiplications);
            Ok(budget > 0 && fits(bytes)?)
        })?;
    let Some(factors) = factors else { return Ok(false) };
    factors.solve(&mut residuals);
    if !residuals.iter().all(|correction| correction.is_finite()) {
        return Ok(false);
    }
    for ((member, column), correction) in system.unknowns().zip(residuals) {
        *table.row_mut(members[member]).column_mut(column) += correction;
    }
    Ok(true)
}
