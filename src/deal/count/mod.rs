//! Counts the solutions of an instance: exactly if that is affordable, and otherwise by sampling.

pub(super) mod bounds;
mod importance_sampling;
mod rectangles;

use std::sync::Arc;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::model::Instance;
use super::ranking::Ranking;
use crate::error::Result;
use crate::limits::{COUNT_STEPS, PLAIN_COUNT_STEPS};
use crate::number::Integer;
use crate::work::{Budget, Control};

/// The number of deals, or an estimate of it.
///
/// ```
/// use evenhand::deal::{self, Problem};
///
/// let count = deal::count(&Problem::numbered(4, 4, 4)?)?;
/// assert_eq!(count.exact(), Some(&576.into()));
/// assert_eq!(count.log10_interval(), (count.log10(), count.log10()));
/// assert_eq!(count.log10().ceil(), 3.0);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    exact: Option<Integer>,
    /// The low end, the best guess and the high end, as natural logarithms.
    logs: [f64; 3],
}

impl Count {
    pub(super) fn exactly(number: UBig) -> Self {
        // The number can be beyond a double, so the logarithm is taken of its leading bits.
        let dropped = number.bit_len().saturating_sub(64);
        let log =
            (&number >> dropped).to_f64().value().ln() + dropped as f64 * std::f64::consts::LN_2;
        Self { exact: Some(Integer(number.into())), logs: [log; 3] }
    }

    /// The number, if it is known exactly.
    pub fn exact(&self) -> Option<&Integer> {
        self.exact.as_ref()
    }

    /// The logarithm of the number or of its estimate, which can be far beyond a double.
    pub fn log10(&self) -> f64 {
        self.logs[1] / std::f64::consts::LN_10
    }

    /// The logarithms of the ends of a 99% interval.
    pub fn log10_interval(&self) -> (f64, f64) {
        (self.logs[0] / std::f64::consts::LN_10, self.logs[2] / std::f64::consts::LN_10)
    }
}

/// There must be at least one solution.
pub(super) fn count_or_estimate(instance: &Arc<Instance>, control: &Control) -> Result<Count> {
    let exact = if instance.is_latin_rectangle() {
        rectangles::count_by_symmetry(instance, &mut Budget::new(PLAIN_COUNT_STEPS, control))
    } else {
        let ranking = Ranking::new(instance, &mut Budget::new(COUNT_STEPS, control));
        ranking.map(|ranking| ranking.total.into())
    };
    let count = match exact {
        Some(number) => Count::exactly(number),
        None => Count { exact: None, logs: importance_sampling::estimate(instance, control) },
    };
    control.check_cancelled().map(|()| count)
}
