//! Listing the deals.

use std::iter::FusedIterator;

use crate::deal::dealt::Deal;
use crate::deal::list::Backtracker;
use crate::deal::problem::Problem;
use crate::deal::rota;
use crate::error::{Error, ErrorKind, Result};
use crate::wording::{Term, message};
use crate::work::Budget;

/// The deals of a problem, in a fixed order. It holds one deal at a time, however many there are,
/// and ends early if the work [is cancelled](crate::Control::is_cancelled).
#[derive(Clone, Debug)]
pub struct Deals {
    problem: Problem,
    lister: Lister,
}

#[derive(Clone, Debug)]
enum Lister {
    Plain(Backtracker),
    Rota(rota::Backtracker),
}

/// Lists every way to fill the empty cells, once. See the [module](crate::deal) for an example.
///
/// # Errors
///
/// Those of [`draw`](crate::deal::draw).
pub fn list(problem: &Problem) -> Result<Deals> {
    refuse_repeats(problem)?;
    let lister = match problem.rota_plan()? {
        Some(plan) => Lister::Rota(rota::Backtracker::new(&plan.rules)),
        None => Lister::Plain(Backtracker::new(problem.instance(), &problem.witness()?)),
    };
    Ok(Deals { problem: problem.clone(), lister })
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
        let control = self.problem.control();
        let cells = match &mut self.lister {
            Lister::Plain(plain) => plain.next_solution(control),
            Lister::Rota(rota) => {
                rota.next_solution(&mut Budget::new(u64::MAX, control).unreported())
            }
        }?;
        Some(Deal::new(&self.problem, cells.to_vec()))
    }
}

impl FusedIterator for Deals {}
