//! The `evenhand` command.
//!
//! The Python package compiles these two modules too, so they name each other from the crate's root.

mod command;
mod host;

use std::process::ExitCode;

fn main() -> ExitCode {
    command::main(std::env::args_os()).into()
}
