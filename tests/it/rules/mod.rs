//! The rules language: what it means, and what it says of mistakes.

mod disassembly;
mod language;
mod limits;
mod mistakes;
mod random;
mod saved_files;
