//! What the command and the page need of piles, and other users do not.

pub use super::sizes::{first_sizes, read};
