//! What a Rust program can do through the public API, beside what the command does.

mod cluster;
mod control;
mod interactive;
mod reports;
mod shared;
mod slips;
mod strategies;
mod wording;
