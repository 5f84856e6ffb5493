//! The native half of the Python package. `src/evenhand/_native.pyi` has its types.
//!
//! The Python half checks the arguments and presents the results. Each function here starts one
//! piece of `Work` on a thread of its own, and Python waits for that.

// The wheel has the command too, and shares its care for files. They are compiled from its source,
// so that the library itself stays free of input and output.
#[path = "../../src/bin/evenhand/command/mod.rs"]
mod command;
#[path = "../../src/bin/evenhand/host/mod.rs"]
mod host;

mod deal;
mod error;
mod executor;
mod integer;
mod module;
mod odds;
mod piles;
mod reports;
mod rules;
mod strategy;
mod wording;
mod work;
