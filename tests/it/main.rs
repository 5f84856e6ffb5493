//! Tests from the outside, through the library and the command. One binary links faster than many.

mod bad_rules;
mod ball_gift;
mod command;
mod conformance;
mod deal;
mod deal_files;
mod deal_rules;
mod docs;
mod flowers;
mod language;
mod limits;
mod loops;
mod odds_options;
mod piles;
mod play;
mod public_api;
mod random_loops;
mod random_piles;
mod random_rules;
mod random_sheets;
mod reference;
mod release;
mod saved_files;
mod support;
