//! Nim-values of `take-if`, by the definition: the mex over every amount for which the condition
//! holds.
//!
//! Evaluating the condition is most of the work. It does not depend on the values, so threads share
//! it.

use super::generator::{ValueGenerator, mex};
use crate::error::Result;
use crate::rules::Condition;
use crate::work::Control;

/// An instruction of the rules machine, in steps.
const INSTRUCTION_STEPS: u64 = 5;
/// The piles whose moves are found side by side.
const BATCH: usize = 16;

pub(super) struct ConditionalValues<'a> {
    pub(super) condition: &'a Condition,
    pub(super) control: &'a Control,
}

impl ValueGenerator for ConditionalValues<'_> {
    fn advance(&mut self, values: &mut Vec<u32>, len: usize) -> Result<u64> {
        let piles = values.len()..len.min(values.len() + BATCH);
        let mut all_steps = 0;
        for found in self.control.pool().map(piles, |&pile| self.condition.takes(pile)) {
            let (takes, steps) = found?;
            let options = takes.iter().map(|&take| values[values.len() - take as usize]);
            values.push(mex(options));
            all_steps += steps * INSTRUCTION_STEPS;
        }
        Ok(all_steps)
    }
}
