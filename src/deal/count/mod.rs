//! How many deals there are.

pub(super) mod bounds;
mod estimate;
mod plain;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::list::refuse_repeats;
use super::problem::Problem;
use super::tree::Tree;
use crate::error::Result;
use crate::limits::{COUNT_STEPS, PLAIN_COUNT_STEPS};
use crate::number::Integer;
use crate::work::Budget;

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
    fn of(number: UBig) -> Self {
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

/// Counts the ways to fill the empty cells: exactly where that is affordable, judged by size alone.
///
/// # Errors
///
/// Those of [`draw`](super::draw).
pub fn count(problem: &Problem) -> Result<Count> {
    refuse_repeats(problem)?;
    problem.witness()?;
    let (puzzle, control) = (&problem.0.puzzle, problem.control());
    let exact = match puzzle.is_plain() {
        true => plain::count(puzzle, &mut Budget::new(PLAIN_COUNT_STEPS, control)),
        false => {
            Tree::new(puzzle, &mut Budget::new(COUNT_STEPS, control)).map(|tree| tree.total.into())
        }
    };
    let count = exact
        .map_or_else(|| Count { exact: None, logs: estimate::logs(puzzle, control) }, Count::of);
    control.check(0).map(|()| count)
}
