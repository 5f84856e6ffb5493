//! Work on a thread of its own, which never touches Python.
//!
//! All that it has to say goes down one channel, to the Python thread that [waits](Work::wait) for it.
//! That thread holds no lock meanwhile, and is back in the interpreter often enough to see an interrupt.

use std::num::{NonZeroU32, NonZeroUsize};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use evenhand::report::Options as Layout;
use evenhand::wording::Message;
use evenhand::{Control, Error, ErrorKind, Progress};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::error::exception;
use crate::host::memory;
use crate::wording::as_keyword;

/// Deeply nested rules need as much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;
/// A stream of deals runs this far ahead of its reader.
const EVENTS_AHEAD: usize = 16;
/// Cancelled work is given this long to end, and then left to end by itself.
const GRACE: Duration = Duration::from_millis(200);

/// The keywords that all work takes.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) struct Limits {
    threads: Option<NonZeroUsize>,
    max_memory: Option<u64>,
    /// Only with an executor.
    pub(crate) tasks: Option<NonZeroU32>,
    is_watched: bool,
}

impl Limits {
    fn memory(&self) -> Control {
        self.max_memory.into_iter().fold(Control::new(), Control::max_memory)
    }

    /// For the reports of the result, which outlive the work and its threads.
    pub(crate) fn layout(&self) -> Layout {
        Layout::new().wording(as_keyword).control(self.memory())
    }
}

/// In bytes: the size that is typed, or else the usual one.
#[pyfunction]
pub(crate) fn memory_limit(typed: Option<&str>) -> PyResult<Option<u64>> {
    // Asking the system takes longer than a small game does.
    static USUAL: OnceLock<Option<u64>> = OnceLock::new();
    let typed = typed.map(memory::parse_size).transpose().map_err(PyValueError::new_err)?;
    Ok(typed.or_else(|| *USUAL.get_or_init(memory::usual_limit)))
}

/// What becomes a Python object once it reaches Python's thread.
type Value = Box<dyn FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send>;

pub(crate) trait Sendable: for<'py> IntoPyObject<'py> + Send + 'static {}

impl<T: for<'py> IntoPyObject<'py> + Send + 'static> Sendable for T {}

enum Event {
    /// Its kind, which Python acts on, and what goes with that.
    Message(&'static str, Value),
    End(thread::Result<Result<Value, Error>>),
}

fn value(value: impl Sendable) -> Value {
    Box::new(|py| value.into_py_any(py))
}

/// The work's own end of the channel.
pub(crate) struct Caller {
    pub(crate) control: Control,
    events: SyncSender<Event>,
    replies: Receiver<Vec<u8>>,
}

impl Caller {
    /// Gives whether anyone still listens.
    pub(crate) fn send(&self, kind: &'static str, content: impl Sendable) -> bool {
        self.events.send(Event::Message(kind, value(content))).is_ok()
    }

    pub(crate) fn warn(&self, warning: &str) {
        self.send("warning", warning.to_owned());
    }

    pub(crate) fn warn_of(&self, warnings: &[Message]) {
        warnings.iter().for_each(|warning| self.warn(warning.worded(as_keyword).as_str()));
    }

    /// Waits for Python's [reply](Work::reply).
    pub(crate) fn ask(&self, kind: &'static str, content: impl Sendable) -> Result<Vec<u8>, Error> {
        self.send(kind, content);
        self.replies.recv().map_err(|_| cancelled())
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), Error> {
        if self.control.is_cancelled() { Err(cancelled()) } else { Ok(()) }
    }
}

fn cancelled() -> Error {
    Error::new(ErrorKind::Cancelled, "the work was cancelled")
}

pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyclass(frozen, module = "evenhand._native")]
pub(crate) struct Work {
    control: Control,
    latest: Arc<Mutex<Option<Progress>>>,
    /// Each is `None` once the work is closed, which sets its thread free if that is waiting.
    events: Mutex<Option<Receiver<Event>>>,
    replies: Mutex<Option<Sender<Vec<u8>>>>,
}

impl Work {
    pub(crate) fn start<T: Sendable>(
        limits: Limits,
        work: impl FnOnce(&Caller) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (to_python, events) = mpsc::sync_channel(EVENTS_AHEAD);
        let (replies, from_python) = mpsc::channel();
        let latest = Arc::<Mutex<Option<Progress>>>::default();
        let mut control = limits.threads.into_iter().fold(limits.memory(), Control::threads);
        if limits.is_watched {
            let (latest, notes) = (Arc::clone(&latest), to_python.clone());
            control = control
                // Reports come too fast for threads to queue with them.
                .on_progress(move |it| _ = latest.try_lock().map(|mut latest| *latest = Some(it)))
                .on_note(move |note| {
                    let note = note.worded(as_keyword).to_string();
                    _ = notes.send(Event::Message("note", value(note)));
                });
        }
        let caller = Caller { control: control.clone(), events: to_python, replies: from_python };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&caller).map(value)));
            _ = caller.events.send(Event::End(result));
        })?;
        Ok(Self { control, latest, events: Some(events).into(), replies: Some(replies).into() })
    }
}

#[pymethods]
impl Work {
    /// The next event's kind and content. That is `tick` if there is none in time, and `end` with the
    /// result, unless that is an error.
    fn wait(&self, py: Python<'_>, seconds: f64) -> PyResult<(&'static str, Py<PyAny>)> {
        let event = py.detach(|| {
            let mut events = lock(&self.events);
            let receiver = events.as_ref().ok_or(RecvTimeoutError::Disconnected)?;
            let event = receiver.recv_timeout(Duration::from_secs_f64(seconds))?;
            events.take_if(|_| matches!(event, Event::End(_)));
            Ok(event)
        });
        match event {
            Err(RecvTimeoutError::Timeout) => Ok(("tick", py.None())),
            Ok(Event::Message(kind, content)) => Ok((kind, content(py)?)),
            Ok(Event::End(Ok(Ok(result)))) => Ok(("end", result(py)?)),
            Ok(Event::End(Ok(Err(error)))) => Err(exception(py, error)),
            Ok(Event::End(Err(panic))) => panic::resume_unwind(panic),
            Err(RecvTimeoutError::Disconnected) => {
                Err(PyRuntimeError::new_err("the work has ended"))
            }
        }
    }

    fn reply(&self, reply: &[u8]) {
        lock(&self.replies).iter().for_each(|replies| _ = replies.send(reply.to_vec()));
    }

    /// The latest report in words, and how much is done of how much. In a sweep or a comparison, those
    /// count its settings.
    fn progress(&self) -> Option<(String, u64, Option<u64>)> {
        lock(&self.latest).map(|it| match it.setting() {
            Some((number, count)) => (it.to_string(), number as u64 - 1, Some(count as u64)),
            None => (it.to_string(), it.done(), it.total()),
        })
    }

    /// Cancels it, unless it has ended.
    fn close(&self, py: Python<'_>) {
        py.detach(|| {
            let Some(events) = lock(&self.events).take() else { return };
            self.control.cancel();
            lock(&self.replies).take();
            let deadline = Instant::now() + GRACE;
            let next =
                || events.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
            std::iter::from_fn(next).find(|event| matches!(event, Event::End(_)));
        });
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        // A result may keep the control for later questions.
        if lock(&self.events).is_some() {
            self.control.cancel();
        }
    }
}
