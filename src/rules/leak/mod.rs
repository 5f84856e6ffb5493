//! Finds secrets that are not kept. It takes the checked program, and gives warnings, or an error
//! for a strategy that would cheat.
//!
//! The method is taint analysis: one [walk] through `setup`, `turn` and every call, which knows of
//! each value who may not see it. It can only suspect a leak, since the same lines may be a card
//! that is meant to be turned up. So most findings are warnings, and a `show` puts them to rest.

mod fact;
mod finding;
mod statement;
mod walk;

use self::walk::Walk;
use super::program::Program;
use crate::error::{Error, Result};

pub(super) fn check(program: &Program) -> Result<Vec<Error>> {
    if !program.words.has_secrets {
        return Ok(Vec::new());
    }
    let mut walk = Walk::new(program);
    program.setup.iter().chain(&program.turn).try_for_each(|body| walk.body(body))?;
    Ok(walk.warnings)
}
