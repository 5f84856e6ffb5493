//! Who wins where nim-values do not say: two games that are no sums of independent piles, and
//! misère play of a rule that no theorem covers.

pub(super) mod fibonacci_nim;
pub(super) mod misere;
pub(super) mod wythoff;
