//! What the methods that compute nim-values one after another have in common.

use crate::error::Result;

/// Computes the next nim-values from those of all smaller piles.
pub(super) trait ValueGenerator {
    /// Appends at least one value, but makes `values` no longer than `len`. Gives the steps that it
    /// took.
    fn advance(&mut self, values: &mut Vec<u32>, len: usize) -> Result<u64>;

    /// A lower bound on the steps that the values up to this pile take, before any is computed.
    fn least_steps(&self, _pile: usize) -> u64 {
        0
    }
}

/// The minimum excluded value: the least number that is none of the options. That of 0, 1 and 3 is
/// 2.
pub(crate) fn mex(options: impl ExactSizeIterator<Item = u32>) -> u32 {
    let mut seen = vec![false; options.len()];
    for option in options {
        if let Some(flag) = seen.get_mut(option as usize) {
            *flag = true;
        }
    }
    seen.iter().position(|&flag| !flag).unwrap_or(seen.len()) as u32
}
