//! Take-away games.

mod by_size;
mod flowers;
mod published;
mod random_rules;
