//! The public functions and their results. Each function picks the method that fits the rule.

pub(super) mod count;
pub(super) mod listing;
pub(super) mod moves;
pub(super) mod starts;
pub(super) mod verdict;
