//! What long work has to say meanwhile: its notes, and on a terminal a line that shows how it is going.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use evenhand::wording::Message;
use evenhand::{Control, Progress};
use terminal_size::{Width, terminal_size_of};

use crate::command::failure::say;
use crate::command::wording::as_typed;

/// Quick work shows no progress.
const FIRST_SHOWN: Duration = Duration::from_millis(700);
const REFRESH: Duration = Duration::from_millis(150);
/// For a terminal that does not tell its size.
const USUAL_WIDTH: u16 = 80;

/// Listens to the work under one [`Control`].
pub(crate) struct Monitor {
    control: Control,
    inbox: Arc<Mutex<Inbox>>,
}

/// What has been heard, and waits to be shown.
#[derive(Default)]
struct Inbox {
    latest: Option<Progress>,
    notes: Vec<Message>,
}

fn lock(inbox: &Mutex<Inbox>) -> MutexGuard<'_, Inbox> {
    inbox.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Monitor {
    pub(crate) fn new(mut control: Control) -> Self {
        let inbox = Arc::<Mutex<Inbox>>::default();
        let (for_progress, for_notes) = (Arc::clone(&inbox), Arc::clone(&inbox));
        if io::stderr().is_terminal() {
            control = control.on_progress(move |it| lock(&for_progress).latest = Some(it));
        }
        Self { control: control.on_note(move |note| lock(&for_notes).notes.push(note)), inbox }
    }

    /// The handle to give to the work.
    pub(crate) fn control(&self) -> Control {
        self.control.clone()
    }

    /// Does the work, and meanwhile shows what it reports.
    pub(crate) fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        let (running, stopped) = mpsc::channel::<()>();
        let show = move || {
            let (start, mut line) = (Instant::now(), Line::default());
            while stopped.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                self.say_notes(&mut line);
                if start.elapsed() >= FIRST_SHOWN {
                    let latest = lock(&self.inbox).latest;
                    let text = latest.map_or_else(|| "working".to_owned(), |it| it.to_string());
                    line.show(&format!("{} s: {text}", start.elapsed().as_secs()));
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
        self.say_notes(&mut Line::default());
        result
    }

    fn say_notes(&self, line: &mut Line) {
        let notes = std::mem::take(&mut lock(&self.inbox).notes);
        for note in notes {
            line.clear();
            say(&format!("note: {}", note.worded(as_typed)));
        }
    }
}

/// The last line of the terminal, which is written over and over.
#[derive(Default)]
struct Line {
    length: usize,
}

impl Line {
    /// The text is ASCII. A line that wrapped could not be written over, so it is cut to fit.
    fn show(&mut self, text: &str) {
        if io::stderr().is_terminal() {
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
