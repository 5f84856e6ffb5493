//! Games with secrets.

mod leaks;
mod plain;
mod random;
mod search;
mod solving;
