//! Listing the deals.

use std::iter::FusedIterator;

use crate::deal::dealt::Deal;
use crate::deal::list::Backtracker;
use crate::deal::problem::Problem;
use crate::error::{Error, ErrorKind, Result};
use crate::wording::{Term, message};

/// The deals of a problem, in a fixed order. It holds one deal at a time, however many there are,
/// and ends early if the work [is cancelled](crate::Control::is_cancelled).
#[derive(Clone, Debug)]
pub struct Deals {
    problem: Problem,
    backtracker: Backtracker,
}

/// Lists every way to fill the empty cells, once. See the [module](crate::deal) for an example.
///
/// # Errors
///
/// Those of [`draw`](crate::deal::draw).
pub fn list(problem: &Problem) -> Result<Deals> {
    refuse_repeats(problem)?;
    let backtracker = Backtracker::new(problem.instance(), &problem.witness()?);
    Ok(Deals { problem: problem.clone(), backtracker })
}

/// With repeats allowed, deals are better or worse and not valid or invalid, so there is no list.
pub(super) fn refuse_repeats(problem: &Problem) -> Result<()> {
    if !problem.instance().constraints.repeat {
        return Ok(());
    }
    let error = Error::new(ErrorKind::BadInput, "deals with repeats are not counted or listed");
    Err(error.with_hint(message!["leave out ", Term::Repeat]))
}

impl Iterator for Deals {
    type Item = Deal;

    fn next(&mut self) -> Option<Deal> {
        let cells = self.backtracker.next_solution(self.problem.control())?;
        Some(Deal::new(&self.problem, cells.to_vec()))
    }
}

impl FusedIterator for Deals {}
