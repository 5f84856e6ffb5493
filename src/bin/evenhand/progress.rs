//! A line on the terminal that shows how long work is going.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use evenhand::Control;
use evenhand::internal::progress;

/// Quick work shows nothing.
const FIRST_SHOWN: Duration = Duration::from_millis(700);
const REFRESH: Duration = Duration::from_millis(150);

/// Does the work, and meanwhile shows what it reports to `control`.
pub(crate) fn watch<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, stopped) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let show = move || {
            let (start, mut wait, mut width) = (Instant::now(), FIRST_SHOWN, 0);
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let line = format!("{} s: {}", start.elapsed().as_secs(), progress(control));
                (wait, width) = (REFRESH, line.len().max(width));
                let _ = write!(io::stderr(), "\r{line:width$}");
            }
            if width > 0 {
                let _ = write!(io::stderr(), "\r{:width$}\r", "");
            }
        };
        // Without a thread there is no progress line, and the work still gets done.
        let _ = thread::Builder::new().spawn_scoped(scope, show);
        let result = work();
        drop(running);
        result
    })
}
