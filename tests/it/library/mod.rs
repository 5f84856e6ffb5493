//! What a Rust program can do through the public API, beside what the command does.

mod reports;
mod strategies;
mod wording;
