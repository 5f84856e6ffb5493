//! Policy evaluation by sparse Gaussian elimination in doubles.
//!
//! It takes a loop that sweeps cross too slowly, such as a long random walk, and corrects its rows
//! in one go. It gives up if that needs too many multiplications, or more memory than is free.

use super::bellman::{BellmanOperator, ChoiceRule};
use super::component::Loop;
use super::lanes::{Row, RowTable};
use crate::error::Result;
use crate::odds::math::linear::{Doubles, Factors};
use crate::work::{Budget, Ledger};

/// The memory that elimination takes for each term before any are added.
const BYTES_A_TERM: usize = 200;

/// Moves the members' first `columns` figures to where the present policy puts them. Gives
/// false, and changes no figure, if that takes more multiplications or memory than it has.
pub(crate) fn correct(
    table: &mut RowTable,
    operator: &mut BellmanOperator<'_>,
    component: Loop<'_>,
    rule: ChoiceRule,
    columns: usize,
    multiplications: usize,
    memory: &Ledger,
) -> Result<bool> {
    let (model, flat) = (operator.model, operator.flat);
    // It may take all the memory that is left.
    let _alone = model.control.pool().one_at_a_time();
    let fits = |bytes| model.control.check_cancelled().map(|()| memory.foresee(bytes).is_ok());
    let (mut residuals, mut rows, mut terms) = (Vec::new(), Vec::new(), 0);
    for member in component.members() {
        terms += (member.targets.len() + 1) * columns;
        if terms > multiplications.min(u32::MAX as usize)
            || !fits(terms.saturating_mul(BYTES_A_TERM))?
        {
            return Ok(false);
        }
        let fresh = operator.evaluate::<false>(member, &table.values, rule);
        residuals
            .extend((0..columns).map(|at| fresh.column(at) - table.row(member.row).column(at)));
        let first = rows.len();
        rows.resize(first + columns, Vec::new());
        operator.each_term(member, |shift, target, weight| {
            let Some(owner) = component.owner(target) else { return };
            for (column, row) in rows[first..].iter_mut().enumerate() {
                let unknown = |from: u32| (owner * columns as u32 + from, weight);
                row.extend(flat.shifted(shift, column).map(unknown));
            }
        });
    }
    let mut budget = Budget::new(multiplications as u64, &model.control).unreported();
    let factors = Factors::new(Doubles, rows, |steps, bytes| {
        Ok(fits(bytes)? && budget.spend(steps).is_some())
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
