//! What the command promises, whatever it is asked.

mod contract;
mod memory;
mod output_files;
