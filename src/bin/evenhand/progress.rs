//! What long work has to say meanwhile: its notes, and on a terminal a line that shows how it is going.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use evenhand::Control;
use evenhand::internal::{progress, take_notes};
use terminal_size::{Width, terminal_size_of};

use crate::failure::say;

/// Quick work shows no progress.
const FIRST_SHOWN: Duration = Duration::from_millis(700);
const REFRESH: Duration = Duration::from_millis(150);
/// For a terminal that does not tell its size.
const USUAL_WIDTH: u16 = 80;

/// Does the work, and meanwhile shows what it reports to `control`.
pub(crate) fn watch<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    let (running, stopped) = mpsc::channel::<()>();
    let show = move || {
        let (start, mut line) = (Instant::now(), Line::default());
        while stopped.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
            for note in take_notes(control) {
                line.clear();
                say(&format!("note: {note}"));
            }
            if start.elapsed() >= FIRST_SHOWN {
                line.show(&format!("{} s: {}", start.elapsed().as_secs(), progress(control)));
            }
        }
        line.clear();
    };
    let result = thread::scope(|scope| {
        // Without a thread there is no progress line, and the work still gets done.
        let _ = thread::Builder::new().spawn_scoped(scope, show);
        let _running = running;
        work()
    });
    take_notes(control).iter().for_each(|note| say(&format!("note: {note}")));
    result
}

/// The last line of the terminal, which is written over and over.
#[derive(Default)]
struct Line {
    length: usize,
}

impl Line {
    /// The text is ASCII. A line that wrapped could not be written over, so it is cut to fit.
    fn show(&mut self, text: &str) {
        if io::IsTerminal::is_terminal(&io::stderr()) {
            let width = terminal_size_of(io::stderr()).map_or(USUAL_WIDTH, |(Width(it), _)| it);
            let room = usize::from(width).saturating_sub(1);
            self.length = self.length.max(text.len()).min(room);
            let _ = write!(io::stderr(), "\r{text:length$.length$}", length = self.length);
        }
    }

    fn clear(&mut self) {
        if self.length > 0 {
            self.show("");
            self.length = 0;
            let _ = write!(io::stderr(), "\r");
        }
    }
}
