//! What all long work shares: its limits on steps and memory, its threads, and its progress.

mod budget;
mod callback;
mod control;
mod memory;
mod pool;
mod progress;
mod share;

pub(crate) use self::budget::Budget;
pub(crate) use self::callback::Callback;
pub use self::control::Control;
pub(crate) use self::memory::{Ledger, Reservation};
pub(crate) use self::pool::ThreadPool;
pub use self::progress::Progress;
pub(crate) use self::progress::Stage;
pub(crate) use self::share::Piece;
pub use self::share::Share;
