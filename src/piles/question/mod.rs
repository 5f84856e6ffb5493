//! What the user asks: a rule and the moves that it allows, the sizes of the piles, and the
//! options.

pub(super) mod followers;
pub(super) mod kind;
mod max_take;
pub(super) mod options;
pub(super) mod rule;
pub(super) mod sizes;
