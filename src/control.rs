//! The handle through which a caller limits and stops long work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Cause, Result};
use crate::limits::Limit;

/// Limits long work, and stops it on request. Clones share one cancellation.
///
/// ```
/// use evenhand::{Control, ErrorKind, games, odds};
///
/// let game = games::rules("tic-tac-toe")?.game(&[])?;
/// let control = Control::new().max_memory(1 << 30);
/// let options = odds::Options::new().control(control.clone());
///
/// control.cancel(); // usually from another thread
/// assert_eq!(odds::solve(&game, &options).unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Control {
    max_memory: u64,
    cancelled: Arc<AtomicBool>,
}

impl Control {
    /// A handle that allows 2 GiB of memory.
    pub fn new() -> Self {
        Self { max_memory: 2 << 30, cancelled: Arc::default() }
    }

    /// Sets how many bytes the work may hold at once.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Makes all work under this handle end soon with [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails if work that holds `bytes_held` may not go on.
    pub(crate) fn check(&self, bytes_held: usize) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Limit::Cancelled.into_error());
        }
        if bytes_held as u64 > self.max_memory {
            return Err(Limit::Memory(self.max_memory).into_error());
        }
        Ok(())
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}
